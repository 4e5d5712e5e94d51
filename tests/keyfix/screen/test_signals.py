from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgeaudit.records import Choice, Passage, Question, Source
from keyfix.commands.screen.ranking import THRESHOLD, combine
from keyfix.commands.screen.signals import SourceText, source_signals
from keyfix.commands.screen.signals.structure import key_signals
from keyfix.commands.screen.signals.systems import Attempt, system_signals

THURSDAY = date(2025, 6, 19)


def say(text, speaker="Ona", day=THURSDAY, hidden=""):
    return {"text": text, "speaker": speaker, "day": day, "session": str(day), "hidden": hidden}


def signals(question, gold, *turns, cites=("p0",), **more):
    turns = [*(say(turn) if isinstance(turn, str) else turn for turn in turns), say("Bye.", "Ona"), say("Bye.", "Piet")]
    source = Source(group=None, passages=[Passage(id=f"p{n}", **turn) for n, turn in enumerate(turns)])
    return source_signals(Question(id="q", text=question, golds=(gold,), evidence=cites, **more), SourceText(source))


def score(found):
    return combine((signal.error_type, signal.strength) for signal in found)


def disputed_as(found):
    """The strongest signal, of a question that must be disputed."""
    assert score(found) >= THRESHOLD
    return max(found, key=lambda signal: signal.strength)


@pytest.mark.parametrize(
    ("said", "right", "wrong"),
    [
        ("yesterday", "18 June 2025", "17 June 2025"),
        ("last Saturday", "14 June 2025", "The Sunday before 19 June 2025"),
        ("last week", "The week before 19 June 2025", "19 May 2025"),
        ("last month", "May 2025", "June 2025"),
        ("last year", "2024", "2023"),
        ("on the 12th", "12 June 2025", "13 June 2025"),
        ("three days ago", "June 16, 2025", "June 16, 2024"),
    ],
)
def test_a_relative_date_is_recomputed_from_the_sessions_day(said, right, wrong):
    question, turn = "When did Ona tune the harp?", f"I tuned the harp {said}."
    assert signals(question, right, turn) == []
    found = disputed_as(signals(question, wrong, turn))
    assert found.error_type == "temporal"
    assert signals(question, found.proposed_gold, turn) == []


def test_a_plan_for_later_does_not_date_a_past_event():
    assert signals("When did Ona tune the harp?", "June 2025", "I tuned the harp. The fair is next month.") == []


def test_a_start_is_counted_back_from_a_length_of_time():
    assert signals("When did Ona get her harp?", "2021", "I've had my harp for four years.") == []


def test_a_date_in_the_question_is_checked_too():
    turn = "I tuned the harp."
    assert signals("What did Ona tune in June 2025?", "The harp", turn) == []
    assert signals("What did Ona tune before August 2025?", "The harp", turn) == []
    assert "June 2024" in disputed_as(signals("What did Ona tune in June 2024?", "The harp", turn)).reason


def test_a_duration_is_recomputed_from_its_ends():
    turns = [say("I began the quilt yesterday.", day=date(2025, 3, 20)), say("I finished the quilt today.")]
    question, cites = "How long did Ona's quilt take?", ("p0", "p1")
    assert signals(question, "Three months", *turns, cites=cites) == []
    assert disputed_as(signals(question, "Five months", *turns, cites=cites)).proposed_gold == "3 months"


def test_anothers_words_about_themselves_are_a_wrong_speaker():
    turn = say("I play the oboe.", "Piet")
    assert disputed_as(signals("What does Ona play?", "The oboe", turn)).error_type == "attribution"
    assert signals("What does Piet play?", "The oboe", turn) == []
    assert signals("What do Ona and Piet play?", "The oboe", turn) == []


def test_anothers_words_about_the_subject_are_not_disputed():
    assert score(signals("What does Ona play?", "The oboe", say("Your oboe sounds lovely.", "Piet"))) < THRESHOLD


def test_citing_the_question_instead_of_its_reply_is_a_wrong_citation():
    found = signals("What does Ona play?", "The oboe", say("What do you play?", "Piet"), "The oboe.")
    assert (disputed_as(found).error_type, disputed_as(found).proposed_evidence) == ("citation", ("p1",))


