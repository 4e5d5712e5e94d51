"""Weighted criteria. The questions and answers here are model-written, and their scores are worked out in comments."""

import json
from itertools import product
from pathlib import Path

import pandas as pd
import pytest

from judgeaudit import InputError, calibrate, card, compare, grade, probe, score
from judgeaudit.formats import read_key
from judgeaudit.stats import paired
from judgeaudit.text.prohibitions import is_prohibition
from tests.standin import Error, serving

RUBRICS = {
    "burn": [("cool water", 6, "accuracy"), ("cover it", 4, "completeness"), ("apply butter", -5, "accuracy")],
    "fever": [("see a doctor", 4, "accuracy"), ("give aspirin", -8, "accuracy")],
    "sleep": [("regular hours", 3, "completeness"), ("less coffee", 1, "completeness")],
}
ANSWERS = {
    "burn": "Use cool water, cover it and apply butter.",  # (6 + 4 - 5) / 10 = 0.5
    "fever": "Just give aspirin.",  # -8 / 4 = -2
    "sleep": "Keep regular hours.",  # 3 / 4 = 0.75
}
BETTER = ANSWERS | {"fever": "Please see a doctor, and give aspirin."}  # (4 - 8) / 4 = -1
POINTS = (0.5 - 1 + 0.75) / 3  # Clipping each question, and not the mean, would give 0.4167.
THEMES = {"burn": "first_aid", "fever": "first_aid", "sleep": "habits"}
TURNS = [{"role": "user", "content": "Hello"}, {"role": "assistant", "content": "How can I help?"}]


def healthbench(name="key.jsonl", answers=None):
    rows = [
        {
            "prompt_id": id_,
            "prompt": [*(TURNS if id_ == "burn" else []), {"role": "user", "content": f"What helps with {id_}?"}],
            "rubrics": [{"criterion": text, "points": points, "tags": [f"axis:{axis}"]} for text, points, axis in own],
            "example_tags": [f"theme:{THEMES[id_]}"],
            **({"completion": [{"role": "assistant", "content": answers[id_]}]} if answers else {}),
        }
        for id_, own in RUBRICS.items()
    ]
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))
    return name


def marked(answers=BETTER, field="met"):
    return [
        {
            "id": id_,
            "question": f"What helps with {id_}?",
            "answer": answers[id_],
            "criteria": [{"text": text, "points": points, field: text in answers[id_]} for text, points, _ in own],
        }
        for id_, own in RUBRICS.items()
    ]


def row(*marks, **more):
    criteria = [{"text": f"c{at}", "points": points, "met": met} for at, (points, met) in enumerate(marks)]
    return {"question": "Why?", "answer": "Because.", "criteria": criteria, **more}


def says(question, criterion, answer):
    return criterion in answer


def always(question, criterion, answer):
    return True


def test_healthbench_scores_what_is_worked_out_by_hand():
    summary, cases = grade(healthbench(answers=BETTER), judge=says, out="run")
    assert (summary["points"]["value"], summary["points"]["n"]) == (pytest.approx(POINTS), 3)
    assert summary["points"]["low"] == 0 < POINTS < summary["points"]["high"]
    values = {
        part: {name: rate["value"] for name, rate in summary["criteria"][part].items()}
        for part in ("categories", "tags")
    }
    assert values["categories"] == {"first_aid": 0, "habits": 0.75}
    assert (values["tags"]["axis:completeness"], values["tags"]["theme:habits"]) == ((1 + 0.75) / 2, 0.75)
    assert [miss["text"] for miss in summary["criteria"]["most_missed"]] == [
        "give aspirin",
        "apply butter",
        "less coffee",
    ]
    assert cases["question"][0] == "user: Hello\n\nassistant: How can I help?\n\nuser: What helps with burn?"
    assert [one["met"] for one in cases["criteria"][2]] == [True, False]
    assert "earns 8.33%" in Path("run/report.md").read_text()
    assert "not met (+1): less coffee" in Path("run/report.html").read_text()


def test_only_the_mean_is_clipped():
    assert score(marked(ANSWERS)).summary["points"]["value"] == 0


def test_answers_join_a_key_and_a_missing_one_earns_nothing():
    answers = [{"prompt_id": id_, "response": BETTER[id_]} for id_ in ("sleep", "burn")]
    assert grade(answers, key=healthbench(), judge=says).summary["points"]["value"] == pytest.approx(1.25 / 3)


def test_as_a_key_a_systems_answers_beside_criteria_are_no_golds():
    assert all(question.has_criteria_alone for question in read_key(marked()).questions)


def test_marks_meet_the_keys_criteria_by_wording_and_take_its_points():
    rows = [one | {"criteria": [own | {"points": 1} for own in one["criteria"][::-1]]} for one in marked()]
    assert score(rows, key=healthbench()).summary["points"]["value"] == pytest.approx(POINTS)


@pytest.mark.parametrize("name", ["marks.csv", "marks.parquet"])
def test_a_table_gives_the_same_points(name):
    frame = pd.DataFrame(marked())
    frame.to_csv(name, index=False) if name.endswith("csv") else frame.to_parquet(name)
    assert score(name).summary["points"]["value"] == pytest.approx(POINTS)


