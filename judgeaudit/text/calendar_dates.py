"""Dates that name their place in the calendar: "9 March 2021", "May 5-7", "2021-03-09", "winter 2020", "the 1990s"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from difflib import get_close_matches

from judgeaudit.text.numerals import ORDINAL_WORDS, number_value
from judgeaudit.text.periods import MONTHS, NO_YEAR, SEASON_STARTS, Period, months_from, whole_year

_MONTH_NUMBERS = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)}
_MISSPELT_MONTH = r"(?:janu|feb|sept|octo|nove|dece)[a-z]{0,4}(?:ry|ty|er)\b"  # "Febuary"
_MONTH = rf"(?:{_MISSPELT_MONTH}|{'|'.join(MONTHS)}|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\.??)(?![a-z])"
_DAY = rf"(?:(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?(?!\d|[:.]\d)|{ORDINAL_WORDS})"
_YEAR = r"(?:1\d|2[01])\d\d(?!\d|[.,]\d{3}\b|\.\d)"  # "1987", but not "1987.5"
_THEN_YEAR = rf"(?:\.?[ ,-]{{0,3}}(?:of )?(?P<year>{_YEAR}))?"
_TO = r"(?: ?[-–—/] ?| to | through | and )"  # "3 to 5 May"

# Where forms overlap, the earlier one wins.
_FORMS = [
    re.compile(rf"(?<![\w$£€#])(?<!\d[.,:]){form}", re.IGNORECASE)
    for form in (
        rf"(?P<year>{_YEAR})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)(?!\d)",
        rf"(?P<day>\d\d?)([-/.])(?P<month>\d\d?)\2(?P<year>{_YEAR})",
        rf"(?P<day>{_DAY})(?:{_TO}(?P<last_day>{_DAY}))?(?: of |[ -]?)(?P<month>{_MONTH}){_THEN_YEAR}",
        rf"(?P<month>{_MONTH})\.? ?(?:the )?(?P<day>{_DAY})(?![a-z])(?:{_TO}(?P<last_day>{_DAY}))?{_THEN_YEAR}",
        rf"(?P<month>{_MONTH}){_THEN_YEAR}",
        rf"(?P<season>{'|'.join(SEASON_STARTS)})[ ,]{{1,2}}(?:of )?(?P<year>{_YEAR})",
        r"(?P<decade>(?:1\d|20)\d0)'?s\b",
        rf"(?P<year>{_YEAR})(?: ?[-–—/] ?(?P<last_year>\d\d)(?![\d-]))?(?![a-z%])",
    )
]
# A cheap look for the places at which a form may start.
_START = re.compile(
    r"\b(?:\d|jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec|spring|summer|autumn|fall|winter"
    r"|first|second|thir|twent|[a-z]{3,9}th\b(?= of| [A-Z]))",
    re.IGNORECASE,
)
# "May" and "March" are also verbs and names: alone, they are months only after a word of time, or as the whole text.
_AMBIGUOUS_MONTHS = {"may", "march", "april", "june", "august"}
# "since May"
_WORD_OF_TIME = re.compile(
    r"\b(?:in|of|since|until|by|from|during|around|last|next|this|early|late|mid|before|after|to|and|or|between)[ -]$",
    re.IGNORECASE,
)
# "2000 miles" is no year
_UNIT_AFTER_YEAR = re.compile(
    r" ?(?:dollars|euros|pounds|miles|km|kilomet|met[er]|feet|ft\b|steps|words|points|people|calories|followers"
    r"|hours|days|years|times|pages|piece)",
    re.IGNORECASE,
)
_LONG_NAME = re.compile(r"[A-Z][a-z]{4,}")  # "Agust"


def calendar_dates(text: str) -> Iterator[tuple[int, int, Period]]:
    """Each date's start, end and period, in order."""
    end = 0
    for start in _START.finditer(text):
        if start.start() < end:
            continue
        for form in _FORMS:
            if (match := form.match(text, start.start())) and (period := _period(match)):
                end = match.end()
                yield match.start(), end, period
                break


def with_months_mended(text: str) -> str:
    """The text with "January" for a slip such as "Janury"."""
    return _LONG_NAME.sub(lambda word: (get_close_matches(word[0], MONTHS, 1, 0.88) or [word[0]])[0], text)


def _period(match: re.Match[str]) -> Period | None:
    parts = {name: value for name, value in match.groupdict().items() if value}
    year = int(parts.get("year", NO_YEAR))
    if "decade" in parts:
        first = int(parts["decade"])
        return Period(first=date(first, 1, 1), last=date(first + 9, 12, 31), precision="range")
    if "season" in parts:
        return months_from(year, SEASON_STARTS[parts["season"].lower()], 3, "season")
    if "day" in parts:
        return _days(parts, year)
    if "month" in parts:
        if "year" not in parts and not _is_month(match):
            return None
        return replace(months_from(year, _MONTH_NUMBERS[parts["month"][:3].casefold()]), has_year="year" in parts)
    if _UNIT_AFTER_YEAR.match(match.string, match.end()):
        return None
    last = year // 100 * 100 + int(parts.get("last_year", 0))
    if last > year:
        return Period(first=date(year, 1, 1), last=date(last, 12, 31), precision="range")
    return months_from(year, last % 100) if 1 <= last % 100 <= 12 else whole_year(year)


def _days(parts: dict[str, str], year: int) -> Period | None:
    month = int(parts["month"]) if parts["month"].isdigit() else _MONTH_NUMBERS.get(parts["month"][:3].lower(), 0)
    day = int(number_value(parts["day"]))
    if month > 12:
        day, month = month, day
    try:
        first = date(year, month, day)
        last = max(first, first.replace(day=int(number_value(parts["last_day"])))) if "last_day" in parts else first
    except ValueError:
        return None
    return Period(first=first, last=last, precision="day" if first == last else "range", has_year="year" in parts)


def _is_month(match: re.Match[str]) -> bool:
    name, text = match["month"], match.string
    if name.title() not in MONTHS:
        return False
    if name.lower() not in _AMBIGUOUS_MONTHS or len(text) <= len(name) + 2:
        return True
    return bool(_WORD_OF_TIME.search(text, max(0, match.start() - 10), match.start()))
