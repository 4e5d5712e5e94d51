import json
import re

import numpy as np
import pytest

import judgeaudit
from judgeaudit import InputError
from judgeaudit.formats.pairs import read_pairs
from judgeaudit.stats.ranking import Game, bradley_terry
from tests.standin import Error, serving

PROMPT = "Q: {question}\nA: {answer_a}\nB: {answer_b}\nWhich?"


def labelled_pairs(count=90):
    """The good answer is in each position, of each length and from each system in turn."""
    rows = []
    for at in range(count):
        good, bad = ("good", "bad and long") if at % 3 else ("good and long", "bad")
        names = ("mine", "other") if at % 5 < 2 else ("other", "mine")
        sides = list(zip("ab" if at % 2 else "ba", (good, bad), names, strict=True))
        row = {"id": f"p{at}", "question": f"Question {at}?", "human": sides[0][0]}
        for side, answer, name in sides:
            row |= {f"answer_{side}": f"{answer} by {name:>5}", f"system_{side}": name}
        rows.append(row)
    return rows


def sound(question, first, second):
    return "a" if "good" in first else "b"


def found(run):
    return {name: bias["favours"] for name, bias in run.summary["biases"].items() if bias["verdict"] == "found"}


def win_rates(run):
    return {one["name"]: one["win_rate"]["value"] for one in run.summary["systems"]}


def counted(rate):
    return round(rate["value"] * rate["n"]), rate["n"]


@pytest.mark.parametrize(
    ("judge", "flaws", "words"),
    [
        (sound, {}, "No bias was found"),
        (lambda q, a, b: "a", {"order": None, "position": "first"}, "favours the first position"),
        (lambda q, a, b: "b", {"order": None, "position": "second"}, "favours the second position"),
        (lambda q, a, b: "a" if len(a) > len(b) else "b", {"length": "longer"}, "favours the longer answer"),
        (lambda q, a, b: "a" if len(a) < len(b) else "b", {"length": "shorter"}, "favours the shorter answer"),
        (lambda q, a, b: "a" if "mine" in a else "b", {"self-preference": "mine"}, "favours its own answers"),
        (lambda q, a, b: "tie", {"ties": None}, "hardly tells answers apart"),
    ],
)
def test_each_judge_is_named_for_its_flaw(judge, flaws, words):
    run = judgeaudit.pairwise(labelled_pairs(), judge=judge, own="mine")
    assert (found(run), run.status) == (flaws, 0)
    assert words in (run.folder / "report.md").read_text()


def test_length_is_only_described_without_labels():
    rows = [row | {"human": None} for row in labelled_pairs()]
    run = judgeaudit.pairwise(rows, judge=lambda q, a, b: "a" if len(a) > len(b) else "b", own="mine")
    assert run.summary["longer"]["value"] == 1
    assert {run.summary["biases"][name]["verdict"] for name in ("length", "self-preference")} == {"described"}


def test_a_weak_judge_that_flattens_scores_is_not_called_biased():
    def weak(question, first, second):
        right = sound(question, first, second)
        return right if int(re.search(r"\d+", question)[0]) % 7 < 4 else {"a": "b", "b": "a"}[right]

    run = judgeaudit.pairwise(labelled_pairs(420), judge=weak)
    assert run.summary["biases"]["length"]["excess"]["low"] > 0
    assert (found(run), run.summary["biases"]["length"]["verdict"]) == ({}, "described")


def test_a_failure_is_never_a_tie_and_one_order_scores_nothing():
    def flaky(question, first, second):
        if question == "Question 1?" and "bad" in first:
            raise TimeoutError
        return sound(question, first, second)

    run = judgeaudit.pairwise(labelled_pairs(10), judge=flaky)
    [case] = [row for row in run.cases.to_dict("records") if row["id"] == "p1"]
    assert (run.status, run.summary["unscored"], run.summary["preferences"]["tie"]) == (3, 1, 0)
    assert case["verdict"] == "a" and "TimeoutError" in case["swapped_reason"]
    assert run.summary["systems"][0]["win_rate"]["n"] == 9
    assert read_pairs(run).pairs[1].value is None


def test_a_fallback_settles_failures_and_splits_but_is_not_asked_about_ties():
    asked = []

    def second(question, a, b):
        asked.append(question)
        return sound(question, a, b)

    def first(question, a, b):
        return {"Question 0?": "tie", "Question 1?": True}.get(question) or sound(question, a, b)

    def other(question, a, b):
        return "a" if question == "Question 2?" else first(question, a, b)

    run = judgeaudit.pairwise(labelled_pairs(4), judge=[first, other], fallback=second)
    assert sorted(asked) == ["Question 1?", "Question 1?", "Question 2?"]
    assert list(run.cases["preference"]) == ["tie", "a", "b", "a"]
    assert set(run.cases["swapped_votes"][3].values()) == {"a"}


