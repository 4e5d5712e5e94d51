"""Faults in a key's make-up: blanks, evidence that leads nowhere, and repeated questions or options."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from judgeaudit.records import Question
from judgeaudit.text import same_answer, words
from judgeaudit.text.tokens import wording
from keyfix.commands.screen.signals.grounds import BROKEN_CITATION, EMPTY, TWO_ANSWERS, Signal, quote
from keyfix.commands.screen.signals.source import SourceText


def key_signals(questions: Sequence[Question]) -> Iterator[tuple[Question, Signal]]:
    """Give the signals that need no source."""
    answerable = [question for question in questions if not question.unanswerable]
    mostly_cited = sum(bool(question.evidence) for question in answerable) * 2 >= len(answerable)
    for question in answerable:
        if not any(gold.strip() for gold in _golds_in_words(question)):
            yield question, EMPTY("The gold is empty.")
        if mostly_cited and not question.evidence:
            yield question, BROKEN_CITATION("The question cites no evidence.")
    for question in questions:
        if not question.text.strip():
            yield question, EMPTY("The question is empty.")
        # Letter case counts: in genetics or code, "Aa" and "AA" are two options.
        right = {choice.text.strip(): choice.label for choice in question.choices if choice.label in question.golds}
        for choice in question.choices:
            if choice.label not in question.golds and (label := right.get(choice.text.strip())):
                reason = f"Option {choice.label} is the same as the gold, {label}: {quote(choice.text)}"
                yield question, TWO_ANSWERS(reason)
    yield from _repeats(questions)


def broken_evidence(question: Question, source: SourceText) -> list[Signal]:
    lost = ", ".join(quote(id_) for id_ in question.evidence if id_ not in source.positions)
    return [BROKEN_CITATION(f"The evidence cites {lost}, which the source does not have.")] if lost else []


def _repeats(questions: Sequence[Question]) -> Iterator[tuple[Question, Signal]]:
    """Find questions with one wording, the same options and the same conversation or passages, but other golds."""
    alike: defaultdict[object, dict[tuple[str, ...], list[Question]]] = defaultdict(dict)
    for one in questions:
        if words(one.text):
            options, about = frozenset(choice.text for choice in one.choices), one.group or frozenset(one.evidence)
            alike[wording(one.text), options, about, one.asked_on].setdefault(_golds_in_words(one), []).append(one)
    for by_gold in alike.values():
        for twins in by_gold.values():
            if rival := next((others[0] for others in by_gold.values() if _conflict(twins[0], others[0])), None):
                given = "is unanswerable" if rival.unanswerable else f"has the gold {quote(rival.gold_with_choices)}"
                signal = TWO_ANSWERS(f"The same question is asked as {rival.id}, where it {given}.")
                yield from ((question, signal) for question in twins)


def _golds_in_words(question: Question) -> tuple[str, ...]:
    options = {choice.label: choice.text for choice in question.choices}
    return tuple(options.get(gold, gold) for gold in question.golds)


def _conflict(one: Question, other: Question) -> bool:
    if one is other or one.unanswerable or other.unanswerable:
        return one.unanswerable != other.unanswerable
    return not any(same_answer(a, b, one.text) for a in _golds_in_words(one) for b in _golds_in_words(other))
