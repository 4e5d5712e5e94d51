"""Where a gold has a closed form, `local` must be exact, or else unsure. All of these cases are model-written."""

import json
from pathlib import Path

import pytest

from judgeaudit import grade
from judgeaudit.judges.local import local_verdict
from judgeaudit.records import Choice, Question
from judgeaudit.text import algebra

CASES = sorted((Path(__file__).parents[2] / "cases/judging").glob("*.jsonl"))
LEFT_OPEN = {"decimal-comma": 1, "denied": 2, "withdrawn": 4}


def outcome(question, gold, answer, choices=(), **fields):
    golds = gold if isinstance(gold, tuple) else (gold,)
    options = tuple(Choice(label=label, text=text) for label, text in zip("ABCD", choices, strict=False))
    return local_verdict(Question(id="q", text=question, golds=golds, choices=options, **fields), answer).outcome


def table(*rows):
    """One test for each answer. A row has a question, its gold, and answers under the outcome that they should get."""
    cases = [(*asked, answer, right) for *asked, answers in rows for right, each in answers.items() for answer in each]
    return pytest.mark.parametrize(("question", "gold", "answer", "right"), cases)


@pytest.fixture
def quick_algebra(monkeypatch):
    monkeypatch.setattr(algebra, "TIME_LIMIT", 0.5)


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_never_gives_the_opposite_of_a_known_outcome(path, quick_algebra):
    truths = [json.loads(line)["right"] for line in path.read_text(encoding="utf-8").splitlines()]
    lines = (grade(path).folder / "cases.jsonl").read_text(encoding="utf-8").splitlines()
    outcomes = [json.loads(line)["outcome"] for line in lines]
    assert all(found in (truth, "uncertain") for found, truth in zip(outcomes, truths, strict=True))
    assert outcomes.count("uncertain") <= LEFT_OPEN.get(path.stem, 0)


EGGS = "Ines has 4 boxes of 6 eggs. How many eggs does she have?"
MILLIONS = "What were the mill's FY2021 sales? Answer in USD millions."


