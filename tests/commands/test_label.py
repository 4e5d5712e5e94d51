"""Drawing answers for people, by sheet."""

from pathlib import Path

import pytest

import judgeaudit
import keyfix
from judgeaudit import InputError, estimate, label_pull, label_push, label_status
from tests.people import fill, rows, write_csv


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


def answers_to(pushed, said=lambda row: "right" if row["answer"] == row["gold"] else "wrong"):
    return {row["id"]: {"human": said(row)} for row in rows(pushed.folder / pushed.summary["sheet"])}


def filled(pushed, name="ana.xlsx", **options):
    return fill(pushed.folder / pushed.summary["sheet"], name, answers_to(pushed, **options))


def test_the_sheet_is_blind_and_shuffled(write):
    pushed = label_push(write("acme.jsonl", system()), labels=60)
    sheet = rows(pushed.folder / pushed.summary["sheet"])
    assert list(sheet[0]) == ["id", "question", "gold", "evidence", "answer", "human", "note", "reviewer"]
    assert not any(word in str(sheet) for word in ("acme", "accepted", "rejected", "True"))
    stops = [int(row["gold"].split()[1]) for row in sheet]
    assert len(stops) == 60 and stops != sorted(stops)


def test_doubtful_verdicts_get_more_labels_and_every_stratum_gets_some(write):
    [drawn] = label_push(write("acme.jsonl", system()), labels=60).summary["systems"]
    chances = {name: stratum["drawn"] / stratum["answers"] for name, stratum in drawn["strata"].items()}
    assert chances["rejected, with most of the gold"] > 2 * chances["accepted, and has the gold"] > 0


def test_a_larger_push_adds_to_the_draw_and_equals_one_made_at_once(write):
    results = write("acme.jsonl", system())
    first = label_push(results, labels=40, out="labels")
    label_pull("labels", sheet=filled(first))
    second = label_push(results, labels=90, out="labels")
    assert set(first.cases["id"]) < set(second.cases["id"]) == set(label_push(results, labels=90).cases["id"])
    assert second.summary["systems"][0]["margin"] < first.summary["systems"][0]["margin"]
    assert (second.summary["added"], label_status("labels").summary["open"]) == (50, 50)
    assert set(label_push(results, labels=40, seed=7).cases["id"]) != set(first.cases["id"])


def test_other_verdicts_cannot_join_a_draw(write):
    label_push(write("acme.jsonl", system()), labels=40, out="labels")
    with pytest.raises(InputError, match="other questions, answers or verdicts"):
        label_push(write("acme.jsonl", system(accepted=lambda at: True)), labels=90, out="labels")


def test_one_answer_from_two_systems_is_labelled_once(write):
    pushed = label_push([write("a.jsonl", system()), write("b.jsonl", system())], labels=50)
    assert (len(pushed.cases), pushed.summary["records"]) == (100, 50)
    assert [one["labels"] for one in estimate(label_pull(pushed, sheet=filled(pushed))).summary["systems"]] == [50, 50]


def test_any_table_of_ids_and_labels_is_a_sheet(write):
    pushed = label_push([write("a.jsonl", system()), write("b.jsonl", system(right=bool))], labels=30)
    table = [{"ID": id_, "Human": "Yes", "System": name} for name, id_ in pushed.cases[["system", "id"]].to_numpy()]
    assert label_pull(pushed, sheet=write_csv("ana.csv", table, ";")).summary["open"] == 0
    with pytest.raises(InputError, match="add a column `system`"):
        label_pull(pushed, sheet=[{"id": "q1", "human": True}])


def test_several_reviewers_decide_by_majority_and_their_agreement_is_told(write):
    pushed = label_push(write("acme.jsonl", system()), labels=40, reviewers=3)
    sheets = [filled(pushed), filled(pushed, "bo.xlsx"), filled(pushed, "cy.xlsx", said=lambda row: "right")]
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


def test_a_run_can_be_pulled_and_estimated_after_it_is_moved(write):
    pushed = label_push(write("acme.jsonl", system()), labels=40, out="labels")
    sheet = filled(pushed)
    Path("labels").rename("moved")
    Path("acme.jsonl").unlink()
    assert estimate(label_pull("moved", sheet=sheet)).summary["systems"][0]["labels"] == 40
