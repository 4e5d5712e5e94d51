"""A share of a fixed set of answers, from a random draw within each of its strata."""

import heapq
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from judgeaudit.stats.intervals import Z

_FEWEST_A_STRATUM = 2


@dataclass(frozen=True)
class StratumCount:
    """One stratum, and what became of the answers drawn from it. A forecast has fractions of answers."""

    size: int
    hits: float = 0
    misses: float = 0
    undecided: float = 0
    guess: float = 0.5  # stands in for the share of hits where none is decided. It moves no bound

    @property
    def drawn(self) -> float:
        return self.hits + self.misses + self.undecided

    @property
    def share(self) -> float:
        return self.hits / (self.hits + self.misses) if self.hits or self.misses else self.guess

    @property
    def unsampled_variance(self) -> float:
        """The variance of its estimated count of hits, over p(1 − p). It is 0 once all are drawn."""
        return self.size**2 * (self.size - self.drawn) / (self.size - 1) / self.drawn if self.size > self.drawn else 0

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
        """With an independent margin added in quadrature. The undecided are no chance error, so they stay whole."""
        low = self.least - math.hypot(self.least - self.low, below)
        return replace(self, low=low, high=self.most + math.hypot(self.high - self.most, above))


def allocate(sizes: Mapping[str, int], guesses: Mapping[str, float], wanted: int) -> dict[str, int]:
    """How many to draw from each stratum, by Neyman's rule, given a guess at each one's share of hits.

    They are dealt one at a time, to where the variance falls most, so a larger draw holds every smaller one.
    """

    def claim(name: str, drawn: int) -> tuple[int, float, str]:
        spread = sizes[name] * math.sqrt(guesses[name] * (1 - guesses[name]))
        return min(drawn, _FEWEST_A_STRATUM), -spread / math.sqrt(drawn * (drawn + 1) or 1), name

    drawn = dict.fromkeys(sizes, 0)
    queue = sorted(claim(name, 0) for name in sizes)
    for _ in range(min(wanted, sum(sizes.values()))):
        *_, name = heapq.heappop(queue)
        drawn[name] += 1
        if drawn[name] < sizes[name]:
            heapq.heappush(queue, claim(name, drawn[name]))
    return drawn


def stratified_count(strata: Sequence[StratumCount]) -> Bracket:
    """How many hits there are in all. The lower bound takes every undecided answer for a miss, the upper for a hit."""
    total = sum(stratum.size for stratum in strata)
    least, low = _fewest_hits(strata)
    least_misses, low_misses = _fewest_hits([stratum.flipped() for stratum in strata])
    value = math.fsum(stratum.size * stratum.share for stratum in strata)
    return Bracket(
        value, min(least, value), max(total - least_misses, value), min(low, value), max(total - low_misses, value)
    )


def stratified_share(strata: Sequence[StratumCount]) -> Bracket:
    return stratified_count(strata).over(sum(stratum.size for stratum in strata))


def share_of_both(part: Bracket, rest: Bracket) -> tuple[float, float, float]:
    """part / (part + rest) with its bounds, from two independent counts, by Donner and Zou's method for a ratio."""

    def lowest(top: Bracket, bottom: Bracket) -> float:
        below, above = top.least - top.low, bottom.high - bottom.most
        if top.low <= 0:
            return 0.0
        product, room = top.least * bottom.most, top.least**2 - below**2
        return room / (room + product + math.sqrt(max(0, product**2 - room * (bottom.most**2 - above**2))))

    value = part.value / (part.value + rest.value)
    return value, min(value, lowest(part, rest)), max(value, 1 - lowest(rest, part))


def difference(a: Bracket, b: Bracket, correlation: float = 0.0) -> Bracket:
    """a − b, by Newcombe's method: each bound joins the two margins that lie on its side."""

    def joined(first: float, second: float) -> float:
        return math.sqrt(max(0, first**2 + second**2 - 2 * correlation * first * second))

    least, most = a.least - b.most, a.most - b.least
    low, high = least - joined(a.least - a.low, b.high - b.most), most + joined(a.high - a.most, b.least - b.low)
    return Bracket(a.value - b.value, least, most, low, high)


def more_to_halve(strata: Sequence[StratumCount]) -> int | None:
    """How many further answers would halve the margin, if they went as these did. None if no number would."""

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
    """The count's estimate and lower bound, where only a decided hit is one."""
    drawn = [stratum for stratum in strata if stratum.drawn]
    estimate = math.fsum(stratum.size * stratum.hits / stratum.drawn for stratum in drawn)
    seen = math.fsum(stratum.hits for stratum in drawn)
    return estimate, max(seen, estimate - _score_margin([one for one in drawn if one.unsampled_variance > 0]))


def _score_margin(strata: Sequence[StratumCount]) -> float:
    """How far below its estimate the count can lie: Wilson's bound, for several strata at once.

    As in Wilson's, the variance is that of the count being tested, not of the one observed, so a stratum whose few
    labels all agree still has a margin. `pull` lowers the strata's shares in the way that costs least likelihood.
    """
    from scipy.optimize import brentq

    if not any(stratum.hits for stratum in strata):
        return 0.0
    # A count moves in steps of what one label stands for. Half a step keeps small counts covered.
    half_step = sum(one.size * (one.size / one.drawn - 1) for one in strata) / sum(one.size for one in strata) / 2

    def fall(pull: float) -> float:
        total = 0.0
        for stratum in strata:
            seen, strain = stratum.hits / stratum.drawn, pull * stratum.unsampled_variance / stratum.size
            likeliest = 2 * seen / (1 + strain + math.sqrt((1 - strain) ** 2 + 4 * strain * (1 - seen)))
            total += stratum.size * (seen - likeliest)
        return max(0.0, total)

    def excess(log_pull: float) -> float:
        fallen = fall(math.exp(log_pull))
        return fallen - half_step - Z * math.sqrt(fallen / math.exp(log_pull))  # the variance there is fall / pull

    gentlest, hardest = -25, 25
    if excess(hardest) <= 0:
        return fall(math.exp(hardest))
    return fall(math.exp(brentq(excess, gentlest, hardest, xtol=1e-6)))