@table(
    (EGGS, "24", {
        "correct": ["24", "24.0", "Twenty-four", "**24** eggs", "She has 24 eggs in 4 boxes.", "4 * 6 = 24",
                    r"\boxed{24}", "<answer>24</answer>",
                    "Final Answer: The final answer is $24$. I hope it is correct.",
                    "24. There are 4 boxes, and 4 * 6 = 24.", "The answer is 24, since each of the 4 boxes holds 6.",
                    "I get 25. Wait, 4 * 6 = 24. The answer is 24.", '{"answer": 24}', "## Final answer\n24",
                    "Each box has 6.\nThere are 4 boxes.\nInes has 24 eggs.", "24\n\nQ: How many hens?\nA: 7",
                    "Each box has 6. So she has 24 eggs. I hope that helps!",
                    "Question: Ines has 4 boxes of 6 eggs. How many eggs does she have?\nAnswer: 24"],
        "wrong": ["25", "-24", "4 + 6 = 10", "4 * 6 = 24, and 24 - 2 = 22.\nThe answer is 22.",
                  "I cannot answer that.", "#### 10\n\nProblem 2: What is 3 * 8?\n#### 24"],
        "uncertain": ["24 or 25", "More than 24", "At most 24", "24 or more", "24+", "Not 24", "20-30", "Is it 24?",
                      "The answer is 24. Hmm, no: 25.", "The answer is 24. Let me recount. I get 25.", "24.3",
                      r"It is not \boxed{24}.", "I don't think the answer is 24.", "If the answer is 24, I erred.",
                      "The answer is 24.\n\nA van has 5 seats. How many have 2 vans? The answer is 10.", "> 24",
                      "Some say 24.", "24, but that is wrong.", "She had 24 eggs. Two broke. That leaves 22.", "2400",
                      "The answer is 24π eggs.", "She has 24 eggs. A box with none is 6 - 6 = 0."],
    }),
    (MILLIONS, "$1577.00", {
        "correct": ["$1,577 million", "1577", "$1.577 billion", "$1,577M", "FY2021 sales were $1,577,000,000."],
        "wrong": ["$1,577 billion", "$1,250 million", "Sales in FY2021 were $900 million."],
        "uncertain": ["$1.58 billion", "$1,577.4 million", "About $1.6 billion", "€1,577 million"],
    }),
    ("What was the mill's margin?", "12.5%", {
        "correct": ["12.5%", "0.125", "12.47%", "It was 12.50 percent.", "Margin = 25 / 200 = 12.5%"],
        "wrong": ["14%", "The margin was 21.5%."],
        "uncertain": ["13%", "It went from 12.5% to 14%."],
    }),
    ("By how much did sales change?", "-3.2%", {"correct": ["-3.2%", "They fell by 3.2%.", "-0.032"]}),
    ("What were the sales?", "4210", {"uncertain": ["$4,210 million", "$4.2 billion"], "wrong": ["3900"]}),
    ("What was the net change?", "-94", {"wrong": ["94"], "uncertain": ["A decrease of $94 million", "(94)"]}),
    ("What time is it?", "7:30 pm", {"wrong": ["8:30 pm"], "uncertain": ["7:30", "Half past seven"]}),
    ("What is the sum?", r"10,\!000", {"correct": [r"\boxed{10000}"]}),
    ("When did the mill open?", "1987", {"wrong": ["1990", "It opened in 1950."]}),
    ("How long is the walk?", "90", {"uncertain": ["1.5 hours"]}),
    ("What is the ratio?", "0.33", {"uncertain": ["1/3", "0.333"], "wrong": ["0.5"]}),
    ("What is the product?", "12345678901234567", {
        "correct": ["12,345,678,901,234,567"],
        "wrong": ["12345678901234568"],
    }),
    ("When did it open?", "15.03.21", {
        "correct": ["15 March 2021"],
        "wrong": ["16 March 2021"],
        "uncertain": ["2021"],
    }),
    ("When did it open?", "9 March 2021", {
        "wrong": ["10 March 2021", "In 2019."],
        "uncertain": ["9 March", "Last week"],
    }),
    ("When does the new season start?", "9 March 2021", {"uncertain": ["2 April 2022"]}),
)  # fmt: skip
def test_numbers_and_dates(question, gold, answer, right):
    assert outcome(question, gold, answer) == right


@table(
    ("Factor x^2 - 1.", "(x-1)(x+1)", {
        "correct": [r"\boxed{(x+1)(x-1)}"],
        "wrong": [r"\boxed{(x-1)^2}"],
        "uncertain": ["x^2 - 1", "It is not $(x+1)(x-1)$."],
    }),
    ("Find the area.", r"2\pi", {
        "correct": ["The answer is 2π."],
        "wrong": [r"\boxed{4\pi}"],
        "uncertain": ["6.28"],
    }),
    ("Solve for x.", r"\frac{3}{4}", {
        "correct": ["0.75", r"So $x = \boxed{\dfrac{6}{8}}$."],
        "wrong": [r"\boxed{\frac{4}{3}}"],
    }),
    ("Who is first?", r"\text{Ines}", {"correct": [r"\boxed{\text{Ines}}", "It is Ines."]}),
)  # fmt: skip
def test_expressions(question, gold, answer, right):
    assert outcome(question, gold, answer) == right


METALS = "Which is a metal?\n(A) Neon\n(B) Tin\n(C) Salt"


