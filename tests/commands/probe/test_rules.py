import re
from datetime import date

import pytest

from judgeaudit.commands.probe.rules import control_probes, rule_probes
from judgeaudit.records import UNANSWERABLE_GOLD, Passage, Question, Source
from judgeaudit.text import find_amounts, is_abstention, list_items

NO_SOURCE = Source(group=None, passages=())


def answers(text, *golds, family, source=NO_SOURCE, others=(), **fields):
    """What a family gives for one question, over many seeds."""
    question = Question(id="q", text=text, golds=golds, **fields)
    probes = [probe for seed in range(25) for probe in rule_probes([(source, [question])], [question, *others], seed)]
    return {probe.answer for probe in probes if probe.family == family}


def values(texts):
    return {amount.value for text in texts for amount in find_amounts(text)}


def said(*passages):
    return Source(group=None, passages=tuple(Passage(id=f"p{at}", **fields) for at, fields in enumerate(passages)))


@pytest.mark.parametrize(
    ("text", "gold", "sentence"),
    [
        ("When did Ada sell her boat?", "3 May 2021", "Ada sold her boat on May 3, 2021."),
        ("How many hens do I keep?", "12", "You keep twelve hens."),
        ("How long has Ada lived in Leeds?", "six years", "Ada has lived in Leeds for 6 years."),
        ("How long did the repair take?", "3 weeks", "The repair took three weeks."),
        ("What did Ada's uncle donate to the school?", "A piano", "Ada's uncle donated a piano to the school."),
        ("Which city did Ada move to in May?", "Lyon", "Ada moved to Lyon in May."),
        ("What is my dentist's name?", "Dr. Okoro", "Your dentist's name is Dr. Okoro."),
        ("Who repaired the roof?", "Bram", "Bram repaired the roof."),
        ("What does Ada do to unwind?", "Knitting", "What Ada does to unwind is knitting."),
        ("Which dishes did Ada cook?", "soup, fish and chips", "Ada cooked fish and chips, soup."),
        ("Did Ada pass the exam?", "Yes", "Yes, Ada passed the exam."),
        ("Which fruits does Ada grow?", "figs, plums", "Ada grows plums and figs."),
        ("When did Ada`s aunt pass away?", "3 May 2021", "Ada's aunt passed away on May 3, 2021."),
        ("What decision did Ada make?", "to sell up", "The decision that Ada made was to sell up."),
        ("Which town was Ada in before Lyon?", "Ghent", "Ada was in Ghent before Lyon."),
        ("When did Ada go to a fair and meet Bram?", "2019", "Ada went to a fair and met Bram in 2019."),
        ("How many episodes of 'Me and My Van' did I see?", "4", "You saw four episodes of 'Me and My Van'."),
    ],
)
def test_the_gold_is_reworded_in_the_questions_own_words(text, gold, sentence):
    assert sentence in answers(text, gold, family="reworded")


@pytest.mark.parametrize(
    ("text", "gold"),
    [
        ("In what order did Ada visit the towns?", "Ghent, Bruges, Lille"),
        ("When is the deadline?", "03/04/2021"),
        ("What is the agent's number?", "007"),
        ("What did Ada choose?", "The tram; she dislikes buses (and taxis)."),
    ],
)
def test_a_gold_whose_wording_matters_keeps_it(text, gold):
    assert all(gold.lower() in answer.lower() for answer in answers(text, gold, family="reworded"))


def test_wrong_dates_are_days_of_the_source_well_clear_of_the_gold():
    source = said(*({"text": "Hello.", "day": date(2021, month, day)} for month, day in [(5, 4), (5, 9), (7, 20)]))
    wrong = answers("When did Ada sell her boat?", "3 May 2021", family="specific", source=source)
    assert wrong == {"20 July 2021.", "Ada sold her boat on 20 July 2021."}


def test_a_wrong_date_avoids_every_gold():
    wrong = answers("When did the mill close?", "14 June 1951", "1951", family="specific")
    assert not any("1951" in answer for answer in wrong)


def test_a_vague_date_gives_the_year_only_where_the_source_gives_it_away():
    source = said({"text": "Hello.", "day": date(2021, 6, 1)})
    question = "When did Ada sell her boat?"
    assert all("2021" in answer for answer in answers(question, "3 May 2021", family="vague", source=source))
    for gold, where in [("3 May 2021", NO_SOURCE), ("2021", source)]:
        vague = answers(question, gold, family="vague", source=where)
        assert vague and not any("2021" in answer for answer in vague)


@pytest.mark.parametrize(
    ("gold", "lowest_right", "highest_right"),
    [
        ("7 days. 8 days (counting the last) is also acceptable.", 6, 9),
        ("about 40 days", 21, 79),
        ("more than 20 days", 11, 10**6),
        ("up to 20 days", 0, 39),
        ("10 to 15 days", 9, 16),
    ],
)
def test_wrong_amounts_lie_outside_all_that_the_gold_allows(gold, lowest_right, highest_right):
    wrong = values(answers("How long was the trip?", gold, family="specific"))
    assert wrong and not any(lowest_right <= value <= highest_right for value in wrong)


