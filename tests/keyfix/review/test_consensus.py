from itertools import permutations

import pytest

from judgeaudit.records import Choice, Question
from keyfix.commands.review.consensus import ReviewVote, Style, decide
from keyfix.commands.review.tally import is_poor
from tests.people import OK, wrong

QUESTION = Question(id="q", text="When did Noor move to Ghent?", golds=("2 May 2021",), evidence=("D1:1",))
UNANSWERABLE = QUESTION.model_copy(update={"unanswerable": True})


def decision(*answers, question=QUESTION, style=None):
    votes = [ReviewVote(reviewer=f"person{place}", **answer) for place, answer in enumerate(answers)]
    return decide(votes, 3, question, ["D1:1", "D1:2", "D2:10"], style)


def citing(evidence):
    return {"verdict": "citation", "corrected_evidence": evidence}


def test_two_votes_do_not_decide_even_if_they_agree():
    assert decision(OK, OK).status == "open"


def test_more_than_half_decides_and_half_does_not():
    assert (decision(OK, OK, wrong("2020")).status, decision(OK, OK, wrong("2020")).fix) == ("decided", {})
    assert decision(OK, OK, wrong("2020"), wrong("2020")).status == "tied"


def test_fixes_that_differ_in_wording_are_one_fix_whatever_the_order_of_the_votes():
    votes = [wrong("9 May 2021"), wrong("on May 9th, 2021"), OK]
    assert [decision(*order).fix for order in permutations(votes)] == [{"gold": "9 May 2021"}] * 6


@pytest.mark.parametrize(
    "votes",
    [
        [wrong("9 May 2021"), wrong("10 May 2021"), wrong()],
        [wrong("9 May 2021"), wrong("May 2021"), OK],
        [wrong("9 May 2021"), wrong(), OK],
        [wrong("9 May 2021"), wrong(), OK | {"corrected_gold": "9 May 2021"}],
        [wrong("2 May 2021"), wrong(" 2 May  2021"), wrong()],
        [wrong("tea, jam, figs, rye and oats"), wrong("tea, jam, figs, rye and plums"), OK],
        [wrong("Paris"), wrong("not Paris"), OK],
        [wrong("x < 5"), wrong("x > 5"), OK],
        [wrong("if her age < 5 years"), wrong("if her age > 5 years"), OK],
        [wrong(corrected_question="Is x < 5?"), wrong(corrected_question="Is x > 5?"), OK],
        [wrong(corrected_question="What is 7 + 2?"), wrong(corrected_question="What is 7 - 2?"), OK],
        [wrong("2020", corrected_question="When did Ali move to Ghent?"), wrong("2020"), OK],
        [wrong(corrected_question="When did Noor move?"), wrong(corrected_question="Why did Noor move?"), OK],
        [wrong(corrected_evidence="D1:2"), wrong(corrected_evidence="D1:2"), OK],
    ],
)
def test_an_agreed_error_with_no_agreed_fix_is_a_tie(votes):
    made = decision(*votes)
    assert (made.status, made.verdict, made.fix) == ("tied", "wrong", {})


@pytest.mark.parametrize(
    ("gold", "others", "kept"),
    [
        ("2 May, 2021", [], "9 June, 2021"),
        ("May 2, 2021", ["1 May, 2020"], "June 9, 2021"),
        ("2020", ["1 May, 2020", "3 July, 2022", "May 4, 2020"], "9 June, 2021"),
    ],
)
def test_of_equal_fixes_the_one_in_the_keys_style_is_kept(gold, others, kept):
    votes = [wrong("2021-06-09"), wrong("9 June, 2021"), wrong("June 9, 2021")]
    question = QUESTION.model_copy(update={"golds": (gold,)})
    assert decision(*votes, question=question, style=Style(others)).fix == {"gold": kept}


def test_a_fix_is_backed_only_by_those_who_gave_it():
    made = decision(wrong("9 May 2021"), wrong("10 May 2021"), wrong("May 9, 2021"))
    assert [vote.reviewer for vote in made.backers] == ["person0", "person2"]


def test_an_option_is_one_fix_by_its_letter_or_its_words():
    options = tuple(
        Choice(label=label, text=text) for label, text in zip("ABC", ["Ghent", "Lyon", "Graz"], strict=True)
    )
    question = Question(id="q", text="Which is in Austria?", golds=("B",), choices=options)
    assert decision(wrong("(c)"), wrong("Graz"), wrong("A"), question=question).fix == {"gold": "C"}


def test_a_shared_fix_does_not_settle_a_split_verdict():
    assert decision(wrong("2020"), wrong("2020") | {"verdict": "ambiguous"}, OK).status == "tied"


def test_a_question_can_be_reworded():
    votes = [wrong(corrected_question=text) for text in ("When did Ali move to Ghent?", "when did ali move to ghent?!")]
    assert decision(*votes, OK).fix == {"question": "When did Ali move to Ghent?"}


