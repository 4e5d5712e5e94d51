import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from judgeaudit import InputError, grade, label_pull, label_push
from keyfix import apply, diff
from keyfix.cli import main
from tests.standin import Error, serving, verdict

COLOURS = ["red", "blue", "green", "amber", "white", "black", "grey", "pink", "teal", "brown"] * 2


def save(name, rows):
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))
    return name


def system(name, answers, recorded=None):
    """Right on every question but those in `answers`. Its verdicts are exact matches, but for `recorded`."""
    rows = [{"id": f"q{at}", "answer": answers.get(at, gold)} for at, gold in enumerate(COLOURS)]
    if recorded is not None:
        rows = [row | {"verdict": recorded.get(at, at not in answers)} for at, row in enumerate(rows)]
    return save(f"{name}.jsonl", rows)


def page(run):
    return (run.folder / "report.md").read_text()


def values(summary, *names):
    return pytest.approx([summary[name]["value"] for name in names])


@pytest.fixture(autouse=True)
def key(scratch_directory):
    rows = [
        {
            "id": f"q{at}",
            "question": f"What colour is kite {at}?",
            "gold": gold,
            "category": "odd" if at % 2 else "even",
        }
        for at, gold in enumerate(COLOURS)
    ]
    save("key.jsonl", rows)
    return rows


@pytest.fixture
def fixes():
    rows = [
        {"id": "q0", "gold": "violet", "error_type": "hallucination", "found_by": "systems"},
        {"id": "q1", "gold": "orange", "error_type": "attribution", "found_by": "audit"},
        {"id": "q2", "drop": True},
        {"id": "q3", "question": "What colour is the tail of kite 3?", "gold": "gold"},
    ]
    return save("fixes.jsonl", rows)


def test_gains_and_losses_that_cancel_are_shown_apart(fixes):
    run = diff("key.jsonl", fixes, system("kites", {0: "violet", 2: "?"}, recorded={}), judge="exact")
    [kites] = run.summary["systems"]
    assert (kites["gained_ids"], kites["lost_ids"], kites["delta"]["value"]) == (["q0"], ["q1"], 0)
    assert values(kites, "published", "after_removals", "original", "corrected") == [18 / 20, 17 / 18, 17 / 18, 17 / 18]
    assert values({name: part["delta"] for name, part in kites["categories"].items()}, "even", "odd") == [1 / 9, -1 / 9]
    assert kites["error_types"]["hallucination"]["delta"]["value"] == pytest.approx(1 / 18)
    assert (kites["found_by"]["audit"]["gained"], kites["found_by"]["audit"]["lost"]) == (0, 1)
    assert [(item["id"], item["kind"]) for item in run.summary["removed"]] == [("q2", "dropped"), ("q3", "reworded")]
    assert "favour those systems" in page(run)
    assert list(run.cases["effect"][:5]) == ["gained", "lost", "removed", "removed", "same"]


def test_a_change_of_judge_is_not_taken_for_a_change_of_key(fixes):
    lenient = system("kites", {0: "some colour", 9: "some colour"}, recorded={0: True, 9: True})
    run = diff("key.jsonl", fixes, lenient, judge="exact")
    [kites] = run.summary["systems"]
    assert values(kites, "after_removals", "original", "corrected") == [1, 17 / 18, 16 / 18]
    assert kites["lost_ids"] == ["q1"]
    assert "Judges are mixed for kites" in page(run)


@pytest.mark.parametrize(
    ("recorded", "regrade_all", "calls"), [({}, False, 4), ({5: None}, False, 5), ({}, True, 20), (None, False, 22)]
)
def test_only_what_must_be_judged_is_judged(fixes, recorded, regrade_all, calls):
    with serving() as server:
        diff("key.jsonl", fixes, system("kites", {}, recorded), judge="openai:any", regrade_all=regrade_all)
    assert len(server.calls) == calls


def test_an_answer_unscored_under_one_key_leaves_both(fixes):
    with serving(lambda call: Error(400) if "orange" in call.prompt else verdict(True)):
        run = diff("key.jsonl", fixes, system("kites", {}, recorded={}), judge="openai:any")
    [kites] = run.summary["systems"]
    assert (run.status, kites["unscored"], kites["lost"]) == (3, 1, 0)
    assert kites["original"]["n"] == kites["corrected"]["n"] == 17