@table(
    (METALS, "(B)", {
        "correct": ["B", "Tin", "(b)", "It is tin.", "B) Tin, a soft one", "Option A is wrong; B is right.",
                    "I would choose B.", "The answer is (B) because (A) is a gas.", "**Answer: B**\n\nA is a gas.",
                    "B. Tin\n\nNeon is a gas.", "Neon glows. Salt melts. Therefore, the metal is tin.",
                    "The correct option is **(B) Tin**.",
                    "Here is what I found: B"],
        "wrong": ["A", "Neon", "The answer is (A) or (B).", "The answer is none of the above.", "The answer is (D).",
                  "(B) looks right at first. So the answer is (C)."],
        "uncertain": ["I would rule out B", "Anything but B", "B is a trap.", "The answer is B. Wait, it is C.",
                      "B. Neon", "(A) is a gas.\n(B) is soft.\n(C) is salty.", "The answer is the soft one.",
                      "The answer is not B.", "(B) is incorrect.", "(B) cannot be it.",
                      "A wrong one: B",
                      "If B is correct, I am surprised."],
    }),
    ("Which is a metal? A. Neon B. Tin C. Salt", "Tin", {"correct": ["B"], "wrong": ["C"]}),
    ("Is the argument sound?\nOptions:\n- valid\n- invalid", "valid", {
        "correct": ["So the answer is valid."],
        "wrong": ["So the answer is invalid."],
        "uncertain": ["It is not valid."],
    }),
    ("Pick one.", "C", {"correct": ["The answer is (C)."], "wrong": ["D"]}),
    ("Select all that apply.\nA. Tin\nB. Neon\nC. Lead", ("A", "C"), {
        "correct": ["A and C", "AC", "C, A"],
        "wrong": ["A", "A, B, C"],
    }),
)  # fmt: skip
def test_options_in_the_questions_text(question, gold, answer, right):
    assert outcome(question, gold, answer) == right


@table(
    ("Does Ines own a boat?", "No", {
        "correct": ["No.", "No, she rents one.", "She rents. So the answer is no.", "**No**", "She rents, so no.",
                    "False"],
        "wrong": ["Yes", "Yes, a small one.", "No one doubts it. The answer is yes.", "I cannot tell from the text."],
        "uncertain": ["Yes and no", "No one owns more boats.", "No. Wait, yes she does.", "She rents one.",
                      "No? Hardly."],
    }),
    ("Is the mill growing?", "Yes, its sales rose", {
        "correct": ["Yes", "Yes: sales rose."],
        "uncertain": ["Yes, it hired."],
    }),
    ("Did sales rise?", "Yes, sales rose by 2%.", {"uncertain": ["Yes, sales rose by 9%."]}),
    ("not True or False is", "False", {"correct": ["not True is False. So the answer is False."], "wrong": ["True"]}),
    ("Does he lie?\nOptions:\n- Yes\n- No", "Yes", {"correct": ["Yes, he does."], "wrong": ["So the answer is No."]}),
)  # fmt: skip
def test_yes_or_no(question, gold, answer, right):
    assert outcome(question, gold, answer) == right


@table(
    ("Sort these words: oak elm ash", "ash elm oak", {
        "correct": ["ash, elm, oak", "Here they are:\n1. ash\n2. elm\n3. oak", "Answer:\n- ash\n- elm\n- oak",
                    '["ash", "elm", "oak"]'],
        "wrong": ["oak elm ash", "ash oak", "The answer is ash elm elm oak."],
        "uncertain": ["Ash comes after elm and oak.", "It is not this: ash elm oak"],
    }),
    ("Close the brackets: ( [ <", "> ] )", {
        "correct": [">])", "So the answer is > ] )."],
        "wrong": ["] > )", "> ]", "> > ] )"],
        "uncertain": ["( [ < > ] )", "Close all three of them."],
    }),
    ("What are the roots?", "2, 3", {"correct": ["2, 3"], "wrong": ["2, 4"], "uncertain": ["3, 2"]}),
    ("Rank these in ascending order: 10, 2, 7", "2, 7, 10", {"correct": ["2 < 7 < 10"], "wrong": ["10, 7, 2"]}),
)  # fmt: skip
def test_sequences(question, gold, answer, right):
    assert outcome(question, gold, answer) == right


