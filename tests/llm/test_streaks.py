"""Judges that make their own calls are stopped as models are."""

import pytest

import judgeaudit
from tests.standin import Error

ROWS = [{"id": str(number), "question": f"Q{number}?", "gold": "a", "answer": "a"} for number in range(60)]


@pytest.mark.parametrize("others", [[], ["exact"]])
def test_a_function_is_stopped_after_twenty_failures_in_a_row(others):
    asked = []

    def broken(question, gold, answer):
        asked.append(question)
        raise ConnectionError("down")

    run = judgeaudit.grade(ROWS, judge=[broken, *others])
    assert (len(asked), run.status, run.summary["outcomes"]["unscored"]) == (20, 3, 60)
    assert any("20 failures in a row" in warning and "down" in warning for warning in run.summary["warnings"])


def test_a_function_that_fails_now_and_then_goes_on():
    run = judgeaudit.grade(ROWS, judge=lambda question, gold, answer, id: int(id) % 10 == 0 or None)
    assert run.summary["outcomes"]["correct"] == 6


def test_an_inspect_scorer_is_stopped_too(server, monkeypatch):
    pytest.importorskip("inspect_ai")
    monkeypatch.setenv("INSPECT_EVAL_MODEL", "openai-api/openai/some-model")
    server.script = lambda call: Error(400, "no")
    run = judgeaudit.grade(ROWS, judge="inspect:model_graded_qa")
    assert (len(server.calls), run.summary["outcomes"]["unscored"]) == (20, 60)