def test_a_dry_run_counts_the_calls_and_sends_none(fixes):
    systems = [system(name, {0: name, 1: name}, recorded={}) for name in ("one", "two")]
    with serving() as server:
        run = diff("key.jsonl", fixes, systems, judge="openai:any", dry_run=True)
    assert (run.summary["usage"]["calls"], server.calls) == (8, [])


@pytest.mark.parametrize("corrected", ["key.jsonl", "cited.jsonl"])
def test_with_no_gold_changed_the_difference_is_exactly_zero(corrected):
    save("cited.jsonl", [{"id": "q4", "evidence": ["D1:2"]}])
    [kites] = diff("key.jsonl", corrected, system("kites", {4: "?"}, recorded={4: True})).summary["systems"]
    assert [kites["delta"][end] for end in ("value", "low", "high")] == [0, 0, 0]
    assert (kites["original"], kites["judged"]) == (kites["published"], 0)


def test_a_corrected_key_gives_what_its_corrections_give(fixes):
    kites = system("kites", {0: "violet"}, recorded={})
    applied = apply("key.jsonl", fixes, out="applied")
    copy = Path("published.jsonl")
    copy.write_bytes((applied.folder / applied.summary["key"]).read_bytes())
    expected, by_folder, by_copy = (diff("key.jsonl", name, kites).summary for name in (fixes, "applied", copy))
    assert by_folder["systems"] == expected["systems"]
    for field in ("original", "corrected", "delta", "gained_ids", "lost_ids"):
        assert by_copy["systems"][0][field] == expected["systems"][0][field]


def test_a_key_edited_by_hand_drops_the_rows_that_it_lacks(key):
    edited = save("edited.jsonl", [key[0] | {"gold": "violet"}, *key[2:]])
    summary = diff("key.jsonl", edited, system("kites", {}, recorded={})).summary
    assert ([item["id"] for item in summary["removed"]], summary["systems"][0]["lost_ids"]) == (["q1"], ["q0"])


def test_a_few_whole_rows_are_corrections_and_drop_nothing():
    fixes = save("fixes.jsonl", [{"id": "q0", "question": "What colour is kite 0?", "gold": "violet"}])
    summary = diff("key.jsonl", fixes, system("kites", {}, recorded={})).summary
    assert (summary["fixed"], summary["removed"]) == (1, [])
    assert "read as corrections" in summary["warnings"][0]


def test_systems_are_ranked_only_under_one_judge(fixes):
    files = [system("keen", {0: "violet", 1: "orange", 5: "?"}, recorded={}), system("rote", {}, recorded={})]
    unknown = diff("key.jsonl", fixes, files, judge="exact")
    assert unknown.summary["ranking"] is None
    assert "--regrade-all" in page(unknown)
    folders = [grade(file, key="key.jsonl", judge="exact").folder for file in files]
    assert "several judges" in diff("key.jsonl", fixes, folders, judge="f1").summary["not_ranked"]
    for run in (diff("key.jsonl", fixes, folders, judge="exact"), diff("key.jsonl", fixes, files, regrade_all=True)):
        ranking = run.summary["ranking"]
        assert [[place["name"] for place in ranking[side]] for side in ("original", "corrected")] == [
            ["rote", "keen"],
            ["keen", "rote"],
        ]
        assert [(pair["order_changed"], pair["significance_changed"]) for pair in ranking["changed_pairs"]] == [
            (True, False)
        ]
        assert "<svg" in (run.folder / "report.html").read_text()


def test_a_pair_that_stops_being_significant_is_named():
    fixes = save("fixes.jsonl", [{"id": f"q{at}", "gold": "violet"} for at in range(3)])
    files = [system("rote", {}), system("keen", dict.fromkeys(range(8), "violet"))]
    [pair] = diff("key.jsonl", fixes, files, judge="exact").summary["ranking"]["changed_pairs"]
    assert (pair["order_changed"], pair["significance_changed"]) == (False, True)


def test_what_cannot_be_judged_again_is_refused(fixes):
    with pytest.raises(InputError, match="recorded"):
        diff("key.jsonl", fixes, system("kites", {}, recorded={}), judge="recorded")
    with pytest.raises(InputError, match="answer"):
        diff("key.jsonl", fixes, save("bare.jsonl", [{"id": f"q{at}", "verdict": True} for at in range(20)]))


