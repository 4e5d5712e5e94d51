"""The holidays by which people date events: "on Valentine's Day", "at Easter"."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from dateutil.easter import easter
from dateutil.relativedelta import FR, MO, SU, TH, relativedelta, weekday

from judgeaudit.text.periods import Period

Days = Callable[[int], list[date]]  # of a year; several where countries differ


def _fixed(month: int, day: int) -> Days:
    return lambda year: [date(year, month, day)]


def _nth(*rules: tuple[int, weekday]) -> Days:
    """As the fourth Thursday of November. A negative count is from the month's end."""
    return lambda year: [
        date(year, month, 1) + relativedelta(day=31 if (day.n or 1) < 0 else 1, weekday=day) for month, day in rules
    ]


def _from_easter(days: int) -> Days:
    return lambda year: [easter(year) + relativedelta(days=days)]


# A longer name stands before the shorter one that it holds.
_HOLIDAYS: dict[str, Days] = {
    "new year's eve": _fixed(12, 31),
    "new year's day": _fixed(1, 1),
    "valentine's day": _fixed(2, 14),
    "st. patrick's day": _fixed(3, 17),
    "april fool's day": _fixed(4, 1),
    "halloween": _fixed(10, 31),
    "christmas eve": _fixed(12, 24),
    "christmas day": _fixed(12, 25),
    "christmas": _fixed(12, 25),
    "boxing day": _fixed(12, 26),
    "good friday": _from_easter(-2),
    "easter monday": _from_easter(1),
    "easter sunday": _from_easter(0),
    "easter": _from_easter(0),
    "mother's day": lambda year: _nth((5, SU(2)))(year) + _from_easter(-21)(year),
    "father's day": _nth((6, SU(3)), (9, SU(1))),
    "memorial day": _nth((5, MO(-1))),
    "labor day": _nth((9, MO(1))),
    "thanksgiving day": _nth((11, TH(4)), (10, MO(2))),
    "thanksgiving": _nth((11, TH(4)), (10, MO(2))),
    "black friday": lambda year: [date(year, 11, 23) + relativedelta(weekday=FR)],
}
_SEASONS = {"christmas": 7, "easter": 3, "thanksgiving": 3}  # days on either side that go by the holiday's name
_NAMES = "|".join("(" + name.replace(".", r"\.?").replace("'s", "['’]?s['’]?") + ")" for name in _HOLIDAYS)
# "on Halloween", "at Easter 2021"; not "for Christmas", nor "on Christmas Island"
_DATING = re.compile(
    rf"\b(?i:on|at|over|during) (?i:{_NAMES})\b(?:,? (?:of |in )?(?P<year>(?:19|20)\d\d)\b|(?! [A-Z]\w))"
)
_NOUN_FOLLOWS = re.compile(
    r" (?:gift|present|card|light|decoration|shopping|costume|egg|candy|sale|deal)", re.I
)  # "on Easter eggs"


@dataclass(frozen=True, slots=True)
class Holiday:
    """A holiday that dates an event."""

    text: str
    start: int
    end: int
    name: str
    year: int | None

    def periods(self, near: date) -> list[Period]:
        """Each stretch of days that it may mean, nearest first. With no year, those of the years about `near`."""
        years = [self.year] if self.year else range(near.year - 1, near.year + 2)
        days = sorted((day for year in years for day in _HOLIDAYS[self.name](year)), key=lambda day: abs(day - near))
        reach = relativedelta(days=_SEASONS.get(self.name, 0))
        return [Period(first=day - reach, last=day + reach, precision="week" if reach else "day") for day in days]

    def is_named_in(self, text: str) -> bool:
        """By its first words, as "my Valentine's gift" names Valentine's Day."""
        return self.name.removesuffix(" day").removeprefix("st. ").partition("'")[0] in text.casefold()


def find_holidays(text: str) -> list[Holiday]:
    return [
        Holiday(text[match.start(group) : match.end()], match.start(group), match.end(), name, year)
        for match in _DATING.finditer(text)
        if not _NOUN_FOLLOWS.match(text, match.end())
        for year in [int(match["year"]) if match["year"] else None]
        for group, name in enumerate(_HOLIDAYS, 1)
        if match[group]
    ]
