"""Charts of several systems, laid out here in percent of the drawing, so that they fit any width."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from judgeaudit.pages.document import Plot, Table, Tone
from judgeaudit.pages.figures import percent, with_interval
from judgeaudit.stats import Rate

_TOP, _BOTTOM = 4, 96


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


def label_heights(heights: Mapping[str, float]) -> dict[str, float]:
    """Names stand beside a chart in rows of one height, in the order of their points. This is each row's middle."""
    order = sorted(heights, key=heights.__getitem__)
    return {name: round(100 * (row + 0.5) / len(order), 2) for row, name in enumerate(order)}


@dataclass(frozen=True)
class Slope:
    name: str
    scores: tuple[float, float]
    ranks: tuple[int, int]
    most: tuple[float, float] | None = None  # Where a score is a range, `scores` has its least, and this its most.

    @classmethod
    def of(cls, name: str, before: Rate, after: Rate, ranks: tuple[int, int]) -> "Slope":
        return cls(name, (before.ends[0], after.ends[0]), ranks, (before.ends[1], after.ends[1]))

    def ends(self, side: int) -> tuple[float, float]:
        return self.scores[side], (self.most or self.scores)[side]

    def written(self, side: int) -> str:
        return " to ".join(dict.fromkeys(map(percent, self.ends(side))))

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
    def by_name(self) -> dict[str, Slope]:
        return {slope.name: slope for slope in self.slopes}

    @property
    def axis(self) -> Axis:
        return Axis.over([end for slope in self.slopes for side in (0, 1) for end in slope.ends(side)], _BOTTOM, _TOP)

    def labels(self, side: int) -> dict[str, float]:
        axis = self.axis
        return label_heights({slope.name: axis.at(slope.scores[side]) for slope in self.slopes})

    def table(self) -> Table:
        before, after = self.headings
        rows = [
            [slope.name, *(cell for side in (0, 1) for cell in (slope.written(side), str(slope.ranks[side])))]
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
    def costs(self) -> Axis:
        return Axis.over([0, *(system.cost for system in self.systems)], 0, 96)

    @property
    def accuracies(self) -> Axis:
        ends = [end for system in self.systems for end in system.accuracy.interval]
        return Axis.over(ends, _BOTTOM, _TOP)

    def labels(self) -> dict[str, float]:
        axis = self.accuracies
        return label_heights({system.name: axis.at(system.accuracy.ends[0]) for system in self.systems})

    def table(self) -> Table:
        rows = [
            [system.name, with_interval(system.accuracy), f"{system.cost:,.2f}", "yes" if system.on_frontier else "no"]
            for system in self.systems
        ]
        return Table(["System", "Accuracy [95% interval]", self.COST, "On the frontier"], rows)


@dataclass(frozen=True)
class LineChart(Plot):
    """A line of rates for each system, with their intervals, over steps that are drawn evenly apart."""

    kind = "lines"
    heading: str  # what the steps are
    measure: str  # what the rates are
    lines: Mapping[str, Mapping[str, Rate]]  # by system, then by step

    @property
    def steps(self) -> list[str]:
        return list(dict.fromkeys(step for line in self.lines.values() for step in line))

    @property
    def axis(self) -> Axis:
        rates = [rate for line in self.lines.values() for rate in line.values() if rate.n]
        return Axis.over([end for rate in rates for end in rate.interval] or [0, 1], _BOTTOM, _TOP)

    def across(self, step: str) -> float:
        return round(100 * (self.steps.index(step) + 0.5) / len(self.steps), 2)

    def points(self, name: str) -> list[tuple[float, Rate]]:
        """Each system stands a little aside from the others, so that no interval hides another."""
        aside = (list(self.lines).index(name) - (len(self.lines) - 1) / 2) * min(1.2, 6 / len(self.lines))
        line = self.lines[name]
        return [(round(self.across(step) + aside, 2), line[step]) for step in self.steps if line.get(step, Rate()).n]

    def labels(self) -> dict[str, float]:
        ends = {name: points[-1][1] for name in self.lines if (points := self.points(name))}
        return label_heights({name: self.axis.at(rate.ends[0]) for name, rate in ends.items()})

    def table(self) -> Table:
        rows = [
            [name, step, with_interval(rate), f"{rate.n:,}"]
            for name, line in self.lines.items()
            for step, rate in line.items()
        ]
        return Table(["System", self.heading, f"{self.measure} [95% interval]", "n"], rows, labels=2)