def test_the_sample_runs_from_the_command_line():
    result = CliRunner().invoke(main, ["diff", "sample", "sample", "sample", "--regrade-all", "--out", "run"])
    summary = json.loads(Path("run/summary.json").read_text())
    assert (result.exit_code, summary["fixed"], len(summary["removed"]), len(summary["systems"])) == (0, 9, 1, 3)


def test_gains_and_losses_on_locomo_equal_a_count_made_apart(data):
    Path("substring_judge.py").write_text("def judge(question, gold, answer): return gold.lower() in answer.lower()")
    errors = json.loads((data / "locomo/errors-conv0-4.json").read_text())
    errors = [error for error in errors if error["error_type"] != "WRONG_CITATION"]
    fixes = save(
        "fixes.jsonl", [{"id": error["question_id"], "gold": str(error["correct_answer"])} for error in errors]
    )
    files = sorted((data / "locomo/results").glob("*.json"))
    run = diff(data / "locomo/locomo10.json", fixes, files, judge="python:substring_judge:judge")
    assert len(files) == 7
    for file, figures in zip(files, run.summary["systems"], strict=True):
        answers = raw_answers(file)
        flips = [
            tuple(str(error[gold]).lower() in answers[error["question"].strip()] for gold in GOLDS) for error in errors
        ]
        assert (figures["gained"], figures["lost"]) == (flips.count((False, True)), flips.count((True, False)))
        assert figures["delta"]["value"] == pytest.approx((figures["gained"] - figures["lost"]) / 1540)


GOLDS = ("golden_answer", "correct_answer")


def raw_answers(file):
    content = json.loads(file.read_text())
    rows = [row for group in content.get("detailed_results", content).values() for row in group]
    column = next(name for name in ("generated_answer", "response", "answer") if name in rows[0])
    return {row["question"].strip(): str(row[column]).lower() for row in rows}


def test_rows_deleted_or_sorted_by_hand_keep_their_identity(key):
    rows = [{"question": row["question"], "gold": row["gold"]} for row in key]
    rows[3]["question"] = rows[2]["question"]
    answers = save("a.jsonl", [{"question": row["question"], "answer": row["gold"]} for row in rows])
    edited = [*rows[:2], *rows[3:7], rows[7] | {"gold": "gold"}, *rows[8:]][::-1]
    summary = diff(save("plain.jsonl", rows), save("edited.jsonl", edited), answers, judge="exact").summary
    assert [(removed["id"], removed["kind"]) for removed in summary["removed"]] == [("3", "dropped")]
    assert (summary["fixed"], summary["systems"][0]["lost_ids"]) == (1, ["8"])
    assert any("matched by their wording" in warning for warning in summary["warnings"])


def test_a_gold_emptied_by_hand_is_refused(key):
    with pytest.raises(InputError, match="the gold of q0 is empty"):
        diff("key.jsonl", save("edited.jsonl", [key[0] | {"gold": ""}, *key[1:]]), system("a", {}))


def test_a_key_with_its_own_column_names_is_read_by_key_map(key):
    own = save("own.jsonl", [{"id": row["id"], "prompt": row["question"], "target": row["gold"]} for row in key])
    fixes, mapping = save("fixes.jsonl", [{"id": "q1", "gold": "navy"}]), ["question=prompt", "gold=target"]
    with pytest.raises(InputError, match="--key-map question=prompt"):
        diff(own, fixes, system("a", {}))
    applied = apply(own, fixes, map=mapping)
    for corrected in (fixes, applied.folder / applied.summary["key"]):
        assert diff(own, corrected, "a.jsonl", key_map=mapping).summary["systems"][0]["lost_ids"] == ["q1"]


def test_an_uncertain_verdict_makes_gains_and_losses_ranges():
    key = [{"id": f"q{at}", "question": f"Which town is stop {at}?", "gold": "Lyon"} for at in range(100)]
    answers = [{"id": row["id"], "answer": "Paris" if row["id"] == "q0" else "Lyon", "verdict": True} for row in key]
    run = diff(key, [{"id": "q0", "gold": "Paris", "reason": "The map says so."}], {"guide": answers})
    [guide] = run.summary["systems"]
    assert (guide["gained"], guide["gained_range"], guide["lost_range"]) == (1, [0, 1], [0, 0])
    assert [guide["delta"]["range"][end] for end in ("least", "most")] == pytest.approx([0, 0.01])
    assert "guide (may have gained)" in page(run) and "The map says so." in page(run)


