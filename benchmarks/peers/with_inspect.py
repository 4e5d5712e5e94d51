"""Inspect's model_graded_qa, tuned with its sample logs off. Usage: with_inspect.py ANSWERS.jsonl IN_FLIGHT"""

import json
import sys
from pathlib import Path

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput
from inspect_ai.scorer import model_graded_qa
from inspect_ai.solver import solver


@solver
def stored_answer():
    async def solve(state, generate):
        state.output = ModelOutput.from_content("stored", state.metadata["answer"])
        return state

    return solve


rows = [json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]
samples = [Sample(input=row["question"], target=row["gold"], metadata={"answer": row["answer"]}) for row in rows]
inspect_ai.eval(
    inspect_ai.Task(dataset=samples, solver=stored_answer(), scorer=model_graded_qa()),
    model="openai/gpt-4o-mini",
    model_args={"responses_api": False},
    max_connections=int(sys.argv[2]),
    log_realtime=False,
    log_samples=False,
    display="none",
)