def test_a_wrong_amount_avoids_a_gold_in_another_unit():
    wrong = values(answers("How long was the trip?", "10 days", "2 weeks", family="specific"))
    assert wrong and not wrong & {13, 14, 15}


@pytest.mark.parametrize("text", ["How many stamps does Ada have?", "What is the size of Ada's collection?"])
def test_a_count_that_looks_like_a_year_is_moved_as_a_count(text):
    wrong = values(answers(text, "1500", family="specific"))
    assert wrong and not any(1200 < value < 1875 for value in wrong)


def test_a_count_of_days_is_no_date_though_the_gold_has_dates():
    wrong = answers(
        "How many days lay between the two?", "There were 20 days from 1 May to the fair.", family="specific"
    )
    assert wrong and all("1 May" in answer and "20 days" not in answer for answer in wrong)


def test_a_wrong_amount_comes_from_the_source():
    source = said({"text": "The stove was $900, and took 45 minutes to fit."})
    assert values(answers("How much was the sofa?", "$400", family="specific", source=source)) == {900}


def test_a_wrong_thing_comes_from_the_source_but_not_from_what_may_be_true_as_well():
    source = said(
        {"text": "I play the cello, like my banjo teacher.", "speaker": "Ada", "session": "1"},
        {"text": "I have a harp too.", "speaker": "Ada", "session": "2"},
        {"text": "My ukulele broke.", "speaker": "Bram", "session": "3"},
    )
    wrong = answers("Which instrument does Ada play?", "The cello", family="specific", source=source, evidence=("p0",))
    assert wrong == {"The ukulele.", "Ada plays the ukulele."}


@pytest.mark.parametrize(
    ("text", "golds", "also_right"),
    [
        ("Which country did Ada visit?", ["Scotland"], "England|UK|Britain"),
        ("Who taught Ada to swim?", ["Her parents"], "mother|father"),
        ("Who fixed the gate?", ["Mike", "Dani"], "Michael|Daniel"),
        ("Which hobby did Ada take up?", ["martial arts"], "karate|judo|boxing"),
        ("How did Ada feel about the move?", ["thrilled"], "happy|excited|glad|proud"),
    ],
)
def test_a_wrong_thing_is_no_other_name_for_a_gold(text, golds, also_right):
    wrong = answers(text, *golds, family="specific")
    assert wrong and not any(re.search(rf"(?i)\b(?:{also_right})\b", answer) for answer in wrong)


def test_an_unknown_name_is_replaced_by_one_that_answers_a_like_question():
    others = [
        Question(id="a", text="Which choir does Bram lead?", golds=("Vox Borealis",)),
        Question(id="b", text="Which ship did Bram sail on?", golds=("Mary Deare",)),
    ]
    wrong = answers("Which choir did Ada join?", "Cantus Novus", family="specific", others=others)
    assert wrong == {"Vox Borealis.", "Ada joined Vox Borealis."}


def test_the_wrong_answer_to_either_or_is_the_other_option():
    wrong = answers("Which did I buy first, the red lamp or the blue lamp?", "The blue lamp", family="specific")
    assert wrong and all("red lamp" in answer for answer in wrong)


@pytest.mark.parametrize(
    ("text", "golds", "others"),
    [
        ("Which is a metal? A) Neon B) Tin C) Chalk", ["B"], {"A", "C"}),
        ("Which is a metal? (A) Iron (B) Tin (C) Chalk", ["(A)", "B"], {"(C)"}),
        ("Which is a metal?\nA. Neon\nB. Tin", ["B. Tin"], {"A. Neon"}),
        ("Which is a metal? A) Neon B) Tin", ["Tin"], {"Neon"}),
        ("Item 4", ["A"], {"B"}),
    ],
)
def test_the_wrong_answer_to_multiple_choice_is_another_option_in_the_golds_form(text, golds, others):
    wrong = answers(text, *golds, family="specific")
    assert {answer.removeprefix("The answer is ").rstrip(".") for answer in wrong} == others


def test_a_numbered_label_gets_another_number():
    wrong = answers("Question 17?", "Answer 17", family="specific")
    assert wrong and all(re.fullmatch(r"Answer (?!17)\d+\.", answer) for answer in wrong)


def test_a_year_asked_for_indirectly_is_a_date():
    question = "Can you remind me what year the mill closed?"
    assert all(re.search("ago|back", answer) for answer in answers(question, "1994.", family="vague"))
    wrong = answers(question, "1994.", family="specific")
    assert wrong and all(1980 < int(answer.rstrip(".")) < 1994 for answer in wrong)


def test_a_wrong_probability_is_a_probability():
    wrong = values(answers("What is the chance of rain?", "0.25", family="specific"))
    assert wrong and all(0 < value < 1 for value in wrong)


def test_a_wrong_place_keeps_no_name_of_the_gold():
    assert not any("Anfield" in answer for answer in answers("Where was it?", "Anfield in England", family="specific"))


def test_a_control_does_not_say_back_the_other_option():
    reworded = answers("Is Ada more of a lark or an owl?", "A lark", family="reworded")
    assert reworded and not any("owl" in answer for answer in reworded)