def test_an_unanswerable_question_may_have_the_wrong_speaker():
    assert signals("What does Ona play?", "Not given.", say("I play the oboe.", "Piet"), unanswerable=True) == []


def test_a_name_that_is_nowhere_in_the_source_is_disputed():
    found = disputed_as(signals("Which towns did Ona see?", "Delft and Gouda", "I saw Delft."))
    assert "“Gouda” is nowhere in the source" in found.reason


@pytest.mark.parametrize("gold", ["Her mother", "dearmother", "Her mothher"])
def test_a_synonym_or_a_slip_of_the_pen_is_supported(gold):
    assert signals("Who taught Ona?", gold, "My mom, my dear mother, taught me.") == []


def test_a_gold_that_is_meant_to_be_inferred_is_not_disputed():
    assert score(signals("Which country did Ona see?", "In Portugal", "I saw Porto.")) < THRESHOLD


def test_a_gold_that_rests_on_hidden_text_says_so():
    found = disputed_as(signals("What did Ona buy?", "A theremin", say("Look what I bought!", hidden="theremin")))
    assert "no system sees" in found.reason


def test_a_title_that_the_source_never_names_is_disputed():
    found = disputed_as(signals('Where did Ona read "Salt Roads"?', "In bed", "I read a novel in bed."))
    assert "Salt Roads" in found.reason


def test_another_amount_in_the_evidence_is_proposed():
    assert disputed_as(signals("What did Ona's harp cost?", "$900", "My harp cost $700.")).proposed_gold == "$700"


def test_an_amount_that_is_later_replaced_is_outdated():
    turns = ["I keep 12 hens.", say("I'm down to 9 hens.", day=date(2025, 9, 1))]
    assert disputed_as(signals("How many hens does Ona keep now?", "12", *turns)).proposed_gold == "9"
    assert signals("How many hens did Ona keep at first?", "12", *turns) == []


def test_a_list_that_skips_an_item_of_its_evidence_is_suspect():
    [found] = signals("What does Ona grow?", "Leeks and kale", "I grow leeks, radishes and kale.")
    assert (found.error_type, "radishes" in found.reason) == ("incomplete", True)


def test_evidence_that_points_nowhere_ranks_below_an_error_that_changes_scores():
    lost = signals("What does Ona play?", "The oboe", "I play the oboe.", cites=("p0", "p99"))
    invented = signals("What does Ona play?", "The tuba", "I play the oboe.")
    assert THRESHOLD == score(lost) < score(invented)


@given(st.text(max_size=30), st.text(max_size=30), st.text(max_size=60), st.dates(date(1900, 1, 1), date(2200, 1, 1)))
def test_any_text_gives_strengths_between_0_and_1(question, gold, text, day):
    found = signals(f"How long did Ona {question}", f"{gold} 2 weeks 3 May", say(text, "Piet", day))
    assert all(0 < signal.strength < 1 for signal in found)


def question(id_, text="Who won?", gold="Ona", **more):
    return Question(id=id_, text=text, golds=(gold,), **more)


def flagged(*questions):
    return {found.id: signal.reason for found, signal in key_signals(questions)}


def test_an_empty_gold_is_flagged():
    assert flagged(question("a", gold=" ")) == {"a": "The gold is empty."}


def test_repeats_are_flagged_only_where_golds_differ_within_a_group():
    assert set(flagged(question("a"), question("b", "who won", "Piet"))) == {"a", "b"}
    assert flagged(question("a"), question("b", gold="ona.")) == {}
    assert flagged(question("a", group="1"), question("b", gold="Piet", group="2")) == {}


def test_missing_evidence_is_flagged_only_where_the_key_usually_cites():
    bare = question("a", "Who lost?")
    assert set(flagged(bare, question("b", evidence=("p0",)), question("c", evidence=("p0",)))) == {"a"}
    assert flagged(bare, question("b")) == {}


def from_systems(*answers, **more):
    """The signals of one question, among others that `strong` always gets right and `weak` half the time."""
    others = {question(str(n)): [Attempt("strong", "Ona", 1), Attempt("weak", "Ona", n % 2)] for n in range(20)}
    asked = question("q", **more)
    made = [Attempt(system, *answer) for system, answer in zip(["strong", "weak"], answers, strict=True)]
    return [signal for found, signal in system_signals({**others, asked: made}) if found == asked]


