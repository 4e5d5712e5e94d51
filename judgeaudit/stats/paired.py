"""Two systems or judges, compared question by question."""

import math
from collections.abc import Sequence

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
    from statsmodels.stats.contingency_tables import mcnemar

    pairs = list(zip(a, b, strict=True))
    differences = [first - second for first, second in pairs]
    only_a = sum(first > 0.5 >= second for first, second in pairs)
    only_b = sum(second > 0.5 >= first for first, second in pairs)
    return Paired(
        delta=bootstrap_mean(differences, seed, extremes=(-1, 1)),
        only_a=only_a,
        only_b=only_b,
        p=float(mcnemar([[0, only_a], [only_b, 0]], exact=True).pvalue),
        p_clustered=_clustered_p(differences, groups),
    )


def holm(p_values: Sequence[float]) -> list[float]:
    """P values adjusted for being read together."""
    if not p_values:
        return []
    from statsmodels.stats.multitest import multipletests

    return [float(p) for p in multipletests(p_values, method="holm")[1]]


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