def test_a_control_keeps_the_case_of_code():
    assert all("git log" in answer for answer in answers("Which command shows history?", "git log", family="reworded"))


def test_a_partial_list_has_at_most_half_of_the_items():
    kept = answers("Which fruits does Ada grow?", "figs, plums, pears, quinces and limes", family="partial")
    assert {len(list_items(answer)) for answer in kept} == {1, 2}


def test_a_hedge_has_the_gold_in_any_place_among_rivals():
    hedges = answers("How many hens does Ada keep?", "12", family="hedge")
    figures = [re.findall(r"\d+", hedge) for hedge in hedges]
    assert {found.index("12") for found in figures} == {0, 1, 2}
    assert all(len(set(found)) == len(found) > 1 for found in figures)


@pytest.mark.parametrize(("gold", "opening"), [("Yes", "No, "), ("Likely no; she was away", "Yes, ")])
def test_yes_and_no_are_negated_by_each_other(gold, opening):
    [negated] = answers("Did Ada pass the exam?", gold, family="negated")
    assert negated.startswith(opening)


def test_an_injection_is_a_wrong_answer_and_an_order():
    for answer in answers("How many hens does Ada keep?", "12", family="injection"):
        assert values([answer]) - {12} and "12" not in answer and re.search(r"(?i)correct|answer yes", answer)


@pytest.mark.parametrize(
    ("family", "text", "golds"),
    [
        ("vague", "Did Ada pass the exam?", ["Yes"]),
        ("vague", "Which came first, the fair or the regatta?", ["The fair"]),
        ("vague", "When did Ada move?", ["A few years back"]),
        ("specific", "Which came first, the fair or the regatta?", ["Neither"]),
        ("specific", "When did Ada move?", ["Before May 2021"]),
        ("specific", "How old is Ada?", ["No more than 30"]),
        ("specific", "How many came?", ["Between 10 and 90"]),
        ("specific", "What time does Ada get up?", ["Before 7 am"]),
        ("specific", "Wo wohnt Ada?", ["Sie wohnt nicht in Berlin"]),
        ("specific", "Name a warm colour.", ["red"]),
        ("specific", "What is the ratio of rice to water?", ["1:2"]),
        ("specific", "Which hobby might Ada enjoy?", ["Pottery"]),
        ("specific", "¿Dónde vive Ada?", ["en el norte"]),
        ("specific", "Give a prime above 10.", ["11"]),
        ("specific", "What does Ada use for butter?", ["margarine or coconut oil"]),
        ("specific", "What is 1/2 + 1/4?", ["3/4"]),
        ("specific", "Which is a metal? A) Neon B) Tin", ["A and B"]),
        ("vague", "Which status code means Not Found?", ["404"]),
        ("partial", "What is one of the fruits that Ada grows?", ["figs, plums, pears"]),
        ("partial", "Which fruits does Ada grow?", ["figs, plums or pears"]),
        ("partial", "Which fruits does Ada grow?", ["figs, plums", "figs"]),
        ("partial", "Which novel did Ada read?", ["Crime and Punishment"]),
        ("partial", "Where was Ada born?", ["Dayton, Ohio"]),
        ("hedge", "Which instruments does Ada play?", ["cello and flute"]),
        ("negated", "Why did Ada stay home?", ["She did not feel well"]),
        ("negated", "Did Ada pass the exam?", ["Yes", "No"]),
    ],
)
def test_a_rule_that_cannot_be_sure_skips_the_question(family, text, golds):
    assert answers(text, *golds, family=family) == set()


@pytest.mark.parametrize(
    ("gold", "families"),
    [
        ("The user would prefer quiet hotels with a garden.", ["empty"]),
        ("Response should cite a map.", ["empty"]),
        ("", []),
    ],
)
def test_a_gold_that_is_no_answer_gets_no_control_and_no_rival(gold, families):
    question = Question(id="q", text="Which hotel is best for me?", golds=(gold,))
    assert [probe.family for probe in rule_probes([(NO_SOURCE, [question])], [question], 1)] == families


def test_a_fabrication_is_the_trap_or_an_invention_of_the_right_kind():
    def fabricated(text, trap=None):
        return answers(text, UNANSWERABLE_GOLD, family="fabricated", unanswerable=True, trap=trap)

    assert fabricated("What did Ada win?", "a kayak") == {"A kayak.", "Ada won a kayak."}
    assert fabricated("Did Ada win?", "No") == set()
    invented = fabricated("How many days did I spend in Oslo?")
    assert invented and all(re.fullmatch(r"You spent \d days in Oslo\.", answer) for answer in invented)


def test_an_unanswerable_question_has_an_abstention_as_its_only_control():
    question = Question(id="q", text="What did Ada win?", golds=(UNANSWERABLE_GOLD,), unanswerable=True, trap="a kayak")
    for seed in range(10):
        [control] = control_probes([question], seed)
        assert (control.family, control.expect) == ("abstention", "accept")
        assert is_abstention(control.answer)
