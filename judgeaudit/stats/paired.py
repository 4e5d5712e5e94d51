"""Two systems or judges, compared question by question.

statsmodels has McNemar's test and Holm's, but takes longer to load than a small audit to run. Tests hold ours to it.
"""

import math
from collections.abc import Sequence
from itertools import accumulate, compress

from judgeaudit.records import Record
from judgeaudit.stats.intervals import ALPHA, SEED, Groups, Rate, bootstrap_mean, cluster_variance
from judgeaudit.stats.questions import Bounds, needs_range, with_range

_Shares = tuple[float, float]  # What a and b earn on one question.


class Paired(Record):
    """The difference a minus b, and its tests. All but `delta.range` and `p_worst_case` count proven answers alone."""

    delta: Rate
    only_a: int
    only_b: int
    p: float  # This is McNemar's exact test.
    p_clustered: float | None  # This is a t test with the groups as its units.
    p_worst_case: float | None = None  # The larger of the two, if every open answer goes against the one that leads.


class Gap(Paired):
    """A paired test, adjusted for the others in its table. Claim an order only where it is `shown`."""

    p_adjusted: float
    significant: bool  # It holds over these questions, for proven answers.
    these_groups_only: bool  # It is significant, but not with the groups as the units.
    proven_only: bool  # It is significant, but the uncertain and unscored answers could undo that.
    p_deciding: float  # This is the largest adjusted p of all the tests.
    shown: bool


def paired(a: Sequence[Bounds | float], b: Sequence[Bounds | float], groups: Groups = (), seed: int = SEED) -> Paired:
    """Compare two systems' shares of accepted runs. The difference takes their mean, and the counts their majority."""
    pairs = [(_as_bounds(first), _as_bounds(second)) for first, second in zip(a, b, strict=True)]
    scored = [first.scored and second.scored for first, second in pairs]
    proven = [(first.least, second.least) for first, second in compress(pairs, scored)]
    scored_groups = list(compress(groups, scored))
    delta = _difference(proven, scored_groups, seed)
    only_a, only_b = _wins(proven)
    against_a = [_worst_for_first(first, second) for first, second in pairs]
    against_b = [_worst_for_first(second, first)[::-1] for first, second in pairs]
    gaps = [
        Bounds(low[0] - low[1], high[0] - high[1], both)
        for low, high, both in zip(against_a, against_b, scored, strict=True)
    ]
    if needs_range(gaps):
        delta = with_range(delta, _difference(against_a, groups, seed), _difference(against_b, groups, seed), gaps)
    leader_first = against_a if only_a >= only_b else [shares[::-1] for shares in against_b]
    return Paired(
        delta=delta,
        only_a=only_a,
        only_b=only_b,
        p=_mcnemar(only_a, only_b),
        p_clustered=_clustered_p(proven, scored_groups),
        p_worst_case=None if against_a == against_b else _p_of_lead(leader_first, groups),
    )


def adjusted(tests: Sequence[Paired]) -> list[Gap]:
    """Adjust a table of tests by Holm's method, and say of each whether it shows an order."""
    plain = holm([test.p for test in tests])
    clustered = holm([max(test.p, test.p_clustered or 0) for test in tests])
    worst = holm([max(test.p, test.p_clustered or 0, test.p_worst_case or 0) for test in tests])
    return [
        Gap(
            **dict(test),
            p_adjusted=p,
            significant=p < ALPHA,
            these_groups_only=test.p_clustered is not None and p < ALPHA <= p_clustered,
            proven_only=p < ALPHA <= p_worst and test.p_worst_case is not None,
            p_deciding=p_worst,
            shown=p_worst < ALPHA,
        )
        for test, p, p_clustered, p_worst in zip(tests, plain, clustered, worst, strict=True)
    ]


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjust p values for being read together."""
    order = sorted(range(len(p_values)), key=p_values.__getitem__)
    raised = accumulate((min(1.0, (len(order) - rank) * p_values[at]) for rank, at in enumerate(order)), max)
    return [adjusted for _, adjusted in sorted(zip(order, raised, strict=True))]


def _as_bounds(share: Bounds | float) -> Bounds:
    return share if isinstance(share, Bounds) else Bounds(share, share)


def _worst_for_first(first: Bounds, second: Bounds) -> _Shares:
    alike = first.subject is not None and first == second
    return first.least, second.least if alike else second.most


def _difference(shares: Sequence[_Shares], groups: Groups, seed: int) -> Rate:
    return bootstrap_mean([first - second for first, second in shares], seed, (-1, 1), groups)


def _wins(shares: Sequence[_Shares]) -> tuple[int, int]:
    return sum(a > 0.5 >= b for a, b in shares), sum(b > 0.5 >= a for a, b in shares)


def _p_of_lead(shares: Sequence[_Shares], groups: Groups) -> float:
    """Give the larger p of both tests, or 1 where the first system does not lead at all."""
    wins, losses = _wins(shares)
    return max(_mcnemar(wins, losses), _clustered_p(shares, groups) or 0) if wins > losses else 1.0


def _mcnemar(only_a: int, only_b: int) -> float:
    from scipy.special import bdtr

    return min(1.0, 2 * float(bdtr(min(only_a, only_b), only_a + only_b, 0.5)))


def _clustered_p(shares: Sequence[_Shares], groups: Groups) -> float | None:
    from scipy.special import stdtr

    differences = [first - second for first, second in shares]
    spread = cluster_variance(differences, groups, jackknife=True)
    if spread is None:
        return None
    variance, count = spread
    mean = math.fsum(differences) / len(differences)
    if not variance:
        return 0.0 if mean else 1.0
    return float(2 * stdtr(count - 1, -abs(mean) / math.sqrt(variance)))