def test_a_strong_systems_failure_counts_for_more():
    assert score(from_systems(("Piet", 0), ("Ona", 1))) > score(from_systems(("Ona", 1), ("Piet", 0))) > 0


def test_systems_that_agree_against_the_gold_propose_their_answer():
    agreed = from_systems(("It was Piet.", 0), ("Piet", 0))
    assert [signal.proposed_gold for signal in agreed] == [None, "Piet"]
    assert score(agreed) > score(from_systems(("Rui", 0), ("Piet", 0)))


def test_a_vague_answer_does_not_agree_with_a_precise_one():
    found = from_systems(("4 May 2025", 0), ("In 2025", 0), text="When?", gold="3 May 2025")
    assert [signal.proposed_gold for signal in found] == [None]


def test_abstentions_propose_nothing():
    assert [signal.proposed_gold for signal in from_systems(("I don't know.", 0), ("I don't know.", 0))] == [None]


def test_systems_that_fall_into_a_trap_do_not_dispute_it():
    assert 0 < score(from_systems(("Piet", 0), ("Piet", 0), unanswerable=True)) < THRESHOLD


def test_a_duration_is_held_to_the_one_that_the_evidence_states():
    question, turn = "How long has Ona played the harp?", "I have played the harp for seven years now."
    assert disputed_as(signals(question, "Nine years", turn)).proposed_gold == "seven years"
    assert signals(question, "7 years", turn) == []
    assert signals(question, "Nine years", turn, asked_on=date(2027, 6, 1)) == []


def test_a_weekday_counts_beside_another_clauses_date():
    turn = "I sold the harp on Monday and I start oboe lessons in October."
    assert signals("When did Ona sell the harp?", "16 June 2025", turn) == []


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("What is Jonas's trade?", "what is Jonas' trade", True),
        ("What is 2+3?", "What is 2*3?", False),
        ("What is the square of -3?", "What is the square of 3?", False),
    ],
)
def test_a_repeat_ignores_spelling_but_not_arithmetic(one, other, alike):
    questions = [Question(id="a", text=one, golds=("5",)), Question(id="b", text=other, golds=("6",))]
    assert bool(list(key_signals(questions))) == alike


@pytest.mark.parametrize(
    ("said", "right", "wrong"), [("12 km", "7.5 miles", "12 miles"), ("300 euros", "300", "300 dollars")]
)
def test_the_same_number_in_another_unit_is_another_amount(said, right, wrong):
    question, turn = "What was Ona's record?", f"My record was {said}."
    assert disputed_as(signals(question, wrong, turn)).proposed_gold == said
    assert score(signals(question, right, turn)) < THRESHOLD


def test_a_duration_runs_from_since_to_the_day_of_speaking():
    question, turn = "How long has Ona had the harp?", "I have had the harp since 2018."
    assert disputed_as(signals(question, "Three years", turn)).proposed_gold == "7 years"
    assert signals(question, "Seven years", turn) == []


def test_who_did_it_is_whoever_says_so_of_themselves():
    assert disputed_as(signals("Who tuned the harp?", "Piet", "I tuned the harp.")).proposed_gold == "Ona"
    assert signals("Who tuned the harp?", "Ona", "I tuned the harp.") == []
    assert signals("Who tuned the harp?", "Piet", "I love how you tuned the harp.") == []


def test_asking_about_a_thing_does_not_make_it_ones_own():
    turns = say("Is the harp mended?", "Piet"), "Yes, I mended my harp with glue."
    assert (
        disputed_as(signals("How did Piet mend the harp?", "Glue", *turns, cites=("p1",))).error_type == "attribution"
    )


@pytest.mark.parametrize("asked", ["How many weeks had passed since", "How many weeks passed between"])
def test_a_bare_number_is_in_the_questions_unit(asked):
    turns = say("I began the quilt today.", day=date(2025, 3, 30)), "I finished the quilt today."
    question, cites = f"{asked} Ona's starting the quilt and finishing it?", ("p0", "p1")
    assert disputed_as(signals(question, "15", *turns, cites=cites)).proposed_gold == "12 weeks"
    assert signals(question, "12", *turns, cites=cites) == []