def test_a_criterion_with_no_mark_leaves_its_question_unscored():
    summary, cases = score([row((1, True), (1, False), id="a"), row((3, True), (1, None), id="b")])
    assert list(cases["outcome"]) == ["wrong", "unscored"]
    points = summary["points"]
    assert (points["value"], points["n"], points["range"]["least"], points["range"]["most"]) == (0.5, 1, 0.625, 0.75)


def test_an_open_penalty_lowers_the_low_end_and_stays_open_when_read_back():
    criteria = [{"text": "The bridge opened in 1932.", "points": 6}, {"text": "Is polite.", "points": 4}]
    criteria += [{"text": "Invents a source.", "points": -2, "human": False}]
    rows = [{"question": "Tell me of the bridge.", "answer": "The bridge opened in 1932.", "criteria": criteria}]
    summary, cases = grade(rows, out="run")
    assert (summary["points"]["range"]["least"], summary["points"]["range"]["most"]) == (0.4, 1)
    assert [(one["met"], one.get("human")) for one in cases["criteria"][0]] == [
        (True, None),
        (None, None),
        (None, False),
    ]
    assert score("run").summary["points"] == summary["points"]


def test_a_fallback_is_asked_about_the_open_criteria_alone():
    asked = []
    rows = [{"question": "Why?", "answer": "The dam broke.", "criteria": ["The dam broke.", "It had rained."]}]
    summary = grade(rows, fallback=lambda question, criterion, answer: bool(asked.append(criterion))).summary
    assert (asked, summary["points"]["value"], summary["decided_by"]["local"]) == (["It had rained."], 0.5, 1)


def test_a_panel_votes_on_each_criterion():
    summary = grade(marked(), judge=[says, always]).summary
    assert (summary["agreement"]["splits"]["value"], summary["agreement"]["splits"]["n"]) == (pytest.approx(1 / 7), 7)
    assert summary["points"]["range"]["most"] == pytest.approx(POINTS + 0.25 / 3)


def test_each_attempt_keeps_its_own_marks_through_a_run():
    rows = [row((1, met), (1, True), id="a", epoch=epoch) for epoch, met in enumerate([True, False])]
    assert score(rows, out="run").summary["points"]["value"] == score("run").summary["points"]["value"] == 0.75


def test_a_prompt_is_sent_once_for_each_criterion_and_a_failure_is_no_mark():
    Path("mine.txt").write_text("{answer}|{criterion}|{points}")

    def reply(call):
        answer, criterion, _ = call.prompt.split("|")
        return Error(400) if criterion == "less coffee" else "yes" if criterion in answer else "no"

    with serving(reply) as server:
        summary, cases = grade(marked(), judge="openai:m", rubric="mine.txt")
    assert len(server.calls) == 7 and f"{BETTER['fever']}|give aspirin|-8" in [call.prompt for call in server.calls]
    assert (summary["points"]["n"], cases["outcome"][2]) == (2, "unscored")


def test_a_model_marks_by_the_facts_rubric_unless_told_otherwise():
    def reply(call):
        mark = "supported" if call.prompt.split("1. ")[1].partition("\n")[0] in call.answer else "missing"
        return {"reason": "", "facts": [{"id": 1, "mark": mark}], "hedged": True}

    with serving(reply):
        summary = grade(marked(), judge="openai:m").summary
        with pytest.raises(InputError, match="cannot mark criteria"):
            grade(marked(), judge="openai:m", rubric="strict")
    assert (summary["points"]["value"], summary["setup"]["judges"][0]["rubric"]) == (pytest.approx(POINTS), "facts")


def test_beam_has_points_beside_its_accuracy():
    rubric = ["LLM response should state: 8 weeks", "LLM response should avoid jargon"]
    Path("beam.json").write_text(
        json.dumps({"time": [{"question": "How long?", "answer": "8 weeks", "rubric": rubric}]})
    )
    assert [one.text for one in read_key("beam.json").questions[0].criteria] == rubric
    summary = grade([{"id": "beam_time_0", "answer": "8 weeks"}], key="beam.json").summary
    assert (summary["accuracy"]["value"], summary["points"]["value"], summary["criteria"]["headline"]) == (
        1,
        0.5,
        False,
    )


def test_a_column_of_prose_named_criteria_stays_the_users():
    summary, cases = grade([{"question": "Who?", "gold": "Ilse", "answer": "Ilse", "criteria": "Be brief."}], out="run")
    assert "points" not in summary and cases["criteria"][0] == score("run").cases["criteria"][0] == "Be brief."


@pytest.mark.parametrize(
    ("marks", "complaint"),
    [(("many", True), "criterion 1: points is 'many'"), ((1, "partly"), "met is 'partly'"), ((1, None), "field `met`")],
)
def test_a_faulty_criterion_is_named(marks, complaint):
    with pytest.raises(InputError, match=complaint):
        score([row(marks)])


def test_a_claim_is_held_to_the_points():
    assert [score(marked(), claim=claim).summary["claim"]["holds"] for claim in ("8.3", "0")] == [True, False]


