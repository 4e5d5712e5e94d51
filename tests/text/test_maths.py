from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

from judgeaudit.text import algebra
from judgeaudit.text.answers import final_answer, short_gold
from judgeaudit.text.maths import is_expression, same_expression
from judgeaudit.text.numerals import exact_number


@pytest.mark.parametrize(
    ("text", "final"),
    [
        ("4 * 5 = 20 jars.\n#### 1,200", "1,200"),
        ("4 * 5 = 20 jars.\nA: 60", "60"),
        (r"First \boxed{2} is tried. So $\boxed{\frac{1}{2}}$.", r"\frac{1}{2}"),
        (r"$\boxed{2}$ or $\boxed{3}$", "2 or 3"),
        ("4 * 5 = 20. The answer is 2.5. I hope that helps.", "2.5"),
        ("#### 1. Add them\nThat makes 20 jars.", None),
        ("Paris", None),
    ],
)
def test_final_answer(text, final):
    assert final_answer(text) == final


def test_only_a_worked_gold_is_shortened():
    assert short_gold("She fills 4 * 5 = 20 jars.\n#### 20") == "20"
    assert short_gold("The answer is blowing in the wind") == "The answer is blowing in the wind"


@pytest.mark.parametrize(
    ("text", "value"),
    [("−1,200.50", "-1200.5"), ("3 2/5", "17/5"), (r"$-\dfrac{3}{5}$", "-3/5"), (r"2 \times 10^{-3}", "0.002"),
     ("2e3", "2000"), ("12345678901234567", "12345678901234567")],
)  # fmt: skip
def test_exact_numbers(text, value):
    assert exact_number(text) == Fraction(value)


def test_what_is_an_expression():
    assert all(map(is_expression, ["y - 4", "±6", "(3, 8)", "x > 5", "2^3", r"\sqrt{2}", "2x", "sqrt(2)", "3π"]))
    assert not any(map(is_expression, ["12", "3-4", "3/4/21", "C++", "5 kg", "B-52", "Romeo + Juliet", "Paris"]))


@pytest.mark.parametrize(
    ("gold", "answer", "same"),
    [
        ("(x+1)^2", "x² + 2x + 1", True),
        (r"\frac{\sqrt{2}}{2}", "1/sqrt(2)", True),
        ("2^10", "1024", True),
        ("x > 5", "5 < x", True),
        ("y - 4", "y + 4", False),
        ("(3, 8)", "(8, 3)", False),
        ("±6", "6", False),
        ("1/3", "0.333333", False),
    ],
)
def test_equality(gold, answer, same):
    assert same_expression(gold, answer) is same


def test_an_endless_sum_is_stopped_on_any_thread(monkeypatch):
    monkeypatch.setattr(algebra, "TIME_LIMIT", 0.5)
    with ThreadPoolExecutor() as threads, pytest.raises(TimeoutError):
        threads.submit(same_expression, "x^2", "9^{9^{9^{9}}}").result()
    monkeypatch.undo()
    assert same_expression("2y", "y + y")
