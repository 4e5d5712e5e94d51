"""deepeval's GEval as a judge: --judge python:deepeval_judge:judge"""

from deepeval.metrics import GEval
from deepeval.test_case import LLMTestCase, SingleTurnParams

import judgeaudit


@judgeaudit.cached
def judge(question: str, gold: str, answer: str) -> tuple[bool, str]:
    metric = GEval(  # a new one each time, since a metric keeps its last result
        name="Correctness",
        evaluation_steps=["Check that the actual output gives the same answer as the expected output."],
        evaluation_params=[SingleTurnParams.INPUT, SingleTurnParams.ACTUAL_OUTPUT, SingleTurnParams.EXPECTED_OUTPUT],
        model="gpt-4o-mini",
        async_mode=False,
    )
    metric.measure(LLMTestCase(input=question, actual_output=answer, expected_output=gold), _show_indicator=False)
    return metric.is_successful(), metric.reason
