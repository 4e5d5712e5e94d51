"""The times that a sentence speaks of, as its listener would place them on the day it is said."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from judgeaudit.text.amounts import Amount
from judgeaudit.text.dates import DateMention, find_dates, relative_dates
from judgeaudit.text.periods import WEEKDAYS, Period, one_day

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
