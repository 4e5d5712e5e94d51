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
