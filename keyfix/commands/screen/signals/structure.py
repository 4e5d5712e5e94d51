"""Faults in a key's make-up: empty or garbled golds, evidence that leads nowhere, repeated questions and options."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from judgeaudit.records import Question
from judgeaudit.text import same_answer, words
from judgeaudit.text.terms import lost_spaces
from judgeaudit.text.tokens import wording
from keyfix.commands.screen.signals import grounds
from keyfix.commands.screen.signals.signal import Signal, quote
from keyfix.commands.screen.signals.source import SourceText


def blanks(question: Question) -> Iterator[Signal]:
    if not question.unanswerable and not any(gold.strip() for gold in _golds_in_words(question)):
        yield grounds.EMPTY_GOLD("The gold is empty.")
    if not question.text.strip():
        yield grounds.EMPTY_QUESTION("The question is empty.")


def twin_options(question: Question) -> Iterator[Signal]:
    """Letter case counts: in genetics or code, "Aa" and "AA" are two options."""
    right = {choice.text.strip(): choice.label for choice in question.choices if choice.label in question.golds}
    for choice in question.choices:
        if choice.label not in question.golds and (label := right.get(choice.text.strip())):
            yield grounds.TWIN_OPTION(f"Option {choice.label} is the same as the gold, {label}: {quote(choice.text)}")


def garbled(question: Question, reading: SourceText) -> list[Signal]:
    """The question and the source serve as the dictionary."""
    lost = lost_spaces(question.gold, lambda word: word in words(question.text) or reading.spells(word))
    repairs = ", ".join(f"{quote(word)} for {quote(mended)}" for word, mended in lost.items())
    return [grounds.RUN_TOGETHER(f"Words of the gold have run together: {repairs}.")] if lost else []


def broken_evidence(question: Question, reading: SourceText) -> Iterator[Signal]:
    if lost := [id_ for id_ in question.evidence if id_ not in reading.positions]:
        yield grounds.LOST_EVIDENCE(
            f"The evidence cites {', '.join(map(quote, lost))}, which the source does not have."
        )


def missing_evidence(questions: Sequence[Question]) -> Iterator[tuple[Question, Signal]]:
    """Citing nothing is a fault only in a key whose questions mostly cite something."""
    answerable = [question for question in questions if not question.unanswerable]
    bare = [question for question in answerable if not question.evidence]
    if len(bare) * 2 <= len(answerable):
        yield from ((question, grounds.NO_EVIDENCE("The question cites no evidence.")) for question in bare)


def repeats(questions: Sequence[Question]) -> Iterator[tuple[Question, Signal]]:
    alike: defaultdict[object, dict[tuple[str, ...], list[Question]]] = defaultdict(dict)
    for question in questions:
        if words(question.text):
            alike[_what_is_asked(question)].setdefault(_golds_in_words(question), []).append(question)
    for by_gold in alike.values():
        for twins in by_gold.values():
            rival = next((others[0] for others in by_gold.values() if _conflict(twins[0], others[0])), None)
            if rival:
                yield from ((question, _repeated(rival)) for question in twins)


def _what_is_asked(question: Question) -> object:
    """Its wording, its options in any order, and its conversation or else its own passages."""
    about = question.group or frozenset(question.evidence)
    return wording(question.text), frozenset(choice.text for choice in question.choices), about, question.asked_on


def _golds_in_words(question: Question) -> tuple[str, ...]:
    options = {choice.label: choice.text for choice in question.choices}
    return tuple(options.get(gold, gold) for gold in question.golds)


def _conflict(one: Question, other: Question) -> bool:
    if one is other or one.unanswerable or other.unanswerable:
        return one.unanswerable != other.unanswerable
    return not any(same_answer(a, b, one.text) for a in _golds_in_words(one) for b in _golds_in_words(other))


def _repeated(rival: Question) -> Signal:
    given = "is marked unanswerable" if rival.unanswerable else f"has the gold {quote(rival.gold_with_choices)}"
    return grounds.REPEATED(f"The same question is asked as {rival.id}, where it {given}.")
