"""Two systems or judges, compared question by question.

statsmodels has McNemar's test and Holm's, but takes longer to load than a small audit to run. Tests hold ours to it.
"""

import math
from collections.abc import Sequence
from itertools import accumulate

from judgeaudit.records import Record
from judgeaudit.stats.intervals import SEED, Groups, Rate, bootstrap_mean, cluster_variance


class Paired(Record):
    delta: Rate  # a minus b
    only_a: int
    only_b: int
    p: float  # exact McNemar
    p_clustered: float | None  # a t test with groups as the units


def paired(a: Sequence[float], b: Sequence[float], groups: Groups = (), seed: int = SEED) -> Paired:
    """Compare shares of accepted runs: the difference takes their mean, the counts their majority."""
    from scipy.special import bdtr

    pairs = list(zip(a, b, strict=True))
    differences = [first - second for first, second in pairs]
    only_a = sum(first > 0.5 >= second for first, second in pairs)
    only_b = sum(second > 0.5 >= first for first, second in pairs)
    return Paired(
        delta=bootstrap_mean(differences, seed, extremes=(-1, 1)),
        only_a=only_a,
        only_b=only_b,
        p=min(1.0, 2 * float(bdtr(min(only_a, only_b), only_a + only_b, 0.5))),
        p_clustered=_clustered_p(differences, groups),
    )


def holm(p_values: Sequence[float]) -> list[float]:
    """P values adjusted for being read together."""
    order = sorted(range(len(p_values)), key=p_values.__getitem__)
    raised = accumulate((min(1.0, (len(order) - rank) * p_values[at]) for rank, at in enumerate(order)), max)
    return [adjusted for _, adjusted in sorted(zip(order, raised, strict=True))]


def _clustered_p(differences: Sequence[float], groups: Groups) -> float | None:
    from scipy.special import stdtr

    spread = cluster_variance(differences, groups)
    if spread is None:
        return None
    variance, count = spread
    mean = math.fsum(differences) / len(differences)
    if not variance:
        return 0.0 if mean else 1.0
    return float(2 * stdtr(count - 1, -abs(mean) / math.sqrt(variance)))
