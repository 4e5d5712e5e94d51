"""Charts of rates and of systems. They are laid out here in percent of the drawing, so that they fit any width."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from judgeaudit.pages.document import Plot, Selection, Table, Tone
from judgeaudit.pages.figures import NONE, Writer, percent, points, short_figure, with_interval
from judgeaudit.stats import Rate

_TOP, _BOTTOM = 4, 96
_TICK_STEPS = (0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 0.5)
_MOST_STEPS = 5


@dataclass(frozen=True)
class Interval:
    label: str
    rate: Rate
    tone: Tone = "neutral"
    note: str = ""
    link: Selection | None = None  # The row links to these cases.


@dataclass(frozen=True)
class IntervalPlot(Plot):
    """Rates with their intervals on one axis, and a line to read them against."""

    kind = "intervals"
    heading: str  # This says what the rows are.
    measure: str  # This says what the rates are.
    intervals: Sequence[Interval]
    line: float | None = None
    differences: bool = False  # Differences are in percentage points, on either side of zero.

    @property
    def write(self) -> Writer:
        return points if self.differences else percent

    @property
    def caption(self) -> str:
        clustered = any(row.rate.clustered for row in self.intervals)
        return f"{self.measure} [95% {'clustered ' if clustered else ''}interval]"

    def ticks(self) -> list[float]:
        """Give round values that span every interval, the line and zero."""
        rates = [interval.rate for interval in self.intervals]
        ends = [0.0, self.line or 0.0, *(end for rate in rates for end in rate.interval)]
        step = next(step for step in _TICK_STEPS if max(ends) - min(ends) <= step * _MOST_STEPS)
        first, last = math.floor(min(ends) / step), math.ceil(max(ends) / step)
        return [index * step for index in range(first, max(last, first + 1) + 1)]

    def table(self) -> Table:
        columns = {
            self.heading: [row.label for row in self.intervals],
            self.caption: [with_interval(row.rate, self.write) for row in self.intervals],
            "n": [f"{row.rate.asked:,}" for row in self.intervals],
            "Note": [row.note or NONE for row in self.intervals],
        }
        filled = {name: cells for name, cells in columns.items() if set(cells) != {NONE}}
        return Table(list(filled), list(zip(*filled.values(), strict=True)))


@dataclass(frozen=True)
class HeatMap(Plot):
    """Rates by row and column, darker where they are higher: red where that is bad, and blue where it is good."""

    kind = "heat_map"
    heading: str
    rows: Mapping[str, Mapping[str, Rate]]
    high_is_good: frozenset[str] = frozenset()  # These rows are blue.
    link: Callable[[str, str], Selection | None] = lambda row, column: None  # This gives a cell's cases.
    unit: str = "questions"  # This says what n counts.
    controls: frozenset[str] = frozenset()  # These rows should be 100%, and are redder the further they fall short.

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(column for cells in self.rows.values() for column in cells))

    def shade(self, row: str, share: float) -> float:
        """Say how dark a cell is. Errors lie near 0, so their scale spends its shades there."""
        if row in self.controls:
            return math.sqrt(1 - share)
        return share**2 if row in self.high_is_good else math.sqrt(share)

    def scales(self) -> list[tuple[str, str, Sequence[float]]]:
        """List each scale in use for the legend, with its words, one of its rows and the rates to show."""
        scales = {}
        for row in self.rows:
            if row in self.controls:
                scales["Controls should be 100%"] = row, (1, 0.95, 0.75, 0.5, 0)
            elif row in self.high_is_good:
                scales["Higher is better"] = row, (0, 0.5, 0.75, 0.9, 1)
            else:
                scales["Lower is better"] = row, (0, 0.05, 0.25, 0.5, 1)
        return [(words, *scale) for words, scale in scales.items()]

    def table(self) -> Table:
        rows = [
            [row, *(_compact(cells.get(column, Rate())) for column in self.columns)] for row, cells in self.rows.items()
        ]
        return Table([self.heading, *self.columns], rows)


def _compact(rate: Rate) -> str:
    low, high = rate.interval
    return f"{short_figure(rate)} [{math.floor(low * 100)}–{math.ceil(high * 100)}]" if rate.known else NONE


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
    """Find the middle of each name's row. Names stand beside a chart in equal rows, in the order of their points."""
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
    cost: float  # This is in US dollars for a thousand questions.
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
    heading: str  # This says what the steps are.
    measure: str  # This says what the rates are.
    lines: Mapping[str, Mapping[str, Rate]]  # The keys are systems, and then steps.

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
        """Place a system's points a little aside from the others', so that no interval hides another."""
        aside = (list(self.lines).index(name) - (len(self.lines) - 1) / 2) * min(1.2, 6 / len(self.lines))
        line = self.lines[name]
        return [(round(self.across(step) + aside, 2), line[step]) for step in self.steps if line.get(step, Rate()).n]

    def labels(self) -> dict[str, float]:
        ends = {name: points[-1][1] for name in self.lines if (points := self.points(name))}
        return label_heights({name: self.axis.at(rate.ends[0]) for name, rate in ends.items()})

    def table(self) -> Table:
        rows = [
            [name, step, with_interval(rate), f"{rate.asked:,}"]
            for name, line in self.lines.items()
            for step, rate in line.items()
        ]
        return Table(["System", self.heading, f"{self.measure} [95% interval]", "n"], rows, labels=2)
