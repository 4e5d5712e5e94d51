import sys
from importlib import import_module
from pathlib import Path

import pytest

from judgeaudit.errors import InputError
from judgeaudit.judges import EMBEDDED, make_judges
from judgeaudit.llm import Models
from tests.judges.helpers import case, judge, outcomes


def function(body, parameters="question, gold, answer", before=""):
    Path("mine.py").write_text(f"{before}\ndef rule({parameters}):\n    {body}\n")
    return "python:mine:rule"


def test_models_are_made_once_a_rubric_and_other_judges_once():
    judges = make_judges(["F1", "OpenAI:Big", "f1", "recorded"], ["strict", "lenient", "Strict"], Models())
    assert [made.id.label for made in judges] == ["f1", "openai:Big (strict)", "openai:Big (lenient)", "recorded"]


@pytest.mark.parametrize("spec", ["gpt-4o", "openai:", "opnai:m", "python:mine", "python:absent:f", "python:mine:f"])
def test_a_judge_that_does_not_exist_is_refused(spec):
    function("return True")
    with pytest.raises(InputError):
        make_judges([spec], [], Models())


@pytest.mark.parametrize(
    ("gold", "answer", "accepted_by"),
    [
        ("The Hague", "hague.", "exact contains f1"),
        ("1,000 U.S. dollars", "1000 US dollars", "exact contains f1"),
        ("Lisbon", "She moved to Lisbon last year", "contains"),
        ("red wool scarf", "wool scarf", "f1"),
        ("2", "in 2021", ""),
        ("1.5", "15", ""),
        ("5", "1.5", ""),
        ("-3", "3", ""),
        ("A", "a", "exact contains f1"),
        ("A", "the", ""),
        ("?", "anything", ""),
        ("", "anything", ""),
        ("Lisbon", "", ""),
        ("東京", "彼女は東京に引っ越した", "contains"),
        ("दिल", "दाल", ""),
    ],
)
def test_string_matching(gold, answer, accepted_by):
    accepting = [name for name in EMBEDDED[1:] if outcomes(name, [case(answer, "elsewhere", gold)]) == ["correct"]]
    assert accepting == accepted_by.split()


def test_recorded_gives_each_runs_verdict_or_none():
    cases = [case().model_copy(update={"recorded": (True, None, False), "run": run}) for run in range(4)]
    assert outcomes("recorded", cases) == ["correct", "unscored", "wrong", "unscored"]


def test_a_function_is_called_once_a_gold_with_the_extras_that_it_names():
    spec = function("return (gold, id, unanswerable) == (answer, 'q1', False)", "q, gold, answer, id, *, unanswerable")
    assert outcomes(spec, [case("B", "A", "B"), case("C", "A", "B")]) == ["correct", "wrong"]


@pytest.mark.parametrize(
    "body", ["return 'False'", "return 1", "return None", "return 1 / 0", "raise SystemExit", "next(iter([]))"]
)
def test_a_function_that_gives_no_bool_is_unscored(body):
    [verdict] = judge(function(body), [case()])
    assert (verdict.outcome, verdict.reason[:12]) == ("unscored", "the function")


@pytest.mark.parametrize("body", ["return numpy.True_", "return yes()", "return asyncio.run(yes())"])
def test_a_function_may_use_numpy_or_asyncio(body):
    assert outcomes(function(body, before="import asyncio, numpy\nasync def yes(): return True"), [case()]) == [
        "correct"
    ]


def test_a_function_runs_alone_unless_concurrency_is_asked_for():
    meet = function("return gate.wait(0.3) >= 0", before="import threading\ngate = threading.Barrier(4)")
    assert outcomes(meet, [case()] * 4, concurrency=4) == ["correct"] * 4
    assert outcomes(meet, [case()] * 4) == ["unscored"] * 4


def test_a_module_is_used_as_its_user_left_it(monkeypatch):
    spec = function("return LENIENT", before="LENIENT = False")
    assert outcomes(spec, [case()]) == ["wrong"]
    monkeypatch.setattr(import_module("mine"), "LENIENT", True)
    assert outcomes(spec, [case()]) == ["correct"]
    del sys.modules["mine"]


def test_what_a_function_prints_stays_off_stdout(capsys):
    judge(function("return not print('judging')", before="print('loading')"), [case()])
    assert capsys.readouterr() == ("", "loading\njudging\n")


@pytest.mark.parametrize(
    ("source", "message"), [({"parameters": "answer"}, "must take"), ({"before": "import absent"}, "absent")]
)
def test_a_function_that_cannot_work_is_refused_at_the_start(source, message):
    with pytest.raises(InputError, match=message):
        make_judges([function("return True", **source)], [], Models())
