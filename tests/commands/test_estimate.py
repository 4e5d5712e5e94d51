import math
from pathlib import Path
from random import Random

import pytest

import judgeaudit
from judgeaudit import InputError, estimate, label_pull, label_push
from judgeaudit.commands.estimate import scores_under_keys
from judgeaudit.formats import join, read_results
from tests.commands.test_label import filled, finished, system

VOTES = Path(__file__).parents[1] / "cases" / "votes"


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
    assert width(one["labels_only"]) == pytest.approx(0) and one["fpr"]["high"] > 0.1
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


def test_labelled_rows_that_are_bunched_get_a_warning():
    [warning] = estimate(with_labels(system(), range(100))).summary["warnings"]
    assert "bunched" in warning


def test_labels_that_were_picked_by_their_verdict_give_no_score():
    with pytest.raises(InputError, match=r"no random sample.*the judge's verdict.*label push"):
        estimate(VOTES / "selected.csv")


def test_errors_that_were_left_blank_are_allowed_for():
    run = estimate(VOTES / "skipped.csv")
    summary, corrected = run.summary, run.summary["systems"][0]["corrected"]
    assert (corrected["value"], summary["systems"][0]["fnr"]["value"], run.status) == (None, None, 3)
    assert "gets no single score" in (run.folder / "report.md").read_text(encoding="utf-8")
    assert corrected["low"] < 0.8 < corrected["high"] and "left blank" in summary["warnings"][0]


def test_identical_answers_cancel_but_bare_verdicts_do_not(write):
    labelled = with_labels(system(), set(Random(2).sample(range(400), 100)))
    [pair] = estimate([write("a.jsonl", labelled), write("b.jsonl", labelled)]).summary["pairs"]
    assert (pair["delta"]["value"], width(pair["labels_only"]), pair["better"]) == (0, 0, None)
    assert width(pair["delta"]) < 0.015
    bare = [{name: row[name] for name in ("id", "verdict", "human")} for row in labelled]
    worse = [row | {"human": row["human"] and row["verdict"]} for row in bare]
    [pair] = estimate({"a": bare, "b": worse}).summary["pairs"]
    assert pair["delta"]["value"] > 0.05


def test_a_lead_in_two_conversations_of_ten_is_no_order(write):
    def grouped(name, right):
        return write(
            name, [row | {"group": f"c{at // 40}"} for at, row in enumerate(system(right=right, accepted=right))]
        )

    run = estimated(
        [grouped("a.jsonl", lambda at: at % 4 > 0), grouped("b.jsonl", lambda at: at % 4 > 0 and at >= 80)], 200
    )
    [pair] = run.summary["pairs"]
    assert pair["delta"]["clustered"]["low"] < 0 < pair["delta"]["low"]
    assert (pair["order"], pair["these_groups_only"]) == ("not shown", True)
    assert "a leads in these conversations only" in (run.folder / "report.md").read_text(encoding="utf-8")


def test_peoples_score_under_each_key(write):
    def pairs(name, rows):
        return join(read_results(write(name, rows)), None, (), False).pairs

    revised = [row | {"gold": "Porto", "verdict": True} if at % 20 == 0 else row for at, row in enumerate(system())]
    keys = pairs("acme.jsonl", system()), pairs("revised.jsonl", revised)
    finished(label_push("acme.jsonl", labels=100, out="labels"))
    early = scores_under_keys(Path("labels"), *keys)
    assert early.unlabelled == 20 and early.corrected.low < 0.75 < 0.8 < early.corrected.high
    finished(label_push({"acme": "revised.jsonl"}, labels=100, out="labels"))
    late = scores_under_keys(Path("labels"), *keys)
    assert (late.original.value, late.corrected.value, late.delta.value) == pytest.approx((0.75, 0.8, 0.05))
    assert scores_under_keys(Path("labels"), *[pairs("other.jsonl", system(right=lambda at: at % 4 == 0))] * 2) is None


def test_the_first_screen_has_a_score_and_the_judge_however_many_systems(write):
    files = [write(f"s{step}.jsonl", system(60, right=lambda at, step=step: at % step > 0)) for step in range(2, 7)]
    top = (estimated(files).folder / "report.md").read_text(encoding="utf-8").partition("|")[0]
    assert "s6 has the highest of 5 corrected scores, 83.33%" in top and "recorded" in top


def test_a_draw_is_not_read_as_a_random_sample(write):
    pushed = label_push(write("acme.jsonl", system()), labels=40)
    with pytest.raises(InputError, match="no labels yet"):
        estimate(pushed)
    with pytest.raises(InputError, match="random"):
        estimate(label_pull(pushed, sheet=filled(pushed)).folder / "labelled.jsonl")


def test_the_card_leads_with_the_corrected_score_and_says_whose_labels_they_are():
    graded = judgeaudit.grade("sample:retrieval")
    corrected = estimate(label_pull(label_push(graded, labels=60), sheet="sample:labels"))
    card = (judgeaudit.card([graded, corrected]).folder / "report.md").read_text(encoding="utf-8")
    score = f"{corrected.summary['systems'][0]['corrected']['value']:.2%}"
    assert score in card.partition("|")[0]
    assert corrected.summary["model_labelled"] and "model-made labels" in card
