from pathlib import Path

import pytest

from judgeaudit import InputError, calibrate

LABELLED = """question,gold,answer,category,human
Who tuned the piano?,Ilse,Ilse,names,yes
Who tuned the piano?,Ilse,It was Ilse,names,yes
Who tuned the piano?,Ilse,Marek,names,no
How many keys stuck?,3,3,amounts,no
How many keys stuck?,3,4,amounts,no
How many keys stuck?,3,5,amounts,
"""


def test_each_labelled_answer_counts_once():
    Path("labelled.csv").write_text(LABELLED)
    summary, cases = calibrate("labelled.csv", judge="exact")
    [judge] = summary["judges"]
    assert [(judge[name]["value"], judge[name]["n"]) for name in ("accuracy", "fpr", "fnr")] == [
        (3 / 5, 5),
        (1 / 3, 3),
        (1 / 2, 2),
    ]
    assert judge["kappa"] == pytest.approx(1 / 6)
    assert judge["categories"]["amounts"]["fnr"]["value"] is None
    assert list(cases.query("disagrees")["answer"]) == ["It was Ilse", "3"]
    assert summary["unlabelled"] == 1


def test_a_file_without_labels_says_how_to_name_them():
    Path("labelled.csv").write_text(LABELLED.replace("human", "opinion"))
    with pytest.raises(InputError, match="--map human="):
        calibrate("labelled.csv")


def test_gpt4_against_the_people_who_labelled_nq301(data):
    [judge] = calibrate(data / "nq301/labelled.jsonl", judge="recorded", map=["verdict=gpt4"]).summary["judges"]
    assert (round(judge["accuracy"]["value"], 4), round(judge["kappa"], 3), judge["unscored"]) == (0.8485, 0.696, 2)
    assert (judge["fpr"]["value"], judge["fnr"]["value"]) == pytest.approx((88 / 669, 137 / 816))


def test_labels_in_unknown_words_ask_for_a_scale():
    Path("labelled.csv").write_text(LABELLED.replace(",yes", ",Fine Answer").replace(",no", ",Poor Answer"))
    with pytest.raises(InputError, match="--scale"):
        calibrate("labelled.csv")


def test_right_answers_left_open_are_told_from_those_rejected():
    rows = [
        {"question": "Who tuned the piano?", "gold": "Ilse", "answer": "Her sister", "human": True},
        {"question": "How many keys stuck?", "gold": "3", "answer": "4", "human": True},
    ]
    run = calibrate(rows, judge="local")
    [judge] = run.summary["judges"]
    assert (judge["fnr"]["value"], judge["firm_fnr"]["value"]) == (1, 0.5)
    assert "rejects 1 and leaves open 1 of 2 right answers" in (run.folder / "report.md").read_text(encoding="utf-8")


def test_a_returned_sheet_of_a_stratified_draw_is_refused():
    row = {"question": "Who tuned the piano?", "gold": "Ilse", "answer": "Ilse", "human": True}
    with pytest.raises(InputError, match="label pull"):
        calibrate([{"id": f"r{number:016x}", **row} for number in range(3)])
