"""Two systems or judges, compared question by question.

statsmodels has McNemar's test and Holm's, but takes longer to load than a small audit to run. Tests hold ours to it.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, compress
from typing import NamedTuple

from judgeaudit.records import Record
from judgeaudit.stats.intervals import ALPHA, RESAMPLES, SEED, Groups, Rate, bootstrap_mean, cluster_variance
from judgeaudit.stats.questions import Bounds, needs_range, with_range

_Shares = tuple[float, float]  # What a and b earn on one question.
_ROUNDING = 1e-9


class _Test(NamedTuple):
    wins: int
    losses: int
    lead: float  # This is positive where the test favours the first system.
    p: float


class Paired(Record):
    """The difference a minus b, and its tests. All but `delta.range` and `p_worst_case` count proven answers alone."""

    delta: Rate
    only_a: int
    only_b: int
    p: float  # This is McNemar's exact test or, with partial credit, a permutation test.
    p_clustered: float | None  # This is a t test with the groups as its units.
    p_worst_case: float | None = None  # The larger of the two, if every open answer goes against the one that leads.
    partial_credit: bool = False  # Then `only_a` and `only_b` count the questions on which each earns more.

    @property
    def a_leads(self) -> bool:
        """Whether the tests favour a. With partial credit, a few large wins can outweigh many small losses."""
        return (self.delta.value or 0.0) > 0 if self.partial_credit else self.only_a > self.only_b


class Gap(Paired):
    """A paired test, adjusted for the others in its table. Claim an order only where it is `shown`."""

    p_adjusted: float
    significant: bool  # It holds over these questions, for proven answers.
    these_groups_only: bool  # It is significant, but not with the groups as the units.
    proven_only: bool  # It is significant, but the uncertain and unscored answers could undo that.
    p_deciding: float  # This is the largest adjusted p of all the tests.
    shown: bool


def paired(
    a: Sequence[Bounds | float],
    b: Sequence[Bounds | float],
    groups: Groups = (),
    seed: int = SEED,
    *,
    partial_credit: bool = False,
) -> Paired:
    """Compare two systems' shares of accepted runs. The difference takes their mean, and the counts their majority.

    With `partial_credit` they are shares of points, and the test weighs each difference by its size.
    """

    def test(shares: Sequence[_Shares]) -> _Test:
        return _permutation_test(shares, seed) if partial_credit else _majority_test(shares)

    pairs = [(_as_bounds(first), _as_bounds(second)) for first, second in zip(a, b, strict=True)]
    scored = [first.scored and second.scored for first, second in pairs]
    proven = [(first.least, second.least) for first, second in compress(pairs, scored)]
    scored_groups = list(compress(groups, scored))
    delta = _difference(proven, scored_groups, seed)
    result = test(proven)
    against_a = [_worst_for_first(first, second) for first, second in pairs]
    against_b = [_worst_for_first(second, first)[::-1] for first, second in pairs]
    gaps = [
        Bounds(low[0] - low[1], high[0] - high[1], both)
        for low, high, both in zip(against_a, against_b, scored, strict=True)
    ]
    if needs_range(gaps):
        delta = with_range(delta, _difference(against_a, groups, seed), _difference(against_b, groups, seed), gaps)
    p_worst_case = None
    if against_a != against_b:
        leader_first = against_a if result.lead >= 0 else [shares[::-1] for shares in against_b]
        worst = test(leader_first)
        p_worst_case = max(worst.p, _clustered_p(leader_first, groups) or 0) if worst.lead > 0 else 1.0
    return Paired(
        delta=delta,
        only_a=result.wins,
        only_b=result.losses,
        p=result.p,
        p_clustered=_clustered_p(proven, scored_groups),
        p_worst_case=p_worst_case,
        partial_credit=partial_credit,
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


def _majority_test(shares: Sequence[_Shares]) -> _Test:
    wins, losses = sum(a > 0.5 >= b for a, b in shares), sum(b > 0.5 >= a for a, b in shares)
    return _Test(wins, losses, wins - losses, _mcnemar(wins, losses))


def _permutation_test(shares: Sequence[_Shares], seed: int) -> _Test:
    """Swap the two systems at random on each question. With differences of one size, that is McNemar's exact test."""
    import numpy as np

    differences = [difference for a, b in shares if abs(difference := a - b) > _ROUNDING]
    wins, lead = sum(difference > 0 for difference in differences), math.fsum(differences)
    losses, sizes = len(differences) - wins, Counter(round(abs(difference), 12) for difference in differences)
    if len(sizes) < 2:
        return _Test(wins, losses, lead, _mcnemar(wins, losses))
    generator, leads = np.random.default_rng(seed), np.zeros(RESAMPLES)
    for size, count in sorted(sizes.items()):
        leads += size * (2 * generator.binomial(count, 0.5, RESAMPLES) - count)
    as_large = np.count_nonzero(abs(leads) >= abs(lead) - _ROUNDING)
    return _Test(wins, losses, lead, float(as_large + 1) / (RESAMPLES + 1))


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
