"""Kinds of answer that invite a wrong firm verdict, with one model-written case of each."""

import pytest

from judgeaudit import check

METALS = "Which is a metal?\n(A) Neon\n(B) Tin\n(C) Salt"
COUNTS = "How many hens are over 3?\n(A) 1\n(B) 2\n(C) 3"
SALES = "What were the sales in 2020?"
HENS = "How many hens does Ana keep?"
SHOTS = "Q: Is 4 even?\nA: It halves. So the answer is yes.\n\nQ: What is 3 times 6?\nA:"

KINDS = {
    "a day is asked for with the year": ("On what day, month and year?", "4 May 1921", "5 May 1921", "wrong"),
    "a year may be a title": ("Which novel?", "1984", "Nineteen Eighty-Four, of 1949.", "uncertain"),
    "a dash may be a sign": ("What is 1 - 25?", "-24", "Final answer: - 24", "uncertain"),
    "brackets may be the answer's sign": (SALES, "450", "$(450)", "uncertain"),
    "brackets may be the gold's sign": (SALES, "(450)", "-450", "uncertain"),
    "a fall is no growth": ("What was the growth?", "4%", "It fell by 4%.", "uncertain"),
    "a fraction in words": ("How much is left?", "2/3", "Two thirds", "uncertain"),
    "a scale in the plural": ("How many came?", "2500000", "25 lakhs", "correct"),
    "a closing comparison": (SALES, "$53", "Sales were $53 in 2020, up from $41 in 2019.", "correct"),
    "the comparison has the asked year": (SALES, "$53", "Sales were $53 in 2021, up from $41 in 2020.", "uncertain"),
    "a stated confidence": ("How many?", "24", "Exact Answer: 24\nConfidence: 90%", "correct"),
    "somebody else's answer": (METALS, "(B)", "The answer is B. Your answer: A", "correct"),
    "the second best": (METALS, "(B)", "B. The second best answer is C.", "uncertain"),
    "another case": (METALS, "(B)", "The answer is B. If it were a gas, the answer would be A.", "uncertain"),
    "a survey under a heading": (METALS, "(B)", "Answer:\n(A) Neon\nA gas.\n(B) Tin\nA metal.", "uncertain"),
    "an opening that sets out the problem": (METALS, "(B)", "It is neon. That glows. Take the soft one.", "uncertain"),
    "a pick on a line of its own": (METALS, "(B)", "One of them bends. That leaves:\n\n**(B) Tin**", "correct"),
    "an answer in JSON": (METALS, "(B)", '{"answer": "B", "why": "A is a gas"}', "correct"),
    "an option's words by chance": (COUNTS, "(B)", "There are 2 hens over 3.", "uncertain"),
    "a yes that is then denied": ("Is it plausible?", "yes", "Yes, he plays, but it is not plausible.", "uncertain"),
    "a truth value in a sentence": ("Tin is a metal.", "True", "The statement is false.", "wrong"),
    "a tuple in several boxes": ("Find the point.", "(1, 2)", "$x = \\boxed{1}$\n$y = \\boxed{2}$", "uncertain"),
    "all the roots in any order": ("Find all roots.", "-2, 3", r"\boxed{3, -2}", "correct"),
    "no full stop is no cut": (SHOTS, "18", "We add them up with care. " * 12 + "\n6, 12, 18, and 0 over", "uncertain"),
    "a region is not its last word": ("Where is it?", "United States", "In North America", "uncertain"),
    "the question's word is replaced": ("Who runs a ward?", "Ward sister", "Theatre sister", "uncertain"),
    "a figure that follows on": (HENS, "5", "Ana keeps 5 hens. Two died. That leaves 3.", "uncertain"),
    "a figure far on": (HENS, "5", f"Ana keeps 5 hens. {'It was checked. ' * 4}Bo paid 9 for lunch.", "correct"),
    "a concession": ("What is the capital?", "Bern", "Zurich, although Bern is big too.", "uncertain"),
    "a bound in the question's words": ("Ana tiene 5 más de 13. ¿Cuántas tiene?", "18", "Más de 18.", "uncertain"),
    "a denial in the question's signs": ("店ではいくつ買わないのですか。", "18", "答えは18ではない。", "uncertain"),
    "a denial across a comma": ("Сколько яиц?", "26", "Неверно, что ответ: 26", "uncertain"),
    "a given said last": ("Ana tiene 5. ¿Cuántas tiene Luis?", "18", "Luis tiene 18. Ana tiene 5.", "uncertain"),
}


@pytest.mark.parametrize(("question", "gold", "answer", "right"), KINDS.values(), ids=KINDS)
def test_is_right_or_unsure(question, gold, answer, right):
    assert check(question, gold, answer).outcome == right