def test_any_two_releases_compare_in_either_order():
    apply("key.jsonl", [{"id": "q0", "gold": "violet"}, {"id": "q5", "gold": "navy"}], release="1.1", out="one")
    apply("one", [{"id": "q1", "gold": "orange", "error_type": "late"}, {"id": "q2", "drop": True}], out="two")
    apply("two", [{"id": "q0", "gold": "indigo"}], release="1.3", out="three")
    kites = system("kites", {0: "violet", 1: "orange"}, recorded={})
    [forward] = diff("one", "three", kites, judge="exact").summary["systems"]
    [back] = diff("three", "one", kites, judge="exact").summary["systems"]
    assert (forward["gained_ids"], forward["lost_ids"]) == (back["lost_ids"], back["gained_ids"]) == (["q1"], ["q0"])
    assert "late" in forward["error_types"]
    # The recorded verdict on q5 is from before both releases, so it must not stand.
    assert values(forward, "original", "corrected") == [17 / 19, 17 / 19]


def test_a_change_of_judge_is_said_before_any_table(fixes):
    lenient = system("kites", {9: "some colour"}, recorded={9: True})
    top = page(diff("key.jsonl", fixes, lenient, judge="exact", regrade_all=True)).partition("|")[0]
    assert "The judge has changed" in top and "gets 94.44% here, and 100.00% as recorded" in top


def test_verdicts_from_before_a_release_are_not_taken_for_a_change_of_judge():
    graded = grade(system("kites", {0: "violet"}), key="key.jsonl", judge="exact")
    apply("key.jsonl", [{"id": "q0", "gold": "violet"}], out="one")
    top = page(diff("one", [{"id": "q1", "gold": "navy"}], graded, judge="exact", regrade_all=True)).partition("|")[0]
    assert "gets 100.00% here, and 95.00% as recorded. The judge is the same" in top


def test_labels_give_peoples_score_under_each_key():
    key = [{"id": f"q{at}", "question": f"Which town is stop {at}?", "gold": "Lyon"} for at in range(60)]
    answers = [{"id": row["id"], "answer": "Nice" if at < 15 else "Lyon"} for at, row in enumerate(key)]
    fixes = [*({"id": f"q{at}", "gold": "Nice"} for at in range(6)), {"id": "q59", "drop": True}]
    save("guide.jsonl", answers)
    apply(save("towns.jsonl", key), fixes, out="fixed")

    def label_under(name):
        graded = grade("guide.jsonl", key=name, judge="exact")
        drawn = set(label_push({"guide": graded}, labels=60, out="labels").cases["id"])
        truth = [{"id": case.id, "human": case.answer == case.gold} for case in graded.cases.itertuples()]
        label_pull("labels", sheet=save("kim.jsonl", [row for row in truth if row["id"] in drawn]))
        return diff("towns.jsonl", "fixed", "guide.jsonl", judge="exact", labels="labels")

    with serving() as server, pytest.raises(InputError):
        diff("towns.jsonl", "fixed", "guide.jsonl", judge="openai:any", labels="fixed")
    assert server.calls == []
    early = label_under("towns.jsonl")
    assert "No draw covers 6 changed questions" in str(early.summary["warnings"])
    move = early.summary["systems"][0]["people"]["delta"]
    assert move["value"] is None and move["low"] <= 6 / 59 <= move["high"] + 1e-9
    assert f"guide {move['low'] * 100:+z.2f} to " in page(early)
    run = label_under("fixed")
    assert values(run.summary["systems"][0]["people"], "original", "corrected", "delta") == [44 / 59, 50 / 59, 6 / 59]
    assert "By people's labels" in page(run) and "corrected score" not in page(run).casefold()


def test_criteria_cost_no_call_where_a_gold_is_judged(key):
    save("key.jsonl", [row | {"criteria": ["Names a colour", "Is short"]} for row in key])
    with serving() as server:
        diff("key.jsonl", [{"id": "q0", "gold": "violet"}], system("kites", {}, recorded={}), judge="openai:any")
    assert len(server.calls) == 2
