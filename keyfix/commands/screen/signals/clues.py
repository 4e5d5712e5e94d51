"""The times that passages speak of, counted from the day of their session."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from dateutil.relativedelta import relativedelta

from judgeaudit.records import Passage, Question
from judgeaudit.search import spell_day
from judgeaudit.text import WEEKDAYS, Period, find_dates
from judgeaudit.text.periods import one_day
from judgeaudit.text.sentences import sentences
from keyfix.commands.screen.signals.signal import quote
from keyfix.commands.screen.signals.source import SourceText, roots

_DAY_OF_MONTH = re.compile(r"\bon the (\d\d?)(?:st|nd|rd|th)\b(?! (?!and|after|at|with|for|to|so|but|when)[a-z])", re.I)
_WEEKDAY = re.compile(rf"\b[Oo]n ({'|'.join(WEEKDAYS)})\b")
_AHEAD = re.compile(r"\bin ((?:\w+ ){1,3}?(?:day|week|month)s?)\b|\b(\w+ (?:day|weekend|week|month)s?) later\b", re.I)
_CLAUSE_JOINT = re.compile(r";| (?:and|but|so) (?=(?:I|we|s?he|they|it|my|then)\b)")
_FARTHEST_YEAR = 30  # ahead; beyond that, four digits are a title or a number


@dataclass(frozen=True)
class Clue:
    passage: Passage
    said: str
    period: Period
    relevance: int  # how many of the question's words its sentence has

    @property
    def is_ahead(self) -> bool:
        return self.passage.day is not None and self.period.first > self.passage.day

    def __str__(self) -> str:
        if self.passage.day is None:
            return f"{self.passage.id} says {quote(self.said)}"
        return (
            f"{self.passage.id} says {quote(self.said)} on {spell_day(self.passage.day)}, which is {spell(self.period)}"
        )


def clues(question: Question, passages: Iterable[Passage], reading: SourceText) -> list[Clue]:
    """Most relevant first."""
    wanted = reading.topic(question.text if find_dates(question.gold) else f"{question.text} {question.gold}")
    found = [
        Clue(passage, said, period, len((wanted - roots(said)) & roots(sentence)))
        for passage in passages
        for sentence in sentences(passage.text)
        for said, period in _times(sentence, passage.day)
    ]
    return sorted(found, key=lambda clue: -clue.relevance)


def gap(one: Period, other: Period) -> int:
    """Days from one period to the other; 0 where they overlap."""
    if one.overlaps(other):
        return 0
    one = one if one.has_year else _nearest(one, other.first)
    other = other if other.has_year else _nearest(other, one.first)
    return max(0, (one.first - other.last).days, (other.first - one.last).days)


def is_plausible(period: Period, today: date) -> bool:
    return period.precision != "year" or period.first.year <= today.year + _FARTHEST_YEAR


def spell(period: Period) -> str:
    if period.precision == "year":
        return str(period.first.year)
    first, last = (f"{day:%B} {day.year}" if period.has_year else f"{day:%B}" for day in (period.first, period.last))
    if period.precision == "month":
        return first
    if period.days == 1:
        return f"{period.first.day} {first}"
    return f"{period.first.day}{'' if first == last else f' {first}'} to {period.last.day} {last}"


def _times(sentence: str, today: date | None) -> Iterator[tuple[str, Period]]:
    mentions = find_dates(sentence, today)
    if today is None:
        yield from ((mention.text, mention) for mention in mentions)
        return
    for mention in mentions:
        if is_plausible(mention, today):
            yield mention.text, mention if mention.has_year else _nearest(mention, today)
    for match in _AHEAD.finditer(sentence):
        yield from ((match[0], ahead) for ahead in find_dates(f"{match[1] or match[2]} from now", today))
    for clause in _CLAUSE_JOINT.split(sentence):
        if not any(mention.text in clause for mention in mentions):
            yield from _bare_days(clause, today)


def _bare_days(clause: str, today: date) -> Iterator[tuple[str, Period]]:
    """A weekday or a day of the month, in a clause that does not say of which week or month."""
    if weekday := _WEEKDAY.search(clause):
        for direction in ("last", "next"):
            yield weekday[0], find_dates(f"{direction} {weekday[1]}", today)[0]
    if bare := _DAY_OF_MONTH.search(clause):
        days = (today + relativedelta(months=shift, day=int(bare[1])) for shift in (0, -1, 1))
        yield bare[0], one_day(min(days, key=lambda day: abs(day - today)))


def _nearest(period: Period, today: date) -> Period:
    """A date with no year is the nearest such date."""
    return min((period.in_year(today.year + shift) for shift in (0, -1, 1)), key=lambda near: abs(near.first - today))
