"""deepeval's GEval, tuned with one shared HTTP client. Usage: with_deepeval.py ANSWERS.jsonl IN_FLIGHT"""

import json
import sys
from pathlib import Path

from deepeval import evaluate
from deepeval.evaluate import AsyncConfig, CacheConfig, DisplayConfig
from deepeval.metrics import GEval
from deepeval.models import OpenAIModel
from deepeval.test_case import LLMTestCase, SingleTurnParams
from openai import DefaultAsyncHttpxClient

rows = [json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]
metric = GEval(
    name="Correctness",
    evaluation_steps=["Check that the actual output states the expected output."],  # given, so one call an answer
    evaluation_params=[SingleTurnParams.INPUT, SingleTurnParams.ACTUAL_OUTPUT, SingleTurnParams.EXPECTED_OUTPUT],
    model=OpenAIModel("gpt-4o-mini", async_http_client=DefaultAsyncHttpxClient()),
)
evaluate(
    [LLMTestCase(input=row["question"], actual_output=row["answer"], expected_output=row["gold"]) for row in rows],
    [metric],
    async_config=AsyncConfig(max_concurrent=int(sys.argv[2]), throttle_value=0),
    display_config=DisplayConfig(show_indicator=False, print_results=False),
    cache_config=CacheConfig(write_cache=False),
)
