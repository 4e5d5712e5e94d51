"""Labels on pairs and on single criteria, and the win rates and points that they correct."""

from itertools import combinations
from random import Random

import pytest

import judgeaudit
from judgeaudit import InputError, estimate, label_pull, label_push
from tests.commands.test_label import filled, finished
from tests.people import rows

SYSTEMS = ["acme", "bolt", "crux"]


def pairs(questions=40):
    """People prefer the answer with more stars, and so mostly does the judge. Their label is in `truth`."""
    random, made = Random(0), []
    for at in range(questions):
        stars = {name: random.randrange(3) + bonus for name, bonus in zip(SYSTEMS, (2, 1, 0), strict=True)}
        for a, b in combinations(SYSTEMS, 2):
            truth = "tie" if stars[a] == stars[b] else "a" if stars[a] > stars[b] else "b"
            answers = {
                f"answer_{side}": f"On topic{at}, take {SYSTEMS.index(name)}: {'*' * stars[name]}"
                for side, name in (("a", a), ("b", b))
            }
            verdicts = {name: truth if random.random() < 0.8 else "b" for name in ("verdict", "swapped")}
            row = {"id": f"{at}{a}{b}", "question": f"Topic{at}?", "system_a": a, "system_b": b, "truth": truth}
            made.append(row | answers | verdicts)
    return made


def prefers(row):
    a, b = ((f"{row['question'][:-1].lower()}," in row[one], row[one].count("*")) for one in ("answer_a", "answer_b"))
    return "tie" if a == b else "a" if a > b else "b"


def by_name(run, field):
    return {one["name"]: one[field] for one in run.summary["systems"]}


def values(run, field):
    return {name: rate["value"] for name, rate in by_name(run, field).items()}


def peoples_rates():
    return values(
        judgeaudit.pairwise([row | dict.fromkeys(("verdict", "swapped"), row["truth"]) for row in pairs()]), "win_rate"
    )


def test_labels_on_every_pair_give_peoples_win_rates_by_sheet_and_by_table():
    judged, truth = judgeaudit.pairwise(pairs()), peoples_rates()
    by_sheet = finished(label_push(judged), said=prefers)
    table = [{"id": row["id"], "human": row.get(f"system_{row['truth']}", "Tie")} for row in pairs()]
    table[::2] = [{"id": row["id"], "human": row["truth"]} for row in pairs()[::2]]
    for pulled in (by_sheet, label_pull(label_push(judged), sheet=table)):
        assert list(pulled.cases["human"]) == [row["truth"] for row in pairs()]
        run = estimate(pulled)
        assert values(run, "corrected") == pytest.approx(truth) and by_name(run, "judged") == by_name(
            judged, "win_rate"
        )
        gaps = [truth[one["a"]] - truth[one["b"]] for one in run.summary["pairs"]]
        assert [one["delta"]["value"] for one in run.summary["pairs"]] == pytest.approx(gaps)
    assert (run.summary["metric"], run.summary["pairs"][1]["better"]) == ("win_rate", "acme")


def test_the_sheet_of_pairs_is_blind_and_a_reviewer_who_always_takes_one_side_is_left_out():
    pushed = label_push(pairs(), labels=60)
    sheet = rows(pushed.folder / "labels.xlsx")
    assert len(sheet) == 60 + 12 and not any(name in str(sheet) for name in SYSTEMS)
    assert 20 < sum(row["answer_a"].split(":")[0] < row["answer_b"].split(":")[0] for row in sheet) < 52
    sheets = [filled(pushed, f"{side}.xlsx", lambda _, side=side: side) for side in ("a", "tie")]
    assert label_pull(pushed, sheet=[*sheets, filled(pushed, said=prefers)]).summary["left_out"] == ["a", "tie"]


def test_labels_on_pairs_outlive_a_new_judge_and_a_swap_of_sides():
    before = estimate(finished(label_push(pairs(), labels=60, out="labels"), said=prefers))
    swapped = [
        row
        | {f"{field}_{side}": row[f"{field}_{other}"] for field in ("answer", "system") for side, other in ("ab", "ba")}
        | {"verdict": "a", "swapped": "a"}
        for row in pairs()
    ]
    assert label_push(swapped, labels=60, out="labels").summary["waiting"] == 0
    assert values(estimate("labels"), "corrected") == pytest.approx(values(before, "corrected"))
    with pytest.raises(InputError, match="holds a draw of pairs"):
        label_push("sample:retrieval", out="labels")


def test_votes_against_the_judge_get_no_more_second_looks_than_others():
    wanted = []
    for said in (prefers, lambda row: prefers(row) if row["answer_a"][:10] != row["answer_b"][:10] else "b"):
        pushed = label_push([row for row in pairs() if len(row["question"]) == len("Topic10?")], labels=60)
        wanted.append(label_pull(pushed, sheet=filled(pushed, said=said)).summary["further_looks"])
    assert wanted[0] == wanted[1] > 0


