from pathlib import Path

import pytest
from scipy.stats import binomtest
from typer.testing import CliRunner

from judgeaudit import InputError, compare, grade, score
from judgeaudit.cli import main
from judgeaudit.scoring.comparison import detectable_gap


def right_on(right, n=100, **columns):
    return [{"verdict": at in right, **columns} for at in range(n)]


def page(run):
    return (run.folder / "report.md").read_text()


def test_the_leaderboard_shows_ties(write):
    files = [write(f"{name}.jsonl", right_on(right)) for name, right in [("c", range(40)), ("a", range(80))]]
    summary = compare([*files, write("b.jsonl", right_on(range(5, 82)))]).summary
    places = [(system["name"], system["rank"], system["tied_with"]) for system in summary["systems"]]
    assert places == [("a", 1, ["b"]), ("b", 1, ["a"]), ("c", 3, [])]
    tie = summary["pairs"][2]
    assert (tie["a"], tie["b"], tie["only_a"], tie["only_b"]) == ("a", "b", 5, 2)
    assert (tie["delta"]["value"], tie["p"]) == pytest.approx((0.03, binomtest(2, 7).pvalue))
    assert summary["pairs"][0]["p_adjusted"] == pytest.approx(3 * summary["pairs"][0]["p"])
    assert summary["overall"]["noise"] == pytest.approx(1 / 3)


def test_systems_are_ranked_on_the_questions_in_common(write):
    short = write("short.jsonl", right_on(range(15), n=20))
    long = write("long.jsonl", right_on(range(20)))
    summary = compare([short, long]).summary
    assert [(system["name"], system["accuracy"]["value"]) for system in summary["systems"]] == [
        ("long", 0.2),
        ("short", 0.75),
    ]
    assert summary["pairs"][0]["delta"]["n"] == 20


def test_an_unscored_answer_leaves_the_pair(write):
    rows = right_on(range(100))
    run = compare([write("a.jsonl", rows), write("b.jsonl", [{"verdict": "timed out"}, *rows[1:]])])
    [pair] = run.summary["pairs"]
    assert (pair["delta"]["n"], pair["only_a"], run.status) == (99, 0, 3)


def test_each_category_is_tested(write):
    def system(name, right):
        return write(name, [{"verdict": at in right, "category": "dates" if at < 50 else "names"} for at in range(100)])

    [pair] = compare([system("a.jsonl", range(50)), system("b.jsonl", range(50, 100))]).summary["pairs"]
    assert not pair["significant"]
    assert {name: (gap["delta"]["value"], gap["significant"]) for name, gap in pair["categories"].items()} == {
        "dates": (1, True),
        "names": (-1, True),
    }


def test_a_gap_from_one_conversation_is_shown_for_these_only(write):
    def system(name, right):
        return write(name, [{"verdict": at in right, "group": f"chat{at // 20}"} for at in range(100)])

    run = compare([system("a.jsonl", range(100)), system("b.jsonl", range(20, 100))])
    assert run.summary["pairs"][0]["these_groups_only"]
    assert [system["rank"] for system in run.summary["systems"]] == [1, 1]
    assert "for these conversations only" in page(run)


def test_an_order_that_missing_verdicts_could_undo_is_of_proven_answers_alone(write):
    starved = [{"verdict": at < 20 if at < 50 else "timed out"} for at in range(100)]
    run = compare([write("a.jsonl", right_on(range(50))), write("b.jsonl", starved)])
    [pair] = run.summary["pairs"]
    assert (pair["significant"], pair["proven_only"], pair["shown"]) == (True, True, False)
    assert "a leads on proven answers alone | 1.000 | between -20.00 and +30.00" in page(run)
    assert "a | 50.00% [" in page(run)
    assert "b | between 20.00% and 70.00%" in page(run)


def test_the_detectable_gap_is_found_about_four_times_in_five():
    from scipy.stats import binom

    n, disagreements = 1500, 400
    ahead = (disagreements + detectable_gap(disagreements, n) * n) / 2
    needed = binom.isf(0.025, disagreements, 0.5)
    assert binom.sf(needed, disagreements, ahead / disagreements) == pytest.approx(0.8, abs=0.03)
    assert detectable_gap(0, 100) > 0.06  # fewer than six answers apart is never significant


def test_the_frontier_leaves_out_the_dear_and_weak(write):
    systems = {"cheap": (50, 0.01), "dear": (90, 0.05), "poor": (40, 0.03)}
    files = [write(f"{name}.jsonl", right_on(range(right), cost=cost)) for name, (right, cost) in systems.items()]
    run = compare([*files, write("unpriced.jsonl", right_on(range(99)))])
    assert run.summary["frontier"] == ["cheap", "dear"]
    assert "<svg" in (run.folder / "report.html").read_text()