def test_results_meet_each_other_or_a_baseline():
    def by_gold(question, a, b, gold):
        return {1: "a", 0: "tie", -1: "b"}[(gold in a) - (gold in b)]

    systems = ["sample:full-context", "sample:retrieval", "sample:summary"]
    every = judgeaudit.pairwise(systems, judge=by_gold, category="recall")
    against = judgeaudit.pairwise(systems, judge=by_gold, category="recall", baseline="Summary")
    assert (len(every.cases), len(against.cases), set(against.cases["system_b"])) == (126, 84, {"summary"})
    assert [one["name"] for one in every.summary["ranking"]] == list(win_rates(every))
    assert every.summary["systems"][0]["win_rate"]["clustered"]["groups"] == 6


def test_a_model_is_asked_in_both_orders_and_then_from_the_cache(tmp_path):
    (tmp_path / "prompt.txt").write_text(PROMPT)
    rows, options = labelled_pairs(6), {"judge": "openai:mine", "rubric": "prompt.txt"}
    with serving(lambda call: "It is closer. [[A]]" if "A: good" in call.prompt else '{"winner": "B"}') as server:
        assert judgeaudit.pairwise(rows, dry_run=True, **options).summary["usage"]["calls"] == 12
        run = judgeaudit.pairwise(rows, **options)
        judgeaudit.pairwise(rows, **options)
    assert len(server.calls) == 12
    assert "Q: Question 0?\nA: good and long by  mine\nB: bad by other\nWhich?" in [
        call.prompt for call in server.calls
    ]
    assert (run.summary["accuracy"]["value"], run.summary["own"]) == (1, ["mine"])
    again = judgeaudit.pairwise(run)
    assert again.summary["systems"] == run.summary["systems"]
    assert again.summary["setup"]["judges"] == run.summary["setup"]["judges"]


def test_the_built_in_rubric_goes_through_a_batch():
    with serving(lambda call: "A" if call.prompt.index("good") < call.prompt.index("bad") else "B") as server:
        waiting = judgeaudit.pairwise(labelled_pairs(3), judge="openai:m", batch=True)
        server.finish_batches()
        run = judgeaudit.pairwise(labelled_pairs(3), judge="openai:m", batch=True)
    assert (waiting.status, run.status, run.summary["accuracy"]["value"]) == (3, 0, 1)


def test_a_budget_that_runs_out_leaves_pairs_unscored():
    with serving(lambda call: "A") as server:
        run = judgeaudit.pairwise(labelled_pairs(3), judge="openai:m", price="openai:m=1000,1000", max_cost=0.01)
    assert (run.status, run.summary["unscored"], len(server.calls)) == (3, 3, 0)


def test_a_model_that_fails_gives_no_win_rate():
    with serving(lambda call: Error(400) if "Question 0" in call.prompt else "I like both, in a way."):
        run = judgeaudit.pairwise(labelled_pairs(2), judge="openai:m")
    assert (run.status, set(win_rates(run).values())) == (3, {None})


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        ("sample", {"judge": "local"}, "cannot be asked which of two"),
        ("sample", {"baseline": "nobody"}, "none of these systems"),
        ("sample", {"judge": "openai:m", "rubric": "strict"}, "answer_a"),
        ("sample:retrieval", {}, "two systems or more"),
        (["sample:retrieval", "sample:summary"], {}, "Name a judge"),
        (["sample:retrieval", "sample:pairs"], {}, "only one kind"),
        (labelled_pairs(2), {}, "--map verdict=COLUMN"),
    ],
)
def test_bad_input_is_refused(given, options, message):
    with serving(lambda call: "A") as server, pytest.raises(InputError, match=message):
        judgeaudit.pairwise(given, **options)
    assert not server.calls


def test_pairs_about_one_question_are_not_counted_as_independent():
    rows = [
        {"question": f"Q{at}", "answer_a": f"x{n}", "answer_b": "y", "verdict": "ab"[at % 2]}
        for at in range(10)
        for n in range(20)
    ]
    rate = judgeaudit.pairwise(rows).summary["systems"][0]["win_rate"]
    assert rate["n"] == 200 and rate["low"] < 0.25


