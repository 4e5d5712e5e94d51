import math
from random import Random

import pytest

import judgeaudit
from judgeaudit import InputError, estimate, label_pull, label_push
from judgeaudit.stats.stratified import StratumCount, stratified_share
from tests.commands.test_label import filled, system


def estimated(results, labels=100, **options):
    pushed = label_push(results, labels=labels)
    return estimate(label_pull(pushed, sheet=filled(pushed, **options)))


def width(rate):
    return rate["high"] - rate["low"]


def with_labels(rows, chosen):
    return [row | {"human": row["truth"] if at in chosen else None} for at, row in enumerate(rows)]


def test_the_corrected_score_and_the_judges_real_errors(write):
    [one] = estimated(write("acme.jsonl", system())).summary["systems"]
    assert (one["name"], one["labels"], one["judged"]["value"]) == ("acme", 100, 0.65)
    assert [one[name]["value"] for name in ("corrected", "fpr", "fnr")] == pytest.approx([0.75, 0, 40 / 300])
    margins = [0.75 - one[name]["low"] for name in ("corrected", "labels_only", "benchmark_only")]
    assert margins[0] == pytest.approx(math.hypot(*margins[1:]))
    assert one["more_labels_to_halve"] > 50


def test_with_every_answer_labelled_only_the_benchmarks_margin_is_left(write):
    [one] = estimated(write("acme.jsonl", system(80)), labels=200).summary["systems"]
    assert width(one["labels_only"]) == pytest.approx(0)
    assert width(one["corrected"]) == pytest.approx(width(one["benchmark_only"]))


@pytest.mark.parametrize("undecided", ["", "can't tell", "gold is wrong"])
def test_labels_that_go_missing_on_one_side_widen_the_interval(write, undecided):
    def said(row):
        return "right" if row["answer"] == row["gold"] else undecided if row["gold"][-1] in "048" else "wrong"

    results = write("acme.jsonl", system(accepted=lambda at: True))
    [whole], [partly] = (estimated(results, **options).summary["systems"] for options in ({}, {"said": said}))
    assert partly["undecided"] > 0
    assert partly["corrected"]["low"] == pytest.approx(whole["corrected"]["low"], abs=0.01)
    assert partly["corrected"]["high"] > whole["corrected"]["high"] + 0.05


def test_too_few_labels_give_a_message_and_no_interval(write):
    run = estimated(write("acme.jsonl", system()), labels=8)
    assert (run.summary["systems"][0]["corrected"]["value"], run.status) == (None, 3)
    assert "too few" in (run.folder / "report.md").read_text(encoding="utf-8").lower()


def test_each_system_is_corrected_by_its_own_labels_and_a_ranking_can_reverse(write):
    flattered = write("flattered.jsonl", system(right=lambda at: at % 2 > 0, accepted=lambda at: True))
    summary, _ = estimated([flattered, write("plain.jsonl", system())])
    [pair] = summary["pairs"]
    assert (pair["a"], pair["order"], summary["ranking"]["corrected"]) == (
        "flattered",
        "reversed",
        ["plain", "flattered"],
    )
    assert (pair["judged_delta"], pair["delta"]["value"]) == pytest.approx((0.35, -0.25))
    assert [one["fpr"]["value"] for one in summary["systems"]] == [1, 0]


def test_a_file_with_some_labels_is_taken_for_a_random_sample():
    summary, _ = estimate(with_labels(system(), set(Random(1).sample(range(400), 100))))
    assert (summary["sample"], summary["warnings"]) == ("assumed random", [])
    assert summary["systems"][0]["corrected"]["value"] == pytest.approx(0.75)


@pytest.mark.parametrize(
    ("chosen", "sign"), [(range(100), "bunched"), (range(0, 400, 4), "the judge's verdict")], ids=["first", "rejected"]
)
def test_labelled_rows_that_are_plainly_no_random_sample_get_a_warning(chosen, sign):
    [warning] = estimate(with_labels(system(), chosen)).summary["warnings"]
    assert sign in warning


def test_a_draw_is_not_read_as_a_random_sample(write):
    pushed = label_push(write("acme.jsonl", system()), labels=40)
    with pytest.raises(InputError, match="no labels yet"):
        estimate(pushed)
    with pytest.raises(InputError, match="stratified draw"):
        estimate(label_pull(pushed, sheet=filled(pushed)).folder / "labelled.jsonl")


@pytest.mark.parametrize(
    "strata", [[(1000, 0.98, 50)], [(900, 0.99, 30), (100, 0.4, 20)], [(300, 0.9, 120), (50, 0.1, 9)]]
)
def test_the_labels_margin_holds_the_score(strata):
    random, held = Random(0), 0
    truth = sum(size * share for size, share, _ in strata) / sum(size for size, _, _ in strata)
    for _ in range(300):
        hits = [sum(at < size * share for at in random.sample(range(size), drawn)) for size, share, drawn in strata]
        score = stratified_share(
            [StratumCount(size, n, drawn - n) for (size, _, drawn), n in zip(strata, hits, strict=True)]
        )
        held += score.low <= truth <= score.high
    assert held >= 0.94 * 300


def test_the_card_leads_with_the_corrected_score_and_says_whose_labels_they_are():
    graded = judgeaudit.grade("sample:retrieval")
    corrected = estimate(label_pull(label_push(graded, labels=60), sheet="sample:labels"))
    card = (judgeaudit.card([graded, corrected]).folder / "report.md").read_text(encoding="utf-8")
    score = f"{corrected.summary['systems'][0]['corrected']['value']:.2%}"
    assert card.index(score) < card.index(f"{graded.summary['accuracy']['value']:.2%}")
    assert corrected.summary["model_labelled"] and "model-made labels" in card