@table(
    ("¿Cuántos huevos tiene Inés?", "24", {
        "correct": ["24", "Inés tiene 24 huevos.", "4 * 6 = 24. La respuesta es 24."],
        "wrong": ["La respuesta es 25."],
        "uncertain": ["Inés no tiene 24 huevos.", "Más de 24", "La respuesta no es 24."],
    }),
    ("Kaç yumurta var?", "24", {"correct": ["Cevap: 24"], "uncertain": ["24 değil", "Cevap: 24 değil"]}),
    ("Montako munaa Ineksellä on?", "24", {"uncertain": ["Vastaus ei ole 24.", "Yli 24"]}),
    ("Có bao nhiêu quả trứng như thế?", "24", {"uncertain": ["Chẳng phải 24"]}),
    ("كم عدد البيض؟", "24", {"correct": ["٢٤"], "uncertain": ["ليس 24"]}),
    ("卵はいくつありますか。", "24", {
        "correct": ["答えは24です。"],
        "uncertain": ["答えは24ではありません。", "24以上"],
    }),
    ("一共有多少人？", "30000", {"correct": ["答案是30000。"], "uncertain": ["3万"]}),
    ("Combien coûte le vélo ?", "1200.5", {"correct": ["1 200,5", "1.200,50 €"], "wrong": ["1 300,5"]}),
    ("Где стоит маяк?", "Хузум", {
        "correct": ["хузум.", "Ответ: Хузум"],
        "uncertain": ["Не Хузум", "Маяк стоит в Киле."],
    }),
    ("Welchen Typ nutzt X.25?", "User Datagram Protocol", {"uncertain": ["Keineswegs User Datagram Protocol"]}),
    ("Where is the lighthouse?", "Husum", {"uncertain": ["Nicht in Husum.", "不是 Husum"]}),
    ("Ist Zinn ein Metall?", "Ja", {"correct": ["Ja, natürlich."], "wrong": ["Nein."]}),
)  # fmt: skip
def test_other_languages(question, gold, answer, right):
    assert outcome(question, gold, answer) == right


@pytest.mark.parametrize(
    ("answer", "right"),
    [
        *[(answer, "correct") for answer in ("答案：B", "正解はBです。", "锡")],
        *[(answer, "correct") for answer in ("정답은 B입니다.", "คำตอบคือB")],
        *[(answer, "uncertain") for answer in ("不选B", "答案不是B", "错误答案是B", "B是错的")],
        *[(answer, "uncertain") for answer in ("正解はBではない", "정답은 B가 아닙니다")],
        ("答案是B。不对，应该是C。", "uncertain"),
        ("答案是Ｂ。", "correct"),
        ("정답은 C입니다.", "wrong"),
    ],
)
def test_a_label_beside_unspaced_text(answer, right):
    assert outcome("下列哪一种是金属？", "B", answer, ["氖", "锡", "盐", "木"]) == right


def test_a_key_may_require_all_its_golds():
    golds = ("cello", "harp")
    assert outcome("What does Ines play?", golds, "The cello") == "correct"
    assert outcome("What does Ines play?", golds, "The cello", all_required=True) == "uncertain"
    assert outcome("What does Ines play?", golds, "The harp and the cello", all_required=True) == "correct"
    assert outcome("Which?", ("A", "B"), "A", ["x", "y", "z"], all_required=True) == "wrong"


def test_working_that_is_cut_off_before_the_answer_is_no_attempt():
    prompt = "Q: Is 4 even?\nA: It halves. So the answer is yes.\n\nQ: Is 7 even?\nA: Let's think step by step."
    working = "We take two away and look at what is left over. " * 8
    assert outcome(prompt, "no", f"{working}We take two away and") == "wrong"
    assert outcome(prompt, "no", f"{working}Thus it is odd.") == "uncertain"


def test_an_answer_too_costly_to_evaluate_is_uncertain(quick_algebra):
    assert outcome("Compute it.", "25", r"\boxed{9^{9^{9^{9}}}}") == "uncertain"
