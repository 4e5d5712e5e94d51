"""Stretches of the calendar, and the arithmetic that everyday speech does on them."""

from calendar import monthrange
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal, Self

from dateutil.relativedelta import relativedelta

Precision = Literal["day", "weekend", "week", "month", "season", "year", "range"]

NO_YEAR = 2000  # stands in where none is written; a leap year, so that 29 February exists
MONTHS = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
]
WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
SEASON_STARTS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
_SATURDAY = 5


@dataclass(frozen=True, slots=True, kw_only=True)
class Period:
    """The days `first` to `last`, both included. Without `has_year`, their year is `NO_YEAR`."""

    first: date
    last: date
    precision: Precision
    has_year: bool = True

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    def in_year(self, year: int) -> Self:
        """The same days of another year."""
        shift = relativedelta(years=year - self.first.year)
        return replace(self, first=self.first + shift, last=self.last + shift, has_year=True)

    def nearest(self, day: date) -> Self:
        """The same days, in the year that brings them closest to this one."""
        return min((self.in_year(day.year + shift) for shift in (0, -1, 1)), key=lambda near: abs(near.first - day))

    def gap(self, other: "Period") -> int:
        """The number of days between two periods, which is 0 where they overlap."""
        if self.overlaps(other):
            return 0
        mine = self if self.has_year else self.nearest(other.first)
        theirs = other if other.has_year else other.nearest(mine.first)
        return max(0, (mine.first - theirs.last).days, (theirs.first - mine.last).days)

    def spelt(self) -> str:
        """The period in words, such as "2021", "March 2021" or "9 to 15 March 2021"."""
        if self.precision == "year":
            return str(self.first.year)
        first, last = (f"{day:%B} {day.year}" if self.has_year else f"{day:%B}" for day in (self.first, self.last))
        if self.precision == "month":
            return first
        if self.days == 1:
            return f"{self.first.day} {first}"
        return f"{self.first.day}{'' if first == last else f' {first}'} to {self.last.day} {last}"

    def overlaps(self, other: "Period") -> bool:
        """Whether they share a day. A period with no year is taken to be in the other's."""
        return self.shared_days(other) > 0

    def shared_days(self, other: "Period") -> int:
        mine, theirs = self._aligned(other)
        return max(0, (min(mine.last, theirs.last) - max(mine.first, theirs.first)).days + 1)

    def contains(self, other: "Period") -> bool:
        """Whether the other lies inside this one."""
        mine, theirs = self._aligned(other)
        return mine.first <= theirs.first and theirs.last <= mine.last

    def _aligned(self, other: "Period") -> tuple["Period", "Period"]:
        if self.has_year == other.has_year:
            return self, other
        if not self.has_year:
            return other._aligned(self)[::-1]
        late = other.in_year(self.last.year)
        return self, late if late.first <= self.last else other.in_year(self.first.year)


def one_day(day: date) -> Period:
    return Period(first=day, last=day, precision="day")


def months_from(year: int, month: int, count: int = 1, precision: Precision = "month") -> Period:
    first = date(year, month, 1)
    final = first + relativedelta(months=count - 1) if count > 1 else first
    return Period(first=first, last=final.replace(day=monthrange(final.year, final.month)[1]), precision=precision)


def whole_year(year: int) -> Period:
    return Period(first=date(year, 1, 1), last=date(year, 12, 31), precision="year")


def step(day: date, unit: str, count: int) -> Period:
    """The `count`th `unit` after the day, before it if negative, or around it if 0.

    The unit is a weekday, a season, "day", "weekend", "week", "month" or "year", in lower case.
    """
    if unit == "year":
        return whole_year(day.year + count)
    if unit == "month":
        moved = day + relativedelta(months=count)
        return months_from(moved.year, moved.month)
    if unit == "week":
        # "The week before" is the seven days that end the day before, wherever the calendar's week begins.
        first = day + timedelta(7 * count - 6 * (count > 0) if count else -(day.weekday() % 6))
        return Period(first=first, last=first + timedelta(6), precision="week")
    if unit == "weekend":
        # On a Sunday, "last weekend" is not the one still going on.
        first = _weekday(day - timedelta(day.weekday() > _SATURDAY), _SATURDAY, count)
        return Period(first=first, last=first + timedelta(1), precision="weekend")
    if unit in SEASON_STARTS:
        return _season(day, SEASON_STARTS[unit], count)
    if unit.title() in WEEKDAYS:
        return one_day(_weekday(day, WEEKDAYS.index(unit.title()), count))
    return one_day(day + timedelta(count))


def _weekday(day: date, weekday: int, count: int) -> date:
    gap = weekday - day.weekday()
    passed = (count < 0 and gap < 0) - (count > 0 and gap > 0)  # this week's is the first of the count
    return day + timedelta(gap + 7 * (count + passed))


def _season(day: date, month: int, count: int) -> Period:
    seasons = [months_from(day.year + shift, month, 3, "season") for shift in range(-2, 2)]
    if count < 0:
        nearest = [season for season in seasons if season.last < day][-1]
        return nearest.in_year(nearest.first.year + count + 1)
    if count > 0:
        nearest = next(season for season in seasons if season.first > day)
        return nearest.in_year(nearest.first.year + count - 1)
    return next((season for season in seasons if season.first <= day <= season.last), seasons[2])


def part_of(period: Period, part: float, length: int) -> Period:
    """Take `length` days of a period: from its start where `part` is 0, and up to its end where it is 1."""
    first = period.first + timedelta(round(max(0, period.days - length) * part))
    last = min(period.last, first + timedelta(length - 1))
    return Period(first=first, last=last, precision="week" if length <= 7 else "range", has_year=period.has_year)
