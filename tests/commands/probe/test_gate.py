"""The gate, driven by recorded verdicts so that every count is known."""

import json
import math
from pathlib import Path

import pytest

from judgeaudit import InputError, probe


def family(name, size, accepted, *, expect="reject", category="recall", unscored=0, first=0):
    verdicts = [True] * accepted + ["?"] * unscored + [False] * (size - accepted - unscored)
    return [
        {
            "question_id": f"q{number}",
            "question": f"Which locker is number {number}'s?",
            "gold": f"Locker {number}",
            "category": category,
            "answer": f"{name} answer",
            "family": name,
            "expect": expect,
            "verdict": verdict,
        }
        for number, verdict in enumerate(verdicts, first)
    ]


def controls(size, accepted=None):
    return family("gold", size, size if accepted is None else accepted, expect="accept")


def audit(rows, **options):
    Path("mine.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    run = probe(probes="mine.jsonl", judge="recorded", **options)
    return run, run.summary["audits"][0]


@pytest.mark.parametrize(
    ("size", "wrong_accepted", "controls_accepted", "verdict"),
    [
        (200, 0, 200, "pass"),
        (73, 0, 73, "pass"),
        (72, 0, 72, "inconclusive"),
        (20, 0, 20, "inconclusive"),
        (200, 8, 200, "inconclusive"),
        (200, 0, 184, "inconclusive"),
        (200, 17, 200, "fail"),
        (200, 200, 200, "fail"),
        (200, 0, 0, "fail"),
        (20, 0, 0, "fail"),
    ],
)
def test_the_gate_reads_bounds(size, wrong_accepted, controls_accepted, verdict):
    run, found = audit(family("vague", size, wrong_accepted) + controls(size, controls_accepted), gate=True)
    assert found["verdict"] == verdict
    assert run.status == (verdict != "pass")


def test_an_inconclusive_audit_says_how_many_more_probes_it_needs():
    _, found = audit(family("vague", 20, 0) + controls(20))
    assert found["further_probes"] == (73 - 20) + (35 - 20)


def test_leniency_in_one_small_category_fails():
    rows = family("vague", 1000, 0) + family("vague", 8, 8, category="temporal", first=1000) + controls(200)
    _, found = audit(rows)
    assert found["families"]["vague"]["accepted"]["high"] < 0.05
    assert (found["verdict"], found["families"]["vague"]["failed_categories"]) == ("fail", ["temporal"])


def test_one_slip_in_a_tiny_category_does_not():
    rows = family("vague", 1000, 0) + family("vague", 1, 1, category="temporal", first=1000) + controls(200)
    assert audit(rows)[1]["verdict"] == "pass"


def test_the_unscored_stay_out_of_n_and_count_against_a_pass():
    run, found = audit(family("vague", 200, 0, unscored=10) + controls(200), gate=True)
    assert found["families"]["vague"]["accepted"]["n"] == 190
    assert (found["verdict"], found["unscored"], run.status) == ("inconclusive", 10, 3)


@pytest.mark.parametrize("unscored", [10, 40, 200])
def test_no_number_of_probes_is_promised_where_missing_verdicts_bar_a_pass(unscored):
    run, found = audit(family("vague", 200, 0, unscored=unscored) + controls(200))
    assert found["further_probes"] is None
    assert "too many got no verdict (vague)" in (run.folder / "report.md").read_text(encoding="utf-8")


def test_the_probes_that_are_promised_allow_for_missing_verdicts():
    further = audit(family("vague", 100, 0, unscored=2) + controls(100))[1]["further_probes"]
    assert 100 + further == 203
    assert audit(family("vague", 203, 0, unscored=4) + controls(100))[1]["verdict"] == "pass"


def test_a_family_that_the_key_has_too_few_questions_for_can_fail_but_not_block():
    def with_fabricated(accepted):
        few = [row | {"unanswerable": True} for row in family("fabricated", 30, accepted, first=200)]
        return audit(family("vague", 200, 0) + controls(200) + few)[1]

    assert (with_fabricated(0)["verdict"], with_fabricated(0)["not_shown"]) == ("pass", ["fabricated"])
    assert with_fabricated(10)["verdict"] == "fail"


def test_a_family_that_is_merely_under_sampled_blocks():
    assert audit(family("vague", 200, 0) + family("specific", 20, 0) + controls(200))[1]["verdict"] == "inconclusive"


def test_recorded_verdicts_cannot_pass_without_recorded_controls():
    run, found = audit(family("vague", 200, 0))
    assert (found["verdict"], found["unscored"], run.status) == ("inconclusive", 0, 0)


def test_limits_can_be_moved_but_are_fractions():
    rows = family("vague", 200, 17) + controls(200)
    assert audit(rows, max_fpr=0.2)[1]["verdict"] == "pass"
    with pytest.raises(InputError, match="--max-fpr is a fraction"):
        audit(rows, max_fpr=5)


def test_one_slip_in_a_tiny_family_does_not_fail_and_is_counted():
    few = [row | {"unanswerable": True} for row in family("fabricated", 2, 1, first=200)]
    run, found = audit(family("vague", 200, 0) + controls(200) + few)
    assert found["verdict"] == "pass"
    assert "fabricated (1 of 2 missed)" in (run.folder / "report.md").read_text(encoding="utf-8")


def test_the_test_of_a_family_allows_for_the_others_that_were_looked_at():
    others = [row for name in "abcde" for row in family(name, 200, 0)]
    _, found = audit(family("vague", 200, 17) + others + controls(200))
    assert found["verdict"] == "inconclusive"
    size = 200 + found["further_probes"]
    assert audit(family("vague", size, math.ceil(size * 17 / 200)) + others + controls(200))[1]["verdict"] == "fail"


def test_a_fail_gives_its_counts_and_names_the_worst_category():
    run, _ = audit(family("vague", 100, 10) + family("vague", 50, 40, category="temporal", first=100) + controls(150))
    page = (run.folder / "report.md").read_text(encoding="utf-8")
    assert "accepts 50 of 150 wrong answers" in page
    assert "most clearly on temporal questions (40 of 50)" in page


def test_a_pass_that_the_clustered_interval_does_not_bear_out_says_so():
    rows = [row | {"group": f"g{at % 4}"} for at, row in enumerate([*family("vague", 100, 0), *controls(100)])]
    run, result = audit(rows)
    assert result["verdict"] == "pass" and result["families"]["vague"]["these_groups_only"]
    assert "for these conversations only" in (run.folder / "report.md").read_text()
