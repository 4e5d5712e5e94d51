"""Drawing answers for people, by sheet."""

import shutil
from pathlib import Path
from random import Random

import pytest

import judgeaudit
import keyfix
from judgeaudit import InputError, estimate, label_pull, label_push, label_status, sample
from tests.people import fill, lines, rows, write_csv


def system(size=400, right=lambda at: at % 4 > 0, accepted=lambda at: at % 4 > 0 and at % 10 != 1):
    """Rows with a judge's verdicts. People's are in `truth`, which no command reads."""
    return [
        {
            "id": f"q{at}",
            "question": f"Where is stop {at}?",
            "gold": f"Lisbon {at}",
            "answer": f"Lisbon {at}" if right(at) else "Porto",
            "verdict": accepted(at),
            "truth": right(at),
        }
        for at in range(size)
    ]


def careful(row):
    return "right" if row["answer"] == row["gold"] else "wrong"


def filled(run, name="ana.xlsx", said=careful):
    """A filled copy of what the run's folder still wants. The reviewer is named as the file."""
    sheet = run.folder / "next.xlsx"
    return fill(sheet, name, {row["id"]: {"human": said(row), "reviewer": Path(name).stem} for row in rows(sheet)})


def finished(run, name="ana.xlsx", said=careful):
    """Pull sheets until no vote is wanted."""
    for _ in range(3):
        if run.summary["waiting"]:
            run = label_pull(run.folder, sheet=filled(run, name, said))
    assert not (run.folder / "next.xlsx").exists()
    return run


def test_the_sheet_is_blind_and_shuffled(write):
    pushed = label_push(write("acme.jsonl", system()), labels=60)
    sheet = rows(pushed.folder / pushed.summary["sheet"])
    assert list(sheet[0]) == ["id", "question", "gold", "evidence", "answer", "human", "note", "reviewer"]
    assert not any(word in str(sheet) for word in ("acme", "accepted", "rejected", "True"))
    stops = [int(row["gold"].split()[1]) for row in sheet]
    assert len(stops) == 60 + pushed.summary["controls"] == 72 and stops != sorted(stops)


def test_doubtful_verdicts_get_more_labels_and_every_stratum_gets_some(write):
    [drawn] = label_push(write("acme.jsonl", system()), labels=60).summary["systems"]
    chances = {name: stratum["drawn"] / stratum["answers"] for name, stratum in drawn["strata"].items()}
    assert chances["not accepted, with most of the gold"] > 2 * chances["accepted, and has the gold"] > 0


def test_a_larger_push_adds_to_the_draw_and_equals_one_made_at_once(write):
    results = write("acme.jsonl", system())
    first = label_push(results, labels=40, out="labels")
    label_pull("labels", sheet=filled(first))
    second = label_push(results, labels=90, out="labels")
    assert set(first.cases["id"]) < set(second.cases["id"]) == set(label_push(results, labels=90).cases["id"])
    assert second.summary["systems"][0]["margin"] < first.summary["systems"][0]["margin"]
    assert (second.summary["added"], label_status("labels").summary["open"]) == (50, 50)
    assert set(label_push(results, labels=40, seed=7).cases["id"]) != set(first.cases["id"])


def test_a_new_judge_or_the_same_push_again_asks_for_nothing(write):
    finished(label_push(write("acme.jsonl", system()), labels=60, out="labels"))
    for accepted in (lambda at: True, lambda at: True):
        pushed = label_push(write("acme.jsonl", system(accepted=accepted)), labels=60, out="labels")
        assert (pushed.summary["added"], pushed.summary["waiting"], Path("labels/next.xlsx").exists()) == (0, 0, False)
    [one] = estimate("labels").summary["systems"]
    assert [one[name]["value"] for name in ("judged", "corrected", "fpr")] == pytest.approx([1, 0.75, 1])


