"""What systems' answers say of a gold: good systems fail on it, do worse than weak ones, or agree against it."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import StatisticsError, correlation, fmean

from judgeaudit.pages import count
from judgeaudit.records import Question
from judgeaudit.text.choices import picked_options
from keyfix.commands.screen.signals import grounds
from keyfix.commands.screen.signals.camps import Attempt, camps
from keyfix.commands.screen.signals.signal import Signal, quote

Weights = Mapping[str, float]

_ENOUGH_SURPRISE = 2.5  # failures that add up to this much count for about two thirds of the full strength
_UNANSWERABLE_SHARE = 0.25  # such a question is built so that systems fail it, and all in the same way
_FEWEST_FOR_A_PATTERN = 5  # systems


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
    """How surprising it is for each system to fail: -log of its error rate, smoothed for a small key."""
    verdicts: dict[str, list[float]] = {}
    for attempt in attempts:
        verdicts.setdefault(attempt.system, [0, 1]).append(attempt.accepted)
    return {system: -math.log(1 - fmean(shares)) for system, shares in verdicts.items()}


def _failures(attempts: Sequence[Attempt], weight: Weights) -> Signal | None:
    failed = [attempt.system for attempt in attempts if attempt.failed]
    if not failed:
        return None
    surprise = sum(weight[attempt.system] * (1 - attempt.accepted) for attempt in attempts)
    share = surprise / _weight_of(attempts, weight)
    reason = f"Marked wrong for {len(failed)} of {count(len(attempts), 'system')}: {', '.join(failed)}."
    return grounds.ALL_FAIL(reason, share=share**2 * (1 - math.exp(-surprise / _ENOUGH_SURPRISE)))


def _reversal(attempts: Sequence[Attempt], weight: Weights) -> Signal | None:
    """On a sound question the better systems do better. One slip by the best is no pattern, so few count for little."""
    failed = [attempt.failed for attempt in attempts]
    if len(attempts) < _FEWEST_FOR_A_PATTERN or sum(failed) < 2:
        return None
    try:
        tie = correlation([weight[attempt.system] for attempt in attempts], failed)
    except StatisticsError:  # all failed, or all are equally good
        return None
    reason = f"Better systems do worse here: the correlation of a system's strength with its success is {-tie:.2f}."
    return grounds.BETTER_DO_WORSE(reason, share=tie * fmean(failed)) if tie >= 0.01 else None


def _agreement(question: Question, attempts: Sequence[Attempt], weight: Weights) -> Signal | None:
    rivals = camps(question, attempts)
    proposal = max(rivals, key=lambda answer: _weight_of(rivals[answer], weight), default=None)
    if proposal is None or len(camp := rivals[proposal]) < 2:
        return None
    said = question.model_copy(update={"golds": (proposal,)}).gold_with_choices
    reason = f"{len(camp)} of {len(attempts)} systems agree on another answer: {quote(said)}"
    return grounds.ALL_AGREE(reason, share=_weight_of(camp, weight) / _weight_of(attempts, weight), gold=proposal)


def _weight_of(attempts: Iterable[Attempt], weight: Weights) -> float:
    return sum(weight[attempt.system] for attempt in attempts)
