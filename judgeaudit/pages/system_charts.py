"""Charts of several systems, laid out here in the units of their SVG."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from judgeaudit.pages.document import Plot, Table, Tone
from judgeaudit.pages.figures import percent, with_interval
from judgeaudit.stats import Rate

_LINE_HEIGHT = 18


@dataclass(frozen=True)
class Axis:
    """Round values that span the data, drawn from `start` to `end`."""

    ticks: Sequence[float]
    start: float
    end: float

    @classmethod
    def over(cls, values: Sequence[float], start: float, end: float) -> "Axis":
        span = max(values) - min(values) or max(values) or 1
        magnitude = 10 ** math.floor(math.log10(span / 5))
        step = next(magnitude * factor for factor in (1, 2, 5, 10, 20) if span <= 5 * magnitude * factor)
        first, last = math.floor(min(values) / step), math.ceil(max(values) / step)
        return cls([index * step for index in range(first - (first == last > 0), max(last, 1) + 1)], start, end)

    def at(self, value: float) -> float:
        along = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + along * (self.end - self.start), 1)


def spaced(heights: Mapping[str, float], bottom: float) -> dict[str, float]:
    """Where labels go so that none overlaps: pushed down as far as needed, then up from the bottom."""
    order = sorted(heights, key=heights.__getitem__)
    placed, free = {}, -math.inf
    for name in order:
        placed[name] = max(heights[name], free)
        free = placed[name] + _LINE_HEIGHT
    for name in reversed(order):
        placed[name] = min(placed[name], bottom)
        bottom = placed[name] - _LINE_HEIGHT
    return placed


def _height(labels: int) -> int:
    return max(320, 100 + labels * _LINE_HEIGHT)


@dataclass(frozen=True)
class Slope:
    name: str
    scores: tuple[float, float]
    ranks: tuple[int, int]

    @property
    def tone(self) -> Tone:
        before, after = self.ranks
        return "neutral" if before == after else "good" if after < before else "bad"


@dataclass(frozen=True)
class SlopeChart(Plot):
    """Each system's score and rank on two sides, joined by a line."""

    kind = "slope"
    headings: tuple[str, str]
    slopes: Sequence[Slope]

    @property
    def height(self) -> int:
        return _height(len(self.slopes))

    @property
    def axis(self) -> Axis:
        return Axis.over([score for slope in self.slopes for score in slope.scores], self.height - 15, 45)

    def labels(self, side: int) -> dict[str, float]:
        axis = self.axis
        return spaced({slope.name: axis.at(slope.scores[side]) for slope in self.slopes}, axis.start)

    def table(self) -> Table:
        before, after = self.headings
        rows = [
            [slope.name, *(cell for side in (0, 1) for cell in (percent(slope.scores[side]), str(slope.ranks[side])))]
            for slope in self.slopes
        ]
        return Table(["System", before, "Rank", after, "Rank"], rows)


@dataclass(frozen=True)
class Priced:
    name: str
    accuracy: Rate
    cost: float  # US dollars for a thousand questions
    on_frontier: bool


@dataclass(frozen=True)
class Frontier(Plot):
    """Accuracy against cost, with a line through the systems that no other beats on both."""

    kind = "frontier"
    COST: ClassVar[str] = "US dollars for 1,000 questions"
    systems: Sequence[Priced]

    @property
    def height(self) -> int:
        return _height(len(self.systems))

    @property
    def costs(self) -> Axis:
        return Axis.over([0, *(system.cost for system in self.systems)], 60, 640)

    @property
    def accuracies(self) -> Axis:
        ends = [end or 0 for system in self.systems for end in (system.accuracy.low, system.accuracy.high)]
        return Axis.over(ends, self.height - 50, 15)

    def labels(self) -> dict[str, float]:
        axis = self.accuracies
        return spaced({system.name: axis.at(system.accuracy.value or 0) for system in self.systems}, axis.start)

    def table(self) -> Table:
        rows = [
            [system.name, with_interval(system.accuracy), f"{system.cost:,.2f}", "yes" if system.on_frontier else "no"]
            for system in self.systems
        ]
        return Table(["System", "Accuracy [95% interval]", self.COST, "On the frontier"], rows)
