"""Faults in a key's make-up: empty golds, evidence that leads nowhere, repeated questions whose golds differ."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from judgeaudit.records import Question
from judgeaudit.text import same_answer, words
from keyfix.commands.screen.signals.signal import Signal, quote
from keyfix.commands.screen.signals.source import SourceText

NAME = "structure"

_OPERATOR = re.compile(r"[+*/^=<>%×÷−]|-(?= ?\d)")


def blanks(question: Question) -> Iterator[Signal]:
    if not question.unanswerable and not any(gold.strip() for gold in question.golds):
        yield Signal(name=NAME, strength=0.99, reason="The gold is empty.", error_type="incomplete")
    if not question.text.strip():
        yield Signal(name=NAME, strength=0.99, reason="The question is empty.", error_type="ambiguous")


def broken_evidence(question: Question, reading: SourceText) -> Iterator[Signal]:
    if lost := [id_ for id_ in question.evidence if id_ not in reading.positions]:
        reason = f"The evidence cites {', '.join(map(quote, lost))}, which the source does not have."
        yield Signal(name=NAME, strength=0.9, reason=reason, error_type="citation")


def missing_evidence(questions: Sequence[Question]) -> Iterator[tuple[Question, Signal]]:
    """Citing nothing is a fault only in a key whose questions mostly cite something."""
    answerable = [question for question in questions if not question.unanswerable]
    bare = [question for question in answerable if not question.evidence]
    if len(bare) * 2 <= len(answerable):
        signal = Signal(name=NAME, strength=0.6, reason="The question cites no evidence.", error_type="citation")
        yield from ((question, signal) for question in bare)


def repeats(questions: Sequence[Question]) -> Iterator[tuple[Question, Signal]]:
    alike: defaultdict[object, dict[str, list[Question]]] = defaultdict(dict)
    for question in questions:
        if words(question.text):
            alike[question.group, question.asked_on, _wording(question.text)].setdefault(question.gold, []).append(
                question
            )
    for by_gold in alike.values():
        for twins in by_gold.values():
            rival = next((others[0] for others in by_gold.values() if _conflict(twins[0], others[0])), None)
            if rival:
                yield from ((question, _repeated(rival)) for question in twins)


def _wording(text: str) -> tuple[str, ...]:
    """What makes two questions one: not case, punctuation or a possessive's spelling, but every sign in a sum."""
    return *(word.removesuffix("'s") for word in words(text)), *_OPERATOR.findall(text)


def _conflict(one: Question, other: Question) -> bool:
    if one is other or one.unanswerable or other.unanswerable:
        return one.unanswerable != other.unanswerable
    return not any(same_answer(a, b, one.text) for a in one.golds for b in other.golds)


def _repeated(rival: Question) -> Signal:
    given = "is marked unanswerable" if rival.unanswerable else f"has the gold {quote(rival.gold)}"
    reason = f"The same question is asked as {rival.id}, where it {given}."
    return Signal(name=NAME, strength=0.5, reason=reason, error_type="ambiguous")