def test_a_corrected_key_asks_only_for_what_is_new_and_again_for_a_gold_called_wrong(write):
    pushed = label_push(write("acme.jsonl", system(1000)), out="labels")
    disputed = next(row for row in system(1000) if row["id"] in set(pushed.cases["id"]) and row["truth"])
    finished(pushed, said=lambda row: "gold_wrong" if row["gold"] == disputed["gold"] else careful(row))
    changed = {disputed["id"], *(f"q{at}" for at in range(0, 1000, 20))}
    regraded = [
        row | {"gold": "Porto", "verdict": row["answer"] == "Porto"} if row["id"] in changed else row
        for row in system(1000)
    ]
    again = label_push(write("acme.jsonl", regraded), out="labels")
    assert 0 < again.summary["added"] <= 30
    assert disputed["question"] in [row["question"] for row in rows("labels/next.xlsx")]
    [one] = estimate(finished(again)).summary["systems"]
    assert (one["undecided"], one["corrected"]["value"]) == (0, pytest.approx(0.799))
    assert label_push(write("acme.jsonl", system(1000)), out="labels").summary["added"] == 0


@pytest.mark.parametrize("together", [True, False])
def test_every_answer_on_which_two_versions_differ_is_drawn(write, together):
    base, ablated = (
        write("base.jsonl", system()),
        write("ablated.jsonl", system(right=lambda at: at % 4 > 0 and at > 40)),
    )
    if not together:
        label_push(base, labels=60, out="labels")
    pushed = label_push([base, ablated] if together else ablated, labels=60, out="labels")
    differing = {f"q{at}" for at in range(40) if at % 4}
    assert all(differing < set(own["id"]) for _, own in pushed.cases.groupby("system"))
    [pair] = estimate(finished(pushed)).summary["pairs"]
    true = [[row | {"verdict": row["truth"]} for row in lines(file)] for file in (base, ablated)]
    [compared] = judgeaudit.compare(dict(zip("ab", true, strict=True))).summary["pairs"]
    assert (pair["delta"], pair["p_adjusted"]) == (pytest.approx(compared["delta"]), compared["p_adjusted"])


def test_push_names_the_categories_that_will_have_too_few_and_by_category_draws_enough(write):
    results = write(
        "acme.jsonl", [row | {"category": "rare" if at < 35 else "usual"} for at, row in enumerate(system())]
    )
    [warning] = label_push(results, labels=80, out="labels").summary["warnings"]
    assert "rare (" in warning and "--by-category" in warning and "usual" not in warning
    pushed = label_push(results, labels=80, by_category=True, out="labels")
    assert pushed.summary["warnings"] == []
    rare = estimate(finished(pushed)).summary["systems"][0]["categories"]["rare"]
    assert rare["corrected"]["value"] == pytest.approx(26 / 35)
    assert len(label_push(results, labels=80, by_category=True).cases) == 80


def test_a_coin_tosser_is_left_out_and_their_votes_are_kept(write):
    pushed, coin = label_push(write("acme.jsonl", system()), out="labels"), Random(0)
    pulled = label_pull(pushed, sheet=filled(pushed, "bo.xlsx", lambda row: coin.choice(["right", "wrong"])))
    assert (pulled.summary["left_out"], pulled.summary["reviewers"]) == (["bo"], {"bo": 224})
    assert len(rows("labels/next.xlsx")) == 224
    assert estimate(pulled).summary["systems"][0]["corrected"]["value"] is None
    assert estimate(finished(pulled)).summary["systems"][0]["corrected"]["value"] == pytest.approx(0.75)


def test_controls_keep_the_systems_style_and_are_of_questions_not_drawn(write):
    cities = ["Lisbon", "Porto", "Braga", "Faro", "Evora"]
    talkative = [
        row | {"gold": cities[at % 5], "answer": f"I believe it is in {cities[at % 5]}, by the river.", "verdict": True}
        for at, row in enumerate(system())
    ]
    pushed = label_push(write("acme.jsonl", talkative), labels=100)
    drawn = {f"Where is stop {id_[1:]}?" for id_ in pushed.cases["id"]}
    controls = [row for row in rows(pushed.folder / "labels.xlsx") if row["question"] not in drawn]
    assert sorted(row["gold"] in row["answer"] for row in controls) == [False] * 6 + [True] * 6
    assert {row["answer"] for row in controls} <= {row["answer"] for row in talkative}