def test_files_of_one_name_are_told_apart(write):
    run = compare([write("monday/out.jsonl", right_on(range(70))), write("friday/out.jsonl", right_on(range(20)))])
    assert [system["name"] for system in run.summary["systems"]] == ["monday/out", "friday/out"]
    assert set(run.cases["system"]) == {"monday/out", "friday/out"}


def test_rows_with_no_ids_pair_up_by_their_questions():
    rows = [f"What is in box {number}?,{number},{number},{number < 7}" for number in range(10)]
    for name, lines in {"a.csv": rows, "b.csv": rows[::-1]}.items():
        Path(name).write_text("\n".join(["question,gold,answer,verdict", *lines]))
    [pair] = compare(["a.csv", "b.csv"]).summary["pairs"]
    assert (pair["delta"]["n"], pair["only_a"], pair["only_b"]) == (10, 0, 0)


def test_one_id_for_two_questions_is_refused(write):
    files = [write(f"{topic}.jsonl", [{"question": f"Which {topic}?", "verdict": True}]) for topic in ("dog", "cat")]
    with pytest.raises(InputError, match="No question"):
        compare(files)


def test_runs_of_different_judges_need_mixed():
    grade("sample:retrieval", judge="exact", out="one")
    grade("sample:summary", judge="f1", out="other")
    refused = CliRunner().invoke(main, ["compare", "one", "other"])
    assert refused.exit_code == 2
    assert "exact for retrieval; f1 for summary" in refused.stderr
    assert "Mixed: the judge differs" in page(compare(["one", "other"], mixed=True))


def test_runs_on_different_tracks_need_mixed():
    score("sample:retrieval", track="open", out="one")
    score("sample:summary", track="standard", out="other")
    with pytest.raises(InputError, match="track"):
        compare(["one", "other"])


def test_an_unknown_set_up_is_said_and_a_known_one_is_not():
    assert "unknown: the judge and rubric (all systems)" in page(compare("sample"))
    for name in ("retrieval", "summary"):
        grade(f"sample:{name}", judge="f1", out=name)
    assert list(compare(["retrieval", "summary"]).summary["unknown"]) == ["track"]


def test_one_system_is_no_comparison():
    with pytest.raises(InputError, match="two"):
        compare("sample:retrieval")


@pytest.mark.parametrize("key", [None, "locomo/locomo10.json"])
def test_zep_and_memobase_are_tied(data, key):
    files = [data / "locomo/results" / name for name in ("zep.json", "memobase.json")]
    summary = compare(files, key=key and data / key).summary
    [pair] = summary["pairs"]
    assert (pair["only_a"], pair["only_b"], round(pair["p"], 3), pair["delta"]["n"]) == (209, 219, 0.664, 1540)
    assert [system["rank"] for system in summary["systems"]] == [1, 1]


def routed(write, right):
    """Two systems on four groups of two categories, with five questions in each. `right` says who is right where."""
    cells = [(group, category) for group in "wxyz" for category in ("dates", "names") for _ in range(5)]
    files = [
        write(f"{name}.jsonl", [{"group": g, "category": c, "verdict": right(name, g, c)} for g, c in cells])
        for name in "ab"
    ]
    return compare(files)


def test_routing_that_holds_in_every_group_holds_out_of_sample(write):
    routing = routed(write, lambda name, group, category: (name == "a") == (category == "dates")).summary["routing"]
    assert routing["table"] == {"dates": "a", "names": "b"}
    assert [routing[name]["value"] for name in ("in_sample", "held_out", "best_single")] == [1, 1, 0.5]
    assert (routing["folds"], routing["tables_changed"]) == (4, 0)


def test_routing_on_chance_wins_only_in_sample(write):
    """Each system is right in two groups, so leaving a group out always makes the wrong one the best."""
    run = routed(
        write, lambda name, group, category: (name == "a") == (group in ("wx" if category == "dates" else "wy"))
    )
    routing = run.summary["routing"]
    assert (routing["in_sample"]["value"], routing["held_out"]["value"]) == (0.5, 0)
    assert routing["changes"] == {"dates": 2, "names": 2}
    assert "In 3 of the 4 folds" in page(run)


def test_one_category_leaves_nothing_to_route(write):
    assert compare([write(f"{name}.jsonl", right_on(range(50))) for name in "ab"]).summary["routing"] is None
