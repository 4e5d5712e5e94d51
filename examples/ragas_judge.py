"""ragas's AnswerAccuracy as a judge: --judge python:ragas_judge:judge"""

import math

from openai import AsyncOpenAI
from ragas.llms import llm_factory
from ragas.metrics.collections import AnswerAccuracy

import judgeaudit


@judgeaudit.cached
async def judge(question: str, gold: str, answer: str) -> bool:
    async with AsyncOpenAI() as client:
        metric = AnswerAccuracy(llm=llm_factory("gpt-4o-mini", client=client))
        result = await metric.ascore(user_input=question, response=answer, reference=gold)
    if math.isnan(result.value):  # a failed call, which must not count as a rejection
        raise RuntimeError("ragas gave no score")
    return result.value == 1
