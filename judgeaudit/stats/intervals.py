"""Rates and means with their 95% intervals. Each value passed in is one question."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import NormalDist

from pydantic import Field

from judgeaudit.records import Record

ALPHA = 0.05
SEED = 42
RESAMPLES = 10_000

Z = NormalDist().inv_cdf(1 - ALPHA / 2)
_DRAWS_AT_ONCE = 5_000_000  # This bounds the bootstrap's memory.

Groups = Sequence[str | None]


class Clustered(Record):
    """The interval that allows for the questions of one group being alike."""

    low: float
    high: float
    groups: int


class Range(Record):
    """Where a figure lies over all `n` questions, however the uncertain and unscored answers turn out."""

    least: float
    most: float
    low: float  # `low` and `high` are a 95% interval around the whole range, clustered where there are groups.
    high: float
    n: int
    uncertain: int
    unscored: int


class Rate(Record):
    """An estimate with its interval. With no observations, `value`, `low` and `high` are None."""

    value: float | None = None
    low: float | None = None
    high: float | None = None
    n: int = 0
    clustered: Clustered | None = None
    # A range is given only where so many answers are open that `value` alone would mislead.
    range: Range | None = Field(default=None, exclude_if=lambda span: span is None)

    @property
    def known(self) -> bool:
        """Whether there is any figure to show."""
        return bool(self.n or self.range)

    @property
    def asked(self) -> int:
        """The number of questions behind the figure to quote. A range counts the unscored ones too."""
        return (self.range or self).n

    @property
    def ends(self) -> tuple[float, float]:
        """The figure to quote, as its least and most. The two are equal unless it is a range."""
        return (self.range.least, self.range.most) if self.range else (self.value or 0.0, self.value or 0.0)

    @property
    def interval(self) -> tuple[float, float]:
        """The interval to quote: the one around the range, or else the clustered one, or else the plain one."""
        widest = self.range or self.clustered or self
        return widest.low or 0.0, widest.high or 0.0


def wilson(share: float, n: float, critical: float = Z) -> tuple[float, float]:
    """Give Wilson's interval. It is written out because the clustered form needs an effective n and Student's t."""
    weight = critical**2 / n
    centre = (share + weight / 2) / (1 + weight)
    margin = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return (centre - margin if share > 0 else 0.0, centre + margin if share < 1 else 1.0)


def rate(values: Sequence[float], groups: Groups = ()) -> Rate:
    """Give the mean of values from 0 to 1, with Wilson's interval and, given groups, the clustered one."""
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


def cluster_variance(values: Sequence[float], groups: Groups, *, jackknife: bool = False) -> tuple[float, int] | None:
    """Give the cluster-robust variance of the mean and the number of groups, or None where nothing is grouped.

    The jackknife leaves out each group in turn. It agrees where groups are of one size, and is safer where not.
    """
    if not groups:
        return None
    mean = math.fsum(values) / len(values)
    residuals: defaultdict[str | int, list[float]] = defaultdict(list)
    for position, (value, group) in enumerate(zip(values, groups, strict=True)):
        residuals[position if group is None else group].append(value - mean)
    count = len(residuals)
    if not 1 < count < len(values):
        return None
    if jackknife:
        shifts = [math.fsum(members) / (len(values) - len(members)) for members in residuals.values()]
        return (count - 1) / count * math.fsum(shift**2 for shift in shifts), count
    squares = math.fsum(math.fsum(members) ** 2 for members in residuals.values())
    return count / (count - 1) * squares / len(values) ** 2, count


def t_critical(degrees_of_freedom: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(degrees_of_freedom, 1 - ALPHA / 2))


def exact_lower_bound(share: float, n: float, alpha: float) -> float:
    """Give Clopper and Pearson's lower bound. Far out in the tail, Wilson's is too bold for small counts."""
    from scipy.special import betaincinv

    return float(betaincinv(share * n, n - share * n + 1, alpha / 2)) if share else 0.0


def size_to_show(limit: float, share: float = 0.0) -> int | None:
    """Count the observations at this share that it takes to exclude the limit, or give None if it is the limit."""
    if math.isclose(share, limit):
        return None
    return math.floor(Z**2 * limit * (1 - limit) / (share - limit) ** 2) + 1


def bootstrap_mean(
    values: Sequence[float], seed: int = SEED, extremes: Sequence[float] = (), groups: Groups = ()
) -> Rate:
    """Give the mean with a percentile bootstrap interval and, given groups, a t interval that is at least as wide.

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
    low, high = min(float(low), mean), max(float(high), mean)
    clustered = None
    if spread := cluster_variance(values, groups, jackknife=True):
        variance, count = spread
        margin = t_critical(count - 1) * math.sqrt(variance)
        wide_low, wide_high = np.clip([mean - margin, mean + margin], levels.min(), levels.max()).tolist()
        clustered = Clustered(low=min(low, wide_low), high=max(high, wide_high), groups=count)
    return Rate(value=mean, low=low, high=high, n=n, clustered=clustered)
