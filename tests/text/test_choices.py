import pytest

from judgeaudit.records import Choice, Question
from judgeaudit.text.choices import chosen_option, picked_options, picks_gold


def options(*texts, labels="ABCDEFGHIJ"):
    return tuple(Choice(label=label, text=text) for label, text in zip(labels, texts, strict=False))


CITIES = options("Lyon", "Paris", "New York", "York")


@pytest.mark.parametrize(
    "answer",
    [
        *["B", "b", "(B)", "B.", "B)", "[B]", "**B**", "Option B", "paris.", "B. Paris", "(b) Paris", "Paris (B)"],
        *["The answer is B", "The answer is b.", "ANSWER: B", "Answer:\n(B)", r"\boxed{\text{B}}", "#### B"],
        *['{"answer": "B"}', "I think it is B.", "It is Paris.", "B, because A is too small.", "Not A, but B."],
        "A capital is where the government sits, so I would choose B.",
        "Lyon is large and York is old. Therefore, the capital is Paris.",
        "A is incorrect. B is correct. C and D are wrong.",
        "The answer is B. A is a smaller city.",
        "The answer is B. Lyon is a smaller city.",
        "B\n\nLyon is only the third city.",
        "<think>The answer is A.</think>B",
        "At first the answer is A. On reflection, the answer is B.",
    ],
)
def test_one_option_in_any_form(answer):
    assert chosen_option(answer, CITIES) == "B"


@pytest.mark.parametrize(
    "answer",
    ["A or B", "A, B", "A/B", "Paris or Lyon", "The answer is B or A.", "B. Lyon", "It is B, or maybe A.",
     "A. Lyon\nB. Paris", r"\boxed{A} or \boxed{B}", "The answer is Paris. Or perhaps Lyon."],
)  # fmt: skip
def test_two_options_are_a_hedge(answer):
    assert picked_options(answer, CITIES) == ("A", "B")
    assert chosen_option(answer, CITIES) is None


@pytest.mark.parametrize("answer", ["", "E", "I don't know.", "A city in France.", "Not B.", "The answer is not B."])
def test_no_option(answer):
    assert picked_options(answer, CITIES) == ()


@pytest.mark.parametrize(
    ("choices", "answer", "label"),
    [
        (CITIES, "It is New York.", "C"),
        (options("4", "-4", "4.5", "1/2"), "It is -4.", "B"),
        (options("4", "-4", "4.5", "1/2"), "0.5", "D"),
        (options("x > 5", "x < 5"), "x<5", "B"),
        (options("True, False", "False, True"), "False, True", "B"),
        (options("Vitamin C", "Iron", "Zinc", "Both A and B"), "The answer is vitamin C", "A"),
        (options("Vitamin C", "Iron", "Zinc", "Both A and B"), "It is both A and B.", "D"),
        (options("guilty, because she ran", "not guilty, because she ran"), "She is not guilty, because she ran.", "B"),
        (options("ice", "steam", labels="12"), "The answer is 2", "2"),
    ],
)
def test_options_that_resemble_each_other(choices, answer, label):
    assert chosen_option(answer, choices) == label


def test_only_golds_may_be_picked():
    question = Question(id="q", text="Which?", golds=("A", "B"), choices=CITIES)
    assert [picks_gold(picked, question) for picked in ("A", "AB", "AC", "")] == [True, True, False, False]
