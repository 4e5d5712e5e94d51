"""What systems' answers say of a gold: good systems fail on it, or agree with each other against it."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from judgeaudit.judges.local import mark_fact
from judgeaudit.pages import count
from judgeaudit.records import Question
from judgeaudit.text import find_amounts, find_dates, is_abstention, split_facts
from keyfix.commands.screen.signals import grounds
from keyfix.commands.screen.signals.signal import Signal, quote

_ENOUGH_SURPRISE = 2.5  # failures that add up to this much count for about two thirds of the full strength
_UNANSWERABLE_WEIGHT = 0.25  # such a question is built so that systems fail it, and all in the same way
_MOST_PROPOSALS = 3  # the shortest answers, which the others are then held against
_LONGEST_ANSWER = 300  # characters; a longer answer is no proposal for a gold


@dataclass(frozen=True, slots=True)
class Attempt:
    """One system's answer to a question."""

    system: str
    answer: str
    accepted: float  # the share of its verdicts


def system_signals(attempts: Mapping[Question, Sequence[Attempt]]) -> Iterator[tuple[Question, Signal]]:
    weight = _weights(attempt for made in attempts.values() for attempt in made)
    for question, made in attempts.items():
        scale = _UNANSWERABLE_WEIGHT if question.unanswerable else 1
        for signal in (_failures(made, weight, scale), _agreement(question, made, weight, scale)):
            if signal:
                yield question, signal


def _weights(attempts: Iterable[Attempt]) -> dict[str, float]:
    """How surprising it is for each system to fail: -log of its error rate, smoothed for a small key."""
    verdicts: dict[str, list[float]] = {}
    for attempt in attempts:
        verdicts.setdefault(attempt.system, [0, 1]).append(attempt.accepted)
    return {system: -math.log(1 - fmean(shares)) for system, shares in verdicts.items()}


def _failures(attempts: Sequence[Attempt], weight: Mapping[str, float], scale: float) -> Signal | None:
    failed = [attempt.system for attempt in attempts if attempt.accepted < 0.5]
    if not failed:
        return None
    surprise = sum(weight[attempt.system] * (1 - attempt.accepted) for attempt in attempts)
    share = surprise / sum(weight[attempt.system] for attempt in attempts)
    reason = f"Marked wrong for {len(failed)} of {count(len(attempts), 'system')}: {', '.join(failed)}."
    return grounds.ALL_FAIL(reason, share=scale * share**2 * (1 - math.exp(-surprise / _ENOUGH_SURPRISE)))


def _agreement(
    question: Question, attempts: Sequence[Attempt], weight: Mapping[str, float], scale: float
) -> Signal | None:
    exact = not question.unanswerable and bool(find_dates(question.gold) or find_amounts(question.gold))
    doubted = (one for one in attempts if one.accepted < 0.5 or (exact and _contradicts(question, one.answer)))
    dissenting = [attempt for attempt in doubted if attempt.answer.strip() and not is_abstention(attempt.answer)]
    proposals = [attempt for attempt in dissenting if len(attempt.answer) <= _LONGEST_ANSWER]
    camps = [
        (proposal, _camp(proposal, dissenting, question))
        for proposal in sorted(proposals, key=lambda attempt: len(attempt.answer))[:_MOST_PROPOSALS]
    ]
    proposal, camp = max(camps, key=lambda pair: sum(weight[one.system] for one in pair[1]), default=(None, []))
    if proposal is None or len(camp) < 2:
        return None
    share = sum(weight[attempt.system] for attempt in camp) / sum(weight[attempt.system] for attempt in attempts)
    reason = f"{len(camp)} of {len(attempts)} systems agree on another answer: {quote(proposal.answer)}"
    return grounds.ALL_AGREE(reason, share=scale * share, gold=proposal.answer.strip())


def _contradicts(question: Question, answer: str) -> bool:
    """A lenient judge accepts a date that is a day out. An answer that is only vaguer contradicts nothing."""
    pairs = (pair for gold in question.golds for pair in ((gold, answer), (answer, gold)))
    return all(mark_fact(fact, text, question.text) == "contradicted" for fact, text in pairs)


def _camp(proposal: Attempt, dissenting: Sequence[Attempt], question: Question) -> list[Attempt]:
    """Those who say what the proposal says. Where even the gold does, it is vague, and they must say no more."""
    camp = [other for other in dissenting if _repeats(other.answer, proposal.answer, question)]
    if any(_repeats(gold, proposal.answer, question) for gold in question.golds):
        return [other for other in camp if _repeats(proposal.answer, other.answer, question)]
    return camp


def _repeats(answer: str, proposal: str, question: Question) -> bool:
    facts = split_facts(question.text, proposal)
    return all(mark_fact(fact, answer, question.text) == "supported" for fact in facts)