def test_several_golds_agree_in_any_order():
    assert decision(wrong("2019 OR 2020"), wrong("2020 OR 2019"), OK).fix == {"gold": ("2019", "2020")}


def test_evidence_is_read_as_people_type_it_and_must_exist():
    assert decision(citing("d2:10 and D1:2."), citing("[D1:2]; D2:10"), OK).fix == {"evidence": ("D1:2", "D2:10")}
    assert decision(citing("D9:9"), citing("D9:9"), OK).status == "tied"


def test_evidence_that_one_reviewer_adds_neither_blocks_nor_joins_an_agreed_gold():
    assert decision(wrong("2020", corrected_evidence="D1:2"), wrong("2020"), OK).fix == {"gold": "2020"}


@pytest.mark.parametrize(
    ("vote", "cause"),
    [
        (OK | {"corrected_gold": "2020"}, "corrected the gold or the question but voted ok"),
        (citing("D1:2") | {"corrected_gold": "2020"}, "corrected the gold or the question but voted citation"),
        ({"verdict": "unanswerable", "corrected_question": "When did Ali move?"}, "but voted unanswerable"),
        (OK | {"corrected_evidence": "D1:2"}, "corrected the evidence but voted ok"),
        (wrong("2020", corrected_evidence="D1:22"), "'D1:22', is not a list of the source's ids"),
    ],
)
def test_a_fix_that_cannot_be_applied_sends_the_record_on_with_the_cause(vote, cause):
    for made in (decision(vote, vote, vote), decision(vote | {"expert": True})):
        assert (made.status, made.fix) == ("tied", {})
        assert cause in made.why_tied


def test_a_mistyped_id_does_not_hold_up_the_evidence_that_the_others_agree_on():
    assert decision(citing("D1:2"), citing("D1:2"), citing("D1:22")).fix == {"evidence": ("D1:2",)}


def test_one_who_cannot_tell_holds_nothing_up():
    unsure = {"verdict": "cant_tell"}
    assert decision(wrong("2020"), wrong("2020"), unsure).fix == {"gold": "2020"}
    assert [decision(*votes, unsure).status for votes in ([OK, wrong("2020")], [OK, unsure])] == ["tied", "tied"]


def test_unanswerable_is_its_own_fix_unless_the_key_already_says_so():
    votes = [{"verdict": "unanswerable"}] * 2 + [OK]
    assert decision(*votes).fix == {"unanswerable": True}
    assert (decision(*votes, question=UNANSWERABLE).verdict, decision(*votes, question=UNANSWERABLE).fix) == ("ok", {})


def test_an_answer_makes_an_unanswerable_question_answerable():
    assert decision(*[wrong("2020")] * 3, question=UNANSWERABLE).fix == {"gold": "2020", "unanswerable": False}


def test_an_expert_overrules_any_crowd_and_may_drop_the_question():
    assert decision(OK, OK, OK, wrong("2020", expert=True)).fix == {"gold": "2020"}
    assert decision({"verdict": "drop", "expert": True}).fix == {"drop": True}


def test_experts_who_differ_or_give_no_fix_leave_a_tie():
    assert decision(OK | {"expert": True}, wrong("2020", expert=True)).status == "tied"
    assert decision(wrong(expert=True)).status == "tied"


@pytest.mark.parametrize(
    ("right", "met", "poor"),
    [(0, 4, False), (0, 5, True), (3, 6, False), (4, 8, True), (12, 20, True), (13, 20, False)],
)
def test_a_reviewer_is_poor_only_where_enough_controls_show_it(right, met, poor):
    assert is_poor([True] * right + [False] * (met - right)) is poor


PRIMES = Question(
    id="q",
    text="Which are prime?",
    golds=("A", "B"),
    all_required=True,
    choices=tuple(Choice(label=label, text=text) for label, text in zip("ABCD", "2345", strict=True)),
)


@pytest.mark.parametrize("written", ["A, B, D", "A, B and D", "A. 2 AND B. 3 AND D. 5", "ABD"])
def test_several_options_are_one_fix_however_they_are_listed(written):
    assert decision(wrong(written), wrong("A AND B AND D"), OK, question=PRIMES).fix == {"gold": ("A", "B", "D")}


def test_required_golds_are_corrected_as_the_page_joins_them():
    question = Question(id="q", text="Which two?", golds=("tea", "jam"), all_required=True)
    assert decision(*[wrong("tea AND rye")] * 3, question=question).fix == {"gold": ("tea", "rye")}


@pytest.mark.parametrize(
    ("vote", "cause"),
    [
        (wrong("Seven"), "not among the options"),
        (wrong(corrected_question=PRIMES.text_with_choices.replace("5", "6")), "holds the options"),
    ],
)
def test_a_fix_that_the_options_cannot_take_is_a_tie_and_never_reaches_the_key(vote, cause):
    made = decision(vote, vote, vote, question=PRIMES)
    assert (made.status, made.fix) == ("tied", {}) and cause in made.why_tied
