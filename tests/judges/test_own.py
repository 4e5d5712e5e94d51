"""Judges that are the user's own code, given as objects."""

import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import judgeaudit
from judgeaudit import InputError, JudgeId, Verdict, grade
from judgeaudit.judges.fingerprint import fingerprint

ANSWERS = "id,question,gold,answer,Context\n1,Where?,Lisbon,Lisbon,near the sea\n2,When?,May,June,in spring\n"


@pytest.fixture(autouse=True)
def answers():
    Path("answers.csv").write_text(ANSWERS)


def same(question, gold, answer):
    return gold == answer


class Same:
    id = JudgeId(judge="same")

    async def __call__(self, case):
        return Verdict.of(case.answer in case.question.golds, "compared")


@pytest.mark.parametrize(
    ("judge", "reason"),
    [
        (same, ""),
        (lambda question, gold, answer: (gold == answer, "compared"), "compared"),
        (lambda question, gold, answer: Verdict.of(gold == answer, "compared"), "compared"),
        (lambda question, gold, answer: judgeaudit.check(question, gold, answer), "The answer is the gold."),
        (lambda question, gold, answer: judgeaudit.check(question, gold, answer, same), ""),
        (Same(), "compared"),
    ],
)
def test_a_judge_may_be_a_function_or_an_object(judge, reason):
    cases = grade("answers.csv", judge=judge).cases
    assert (list(cases.outcome), cases.reason[0]) == (["correct", "wrong"], reason)


def test_two_lambdas_are_two_members_of_a_panel():
    run = grade("answers.csv", judge=[lambda q, g, a: True, lambda q, g, a: g == a, "exact"])
    assert list(run.cases.outcome) == ["correct", "uncertain"]
    assert len(run.cases.votes[0]) == 3
    assert run.summary["setup"]["judges"][0]["source_sha256"]


def test_a_column_that_no_row_has_is_refused_before_any_call():
    with pytest.raises(InputError, match="takes 'passage'"):
        grade("answers.csv", judge=lambda question, gold, answer, passage: pytest.fail("called"))


@pytest.mark.parametrize("judge", [3, type("Impostor", (Same,), {"id": "local"})()])
def test_what_is_no_judge_of_ones_own_is_refused(judge):
    with pytest.raises(InputError):
        grade("answers.csv", judge=judge)


def test_a_dry_run_calls_no_function_and_says_what_it_cannot_know():
    calls = []
    run = grade("answers.csv", judge=lambda *asked: calls.append(asked), dry_run=True)
    assert calls == []
    assert "cannot know what it will spend" in run.summary["warnings"][0]


def test_a_cached_function_is_asked_once_a_run_until_it_is_edited():
    def calls(body, **options):
        Path("calls").write_text("")
        Path("paid.py").write_text(
            "import judgeaudit\n@judgeaudit.cached\ndef rule(question, gold, answer):\n"
            f"    with open('calls', 'a') as file: file.write('.')\n    return {body}\n"
        )
        run = grade("answers.csv", judge="python:paid:rule", **options)
        return len(Path("calls").read_text()), run.summary["usage"]["cached"], run.summary["accuracy"]["value"]

    assert calls("gold == answer") == (2, 0, 0.5)
    assert calls("gold == answer") == (0, 2, 0.5)
    assert calls("gold == answer", runs=2) == (2, 2, 0.5)
    assert calls("gold == answer", no_cache=True) == (2, 0, 0.5)
    assert calls("True") == (2, 0, 1.0)
    assert calls("None") == calls("None") == (2, 0, None)


def test_the_hash_follows_the_values_that_a_judge_was_made_with():
    def over(least):
        return lambda question, gold, answer: len(answer) > least

    def longer(question, gold, answer, least):
        return len(answer) > least

    assert fingerprint(over(1)) == fingerprint(over(1)) != fingerprint(over(2))
    assert fingerprint(partial(longer, least=1)) != fingerprint(partial(longer, least=2))


def hash_in_a_new_process(code):
    script = f"from judgeaudit.judges.fingerprint import fingerprint\n{code}\nprint(fingerprint(rule))"
    return subprocess.run([sys.executable, "-Bc", script], capture_output=True, check=True).stdout


def test_the_hash_follows_a_file_that_the_judge_imports():
    Path("mine.py").write_text("import words\ndef rule(q, g, a): return a in words.RIGHT or a in {'x', 'y', 'z'}")
    hashes = []
    for right in ("['yes']", "['yes']", "['yes', 'no']"):
        Path("words.py").write_text(f"RIGHT = {right}")
        hashes.append(hash_in_a_new_process("from mine import rule"))
    assert hashes[0] == hashes[1] != hashes[2]


def test_the_hash_follows_a_notebooks_helpers():
    cell = "LEAST = {}\ndef long(text): return len(text) > LEAST\ndef rule(q, g, a): return long(a)"
    assert hash_in_a_new_process(cell.format(1)) != hash_in_a_new_process(cell.format(2))
