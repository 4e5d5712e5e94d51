"""The files in examples/, with the real libraries. Their model is a script."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from aiohttp import web

from tests.people import unavailable
from tests.standin import Error, serving

EXAMPLES = Path(__file__).parents[2] / "examples"
NO_TELEMETRY = {"DEEPEVAL_TELEMETRY_OPT_OUT": "1", "RAGAS_DO_NOT_TRACK": "true"}


def tool_call(arguments):
    call = {"id": "t", "type": "function", "function": {"name": "select_choice", "arguments": json.dumps(arguments)}}
    message = {"role": "assistant", "tool_calls": [call]}
    return web.json_response({"choices": [{"index": 0, "message": message, "finish_reason": "tool_calls"}]})


REPLIES = {
    "deepeval": lambda right: {"score": 10 * right, "reason": "So it is."},
    "ragas": lambda right: {"rating": 4 * right},
    "autoevals": lambda right: tool_call({"reasons": "So it is.", "choice": "C" if right else "D"}),
}


@pytest.mark.parametrize("library", REPLIES)
def test_a_librarys_metric_accepts_rejects_and_fails_without_a_verdict(library):
    if not (environment := os.environ.get("EXAMPLES_ENV")):
        unavailable("set EXAMPLES_ENV to an environment with judgeaudit and examples/requirements.txt")
    Path("rows.csv").write_text(
        "question,gold,answer\nWhere?,Lisbon,Lisbon\nWhere?,Lisbon,Tromso\nWhere?,Lisbon,Vigo\n"
    )

    def script(call):
        prompt = str(call.prompt)
        return Error(400) if "Vigo" in prompt else REPLIES[library]("Tromso" not in prompt)

    command = [Path(environment, "bin/judgeaudit"), "grade", "rows.csv", "--judge", f"python:{library}_judge:judge"]
    with serving(script):
        variables = os.environ | NO_TELEMETRY | {"PYTHONPATH": str(EXAMPLES)}
        done = subprocess.run([*command, "--out", "graded"], env=variables, capture_output=True, text=True)
    assert done.returncode == 3, done.stderr
    cases = map(json.loads, Path("graded/cases.jsonl").read_text().splitlines())
    assert [case["outcome"] for case in cases] == ["correct", "wrong", "unscored"]
