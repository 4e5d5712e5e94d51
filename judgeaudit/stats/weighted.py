"""Rates from a sample in which some observations stand for more than others."""

import math
from collections.abc import Sequence

from judgeaudit.stats.intervals import ALPHA, Clustered, Groups, Rate, cluster_variance, rate, t_critical, wilson


def weighted_rate(
    values: Sequence[float], weights: Sequence[float], groups: Groups = (), heaviest: float = 0.0
) -> Rate:
    """Return the weighted mean of values from 0 to 1. With equal weights it is `rate`.

    Each bound allows for one more observation, of the largest weight, that goes against it: where few answers were
    drawn from many, the errors among them may all have been missed. Where the values are a part of a draw, such as
    the answers labelled wrong, give the largest weight of the whole draw as `heaviest`.
    """
    if not values:
        return Rate()
    heaviest = max(heaviest, *weights)
    if math.isclose(heaviest, min(weights)):
        return rate(values, groups)
    share = math.fsum(value * weight for value, weight in zip(values, weights, strict=True)) / math.fsum(weights)
    low = 1 - _upper_bound([1 - value for value in values], weights, heaviest)
    high = _upper_bound(values, weights, heaviest)
    mean_weight = math.fsum(weights) / len(weights)
    residuals = [(value - share) * weight / mean_weight for value, weight in zip(values, weights, strict=True)]
    clustered = None
    if spread := cluster_variance(residuals, groups):
        variance, count = spread
        effective_n = min(len(values), share * (1 - share) / variance) if 0 < share < 1 and variance else len(values)
        wide_low, wide_high = wilson(share, effective_n, t_critical(count - 1))
        clustered = Clustered(low=min(low, wide_low), high=max(high, wide_high), groups=count)
    return Rate(value=share, low=low, high=high, n=len(values), clustered=clustered)


def _upper_bound(values: Sequence[float], weights: Sequence[float], heaviest: float) -> float:
    """Hits and misses are each taken as a gamma variable. With equal weights this is Clopper and Pearson's bound."""
    from scipy.special import betaincinv

    if min(values) == 1:
        return 1.0
    hit_shape, hit_scale = _gamma([*values, 1], [*weights, heaviest])
    miss_shape, miss_scale = _gamma([1 - value for value in values], weights)
    hits = float(betaincinv(hit_shape, miss_shape, 1 - ALPHA / 2))
    return hits * hit_scale / (hits * hit_scale + (1 - hits) * miss_scale)


def _gamma(counts: Sequence[float], weights: Sequence[float]) -> tuple[float, float]:
    """Return the shape and scale that match a weighted count's mean and variance."""
    mean = math.fsum(count * weight for count, weight in zip(counts, weights, strict=True))
    variance = math.fsum(count * weight**2 for count, weight in zip(counts, weights, strict=True))
    return mean**2 / variance, variance / mean
