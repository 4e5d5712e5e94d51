"""What systems' answers say of a gold: good systems fail on it, do worse than weak ones, or agree against it."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import StatisticsError, correlation, fmean

from judgeaudit.judges.local import mark_fact
from judgeaudit.pages import count
from judgeaudit.records import Question
from judgeaudit.text import is_abstention, same_answer, split_facts
from judgeaudit.text.answers import final_answer, short_gold
from judgeaudit.text.choices import chosen_option, picked_options
from judgeaudit.text.maths import is_expression
from judgeaudit.text.values import is_figure
from keyfix.commands.screen.signals.grounds import BETTER_DO_WORSE, SYSTEMS_AGREE, SYSTEMS_FAIL, Signal, quote

Weights = Mapping[str, float]

_ENOUGH_SURPRISE = 2.5  # failures that add up to this much count for about two thirds of the full strength
_UNANSWERABLE_SHARE = 0.25  # such a question is built so that systems fail it, and all in the same way
_FEWEST_FOR_A_PATTERN = 5  # systems
_MOST_PROPOSALS = 3  # the shortest answers, which the others are then held against
_LONGEST_ANSWER = 300  # characters; a longer answer is no proposal for a gold


@dataclass(frozen=True, slots=True)
class Attempt:
    """One system's answer to a question."""

    system: str
    answer: str
    accepted: float  # the share of its verdicts, or with no verdict, of the gold's facts that it seems to give
    has_verdict: bool = True

    @property
    def failed(self) -> bool:
        return self.accepted < 0.5


def system_signals(attempts: Mapping[Question, Sequence[Attempt]]) -> Iterator[tuple[Question, Signal]]:
    weight = _weights(attempt for made in attempts.values() for attempt in made)
    for question, made in attempts.items():
        # A reply that picks no option was cut off or refused, and says nothing of the gold.
        heard = [
            one for one in made if one.accepted or not question.choices or picked_options(one.answer, question.choices)
        ]
        scale = _UNANSWERABLE_SHARE if question.unanswerable else 1
        for signal in (_failures(heard, weight), _reversal(heard, weight), _agreement(question, heard, weight)):
            if signal:
                yield question, signal.model_copy(update={"strength": signal.strength * scale})


def _weights(attempts: Iterable[Attempt]) -> dict[str, float]:
    """Weigh each system by how surprising its failure is: -log of its error rate, smoothed for a small key."""
    verdicts: dict[str, list[float]] = {}
    for attempt in attempts:
        verdicts.setdefault(attempt.system, [0, 1]).append(attempt.accepted)
    return {system: -math.log(1 - fmean(shares)) for system, shares in verdicts.items()}


def _failures(attempts: Sequence[Attempt], weight: Weights) -> Signal | None:
    failed = [attempt for attempt in attempts if attempt.failed]
    if not failed:
        return None
    surprise = sum(weight[attempt.system] * (1 - attempt.accepted) for attempt in attempts)
    share = surprise / _weight_of(attempts, weight)
    finding = "Marked wrong" if all(attempt.has_verdict for attempt in failed) else "The gold is not in the answer"
    reason = f"{finding} for {len(failed)} of {count(len(attempts), 'system')}: {', '.join(a.system for a in failed)}."
    return SYSTEMS_FAIL(reason, share=share**2 * (1 - math.exp(-surprise / _ENOUGH_SURPRISE)))


def _reversal(attempts: Sequence[Attempt], weight: Weights) -> Signal | None:
    """Find a question on which the better systems do worse. One slip is no pattern, so few count for little."""
    failed = [attempt.failed for attempt in attempts]
    if len(attempts) < _FEWEST_FOR_A_PATTERN or sum(failed) < 2:
        return None
    try:
        tie = correlation([weight[attempt.system] for attempt in attempts], failed)
    except StatisticsError:  # All failed, or all are equally good.
        return None
    reason = f"Better systems do worse here: the correlation of a system's strength with its success is {-tie:.2f}."
    return BETTER_DO_WORSE(reason, share=tie * fmean(failed)) if tie >= 0.01 else None


def _agreement(question: Question, attempts: Sequence[Attempt], weight: Weights) -> Signal | None:
    rivals = _rival_answers(question, attempts)
    proposal = max(rivals, key=lambda answer: _weight_of(rivals[answer], weight), default=None)
    if proposal is None or len(backers := rivals[proposal]) < 2:
        return None
    said = question.model_copy(update={"golds": (proposal,)}).gold_with_choices
    reason = f"{len(backers)} of {len(attempts)} systems agree on another answer: {quote(said)}"
    return SYSTEMS_AGREE(reason, share=_weight_of(backers, weight) / _weight_of(attempts, weight), gold=proposal)


def _weight_of(attempts: Iterable[Attempt], weight: Weights) -> float:
    return sum(weight[attempt.system] for attempt in attempts)


def _rival_answers(question: Question, attempts: Sequence[Attempt]) -> dict[str, list[Attempt]]:
    """Return each rival of the gold, written as a gold would be, with the attempts that give it."""
    if question.choices:
        picks = [(chosen_option(attempt.answer, question.choices), attempt) for attempt in attempts]
        labels = [choice.label for choice in question.choices if choice.label not in question.golds]
        return {label: [attempt for pick, attempt in picks if pick == label] for label in labels}
    golds = tuple(map(short_gold, question.golds))
    if all(is_figure(gold) or is_expression(gold) for gold in golds):  # A solution counts by its final answer alone.
        attempts = [replace(one, answer=final_answer(one.answer) or short_gold(one.answer)) for one in attempts]
    dissenting = [one for one in attempts if one.failed and one.answer.strip() and not is_abstention(one.answer)]
    proposals = dict.fromkeys(sorted((one.answer.strip() for one in dissenting), key=len))
    rivals = {}
    for place, proposal in enumerate(proposals):
        if len(proposal) <= _LONGEST_ANSWER and (place < _MOST_PROPOSALS or is_figure(proposal)):
            backers = [one for one in dissenting if _repeats(one.answer, proposal, question)]
            # A proposal that even the gold repeats is vague, so its backers must say no more than it does.
            is_vague = any(_repeats(gold, proposal, question) for gold in golds)
            rivals[proposal] = [one for one in backers if not is_vague or _repeats(proposal, one.answer, question)]
    return rivals


def _repeats(answer: str, proposal: str, question: Question) -> bool:
    if is_expression(proposal):
        return same_answer(answer, proposal)
    facts = split_facts(question.text, proposal)
    return all(mark_fact(fact, answer, question.text) == "supported" for fact in facts)
