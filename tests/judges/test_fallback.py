"""`--fallback`: a second judge for what the first leaves open."""

import pytest

from judgeaudit import InputError, Outcome, Verdict, check, compare, grade, probe
from tests.standin import serving, verdict

ROWS = [
    {"id": answer, "question": "What did she play?", "gold": "the cello", "answer": answer}
    for answer in ("correct", "wrong", "uncertain", "unscored")
]


def echo(question, gold, answer):
    """Gives the outcome that the answer names."""
    return Verdict(outcome=Outcome(answer))


def accept(question, gold, answer):
    return True


def refuse(question, gold, answer):
    return False


def test_the_fallback_is_asked_about_only_what_is_left_open():
    with serving(lambda call: verdict(True)):
        run = grade(ROWS, judge=echo, fallback="openai:second", rubric="lenient")
    assert run.summary["usage"]["calls"] == 2
    assert list(run.cases["outcome"]) == ["correct", "wrong", "correct", "correct"]
    assert [name == "openai:second" for name in run.cases["decided_by"]] == [False, False, True, True]
    [judge] = run.summary["setup"]["judges"]
    assert judge["judge"].endswith("echo with fallback openai:second")
    assert (judge["rubric"], run.status) == ("lenient", 0)


def test_the_fallback_breaks_a_panels_tie_and_the_votes_are_kept():
    broken = check("Who?", "Ilse", "Ilse", [accept, refuse], fallback="exact")
    assert (broken.outcome, broken.decided_by, sorted(broken.votes.values())) == (
        "correct",
        "exact",
        ["correct", "wrong"],
    )


def test_a_fallback_that_fails_gives_no_verdict():
    with serving(lambda call: "Perhaps."):
        run = grade(ROWS[:3], judge=echo, fallback="openai:second")
    assert (list(run.cases["outcome"]), run.status) == (["correct", "wrong", "unscored"], 3)


def test_a_dry_run_counts_only_the_calls_that_local_leaves():
    left_open = grade("sample:retrieval").summary["outcomes"]["uncertain"]
    planned = grade("sample:retrieval", fallback="openai:gpt-5.4-mini", dry_run=True)
    assert planned.summary["usage"]["calls"] == left_open


def test_a_reply_that_waits_in_a_batch_is_not_passed_on():
    asked = []

    def second(question, gold, answer):
        asked.append(answer)
        return True

    with serving(lambda call: verdict(False)):
        assert grade(ROWS, judge="openai:first", fallback=second, batch=True).status == 3
    assert asked == []


def test_an_audit_takes_the_two_as_one_judge():
    [audit] = probe("sample", judge=[accept, refuse], panel=True, fallback=accept, family="vague").summary["audits"]
    assert " with fallback " in audit["judge"]
    assert (audit["verdict"], audit["families"]["vague"]["accepted"]["value"]) == ("fail", 1)


def test_runs_with_and_without_a_fallback_are_not_compared():
    runs = [grade("sample:retrieval", judge="exact"), grade("sample:summary", judge="exact", fallback="contains")]
    with pytest.raises(InputError, match="differ in judge"):
        compare(runs)


def test_a_judge_is_not_its_own_fallback():
    with pytest.raises(InputError, match="the judge itself"):
        grade(ROWS, fallback="local")
