"""Rates over questions, as ranges where many answers are open. Several observations of a question count once."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from judgeaudit.records import Question, Record
from judgeaudit.stats.intervals import Groups, Range, Rate, bootstrap_mean, rate

MOST_OPEN = 0.02  # With a larger share of answers uncertain or unscored, a figure is stated as a range.

_Figure = TypeVar("_Figure", bound=Record)


class Bounds(NamedTuple):
    """What one answer is proven to earn, and what it could earn if all that is open went its way."""

    least: float
    most: float
    scored: bool = True  # An unscored answer counts in a range, but not in a rate's `value` or `n`.
    subject: Hashable = None  # Two open answers with one subject have one truth, which cancels in a difference.


UNSCORED = Bounds(0.0, 1.0, scored=False)

Observation = tuple[Question, Bounds | float | None]  # An observation of None is left out altogether.


def question_bounds(observations: Iterable[Observation]) -> dict[str, tuple[Question, Bounds]]:
    """Give each question, by its id, the mean of its scored observations."""
    seen: dict[str, tuple[Question, list[Bounds]]] = {}
    for question, value in observations:
        if value is not None:
            bounds = value if isinstance(value, Bounds) else Bounds(float(value), float(value))
            seen.setdefault(question.id, (question, []))[1].append(bounds)
    return {id_: (question, _mean(own)) for id_, (question, own) in seen.items()}


def question_means(observations: Iterable[Observation]) -> dict[str, tuple[Question, float]]:
    """Give each scored question, by its id, the mean of what its observations are proven to earn."""
    return {id_: (question, own.least) for id_, (question, own) in question_bounds(observations).items() if own.scored}


def question_rate(
    observations: Iterable[Observation], estimate: Callable[[Sequence[float], Groups], Rate] = rate
) -> Rate:
    """Give the rate over the scored questions. Observations that are `Bounds` add a range where one is needed."""
    every = list(question_bounds(observations).values())
    scored = [(question, own) for question, own in every if own.scored]
    proven = estimate([own.least for _, own in scored], [question.group for question, _ in scored])
    bounds, groups = [own for _, own in every], [question.group for question, _ in every]
    if not needs_range(bounds):
        return proven
    least, most = estimate([own.least for own in bounds], groups), estimate([own.most for own in bounds], groups)
    return with_range(proven, least, most, bounds)


def question_mean(observations: Iterable[Observation], seed: int) -> Rate:
    """Do as `question_rate` does for values from 0 to 1 that are no verdicts, whose interval is a bootstrap's."""
    return question_rate(observations, lambda values, groups: bootstrap_mean(values, seed, (0, 1), groups))


def clipped_mean(observations: Iterable[Observation], seed: int) -> Rate:
    """Do as `question_mean` does for values that can be negative. Only the mean and its interval are kept from that."""

    def clipped(figure: _Figure, *ends: str) -> _Figure:
        return figure.model_copy(update={end: max(0.0, getattr(figure, end)) for end in ends})

    def estimate(values: Sequence[float], groups: Groups) -> Rate:
        mean = bootstrap_mean(values, seed, (0, 1), groups)
        clustered = mean.clustered and clipped(mean.clustered, "low", "high")
        return clipped(mean, "value", "low", "high").model_copy(update={"clustered": clustered}) if values else mean

    return question_rate(observations, estimate)


def category_rates(observations: Iterable[Observation]) -> dict[str, Rate]:
    categories: defaultdict[str, list[Observation]] = defaultdict(list)
    for question, value in observations:
        categories[question.category].append((question, value))
    return {name: question_rate(categories[name]) for name in sorted(categories)}


def needs_range(bounds: Sequence[Bounds]) -> bool:
    return math.fsum(min(1, own.most - own.least) if own.scored else 1 for own in bounds) > MOST_OPEN * len(bounds)


def with_range(figure: Rate, least: Rate, most: Rate, bounds: Sequence[Bounds]) -> Rate:
    """Add to a figure the range from its worst case to its best."""
    span = Range(
        least=least.ends[0],
        most=most.ends[1],
        low=least.interval[0],
        high=most.interval[1],
        n=len(bounds),
        uncertain=sum(own.scored and own.least < own.most for own in bounds),
        unscored=sum(not own.scored for own in bounds),
    )
    return figure.model_copy(update={"range": span})


def _mean(bounds: Sequence[Bounds]) -> Bounds:
    scored = [own for own in bounds if own.scored] or bounds[:1]
    if len(scored) == 1:
        return scored[0]
    least, most = math.fsum(own.least for own in scored), math.fsum(own.most for own in scored)
    return Bounds(least / len(scored), most / len(scored))
