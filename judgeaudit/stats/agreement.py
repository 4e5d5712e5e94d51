"""Agreement beyond chance. Where everyone always gives the same label it is undefined, and None."""

from collections import defaultdict
from collections.abc import Hashable, Sequence


def cohens_kappa(a: Sequence[Hashable], b: Sequence[Hashable], weights: Sequence[float] = ()) -> float | None:
    """Measure the agreement of two raters' labels for the same items, each of which may stand for several."""
    import numpy as np
    from statsmodels.stats import inter_rater

    labels = sorted({*a, *b}, key=repr)
    if len(labels) < 2:
        return None
    counts: defaultdict[tuple[Hashable, Hashable], float] = defaultdict(float)
    for first, second, weight in zip(a, b, weights or [1] * len(a), strict=True):
        counts[first, second] += weight
    table = [[counts[first, second] for second in labels] for first in labels]
    with np.errstate(all="ignore"):  # statsmodels also works out standard errors, which can be 0/0.
        return float(inter_rater.cohens_kappa(table, return_results=False))


def weighted_kappa(a: Sequence[float], b: Sequence[float], weights: Sequence[float]) -> float | None:
    """Measure the agreement of two raters' marks, where a disagreement costs the square of its size."""
    import numpy as np

    if len({*a, *b}) < 2:
        return None
    first, second = np.array(a, dtype=float), np.array(b, dtype=float)
    shares = np.array(weights) / sum(weights)
    by_chance = shares @ first**2 + shares @ second**2 - 2 * (shares @ first) * (shares @ second)
    return float(1 - shares @ (first - second) ** 2 / by_chance)


def fleiss_kappa(items: Sequence[Sequence[Hashable]]) -> float | None:
    """Measure the agreement of several raters. Every item must hold the same number of labels."""
    from statsmodels.stats import inter_rater

    labels = sorted({label for item in items for label in item}, key=repr)
    if len(labels) < 2 or len(items[0]) < 2:
        return None
    return float(inter_rater.fleiss_kappa([[item.count(label) for label in labels] for item in items]))
