"""What `harden` minimises: the mean error of the wrong families, plus that of the controls."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from judgeaudit.commands.probe import Trial
from judgeaudit.records import Expectation, Probe
from judgeaudit.stats import Rate, bootstrap_mean

SIDES: tuple[Expectation, ...] = ("reject", "accept")

Valued = tuple[Probe, float | None]  # None is unscored


class _Term(NamedTuple):
    question: str
    value: float
    weight: float


def loss(trials: Sequence[Trial]) -> float:
    """With no verdict counted as an error, or a rubric that the judge cannot follow would win."""
    sides = (_families(((trial.probe, trial.errors_at_worst) for trial in trials), side) for side in SIDES)
    return sum(fmean(map(_mean, families)) for families in sides if families)


def mean_over_families(values: Sequence[Valued], sides: Sequence[Expectation], seed: int, lowest: float = 0) -> Rate:
    """The sum of the sides' means, with a bootstrap over questions: each is resampled with its pull on that sum."""
    total = 0.0
    pulls: defaultdict[str, float] = defaultdict(float)
    for families in filter(None, (_families(values, side) for side in sides)):
        for terms in families:
            mean, weight = _mean(terms), math.fsum(term.weight for term in terms)
            total += mean / len(families)
            for term in terms:
                pulls[term.question] += (term.value - mean) * term.weight / weight / len(families)
    rate = bootstrap_mean([total + pull * len(pulls) for pull in pulls.values()], seed, extremes=(lowest, 1))
    if rate.low is None or rate.high is None:
        return rate
    return Rate(value=total, low=max(rate.low, lowest * len(sides)), high=min(rate.high, len(sides)), n=rate.n)


def _families(values: Iterable[Valued], side: Expectation) -> list[list[_Term]]:
    """Several probes of one question count once, unless a draw gave each its weight."""
    scored = [(probe, value) for probe, value in values if value is not None and probe.expect == side]
    alike = Counter((probe.family, probe.question.id) for probe, _ in scored)
    families = defaultdict(list)
    for probe, value in scored:
        weight = probe.weight or 1 / alike[probe.family, probe.question.id]
        families[probe.family].append(_Term(probe.question.id, value, weight))
    return list(families.values())


def _mean(terms: Sequence[_Term]) -> float:
    return fmean([term.value for term in terms], [term.weight for term in terms])
