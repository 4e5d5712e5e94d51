"""A share of a fixed set of answers, from a random draw within each of its strata."""

import heapq
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from judgeaudit.stats.intervals import Z

_FEWEST_A_STRATUM = 2
_ROUNDING = 1e-9


@dataclass(frozen=True)
class StratumCount:
    """One stratum, and what became of the answers drawn from it. A value between 0 and 1 is part hit, part miss."""

    size: float
    hits: float = 0
    misses: float = 0
    undecided: float = 0
    guess: float = 0.5  # This stands in for the share of hits where none is decided. It moves no bound.
    weight: float = 1  # Each answer of the stratum counts for this much.

    @property
    def total(self) -> float:
        return self.size * self.weight

    @property
    def drawn(self) -> float:
        return self.hits + self.misses + self.undecided

    @property
    def share(self) -> float:
        return self.hits / (self.hits + self.misses) if self.hits or self.misses else self.guess

    @property
    def unsampled_variance(self) -> float:
        """The variance of its estimated count of hits, over p(1 − p). It is 0 once all are drawn."""
        if self.size <= self.drawn + _ROUNDING:
            return 0
        return self.total**2 * (self.size - self.drawn) / (self.size - 1) / self.drawn

    def flipped(self) -> "StratumCount":
        return replace(self, hits=self.misses, misses=self.hits, guess=1 - self.guess)


@dataclass(frozen=True)
class Bracket:
    """An estimate and its 95% interval. It would be `least` or `most` if all the undecided went one way."""

    value: float
    least: float
    most: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

    def over(self, total: float) -> "Bracket":
        return Bracket(*(part / total for part in (self.value, self.least, self.most, self.low, self.high)))

    def widened(self, below: float, above: float) -> "Bracket":
        """Add an independent margin in quadrature. The undecided are no chance error, so their part stays whole."""
        low = self.least - math.hypot(self.least - self.low, below)
        return replace(self, low=low, high=self.most + math.hypot(self.high - self.most, above))


def allocate(
    sizes: Mapping[str, int],
    guesses: Mapping[str, float],
    wanted: int,
    floors: Mapping[str, int] | None = None,
    weights: Mapping[str, float] | None = None,
) -> dict[str, int]:
    """Say how many to draw from each stratum, by Neyman's rule, given a guess at each one's share of hits.

    Each stratum starts with its floor. The rest are dealt one at a time, to where the variance falls most, so a
    larger draw holds every smaller one. `weights` says how much each answer of a stratum counts, if not 1.
    """

    def claim(name: str, drawn: int) -> tuple[int, float, str]:
        spread = sizes[name] * (weights or {}).get(name, 1) * math.sqrt(guesses[name] * (1 - guesses[name]))
        return min(drawn, _FEWEST_A_STRATUM), -spread / math.sqrt(drawn * (drawn + 1) or 1), name

    drawn = dict.fromkeys(sizes, 0) | dict(floors or {})
    queue = sorted(claim(name, drawn[name]) for name in sizes if drawn[name] < sizes[name])
    for _ in range(min(wanted, sum(sizes.values())) - sum(drawn.values())):
        *_, name = heapq.heappop(queue)
        drawn[name] += 1
        if drawn[name] < sizes[name]:
            heapq.heappush(queue, claim(name, drawn[name]))
    return drawn


def stratified_count(strata: Sequence[StratumCount]) -> Bracket:
    """Estimate the hits in all. The lower bound takes every undecided answer for a miss, and the upper for a hit."""
    total = sum(stratum.total for stratum in strata)
    least, low = _fewest_hits(strata)
    least_misses, low_misses = _fewest_hits([stratum.flipped() for stratum in strata])
    value = math.fsum(stratum.total * stratum.share for stratum in strata)
    return Bracket(
        value, min(least, value), max(total - least_misses, value), min(low, value), max(total - low_misses, value)
    )


def stratified_share(strata: Sequence[StratumCount]) -> Bracket:
    return stratified_count(strata).over(sum(stratum.total for stratum in strata))


