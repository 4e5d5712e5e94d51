"""The sample's files agree with each other. Plain json reads them, so a reader's fault cannot hide one of theirs."""

import json
import re
from collections import Counter
from datetime import datetime
from importlib.resources import files

import pytest

FOLDER = files("judgeaudit.sample")
SYSTEMS = ["full-context", "retrieval", "summary"]


def read(name):
    return (FOLDER / name).read_text(encoding="utf-8")


def rows(stem):
    return [json.loads(line) for line in read(f"{stem}.jsonl").splitlines()]


def sessions(group):
    return {name: turns for name, turns in group["conversation"].items() if re.fullmatch(r"session_\d+", name)}


def dangling(evidence_by_question):
    """The (question, evidence id) pairs that name no turn of the question's own conversation."""
    found = []
    for group in KEY:
        turn_ids = {turn["dia_id"] for turns in sessions(group).values() for turn in turns}
        for question_id in (question["question_id"] for question in group["qa"]):
            found += [(question_id, cited) for cited in evidence_by_question[question_id] if cited not in turn_ids]
    return found


KEY = json.loads(read("key.json"))
QUESTIONS = {question["question_id"]: question for group in KEY for question in group["qa"]}
EVIDENCE = {question_id: question["evidence"] for question_id, question in QUESTIONS.items()}
CORRECTIONS = rows("corrections")


def test_six_conversations_have_thirty_distinct_questions_each():
    assert [len(group["qa"]) for group in KEY] == [30] * 6
    assert list(QUESTIONS) == [f"sample_{group}_qa{index}" for group in range(6) for index in range(30)]
    assert len({question["question"] for question in QUESTIONS.values()}) == 180


def test_categories_have_the_sizes_that_the_readme_gives():
    documented = {name: int(size) for name, size in re.findall(r"^\| ([a-z-]+) \| (\d+) \|", read("README.md"), re.M)}
    assert len(documented) == 6
    assert Counter(question["category"] for question in QUESTIONS.values()) == documented


@pytest.mark.parametrize("group", KEY, ids=lambda group: group["sample_id"])
def test_sessions_are_dated_in_order_and_their_turns_numbered(group):
    conversation = group["conversation"]
    dates = [datetime.strptime(conversation[f"{name}_date_time"], "%I:%M %p on %d %B, %Y") for name in sessions(group)]
    assert len(dates) == 5
    assert dates == sorted(dates)
    for number, turns in enumerate(sessions(group).values(), 1):
        assert [turn["dia_id"] for turn in turns] == [f"D{number}:{index + 1}" for index in range(len(turns))]
        assert {turn["speaker"] for turn in turns} == {conversation["speaker_a"], conversation["speaker_b"]}


def test_a_question_has_a_gold_or_if_unanswerable_a_trap():
    for question in QUESTIONS.values():
        field = "adversarial_answer" if question["category"] == "unanswerable" else "answer"
        assert question.keys() == {"question_id", "question", field, "evidence", "category"}
        assert all(question.values())


def test_only_the_planted_evidence_id_points_nowhere():
    assert dangling(EVIDENCE) == [("sample_4_qa13", "D4:14")]


def test_all_evidence_resolves_once_corrected():
    assert dangling(EVIDENCE | {fix["id"]: fix["evidence"] for fix in CORRECTIONS if "evidence" in fix}) == []


@pytest.mark.parametrize("fix", CORRECTIONS, ids=lambda fix: fix["id"])
def test_a_correction_records_the_old_value_of_each_field_that_it_changes(fix):
    question = QUESTIONS[fix["id"]]
    current = {
        "gold": question.get("answer"),
        "question": question["question"],
        "evidence": question["evidence"],
        "unanswerable": "answer" not in question,
    }
    changed = current.keys() & fix.keys()
    assert changed
    assert fix["was"] == {field: current[field] for field in changed}
    assert all(fix[field] != current[field] for field in changed)


def test_the_readme_lists_the_twelve_planted_errors():
    listed = re.findall(r"^\| `(sample_\w+)` \| ([a-z-]+) \|", read("README.md"), re.M)
    assert len(listed) == 12
    assert listed == [(fix["id"], QUESTIONS[fix["id"]]["category"]) for fix in CORRECTIONS]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_system_answers_every_question_once(system):
    answers = rows(system)
    assert [row["id"] for row in answers] == list(QUESTIONS)
    for row in answers:
        assert row["answer"].strip()
        assert isinstance(row["verdict"], bool)
        assert min(row["latency_ms"], row["tokens"], row["cost"]) > 0


def test_the_systems_rank_from_strong_to_weak():
    strong, middling, weak = (sum(row["verdict"] for row in rows(system)) for system in SYSTEMS)
    assert strong > middling > weak


def test_wrong_golds_both_reward_and_punish_answers():
    wrong_golds = {fix["id"] for fix in CORRECTIONS if "gold" in fix}
    assert {row["verdict"] for system in SYSTEMS for row in rows(system) if row["id"] in wrong_golds} == {True, False}
