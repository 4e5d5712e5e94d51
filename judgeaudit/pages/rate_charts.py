"""Plots of rates."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from judgeaudit.pages.document import Plot, Selection, Table, Tone
from judgeaudit.pages.figures import NONE, clustered_interval, percent, points, with_interval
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

    def ticks(self) -> list[float]:
        """Round values that span every interval, the line and zero."""
        rates = [interval.rate for interval in self.intervals]
        ends = [0.0, self.line or 0.0, *(end or 0.0 for rate in rates for end in (rate.low, rate.high))]
        ends += [end for rate in rates if rate.clustered for end in (rate.clustered.low, rate.clustered.high)]
        step = next(step for step in _TICK_STEPS if max(ends) - min(ends) <= step * _MOST_STEPS)
        first, last = math.floor(min(ends) / step), math.ceil(max(ends) / step)
        return [index * step for index in range(first, max(last, first + 1) + 1)]

    def table(self) -> Table:
        columns = {
            self.heading: [row.label for row in self.intervals],
            f"{self.measure} [95% interval]": [with_interval(row.rate, self.write) for row in self.intervals],
            "Clustered": [clustered_interval(row.rate) for row in self.intervals],
            "n": [f"{row.rate.n:,}" for row in self.intervals],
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

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(column for cells in self.rows.values() for column in cells))

    def shade(self, row: str, share: float) -> float:
        # Errors lie near 0 and scores near 1, so each scale spends its shades at that end.
        return share**2 if row in self.high_is_good else math.sqrt(share)

    def scales(self) -> dict[bool, str]:
        """A row of each colour in use, by whether high is good in it."""
        return {row in self.high_is_good: row for row in self.rows}

    def table(self) -> Table:
        rows = [
            [row, *(_compact(cells.get(column, Rate())) for column in self.columns)] for row, cells in self.rows.items()
        ]
        return Table([self.heading, *self.columns], rows)


def _compact(rate: Rate) -> str:
    if rate.low is None or rate.high is None:
        return NONE
    return f"{percent(rate.value, 1)} [{math.floor(rate.low * 100)}–{math.ceil(rate.high * 100)}]"
