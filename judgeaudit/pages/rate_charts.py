"""Plots of rates."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from judgeaudit.pages.document import Plot, Selection, Table, Tone
from judgeaudit.pages.figures import NONE, percent, points, short_figure, with_interval
from judgeaudit.stats import Rate

_TICK_STEPS = (0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 0.5)
_MOST_STEPS = 5


@dataclass(frozen=True)
class Interval:
    label: str
    rate: Rate
    tone: Tone = "neutral"
    note: str = ""
    link: Selection | None = None  # its cases


@dataclass(frozen=True)
class IntervalPlot(Plot):
    """Rates with their intervals on one axis, and a line to read them against."""

    kind = "intervals"
    heading: str  # what the rows are
    measure: str  # what the rates are
    intervals: Sequence[Interval]
    line: float | None = None
    differences: bool = False  # in percentage points, on either side of zero

    @property
    def write(self) -> Callable[[float | None], str]:
        return points if self.differences else percent

    @property
    def caption(self) -> str:
        clustered = any(row.rate.clustered for row in self.intervals)
        return f"{self.measure} [95% {'clustered ' if clustered else ''}interval]"

    def ticks(self) -> list[float]:
        """Round values that span every interval, the line and zero."""
        rates = [interval.rate for interval in self.intervals]
        ends = [0.0, self.line or 0.0, *(end for rate in rates for end in rate.interval)]
        step = next(step for step in _TICK_STEPS if max(ends) - min(ends) <= step * _MOST_STEPS)
        first, last = math.floor(min(ends) / step), math.ceil(max(ends) / step)
        return [index * step for index in range(first, max(last, first + 1) + 1)]

    def table(self) -> Table:
        columns = {
            self.heading: [row.label for row in self.intervals],
            self.caption: [with_interval(row.rate, self.write) for row in self.intervals],
            "n": [f"{(row.rate.range or row.rate).n:,}" for row in self.intervals],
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
    high_is_good: frozenset[str] = field(default_factory=frozenset)  # rows
    link: Callable[[str, str], Selection | None] = lambda row, column: None  # a cell's cases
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