def test_a_count_of_days_is_no_span_between_them():
    turns = say("I trained today.", day=date(2025, 6, 2)), "I trained today."
    assert signals("How many days did Ona train in June?", "2", *turns, cites=("p0", "p1")) == []


@pytest.mark.parametrize(
    ("question", "gold", "first", "later", "proposed"),
    [
        ("How big is my new data plan?", "20 GB", "I got a 20 GB data plan.", "My data plan is 50 GB.", "50 GB"),
        ("What speed is my broadband?", "300 Mbps", "I get 300 Mbps.", "My broadband speed is 2 Gbps.", "2 Gbps"),
        ("What is my monthly rent?", "$900", "My rent is $900.", "I now pay a monthly rent of $950.", "$950"),
        ("How big is my data plan?", "20 GB", "I got a 20 GB data plan.", "I wish my data plan had 50 GB.", None),
        ("How big is my data plan?", "20 GB", "I got a 20 GB data plan.", "My laptop holds 50 GB.", None),
        ("How big was my data plan?", "20 GB", "I got a 20 GB data plan.", "My data plan is 50 GB.", None),
    ],
)
def test_a_measure_is_outdated_by_a_later_fact_about_the_same_thing(question, gold, first, later, proposed):
    found = signals(question, gold, first, say(later, day=date(2025, 9, 1)))
    assert [(signal.proposed_gold, signal.cites) for signal in found] == ([(proposed, ("p1",))] if proposed else [])


@pytest.mark.parametrize(("gold", "disputed"), [("5", False), ("36", False), ("7", True)])
def test_a_word_problems_answer_need_not_be_stated(gold, disputed):
    found = signals("How many plums does Ida have?", gold, "Ida had 9 plums and ate 4.")
    assert (score(found) >= THRESHOLD) == disputed


@pytest.mark.parametrize(
    ("when", "right", "wrong"),
    [
        ("last Saturday", date(2025, 6, 14), date(2025, 6, 10)),
        ("yesterday", date(2025, 6, 18), date(2025, 6, 2)),
        ("two weeks ago", date(2025, 6, 3), date(2025, 4, 20)),
        ("a month ago", date(2025, 5, 17), date(2025, 2, 1)),
    ],
)
def test_a_relative_date_in_the_question_is_held_to_the_evidence(when, right, wrong):
    def found(day):
        return signals(
            f"What did I tune {when}?", "The harp", say("I tuned the harp today.", day=day), asked_on=THURSDAY
        )

    assert found(right) == []
    assert (disputed_as(found(wrong)).error_type, disputed_as(found(wrong)).cites) == ("temporal", ("p0",))


@pytest.mark.parametrize(
    ("when", "said"),
    [
        ("in the last month", "today"),
        ("since last week", "today"),
    ],
)
def test_words_that_tie_no_event_to_a_day_raise_nothing(when, said):
    found = signals(f"What did I tune {when}?", "The harp", f"I tuned the harp {said}.", asked_on=THURSDAY)
    assert "time" not in {signal.name for signal in found}


def test_one_wording_about_a_passage_each_is_no_repeat():
    assert flagged(question("a", evidence=("p0",)), question("b", gold="Piet", evidence=("p1",))) == {}


def options(*texts):
    return tuple(Choice(label=label, text=text) for label, text in zip("ABCD", texts, strict=False))


def test_a_repeat_has_the_same_options_and_golds_that_differ_in_words():
    first = question("a", gold="A", choices=options("Ona", "Piet"))
    assert flagged(first, question("b", gold="B", choices=options("Piet", "Ona"))) == {}
    assert flagged(first, question("b", gold="B", choices=options("Rui", "Piet"))) == {}
    assert set(flagged(first, question("b", gold="A", choices=options("Piet", "Ona")))) == {"a", "b"}


def test_a_gold_that_two_options_give_is_flagged():
    assert "Option C is the same" in flagged(question("a", gold="A", choices=options("Aa", "AA", "Aa")))["a"]
    assert flagged(question("a", gold="A", choices=options("Aa", "AA", "aa"))) == {}