def test_a_file_of_pairs_with_a_random_few_labels():
    chosen, truth = set(Random(0).sample(range(120), 60)), peoples_rates()
    run = estimate([row | {"human": row["truth"] if at in chosen else None} for at, row in enumerate(pairs())])
    assert all(rate["low"] < truth[name] < rate["high"] for name, rate in by_name(run, "corrected").items())
    with pytest.raises(InputError, match="no random sample"):
        estimate([row | {"human": "b" if row["verdict"] == "b" else None} for row in pairs()])


def test_the_samples_pairs_are_told_to_be_a_models_and_the_card_takes_their_estimate():
    judged = judgeaudit.pairwise("sample:pairs")
    run = estimate(label_pull(label_push(judged, labels=60), sheet="sample:pairs"))
    card = (judgeaudit.card([judged, run], system="summary").folder / "report.md").read_text(encoding="utf-8")
    assert run.summary["model_labelled"] and f"{values(run, 'corrected')['summary']:.2%}" in card.partition("|")[0]


def marked(questions=40, human=lambda at, number: False):
    """Each answer lists what it does. The judge misses the third criterion, and the last is a penalty."""
    made = []
    for at in range(questions):
        texts = ["".join(Random(4 * at + number).choices("bcdfgklmnprt", k=18)) for number in range(4)]
        texts = [f"{text[:6].title()} and {text[6:12]} are in {text[12:]}." for text in texts]
        met = [True, at % 2 > 0, at % 4 > 0, at % 5 == 0]
        criteria = [
            {"text": text, "points": points, "met": own and number != 2, "human": own if human(at, number) else None}
            for number, (text, points, own) in enumerate(zip(texts, (1, 2, 5, -4), met, strict=True))
        ]
        answer = " ".join(text for text, own in zip(texts, met, strict=True) if own)
        made.append({"id": f"q{at}", "question": f"Task{at}?", "answer": answer, "criteria": criteria})
    return made


POINTS = (1 + 2 / 2 + 5 * 3 / 4 - 4 / 5) / 8


def marks(row):
    return "Met" if row["criterion"].removeprefix("Says: ") in row["answer"] else "not met"


def test_marks_on_every_criterion_give_peoples_points_and_calibrate_reads_them():
    pushed = label_push(marked(), out="labels")
    assert (pushed.summary["records"], pushed.summary["controls"]) == (160, 19)
    pulled = finished(pushed, said=marks)
    [one] = estimate(pulled).summary["systems"]
    assert one["corrected"]["n"] == 40
    assert one["judged"] == pytest.approx(judgeaudit.score(marked()).summary["points"])
    assert [one[name]["value"] for name in ("corrected", "fpr", "fnr")] == pytest.approx([POINTS, 0, 30 / 98])
    assert judgeaudit.calibrate(pulled, judge="recorded").summary["judges"][0]["fnr"]["value"] == pytest.approx(30 / 98)
    assert label_push(marked(), out="labels").summary["waiting"] == 0


def test_heavy_criteria_are_drawn_more_often_and_a_table_may_name_them_in_three_ways():
    pushed = label_push(marked(), labels=60)
    drawn = [id_[-1] for id_ in pushed.cases["id"]]
    assert drawn.count("3") > 2 * drawn.count("1") > 0
    table = [
        [{"id": f"{row['id']}#{n}"}, {"id": row["id"], "criterion": n}, {"id": row["id"], "criterion": one["text"]}][
            n % 3
        ]
        | {"human": one["human"]}
        for row in marked(human=lambda *_: True)
        for n, one in enumerate(row["criteria"], 1)
    ]
    [one] = estimate(label_pull(pushed, sheet=table)).summary["systems"]
    assert one["labels"] == 60 and one["labels_only"]["low"] < POINTS < one["labels_only"]["high"]


@pytest.mark.parametrize("whole_questions", [False, True])
def test_a_file_whose_criteria_have_a_random_few_labels(whole_questions):
    run = estimate(marked(100, lambda at, number: Random(at if whole_questions else 4 * at + number).random() < 0.4))
    [one] = run.summary["systems"]
    assert run.summary["metric"] == "points" and one["judged"]["value"] < one["corrected"]["low"] < POINTS
    assert one["corrected"]["high"] > POINTS and (one["labels_only"] == one["corrected"]) == whole_questions


def test_criteria_of_one_question_that_go_together_count_as_one():
    def width(copies):
        criteria = [[{"text": f"c{n}", "met": at % 2, "human": at % 2} for n in range(copies)] for at in range(40)]
        [one] = estimate(
            [{"question": f"{at}?", "answer": "x", "criteria": own} for at, own in enumerate(criteria)]
        ).summary["systems"]
        return one["corrected"]["high"] - one["corrected"]["low"]

    assert width(5) == pytest.approx(width(1), rel=0.05)


def test_the_difference_in_points_is_on_the_scale_of_points():
    ours = marked(human=lambda *_: True)
    penalty = {"met": True, "human": True}
    worse = [
        row | {"answer": "Worse.", "criteria": [*row["criteria"][:3], row["criteria"][3] | penalty]} for row in ours
    ]
    [pair] = estimate({"ours": ours, "worse": worse}).summary["pairs"]
    assert (pair["delta"]["value"], pair["better"]) == (pytest.approx(4 / 8 * 4 / 5), "ours")
