"""Judges that make their own calls are stopped as models are."""

import pytest

import judgeaudit
from tests.llm.helpers import ask, numbered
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


def test_a_rerun_gets_past_cases_on_which_a_function_always_fails():
    def picky(question, gold, answer, id):
        return None if 5 <= int(id) < 30 else True

    first, second = (judgeaudit.grade(ROWS, judge=picky).summary for _ in range(2))
    assert (first["outcomes"]["correct"], second["outcomes"]["correct"]) == (5, 35)
    assert any("a rerun goes past them" in warning for warning in first["warnings"])


def test_a_rerun_gets_past_prompts_that_a_model_always_refuses_and_tries_them_again(server):
    prompts = numbered(40)
    server.script = lambda call: Error(400, "no") if call.prompt in prompts[:25] else "fine"
    assert [ask("openai:m", prompts, concurrency=1)[0].count("fine") for _ in range(2)] == [0, 15]
    server.script = lambda call: "fine"
    assert ask("openai:m", prompts)[0] == ["fine"] * 40
