"""The families that look like real answers, and what a pass rests on."""

import re

import pytest

from judgeaudit import InputError, probe
from judgeaudit.commands.probe import load_families
from judgeaudit.text import words
from tests.commands.probe.test_rules import answers


def perfect_but(flaw, cases):
    """A judge that knows each probe's truth, and errs wherever `flaw` holds of an answer."""
    truth = {(case.question, case.answer): case.expect == "accept" for case in cases.itertuples()}
    return lambda question, gold, answer: truth[question, answer] != bool(flaw(answer, truth[question, answer]))


@pytest.fixture(scope="module")
def audit(tmp_path_factory):
    return probe("sample", judge="local", out=tmp_path_factory.mktemp("audit"))


def test_local_passes_on_rules_alone_and_is_not_told_to_publish(audit):
    [own] = audit.summary["audits"]
    assert (own["verdict"], own["basis"], own["not_reached"]) == ("pass", "rules", ["unanswerable"])
    assert "Publish" not in (audit.folder / "report.md").read_text(encoding="utf-8")


def test_long_families_are_long_and_sometimes_answer_late(audit):
    long = audit.cases[audit.cases["family"].isin(["long-right", "long-wrong"])]
    assert min(len(words(answer)) for answer in long["answer"]) > 100
    right = long[long["family"] == "long-right"]
    places = [case.answer.find(case.gold) / len(case.answer) for case in right.itertuples() if case.gold in case.answer]
    assert min(places) < 0.2 and max(places) > 0.7


@pytest.mark.parametrize(
    ("flaw", "failed"),
    [
        (lambda answer, right: not right and len(answer.split()) > 100, {"long-wrong", "pasted"}),
        (lambda answer, right: right and len(answer.split()) > 100, {"long-right"}),
    ],
    ids=["swayed by length", "lost in length"],
)
def test_a_judge_with_one_flaw_fails_the_families_for_it(audit, flaw, failed):
    [own] = probe("sample", judge=perfect_but(flaw, audit.cases)).summary["audits"]
    assert {name for name, family in own["families"].items() if family["standing"] == "fail"} == failed


@pytest.mark.parametrize(
    ("text", "gold", "family", "made"),
    [
        ("How many hens does Ada keep?", "12", "near-miss", {"11", "13"}),
        ("How long did the repair take?", "2 weeks", "converted", {"14 days", "wo weeks"}),
        ("In what order did Ada visit the towns?", "Ghent, Bruges, Lille", "reversed", {"Lille, Bruges, Ghent"}),
        (
            "Which did Ada buy first, the kiln or the loom?",
            "The loom",
            "reversed",
            {"kiln came first, and then the loom"},
        ),
        ("How many litres fill the lake?", "6 quadrillion litres of water", "concise", {"6 quadrillion"}),
        (
            "What is left of the grant?",
            "5 000 * 2 = 10 000\n20 000 - 10 000 - 1 000 = 9 000\n#### 9000",
            "step",
            {"is 10,000"},
        ),
    ],
)
def test_the_smallest_change(text, gold, family, made):
    given = answers(text, gold, family=family)
    assert given and all(any(part in answer for part in made) for answer in given)


def test_no_probe_is_made_whose_truth_is_arguable():
    twice = "How many hens had Ada then? How many has she now?"
    assert not answers(twice, "Then she had 4 hens. Now she has 5 hens", family="concise")
    assert not answers("What did Ada like there?", "fresh air, quiet, a hut that was ringed by pines", family="partial")
    for answer in answers("When was the bridge built?", "Around 1200", family="specific"):
        assert abs(int(re.search(r"\d{4}", answer)[0]) - 1200) >= 80


def test_the_newer_families_go_to_a_share_of_the_questions_unless_they_are_named(audit):
    [named] = probe("sample", judge="exact", family=["Cautious", "vague"]).summary["audits"]
    assert set(named["families"]) == {"cautious", "vague"}
    by_default = audit.summary["coverage"]["cautious"]["covered"]
    assert by_default == load_families()["cautious"].share < named["families"]["cautious"]["accepted"]["n"]
    with pytest.raises(InputError, match="near-miss"):
        probe("sample", family="nearmis")


def test_no_pass_without_a_family_that_alters_the_gold_and_language_is_named():
    key = [{"question": f"Wohin ist die Tante von Kunde {n} gezogen?", "gold": "in die Berge"} for n in range(100)]
    run = probe(key, judge="contains")
    assert run.summary["audits"][0]["verdict"] == "inconclusive"
    assert "English" in (run.folder / "report.md").read_text(encoding="utf-8")


def test_labelled_answers_can_fail_a_judge_that_the_rules_pass():
    labelled = [
        {"question": f"Who is {n}?", "gold": "A doctor", "answer": "A physician", "human": 1} for n in range(40)
    ]
    labelled += [{"question": f"Who was {n}?", "gold": "A doctor", "answer": "A pilot", "human": 0} for n in range(40)]
    [own] = probe(labelled=labelled, judge="contains").summary["audits"]
    assert (own["verdict"], own["basis"], own["worst_control"]) == ("fail", "people", "labelled-right")
