"""The holidays and other times that a sentence speaks of, as its listener would place them on the day it is said."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta

from dateutil.easter import easter
from dateutil.relativedelta import FR, MO, SU, TH, relativedelta, weekday

from judgeaudit.text.amounts import Amount
from judgeaudit.text.dates import DateMention, find_dates, relative_dates
from judgeaudit.text.periods import WEEKDAYS, Period, one_day

Days = Callable[[int], list[date]]  # of a year; several where countries differ


def _fixed(month: int, day: int) -> Days:
    return lambda year: [date(year, month, day)]


def _nth(*rules: tuple[int, weekday]) -> Days:
    """The days given by rules such as the fourth Thursday of November. A negative count is from the month's end."""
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
        """Whether the text has the holiday's first words, as "my Valentine's gift" has those of Valentine's Day."""
        return self.name.removesuffix(" day").removeprefix("st. ").partition("'")[0] in text.casefold()


def find_holidays(text: str) -> list[Holiday]:
    """Every holiday by which the text dates an event."""
    return [
        Holiday(text[match.start(group) : match.end()], match.start(group), match.end(), name, year)
        for match in _DATING.finditer(text)
        if not _NOUN_FOLLOWS.match(text, match.end())
        for year in [int(match["year"]) if match["year"] else None]
        for group, name in enumerate(_HOLIDAYS, 1)
        if match[group]
    ]


# "on the 12th", but not "on the 3rd floor"
_DAY_OF_MONTH = re.compile(r"\bon the (\d\d?)(?:st|nd|rd|th)\b(?! (?!and|after|at|with|for|to|so|but|when)[a-z])", re.I)
_WEEKDAY = re.compile(rf"\b[Oo]n ({'|'.join(WEEKDAYS)})\b")  # "on Monday"
# "in two weeks", "three days later"
_AHEAD = re.compile(r"\bin ((?:\w+ ){1,3}?(?:day|week|month)s?)\b|\b(\w+ (?:day|weekend|week|month)s?) later\b", re.I)
_CLAUSE_JOINT = re.compile(r";| (?:and|but|so) (?=(?:I|we|s?he|they|it|my|then)\b)")  # "I sold it and I left"
_OPEN_ENDED = re.compile(r"\b(?:before|after|since|until|by|as of|prior to)\W+(?:the )?$", re.I)  # "since the 3 May"
_RUNNING = re.compile(r"\b(?:the|my|our|your|his|her|their|than|to) $", re.I)  # "in the last month", "my last day"
_FROM_TODAY = re.compile(r" (?:ago|back|from now)\b")  # "3 days ago"
_FARTHEST_YEAR = 30  # ahead; beyond that, four digits are a title or a number
_ROUNDED_BY = {"day": 1, "week": 4, "month": 15, "year": 183}  # days by which "two weeks ago" and its like may be out


def spoken_times(sentence: str, today: date | None) -> Iterator[tuple[str, Period]]:
    """The words that give each time, and its period. Words that may mean two come twice."""
    mentions = find_dates(sentence, today)
    if today is None:
        yield from ((mention.text, mention) for mention in mentions)
        return
    for mention in mentions:
        if is_plausible(mention, today):
            yield mention.text, mention if mention.has_year else mention.nearest(today)
    for holiday in find_holidays(sentence):
        yield from ((holiday.text, period) for period in holiday.periods(today))
    for match in _AHEAD.finditer(sentence):
        yield from ((match[0], ahead) for ahead in find_dates(f"{match[1] or match[2]} from now", today))
    for clause in _CLAUSE_JOINT.split(sentence):
        if not any(mention.text in clause for mention in mentions):
            yield from _bare_days(clause, today)


def recalled_dates(question: str, today: date) -> list[DateMention]:
    """The past days that a question counts from the day of asking, as loosely as people count."""
    return [
        _loosened(mention) if _FROM_TODAY.search(mention.text) else mention
        for mention in relative_dates(question, today)
        if mention.last < today and not _RUNNING.search(question, 0, mention.start)
    ]


def is_open_ended(text: str, start: int) -> bool:
    """Whether the date that starts here is only a bound."""
    return bool(_OPEN_ENDED.search(text, 0, start))


def is_an_offset(length: Amount, text: str) -> bool:
    """Whether a length of time places a day, and is not how long something lasted."""
    return bool(_FROM_TODAY.match(text, length.end))


def runs_since(said: str, text: str) -> bool:
    return f"since {said}".casefold() in text.casefold()


def is_plausible(period: Period, today: date) -> bool:
    """Whether the period is near enough to be a date, and not a number or a title with four digits."""
    return period.precision != "year" or period.first.year <= today.year + _FARTHEST_YEAR


def _loosened(mention: DateMention) -> DateMention:
    slack = timedelta(_ROUNDED_BY.get(mention.precision, 0))
    return replace(mention, first=mention.first - slack, last=mention.last + slack)


def _bare_days(clause: str, today: date) -> Iterator[tuple[str, Period]]:
    """The days meant by a weekday or a day of the month, where the clause does not say of which week or month."""
    if weekday := _WEEKDAY.search(clause):
        for direction in ("last", "next"):
            yield weekday[0], find_dates(f"{direction} {weekday[1]}", today)[0]
    if bare := _DAY_OF_MONTH.search(clause):
        days = (today + relativedelta(months=shift, day=int(bare[1])) for shift in (0, -1, 1))
        yield bare[0], one_day(min(days, key=lambda day: abs(day - today)))
