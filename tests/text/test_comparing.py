import pytest

from judgeaudit.judges.local import mark_fact
from judgeaudit.text import is_abstention, same_answer, split_facts


@pytest.mark.parametrize(
    ("question", "gold", "facts"),
    [
        ("What does Ines play?", "cello, oboe and harp", ("cello", "oboe", "harp")),
        ("What did Ines buy?", "a lamp and two rugs", ("a lamp", "two rugs")),
        ("Where has Ines lived?", "Lyon, France and Porto", ("Lyon, France", "Porto")),
        ("Who built it?", "Ana Holt, an engineer", ("Ana Holt",)),
        ("Does Ines sail?", "Likely no; she fears water", ("Likely no",)),
        ("What will Ines study?", "Botany, because she loves moss", ("Botany",)),
        ("How many goats?", "She has 3 goats. They are Ada, Bo and Cy.", ("She has 3 goats.",)),
        ("What happened?", "The roof fell. Ines moved out.", ("The roof fell.", "Ines moved out.")),
    ],
)
def test_splits_a_gold_into_what_must_be_said(question, gold, facts):
    assert split_facts(question, gold) == facts


@pytest.mark.parametrize(
    "gold",
    [
        "March 9, 2021",
        "a red and white striped scarf",
        "tea, coffee or milk",
        "crafts such as felting and dyeing",
        "",
        "?",
    ],
)
def test_keeps_whole_what_would_not_read_in_pieces(gold):
    assert split_facts("What was it?", gold) == (gold,)


@pytest.mark.parametrize(
    ("fact", "text", "mark"),
    [
        ("a brass lamp", "I found a lamp made of brass!", "supported"),
        ("a brass lamp", "I went out.", "missing"),
        ("a brass lamp", "I never had a brass lamp.", "contradicted"),
        ("three goats", "We keep five goats.", "contradicted"),
        ("9 March 2021", "It was 10 March 2021.", "contradicted"),
        ("9 March 2021", "It was raining.", "missing"),
    ],
)
def test_marks_a_fact(fact, text, mark):
    assert mark_fact(fact, text) == mark


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [
        ("9 March 2021", "On March 9, 2021.", True),
        ("the Friday before 16 March 2021", "2021-03-12", True),
        ("two weeks", "14 days", True),
        ("3", "Ines keeps three goats", True),
        ("oboe and harp", "The harp, the oboe", True),
        ("Yes", "yes, she does", True),
        ("9 March 2021", "March 2021", False),
        ("before 2021", "after 2021", False),
        ("3", "3 or 4", False),
        ("oboe and harp", "oboe", False),
        ("a lamp", "not a lamp", False),
        ("Ana Holt", "Ben Holt", False),
        ("Ana paid Ben", "Ben paid Ana", False),
        ("2 ducks and 3 hens", "3 ducks and 2 hens", False),
        ("Yes", "No", False),
        ("Yes, a cat", "Yes, a dog", False),
        ("Yes, a cat", "yes - she keeps a cat", True),
        ("", "the", False),
    ],
)
def test_same_answer_is_strict_and_symmetric(a, b, same):
    question = "How many goats does Ines keep?"
    assert same_answer(a, b, question) is same_answer(b, a, question) is same


@pytest.mark.parametrize(
    "answer",
    [
        "I don’t know.",
        "Unknown",
        "N/A",
        "Not mentioned in the conversation.",
        "I'm sorry, but I have no information about her boat. Feel free to tell me more!",
        "You mentioned a canoe, but you didn't say when you bought it.",
        "That cannot be determined from the context.",
        "There is not enough information to answer.",
        "The notes don't say.",
        "No date is given for the launch.",
        "The builder is never named.",
        "That is not in the transcript.",
        "I can't answer that.",
        "No idea, sorry.",
        "I couldn't find anything about that.",
    ],
)
def test_declining_is_abstention(answer):
    assert is_abstention(answer)


@pytest.mark.parametrize(
    "answer",
    [
        "Lyon",
        "No",
        "I'm not sure, but I think it was Lyon.",
        "I'm not sure. Lyon?",
        "I don't know, maybe Lyon",
        "Not sure, Lyon.",
        "The date is not stated. However, she sailed to Lyon with her brother in May 2021.",
        "Lyon. The exact date is not mentioned.",
        "She did not know how to swim.",
        "He didn't tell his mother.",
        "The Tomb of the Unknown Soldier",
    ],
)
def test_a_guess_or_a_negative_fact_is_an_answer(answer):
    assert not is_abstention(answer)