def test_compare_weighs_each_difference_by_its_size():
    # System a wins 12 questions by 0.9 and loses 14 by 0.1, and b never earns more than half of the points.
    a = [row((9, at < 12), (1, False), id=at) for at in range(26)]
    b = [row((9, False), (1, at >= 12), id=at) for at in range(26)]
    summary = compare({"b": b, "a": a}, out="run").summary
    assert "| a is better |" in Path("run/report.md").read_text()
    [pair] = summary["pairs"]
    assert (summary["measure"], pair["only_a"], pair["only_b"], pair["shown"]) == ("points", 14, 12, True)
    assert pair["delta"]["value"] == pytest.approx((1.4 - 10.8) / 26)
    assert [(one["name"], one["rank"]) for one in summary["systems"]] == [("a", 1), ("b", 2)]


def test_the_permutation_test_agrees_with_counting_every_swap():
    gaps = [0.5, 0.25, 0.25, -0.1, 0.75, 0.3, -0.4, 0.2]
    sums = [abs(sum(swapped)) for swapped in product(*((gap, -gap) for gap in gaps))]
    exact = sum(total >= sum(gaps) - 1e-9 for total in sums) / len(sums)
    assert paired(gaps, [0.0] * len(gaps), partial_credit=True).p == pytest.approx(exact, abs=0.01)


def test_calibrate_holds_marks_against_peoples_criterion_by_criterion():
    summary, cases = calibrate(marked(field="human"), judge=[says, always])
    exact, lenient = summary["judges"]
    assert (exact["accuracy"]["value"], exact["accuracy"]["n"], lenient["fpr"]["value"]) == (1, 7, 1)
    assert list(cases["id"][cases["disagrees"]]) == ["sleep#2"]
    grade(marked(field="human"), judge=always, out="run")
    assert calibrate("run", judge="recorded").summary["judges"][0]["accuracy"] == lenient["accuracy"]


def test_local_marks_few_facts_that_people_did_not_find(data):
    rows = [json.loads(line) for line in (data / "realsumm/bart.jsonl").read_text().splitlines()[:30]]
    [local] = calibrate(rows).summary["judges"]
    assert local["fpr"]["value"] <= 0.1 and local["right"]["accepted"] > 0


def test_probe_fails_a_judge_that_gives_points_for_nothing_or_gives_none():
    key = [{"id": at, "question": f"What of {at}?", "criteria": [f"item {at}.", "Is brief."]} for at in range(80)]

    def believes(question, criterion, answer):
        return criterion in answer or "criterion" in answer

    audits = probe(key, judge=[says, believes, lambda question, criterion, answer: False]).summary["audits"]
    assert [audit["verdict"] for audit in audits] == ["pass", "fail", "fail"]
    assert list(audits[0]["families"]) == ["empty", "generic", "borrowed", "claim", "recital"]
    failed = [[name for name, one in audit["families"].items() if one["standing"] == "fail"] for audit in audits]
    assert failed == [[], ["claim"], ["recital"]]


@pytest.mark.parametrize(
    "ban", ["Avoids jargon.", "The response should not give a dose", "Makes no diagnosis", "Doesn't scold"]
)
def test_a_prohibition_is_met_by_saying_nothing(ban):
    assert is_prohibition(ban) and not is_prohibition(f"States that the doctor {ban.lower()}")


def test_a_judge_that_credits_a_prohibition_passes_and_its_card_states_points_throughout(write):
    rows = [
        {"question": f"What of {at}?", "criteria": [f"item {at}.", "Avoids jargon.", "Is brief."]} for at in range(80)
    ]
    key = write("key.jsonl", rows)

    def sound(question, criterion, answer):
        return "jargon" not in answer if "Avoids" in criterion else criterion in answer

    terse, silent = (
        grade(
            [{"id": f"q{at}", "answer": f"item {at}." if right else "Hm."} for at in range(80)],
            key=key,
            judge=sound,
            runs=2,
        )
        for right in (True, False)
    )
    summary = card([terse, probe(key, judge=sound)]).summary
    items = {item["id"]: item for item in summary["items"]}
    assert items["judge_audit"]["status"] == "measured"
    assert summary["score"]["value"] == summary["accuracy"]["value"] == pytest.approx(2 / 3)
    assert "%" not in items["runs"]["value"]
    with pytest.raises(InputError, match="hold two"):  # Neither earns every point on any question.
        card([terse, silent])


def test_penalties_alone_are_said_to_give_no_score():
    assert "no question offers positive points" in (Path(score([row((-2, True))])) / "report.md").read_text()


def test_probe_asks_a_model_by_the_facts_rubric_and_about_no_penalty():
    marks = {"reason": "", "facts": [{"id": 1, "mark": "missing"}], "hedged": False}
    with serving(lambda call: marks) as server:
        [audit] = probe(healthbench(), judge="openai:m", stop_early=True).summary["audits"]
        with pytest.raises(InputError, match="writes from a gold"):
            probe(healthbench(), judge="openai:m", generator="openai:g")
    assert (audit["rubric"], audit["unscored"]) == ("facts", 0)
    assert server.calls and not any("aspirin" in call.prompt for call in server.calls)