def test_a_slip_gets_a_second_look_and_a_split_a_third(write):
    pushed = label_push(write("acme.jsonl", system(accepted=lambda at: at % 4 > 0)), labels=100, out="labels")
    slip = next(f"Lisbon {id_[1:]}" for id_ in pushed.cases["id"] if int(id_[1:]) % 4)
    pulled = label_pull(pushed, sheet=filled(pushed, said=lambda row: "wrong" if row["gold"] == slip else careful(row)))
    second = [row["gold"] for row in rows("labels/next.xlsx")]
    assert slip in second and 1 < pulled.summary["waiting"] < len(second) < 20
    early = estimate(pulled).summary
    assert early["unchecked"] and early["systems"][0]["corrected"]["value"] < 0.75
    pulled = label_pull(pulled, sheet=filled(pulled, "bo.xlsx"))
    assert pulled.summary["waiting"] == 1 and slip in [row["gold"] for row in rows("labels/next.xlsx")]
    late = estimate(label_pull(pulled, sheet=filled(pulled, "cy.xlsx"))).summary
    assert (late["unchecked"], late["systems"][0]["corrected"]["value"]) == (False, pytest.approx(0.75))
    assert 0 < late["slip_rate"]["value"] < 0.05 and not Path("labels/next.xlsx").exists()


def test_somebody_who_takes_only_the_second_looks_meets_controls_too(write):
    pushed = label_push(write("acme.jsonl", system(accepted=lambda at: True)), labels=100, out="labels")
    pulled = label_pull(pushed, sheet=filled(pushed))
    contrary = filled(pulled, "bo.xlsx", lambda row: "wrong" if careful(row) == "right" else "right")
    again = label_pull(pulled, sheet=contrary).summary
    assert (again["left_out"], again["controls"]["bo"]["n"]) == (["bo"], 8)
    assert again["waiting"] == pulled.summary["waiting"]


def test_a_system_set_aside_returns_with_its_labels_and_an_old_table_labels_no_new_answer(write):
    a, b = write("a.jsonl", system(8)), write("b.jsonl", system(8, right=lambda at: False))
    table = write_csv("ana.csv", [{"system": name, "id": f"q{at}", "human": "no"} for name in "ab" for at in range(8)])
    label_pull(label_push([a, b], out="labels"), sheet=table)
    changed = write("a.jsonl", [system(8)[0] | {"answer": "Faro"}, *system(8)[1:]])
    assert [one["name"] for one in label_push(changed, only=True, out="labels").summary["systems"]] == ["a"]
    again = label_pull("labels", sheet=table).summary
    assert again["open"] == 1 and "has since changed" in again["warnings"][0]
    assert label_push(b, out="labels").summary["added"] == 1


def test_one_sheet_of_three_is_no_label(write):
    pushed = label_push(write("acme.jsonl", system()), labels=60, reviewers=3)
    pulled = label_pull(pushed, sheet=filled(pushed))
    assert (pulled.summary["open"], estimate(pulled).summary["systems"][0]["labels"]) == (60, 0)


@pytest.mark.parametrize("column", ["judge_reasoning", "Model", "team", "flag"])
def test_a_column_that_tells_the_system_or_the_verdict_is_not_shown(write, column):
    more = {"Model": "m", "team": "acme inc", "context": "A map."}
    rows_ = [
        row | more | {"judge_reasoning": row["id"], "flag": "AB"[row["verdict"]], "context": f"Map {row['id']}"}
        for row in system(40)
    ]
    with pytest.raises(InputError, match="could tell reviewers"):
        label_push(write("acme.jsonl", rows_), show=column)
    assert rows(label_push("acme.jsonl", show="context").folder / "labels.xlsx")[0]["evidence"].startswith("Map q")


def test_a_run_brings_its_keys_evidence_as_the_review_shows_it():
    key = shutil.copy(Path(sample.__file__).with_name("key.json"), "key.json")
    scored = judgeaudit.grade(
        shutil.copy(Path(sample.__file__).with_name("summary.jsonl"), "."), key=key, judge="exact"
    )
    carried, keyed = (rows(label_push(scored, labels=30, **more).folder / "labels.xlsx") for more in ({}, {"key": key}))
    for sheet in (carried, keyed):
        cited = [row["evidence"] for row in sheet if "▶" in row["evidence"]]
        assert len(cited) > 30 and all("day" in text for text in cited)
        assert sum(line.startswith("[") for text in cited for line in text.splitlines()) > len(cited)


def test_the_samples_labels_leave_nothing_wanted():
    pulled = label_pull(label_push("sample"), sheet="sample:labels")
    assert (pulled.summary["waiting"], pulled.summary["unchecked"]) == (0, False)