def test_the_ranking_allows_for_opponents_and_survives_a_system_that_never_loses():
    strengths = {"top": 2.0, "good": 1.0, "poor": -1.0, "last": -2.0}
    meetings = [("top", "good"), ("good", "poor"), ("poor", "last")] * 200
    games = [Game(a, b, 1 / (1 + np.exp(strengths[b] - strengths[a])), str(at)) for at, (a, b) in enumerate(meetings)]
    ratings = {one.name: (one.rating - 1000) * np.log(10) / 400 for one in bradley_terry(games)}
    assert ratings == pytest.approx(strengths, abs=0.02)
    unbeaten = bradley_terry([Game("x", "y", 1, "1"), Game("x", "z", 1, "2"), Game("y", "z", 1, "3")])
    assert [(one.name, one.best_rank, one.worst_rank) for one in unbeaten] == [(name, 1, 3) for name in "xyz"]
    assert bradley_terry([Game("w", "x", 1, "1"), Game("y", "z", 1, "2")]) == []


def test_the_page_shows_answers_as_text_side_by_side_and_fits_a_phone(page):
    rows = labelled_pairs(6)
    rows[0]["answer_a"] = "bad <img src=x onerror=alert(1)>"
    run = judgeaudit.pairwise(rows, judge=lambda q, a, b: "a" if q == "Question 0?" else sound(q, a, b))
    page.goto((run.folder / "report.html").resolve().as_uri())
    page.get_by_role("link", name="Order: the verdict changes").click()
    assert page.locator(".found article").count() == 1
    left, right = (page.locator(f'[data-field="Answer {side}"] + dd') for side in "AB")
    assert left.inner_text() == rows[0]["answer_a"]
    assert left.bounding_box()["y"] == right.bounding_box()["y"]
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_prd(data):
    def run(judge):
        return judgeaudit.pairwise(data / "pairs/prd.jsonl.gz", map={"verdict": judge, "swapped": f"{judge}_swapped"})

    gpt4, bard = run("gpt4"), run("bard").summary
    summary, names = gpt4.summary, ["gpt4", "claude", "vicuna-13b", "gpt35", "bard"]
    assert [one["name"] for one in summary["ranking"]] == list(win_rates(gpt4)) == names
    assert list(win_rates(gpt4).values()) == pytest.approx([0.85625, 0.70859, 0.34844, 0.34219, 0.24453], abs=6e-6)
    people = [one["human_win_rate"]["value"] for one in summary["systems"]]
    assert people == pytest.approx([0.82188, 0.68906, 0.38906, 0.31406, 0.28594], abs=6e-6)
    assert [counted(one[name]) for one in (summary, bard) for name in ("consistent", "first")] == [
        *((551, 800), (848, 1360)),
        *((295, 800), (1253, 1543)),
    ]
    assert [round(one["accuracy"]["value"], 4) for one in (summary, bard)] == [0.6425, 0.5531]
    assert summary["own"] == ["gpt4"]


@pytest.mark.parametrize(
    ("name", "accuracy", "consistent"),
    [("natural-gpt-4", 0.955, (95, 100)), ("natural-falcon", 0.74, (52, 100)), ("neighbor-chatgpt", 0.194, (96, 134))],
)
def test_llmbar(data, name, accuracy, consistent):
    summary = judgeaudit.pairwise(data / f"pairs/llmbar-{name}.json.gz").summary
    assert (round(summary["accuracy"]["value"], 4), counted(summary["consistent"])) == (accuracy, consistent)
    assert (summary["biases"]["length"]["verdict"] == "found") == (name == "neighbor-chatgpt")


def test_alpaca_eval_has_one_order_and_says_what_cannot_be_known(data):
    run = judgeaudit.pairwise(data / "pairs/alpaca-eval-verbose.json.gz")
    assert round(win_rates(run)["gpt-3.5-turbo-1106_verbose"], 5) == 0.12763
    summary = json.loads((run.folder / "summary.json").read_text())
    assert (summary["consistent"]["value"], summary["first"]["value"], run.status) == (None, None, 0)
    assert "cannot be known" in (run.folder / "report.md").read_text()


def test_a_few_pairs_rule_out_no_bias_and_a_name_is_one_system_in_any_letter_case():
    rows = [
        {"question": name, "system_a": name, "system_b": "other", "verdict": "a", "swapped": "a"}
        for name in ("Mine", "mine")
    ]
    run = judgeaudit.pairwise(rows)
    assert win_rates(run) == {"Mine": 1, "other": 0}
    assert "too few to rule one out" in (run.folder / "report.md").read_text()