def share_of_both(part: Bracket, rest: Bracket) -> tuple[float, float, float]:
    """Return part / (part + rest) and its bounds for two independent counts, by Donner and Zou's method."""

    def lowest(top: Bracket, bottom: Bracket) -> float:
        below, above = top.least - top.low, bottom.high - bottom.most
        if top.low <= 0:
            return 0.0
        product, room = top.least * bottom.most, top.least**2 - below**2
        return room / (room + product + math.sqrt(max(0, product**2 - room * (bottom.most**2 - above**2))))

    value = part.value / (part.value + rest.value)
    return value, min(value, lowest(part, rest)), max(value, 1 - lowest(rest, part))


def difference(a: Bracket, b: Bracket) -> Bracket:
    """Return a − b for independent estimates, by Newcombe's method: each bound joins the two margins on its side."""
    least, most = a.least - b.most, a.most - b.least
    low = least - math.hypot(a.least - a.low, b.high - b.most)
    high = most + math.hypot(a.high - a.most, b.least - b.low)
    return Bracket(a.value - b.value, least, most, low, high)


def more_to_halve(strata: Sequence[StratumCount]) -> int | None:
    """Say how many further answers would halve the margin if they went as these did, or None if no number would."""

    def grown(factor: float) -> list[StratumCount]:
        scales = [min(factor, one.size / one.drawn) if one.drawn else 1 for one in strata]
        return [
            replace(one, hits=one.hits * scale, misses=one.misses * scale, undecided=one.undecided * scale)
            for one, scale in zip(strata, scales, strict=True)
        ]

    from scipy.optimize import brentq

    half, most = stratified_count(strata).margin / 2, max(stratum.size for stratum in strata)
    if stratified_count(grown(most)).margin >= half:
        return None
    factor = brentq(lambda factor: stratified_count(grown(factor)).margin - half, 1, most, xtol=1e-3)
    return max(1, round(sum(one.drawn for one in grown(factor)) - sum(one.drawn for one in strata)))


def _fewest_hits(strata: Sequence[StratumCount]) -> tuple[float, float]:
    """Return the count's estimate and lower bound, where only a decided hit is one."""
    drawn = [stratum for stratum in strata if stratum.drawn]
    estimate = math.fsum(stratum.total * stratum.hits / stratum.drawn for stratum in drawn)
    seen = math.fsum(stratum.weight * stratum.hits for stratum in drawn)
    return estimate, max(seen, estimate - _score_margin([one for one in drawn if one.unsampled_variance > 0]))


def _score_margin(strata: Sequence[StratumCount]) -> float:
    """Say how far below its estimate the count can lie. This is Wilson's bound, for several strata at once.

    As in Wilson's, the variance is that of the count being tested, not of the one observed, so a stratum whose few
    labels all agree still has a margin. `pull` lowers the strata's shares in the way that costs least likelihood.
    """
    from scipy.optimize import brentq

    if not any(stratum.hits for stratum in strata):
        return 0.0
    # A count moves in steps of what one label stands for. Half a step keeps small counts covered.
    steps = sum(one.total * (one.total / one.drawn - one.weight) for one in strata)
    half_step = steps / sum(one.total for one in strata) / 2

    def fall(pull: float) -> float:
        total = 0.0
        for stratum in strata:
            seen, strain = stratum.hits / stratum.drawn, pull * stratum.unsampled_variance / stratum.total
            likeliest = 2 * seen / (1 + strain + math.sqrt((1 - strain) ** 2 + 4 * strain * (1 - seen)))
            total += stratum.total * (seen - likeliest)
        return max(0.0, total)

    def excess(log_pull: float) -> float:
        fallen = fall(math.exp(log_pull))
        return fallen - half_step - Z * math.sqrt(fallen / math.exp(log_pull))  # The variance there is fall / pull.

    gentlest, hardest = -25, 25
    if excess(hardest) <= 0:
        return fall(math.exp(hardest))
    return fall(math.exp(brentq(excess, gentlest, hardest, xtol=1e-6)))
