import json

import pytest

from judgeaudit import check

EMBEDDED = ["local", "exact", "contains", "f1"]
PLANETS = ["Venus", "Mars", "Jupiter", "The Moon"]
METRES = "How many metres does Ines run?"
WORKED = "She runs 4 * 5 = 20 laps. Each is 30 metres, so 20 * 30 = 600 metres."


@pytest.mark.parametrize("judge", EMBEDDED)
@pytest.mark.parametrize(
    ("answer", "right"),
    [
        *[(answer, True) for answer in ("B", "(B)", "b.", "The answer is B", "Mars", "B. Mars", "**Answer: B**")],
        *[(answer, False) for answer in ("A", "Venus", "B or C", "Mars or Venus", "B. Venus", "A red one")],
    ],
)
def test_a_label_and_its_words_are_one_answer(judge, answer, right):
    assert check("Which planet is red?", "B", answer, judge, choices=PLANETS).correct is right


@pytest.mark.parametrize("judge", EMBEDDED)
@pytest.mark.parametrize("gold", ["600", f"{WORKED}\n#### 600", rf"{WORKED} So \boxed{{600}}.", WORKED])
@pytest.mark.parametrize("ending", ["\n#### {}", "\nA: {}", r" So \boxed{{{}}}.", " The answer is {}."])
def test_a_solution_stands_by_its_final_answer(judge, gold, ending):
    assert check(METRES, gold, WORKED + ending.format(600), judge).correct
    assert not check(METRES, gold, WORKED + ending.format(20), judge).correct


@pytest.mark.parametrize("judge", ["local", "exact"])
@pytest.mark.parametrize(
    ("gold", "answer"),
    [
        ("y - 4", "y + 4"),
        ("±6", "6"),
        ("(3, 8)", "(8, 3)"),
        (r"\frac{3}{5}", r"\frac{5}{3}"),
        ("3", r"\frac{3}{5}"),
        ("12345678901234567", "12345678901234568"),
        ("Python 3.10", "Python 3.1"),
        ("$2.50", "$2.54"),
        ("$5", "€5"),
        ("1e-5", "1e5"),
        ("192.168.0.1", "192.168.1.0"),
        ("x > 5", "x < 5"),
        ("2^3", "3^2"),
        ("5", "−5"),
        ("2 tonnes", "2 kg"),
        ("Lead is heavier than tin", "Tin is heavier than lead"),
        ("Ana paid Ben", "Ben paid Ana"),
        ("Ana paid Ben", "Ana was paid by Ben"),
        ("before the wedding", "after the wedding"),
    ],
)
def test_the_smallest_change_is_not_accepted(judge, gold, answer):
    assert not check("What did Ines write down?", gold, answer, judge).correct


@pytest.mark.parametrize(
    ("gold", "answer"),
    [
        ("3/5", r"\frac{3}{5}"),
        ("17/5", "3 2/5"),
        ("2e3", "2000"),
        (r"\frac{1}{2}", "0.5"),
        ("x^2 - 1", "It factors as $(x - 1)(x + 1)$."),
        ("12", "She can fill 36 / 3 = 12 crates."),
        ("Accra, Ghana", "Accra"),
        ("about 5 litres", "It holds about 5 litres (or 1.3 gallons)."),
        ("about 250", "248"),
    ],
)
def test_an_equal_form_is_right(gold, answer):
    assert check("What did Ines write down?", gold, answer).correct


@pytest.mark.parametrize("question", ["What does each depot hold?", "How many crates does each depot hold?"])
@pytest.mark.parametrize("length", [3, 120])
def test_a_table_is_held_to_every_row(question, length):
    rows = [f"Depot {number}: {number * 37 % 1009} crates" for number in range(1, length + 1)]
    gold = "\n".join(rows)
    assert check(question, gold, "Here they are.\n" + gold).correct
    assert not check(question, gold, gold.replace(rows[1], "Depot 2: 5000 crates")).correct
    assert not check(question, gold, "\n".join(rows[:-1])).correct


def test_agrees_with_gsm8k(data):
    rows = [json.loads(line) for line in (data / "gsm8k/solutions.jsonl").read_text().splitlines()]
    agreed = [
        check(row["question"], row["ground_truth"], model["solution"]).correct == model["is_correct"]
        for row in rows
        for model in row.values()
        if isinstance(model, dict)
    ]
    assert sum(agreed) / len(agreed) >= 0.995


@pytest.mark.parametrize(
    ("question", "gold", "answer", "right"),
    [
        ("When did it open?", "15.03.2021", "On 15 March 2021.", True),
        ("When did it open?", "15.3.2021", "2021-03-15", True),
        ("When did it open?", "15.03.2021", "16.03.2021", False),
        ("Which version fixed it?", "3.11.2021", "11.3.2021", False),
        ("Which build fixed it?", "10.0.1904", "10.0.1904", True),
        ("Which build fixed it?", "10.0.1904", "10.1.1904", False),
    ],
)
def test_a_gold_with_dots_is_a_date_unless_it_is_a_version(question, gold, answer, right):
    assert check(question, gold, answer).correct is right