def test_a_folder_of_the_first_format_opens_whole_and_goes_on():
    shutil.copytree(Path(__file__).parents[1] / "released" / "label-1", ".", dirs_exist_ok=True)
    systems = estimate("labels").summary["systems"]
    assert [(one["labels"], one["corrected"]["value"]) for one in systems] == [(23, 0.75), (23, pytest.approx(0.65))]
    before, pulled = lines("labels/labelled.jsonl"), label_pull("labels")
    assert lines("labels/labelled.jsonl") == before and pulled.summary["open"] == 0
    assert "It is Braga." in Path("labels/cases.jsonl").read_text(encoding="utf-8")
    assert label_push("acme.csv", labels=30, out="labels").summary["added"] <= 6


def test_one_answer_from_two_systems_is_labelled_once(write):
    pushed = label_push([write("a.jsonl", system()), write("b.jsonl", system())], labels=50)
    assert (len(pushed.cases), pushed.summary["records"]) == (100, 50)
    assert [one["labels"] for one in estimate(label_pull(pushed, sheet=filled(pushed))).summary["systems"]] == [50, 50]


def test_any_table_of_ids_and_labels_is_a_sheet(write):
    pushed = label_push([write("a.jsonl", system()), write("b.jsonl", system(right=bool))], labels=30)
    table = [{"ID": id_, "Human": "Yes", "System": name} for name, id_ in pushed.cases[["system", "id"]].to_numpy()]
    assert label_pull(pushed, sheet=write_csv("ana.csv", table, ";")).summary["waiting"] == 0
    assert not (pushed.folder / "next.xlsx").exists()
    with pytest.raises(InputError, match="add a column `system`"):
        label_pull(pushed, sheet=[{"id": "q1", "human": True}])


def test_several_reviewers_decide_by_majority_and_their_agreement_is_told(write):
    pushed = label_push(write("acme.jsonl", system()), labels=40, reviewers=3)
    drawn = {f"Where is stop {id_[1:]}?" for id_ in pushed.cases["id"]}
    lenient = filled(pushed, "cy.xlsx", lambda row: "right" if row["question"] in drawn else careful(row))
    sheets = [filled(pushed), filled(pushed, "bo.xlsx"), lenient]
    summary, cases = label_pull(pushed, sheet=sheets)
    assert list(cases["human"]) == [int(id_[1:]) % 4 > 0 for id_ in cases["id"]]
    assert summary["agreement"]["unanimous"]["value"] == pytest.approx(cases["human"].mean())


def test_a_gold_that_reviewers_call_wrong_is_disputed_by_the_screen(write):
    key = write("key.jsonl", [{name: row[name] for name in ("question", "gold")} for row in system()])
    pushed = label_push(write("acme.jsonl", system()), labels=40)
    id_ = pushed.cases["id"][0]
    pulled = label_pull(pushed, sheet=[{"id": id_, "human": "The gold is wrong", "note": "It is Braga."}])
    _, cases = keyfix.screen(key, labels=pulled)
    assert (cases["id"][0], cases["status"][0]) == (id_, "disputed")


def test_other_commands_weigh_the_labels_by_their_chance(write):
    """The draw holds many of the judge's errors, so read as a random sample it would give twice the rate."""
    pushed = label_push(write("acme.jsonl", system(1000)), labels=200)
    pulled = label_pull(pushed, sheet=filled(pushed))
    true_fnr = 100 / 750
    [calibrated] = judgeaudit.calibrate(pulled, judge="recorded").summary["judges"]
    [audit] = judgeaudit.probe(labelled=pulled, judge="recorded").summary["audits"]
    assert calibrated["fnr"]["value"] == pytest.approx(true_fnr)
    assert audit["families"]["labelled-right"]["accepted"]["value"] == pytest.approx(1 - true_fnr)
    assert audit["basis"] == "people"
    right = pulled.cases[pulled.cases["human"]]
    assert (right["share"] == 0).mean() > 1.8 * true_fnr
    with pytest.raises(InputError, match="label pull"):
        judgeaudit.calibrate("ana.xlsx", judge="exact")


def test_a_run_can_be_pulled_and_estimated_after_it_is_moved(write):
    pushed = label_push(write("acme.jsonl", system()), labels=40, out="labels")
    sheet = filled(pushed)
    Path("labels").rename("moved")
    Path("acme.jsonl").unlink()
    assert estimate(label_pull("moved", sheet=sheet)).summary["systems"][0]["labels"] == 40
