"""The dates in a text, each read as the period that it names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from judgeaudit.text.numerals import CARDINAL_WORDS, ORDINAL_WORDS, number_value
from judgeaudit.text.periods import (
    MONTHS,
    NO_YEAR,
    SEASON_STARTS,
    WEEKDAYS,
    Period,
    months_from,
    part_of,
    step,
    whole_year,
)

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
        r"(?P<day>\d\d)([/.])(?P<month>\d\d)\2(?P<short_year>\d\d)(?!\d|[./]\d)",  # "15.03.21"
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


def _period(match: re.Match[str]) -> Period | None:
    parts = {name: value for name, value in match.groupdict().items() if value}
    if "short_year" in parts:
        parts["year"] = str(datetime.strptime(parts["short_year"], "%y").year)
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


_UNIT = "|".join([*WEEKDAYS, *SEASON_STARTS, "weekend", "week", "day", "night", "evening", "month", "year"])
_FEW = r"(?:a )?few|several|some"  # "a few days ago"
_COUNT = rf"\d{{1,3}}|(?:a )?couple(?: of)?|{_FEW}|{CARDINAL_WORDS}|an?"
_ON_WEEKDAY = rf"(?:(?:{'|'.join(WEEKDAYS)}),? )?(?:the )?"
_WEDNESDAY = 2
_REACH = 60  # how far before a date the words that move it may begin

# "the Friday before", "two weekends after", "the week of"
_OFFSET = re.compile(
    rf"\b(?:the |(?P<count>{_COUNT}) )?(?:last )?(?P<unit>{_UNIT})s?[\"']? (?:just |immediately )?"
    rf"(?:(?P<back>before|prior to|preceding|leading up to|ending|as of)|(?P<on>after|following)|of) {_ON_WEEKDAY}$",
    re.IGNORECASE,
)
# "early", "the end of", "the second week of"
_PART = re.compile(
    r"\b(?:the )?(?:(?P<nth>first|second|third|fourth|last|final|1st|2nd|3rd|4th) (?P<unit>week|weekend|half) (?:of|in)"
    r"|(?P<third>early|beginning|start|mid|middle|late|end)(?: of| in)?)[ -](?:the )?$",
    re.IGNORECASE,
)
# "the week before 3 May"
_MAY_MOVE = re.compile(r"(?:before|to|ing|after|of|in|early|mid|late|the|day,?)[ -]$", re.IGNORECASE)
_THIRDS = {"early": 0, "beginning": 0, "start": 0, "mid": 0.5, "middle": 0.5, "late": 1, "end": 1}
_RANGE_LINK = re.compile(r" ?[-–—] ?| (?:to|through|until|till) ", re.IGNORECASE)  # "3 May until 5 June"
_BETWEEN = re.compile(r"\bbetween $", re.IGNORECASE)  # "between 3 May and 5 June"

_NAMED_DAYS = {
    "the day before yesterday": -2,
    "the day after tomorrow": 2,
    "yesterday": -1,
    "last night": -1,
    "tomorrow": 1,
    **dict.fromkeys(["today", "tonight", "this morning", "this afternoon", "this evening"], 0),
}
_DIRECTIONS = {"last": -1, "this past": -1, "previous": -1, "this": 0, "next": 1, "this coming": 1}
_SHORT_WEEKDAYS = {name[:length].lower(): name.lower() for name in WEEKDAYS for length in (3, 4, 5)}
# "yesterday", "last Friday", "two weeks ago"
_RELATIVE = re.compile(
    rf"\b(?:(?P<named>{'|'.join(_NAMED_DAYS)})"
    rf"|(?P<direction>{'|'.join(_DIRECTIONS)}) (?P<next>{_UNIT}|mon|tues?|wed|thu(?:rs?)?|fri|sat)(?! of\b)"
    rf"|(?P<count>{_COUNT}) (?P<unit>{_UNIT})s? (?:(?P<back>ago|back)|from now))\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True, kw_only=True)
class DateMention(Period):
    """A period, and where `text[start:end]` names it."""

    text: str
    start: int
    end: int
    relative: bool = False  # "yesterday": counted from the day given to `find_dates`
    anchor: Period | None = None  # in "the Friday before 16 March", 16 March


def find_dates(text: str, today: date | None = None) -> list[DateMention]:
    """Every date in order. Relative ones, such as "last Saturday", are found only where `today` is given."""
    found: list[DateMention] = []
    for start, end, period in calendar_dates(text):
        mention = _moved(text, _mention(text, start, end, period), found[-1].end if found else 0)
        if found and (joined := _joined(text, found[-1], mention)):
            found[-1] = joined
        else:
            found.append(mention)
    if today is None:
        return found
    taken = {index for mention in found for index in range(mention.start, mention.end)}
    found += [mention for mention in relative_dates(text, today) if taken.isdisjoint(range(mention.start, mention.end))]
    return sorted(found, key=lambda mention: mention.start)


def relative_dates(text: str, today: date) -> list[DateMention]:
    """The dates that are counted from the day of speaking."""
    return [
        _mention(text, match.start(), match.end(), _resolved(match, today), relative=True)
        for match in _RELATIVE.finditer(text)
    ]


def _mention(
    text: str, start: int, end: int, period: Period, *, relative: bool = False, anchor: Period | None = None
) -> DateMention:
    return DateMention(
        first=period.first,
        last=period.last,
        precision=period.precision,
        has_year=period.has_year,
        text=text[start:end],
        start=start,
        end=end,
        relative=relative,
        anchor=anchor,
    )


def _resolved(match: re.Match[str], today: date) -> Period:
    if match["named"]:
        return step(today, "day", _NAMED_DAYS.get(match["named"].lower(), 0))
    if match["direction"]:
        unit = match["next"].lower()
        return step(today, _SHORT_WEEKDAYS.get(unit, unit), _DIRECTIONS.get(match["direction"].lower(), 0))
    return _counted(today, match["unit"], match["count"], -1 if match["back"] else 1)


def _counted(day: date, unit: str, count: str | None, direction: int) -> Period:
    unit, count = unit.lower(), (count or "a").lower()
    if re.fullmatch(_FEW, count):
        near, far = step(day, unit, 2 * direction), step(day, unit, 6 * direction)
        return Period(first=min(near.first, far.first), last=max(near.last, far.last), precision="range")
    number = 2 if "couple" in count else 1 if count in ("a", "an") else int(number_value(count))
    return step(day, unit, min(number, 900) * direction)  # more would leave the calendar


def _moved(text: str, mention: DateMention, floor: int) -> DateMention:
    """Apply the words before a date that move or narrow it."""
    if not _MAY_MOVE.search(text, max(floor, mention.start - 8), mention.start):
        return mention
    reach = max(floor, mention.start - _REACH)
    if mention.precision != "day" and (part := _PART.search(text, reach, mention.start)):
        return _mention(text, part.start(), mention.end, _narrowed(mention, part))
    offset = _OFFSET.search(text, reach, mention.start)
    if not offset:
        return mention
    direction = -1 if offset["back"] else 1 if offset["on"] else 0
    unit = offset["unit"].lower()
    if not direction and (mention.precision != "day" or unit not in ("week", "weekend")):
        return mention
    if not direction and unit == "weekend" and mention.first.weekday() < _WEDNESDAY:
        direction = -1  # the weekend of a Monday is the one just gone
    if not mention.has_year and (unit == "weekend" or unit.title() in WEEKDAYS):
        unit = "week"  # which day was a Friday depends on the year
    period = _counted(mention.last if direction > 0 else mention.first, unit, offset["count"], direction)
    return _mention(text, offset.start(), mention.end, replace(period, has_year=mention.has_year), anchor=mention)


def _narrowed(period: Period, part: re.Match[str]) -> Period:
    if part["third"]:
        share = 2 if period.precision == "season" else 3  # a season's own ends are loose
        return part_of(period, _THIRDS.get(part["third"].lower(), 0), period.days // share + 1)
    unit, nth = part["unit"].lower(), part["nth"].lower()
    length = period.days // 2 + 1 if unit == "half" else 7
    position = 1 if nth in ("last", "final") else (number_value(nth) - 1) * length / max(1, period.days - length)
    found = part_of(period, min(1, position), length)
    return step(found.first - timedelta(1), "weekend", 1) if unit == "weekend" and period.has_year else found


def _joined(text: str, left: DateMention, right: DateMention) -> DateMention | None:
    """Two dates as the ends of one range, where the words between them say so."""
    link = text[left.end : right.start]
    between = link.lower() == " and " and _BETWEEN.search(text, max(0, left.start - 8), left.start)
    if not (between or _RANGE_LINK.fullmatch(link)) or left.precision == "range":
        return None
    first = left.in_year(right.first.year) if right.has_year and not left.has_year else left
    last = right.in_year(left.first.year) if left.has_year and not right.has_year else right
    if first.first > last.last and right.has_year and not left.has_year:
        first = left.in_year(right.first.year - 1)  # across New Year
    if first.first > last.last:
        return None
    period = Period(first=first.first, last=last.last, precision="range", has_year=first.has_year)
    return _mention(text, left.start, right.end, period)
