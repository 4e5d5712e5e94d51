"""Rates and means with their 95% intervals. Each value passed in is one question."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import NormalDist

from judgeaudit.records import Record

ALPHA = 0.05
SEED = 42
RESAMPLES = 10_000

Z = NormalDist().inv_cdf(1 - ALPHA / 2)
_DRAWS_AT_ONCE = 5_000_000  # bounds the bootstrap's memory

Groups = Sequence[str | None]


class Clustered(Record):
    """The interval that allows for the questions of one group being alike."""

    low: float
    high: float
    groups: int


class Rate(Record):
    """An estimate with its interval. With no observations, all but `n` is None."""

    value: float | None = None
    low: float | None = None
    high: float | None = None
    n: int = 0
    clustered: Clustered | None = None


def wilson(share: float, n: float, critical: float = Z) -> tuple[float, float]:
    """Wilson's interval. Written out because the clustered form needs an effective n and Student's t."""
    weight = critical**2 / n
    centre = (share + weight / 2) / (1 + weight)
    margin = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return (centre - margin if share > 0 else 0.0, centre + margin if share < 1 else 1.0)


def rate(values: Sequence[float], groups: Groups = ()) -> Rate:
    """The mean of values from 0 to 1, with Wilson's interval and, given groups, the clustered one."""
    if not values:
        return Rate()
    n = len(values)
    share = math.fsum(values) / n
    low, high = wilson(share, n)
    clustered = None
    if spread := cluster_variance(values, groups):
        variance, count = spread
        effective_n = min(n, share * (1 - share) / variance) if variance else n
        wide_low, wide_high = wilson(share, effective_n, t_critical(count - 1))
        clustered = Clustered(low=wide_low, high=wide_high, groups=count)
    return Rate(value=share, low=low, high=high, n=n, clustered=clustered)


def cluster_variance(values: Sequence[float], groups: Groups) -> tuple[float, int] | None:
    """The cluster-robust variance of the mean and the number of groups, or None where nothing is grouped."""
    if not groups:
        return None
    mean = math.fsum(values) / len(values)
    residuals: defaultdict[str | int, list[float]] = defaultdict(list)
    for position, (value, group) in enumerate(zip(values, groups, strict=True)):
        residuals[position if group is None else group].append(value - mean)
    count = len(residuals)
    if not 1 < count < len(values):
        return None
    squares = math.fsum(math.fsum(members) ** 2 for members in residuals.values())
    return count / (count - 1) * squares / len(values) ** 2, count


def t_critical(degrees_of_freedom: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(degrees_of_freedom, 1 - ALPHA / 2))


def exact_lower_bound(share: float, n: float, alpha: float) -> float:
    """Clopper and Pearson's lower bound. Far out in the tail, Wilson's is too bold for small counts."""
    from scipy.special import betaincinv

    return float(betaincinv(share * n, n - share * n + 1, alpha / 2)) if share else 0.0


def size_to_show(limit: float, share: float = 0.0) -> int | None:
    """The fewest observations at this share whose interval excludes the limit. None if it is the limit."""
    if math.isclose(share, limit):
        return None
    return math.floor(Z**2 * limit * (1 - limit) / (share - limit) ** 2) + 1


def bootstrap_mean(values: Sequence[float], seed: int = SEED, extremes: Sequence[float] = ()) -> Rate:
    """The mean with a percentile bootstrap interval, whatever the order of the values.

    Each of `extremes` is resampled as half an observation, so that a sample which happens to hold no such value
    does not claim an interval of no width.
    """
    import numpy as np

    if not values:
        return Rate()
    n = len(values)
    mean = math.fsum(values) / n
    observed = [*sorted(Counter(values).items()), *((extreme, 0.5) for extreme in extremes)]
    levels, weights = np.array(observed, dtype=float).T
    generator = np.random.default_rng(seed)
    step = max(1, _DRAWS_AT_ONCE // len(levels))
    means = [
        generator.multinomial(n, weights / weights.sum(), size=min(step, RESAMPLES - done)) @ levels / n
        for done in range(0, RESAMPLES, step)
    ]
    low, high = np.quantile(np.concatenate(means), [ALPHA / 2, 1 - ALPHA / 2])
    return Rate(value=mean, low=min(float(low), mean), high=max(float(high), mean), n=n)
