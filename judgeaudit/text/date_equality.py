"""Whether one date gives another: the same, or finer, but never vaguer."""

import re
from datetime import timedelta

from judgeaudit.text.dates import DateMention
from judgeaudit.text.periods import Period

_FROM_TO = re.compile(r"\d(?: ?[-–—] ?| to | until | through )\w")  # "3 to 5 May"
_ALL_DIGITS = re.compile(r"\d\d?/\d\d?/\d{4}")  # "3/5/2021"
_MONTH, _YEAR = 31, 366
_AROUND = 3  # days either side of "around 9 March"


def gives_date(wanted: DateMention, given: DateMention, *, roughly_wanted: bool, roughly_given: bool) -> bool:
    if wanted.has_year and not given.has_year and wanted.days > _MONTH:
        return False
    if wanted.days > _YEAR and _has_ends(wanted):
        return _gives_era(wanted, given)
    readings = _readings(wanted)
    if any(period.contains(given, slack=_AROUND * roughly_wanted) for period in readings):
        return True
    if roughly_given and not roughly_wanted:
        return False
    if _is_month_first(wanted, given) or (_has_ends(given) and _shares_an_end(wanted, given)):
        return True
    # Weeks and parts of a month have loose ends: it is enough that most of the given days fall inside.
    loose = wanted.precision in ("week", "season", "range") and given.precision != "month"
    return loose and any(2 * period.shared_days(given) > given.days for period in readings)


def gives_bound(wanted: Period, wanted_side: str, given: Period, given_side: str) -> bool:
    """For "before May", either "before May" or a date shortly before. A side is "below", "above" or neither."""
    if wanted_side == given_side:
        return wanted.contains(given, slack=1)
    if given_side in ("below", "above"):
        return wanted.contains(given, slack=-1)  # "before 20 May" is taken to be in May
    gap = wanted.first - given.last if wanted_side == "below" else given.first - wanted.last
    return 0 < gap.days <= max(_MONTH, wanted.days)


def _has_ends(mention: DateMention) -> bool:
    """True of "from 1939 to 1945", which gives both years; not of "between 1939 and 1945", which gives neither."""
    return mention.precision == "range" and bool(_FROM_TO.search(mention.text))


def _shares_an_end(a: Period, b: Period) -> bool:
    return a.has_year == b.has_year and (a.first == b.first or a.last == b.last)


def _gives_era(wanted: Period, given: Period) -> bool:
    years = (wanted.first.year, wanted.last.year)
    return years == (given.first.year, given.last.year) if given.days > _YEAR else given.first.year in years


def _readings(wanted: DateMention) -> list[Period]:
    """The week before a day is the seven days up to it, or else the calendar's week before its own."""
    anchor = wanted.anchor
    if not (anchor and wanted.has_year and wanted.precision == "week" and wanted.last < anchor.first):
        return [wanted]
    monday = wanted.first - timedelta(wanted.first.weekday())
    return [wanted, Period(first=monday, last=monday + timedelta(6), precision="week")]


def _is_month_first(wanted: DateMention, given: DateMention) -> bool:
    """03/09/2021 is read as 3 September, but beside a date in another form it may as well be 9 March."""
    if bool(_ALL_DIGITS.fullmatch(wanted.text)) == bool(_ALL_DIGITS.fullmatch(given.text)):
        return False
    a, b = wanted.first, given.first
    return wanted.days == given.days and (a.year, a.month, a.day) == (b.year, b.day, b.month)
