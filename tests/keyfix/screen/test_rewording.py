"""A ground is a general kind of error only if it is found however the question and the evidence are worded."""

from datetime import date
from itertools import product

import pytest

from keyfix.commands.screen.signals import grounds
from tests.keyfix.screen.test_signals import say, signals

# Each ground has questions, a right gold, a wrong gold and the evidence's wordings. Every pairing must hold.
CASES = {
    "NAME_ABSENT": (
        ["Which town did Ona see?", "Where did Ona go?", "Name the town that Ona visited."],
        *("Delft", "Gouda"),
        ["I saw Delft.", "Delft was lovely when I went.", "Just back from a trip to Delft!"],
    ),
    "WORD_ABSENT": (
        ["What does Ona play?", "Which instrument is Ona learning?", "Ona has taken up what?"],
        *("The oboe", "The tuba"),
        ["I play the oboe.", "I've started the oboe.", "Oboe lessons are my new thing."],
    ),
    "ONLY_HIDDEN": (
        ["What did Ona buy?", "What was Ona's purchase?"],
        *("An instrument", "A theremin"),
        [say(text, hidden="theremin") for text in ("I bought this instrument!", "Here is my new instrument.")],
    ),
    "ITEM_LEFT_OUT": (
        ["What does Ona grow?", "Which crops are in Ona's garden?"],
        *("Leeks, radishes and kale", "Leeks and kale"),
        ["I grow leeks, radishes and kale.", "My beds hold kale, leeks and radishes.", "Leeks, radishes, kale: yum."],
    ),
    "ANOTHER_AMOUNT": (
        ["What did Ona's harp cost?", "How much did Ona pay for the harp?"],
        *("$700", "$900"),
        ["My harp cost $700.", "I paid 700 dollars for the harp.", "Seven hundred dollars went on the harp."],
    ),
    "AMOUNT_ABSENT": (
        ["How many hens does Ona keep?", "What is the number of Ona's hens?"],
        *("Several hens", "14"),
        ["I keep several hens.", "My hens, and there are several, are well."],
    ),
    "AMOUNT_REPLACED": (
        ["How many hens does Ona keep now?", "How many hens has Ona got?"],
        *("9", "12"),
        [("I keep 12 hens.", "I'm down to 9 hens."), ("My twelve hens lay well.", "These days I have nine hens.")],
    ),
    "ANOTHER_DATE": (
        ["When did Ona tune the harp?", "On what day was the harp tuned by Ona?"],
        *("18 June 2025", "June 10, 2025"),
        ["I tuned the harp yesterday.", "Yesterday my harp got its tuning.", "I saw to it a day ago."],
    ),
    "FAR_FROM_THE_SESSION": (
        ["When did Ona tune the harp?", "In which month was Ona's harp tuned?"],
        *("June 2025", "June 2024"),
        ["I tuned the harp.", "My harp is in tune at last."],
    ),
    "ANOTHER_DURATION": (
        ["How long has Ona played the harp?", "For how many years has Ona been a harpist?"],
        *("Seven years", "Nine years"),
        ["I have played the harp for seven years.", "It's 7 years that I've had the harp.", "I play harp since 2018."],
    ),
}
QUESTIONS = {
    "ANOTHER_SPEAKER": (
        ["What does {} play?", "Which instrument is {}'s?", "{} has taken up what?"],
        *("Ona", "Piet"),
        ["I play the oboe.", "My instrument is the oboe.", "The oboe is the one for me."],
    ),
    "UNKNOWN_PREMISE": (
        ['What did Ona play in "{}"?', "Which instrument did Ona take to “{}”?"],
        *("Salt Roads", "Iron Gates"),
        ["I played the oboe in Salt Roads.", "Salt Roads needed my oboe."],
    ),
}
PROPOSE_A_GOLD = {"ANOTHER_AMOUNT", "AMOUNT_REPLACED", "ANOTHER_DATE", "ANOTHER_DURATION"}


def found(name, question, gold, turns):
    ground = getattr(grounds, name)
    first, *later = turns if isinstance(turns, tuple) else [turns]
    given = signals(question, gold, first, *(say(turn, day=date(2025, 9, 1)) for turn in later))
    return any(
        (signal.name, signal.error_type) == (ground.name, ground.error_type) and signal.strength >= ground.strength / 2
        for signal in given
        if signal.proposed_gold or name not in PROPOSE_A_GOLD
    )


@pytest.mark.parametrize("name", CASES)
def test_a_wrong_gold_is_found_in_every_wording(name):
    questions, right, wrong, evidence = CASES[name]
    for question, turns in product(questions, evidence):
        assert found(name, question, wrong, turns), (question, turns)
        assert not found(name, question, right, turns), (question, turns)


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_wrong_question_is_found_in_every_wording(name):
    questions, right, wrong, evidence = QUESTIONS[name]
    for question, turn in product(questions, evidence):
        assert found(name, question.format(wrong), "The oboe", turn), (question, turn)
        assert not found(name, question.format(right), "The oboe", turn), (question, turn)


@pytest.mark.parametrize("reply", ["The oboe.", "I have taken up the oboe.", "Mostly oboe, these days."])
def test_a_wrong_citation_is_found_in_every_wording(reply):
    for asked in ("What do you play?", "Any instrument?", "Tell me about your music."):
        given = signals("What does Ona play?", "The oboe", say(asked, "Piet"), reply)
        assert ("citation", ("p1",)) in [(signal.error_type, signal.proposed_evidence) for signal in given]
