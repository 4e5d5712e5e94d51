"""Whether one date or amount gives another."""

import re
from datetime import timedelta
from functools import lru_cache

from judgeaudit.facts.amounts import Amount, find_amounts
from judgeaudit.facts.dates import DateMention, find_dates
from judgeaudit.facts.periods import Period
from judgeaudit.facts.units import UNITS

Value = DateMention | Amount

_QUALIFIER = re.compile(
    r"\b(?:(?P<rough>about|around|approx(?:imately|\.)?|roughly|nearly|almost|circa|some ?time(?: in| around)?|toward|towards)"
    r"|(?P<below>before|prior to|(?<!no )(?:less|fewer|earlier) than|under)"
    r"|(?P<above>after|(?<!no )(?:more|later) than|over))(?: the)? $",
    re.IGNORECASE,
)
_FROM_TO = re.compile(r"\d(?: ?[-–—] ?| to | until | through | and )\w")
_ALL_DIGITS = re.compile(r"\d\d?/\d\d?/\d{4}")
_MONTH = 31
_ROUGHNESS = 0.05  # how far "about 200" reaches


@lru_cache(maxsize=1024)
def find_values(text: str) -> tuple[Value, ...]:
    """The dates and amounts of a text, in order."""
    dates = find_dates(text)
    found: list[Value] = [*dates, *find_amounts(text, dates)]
    return tuple(sorted(found, key=lambda value: value.start))


def without_values(text: str, values: tuple[Value, ...]) -> str:
    starts, ends = [0, *(value.end for value in values)], [*(value.start for value in values), len(text)]
    return " ; ".join(text[start:end] for start, end in zip(starts, ends, strict=True))


def offsets(text: str) -> list[Amount]:
    """The amounts that a date takes up: the "ten years" of "ten years before May 2020"."""
    anchors = [value.anchor for value in find_values(text) if isinstance(value, DateMention) and value.anchor]
    if not anchors:
        return []
    plain = {value.start for value in find_values(text) if isinstance(value, Amount)}
    return [amount for amount in find_amounts(text, ()) if amount.measures == "time" and amount.start not in plain]


def qualifier(text: str, value: Value) -> str:
    """ "rough" for "about 5", "below" for "under 5" or "before May", "above" for their opposites, or else empty."""
    match = _QUALIFIER.search(text, max(0, value.start - 24), value.start)
    return (match and match.lastgroup) or ""


def comparable(wanted: Value, given: Value) -> bool:
    """Whether the two are of one kind, so that if they differ they conflict."""
    if isinstance(wanted, Amount) and isinstance(given, Amount):
        return wanted.measures == given.measures or not (wanted.unit and given.unit)
    return isinstance(wanted, DateMention) and isinstance(given, DateMention)


def gives(fact: str, wanted: Value, text: str, given: Value) -> bool:
    """Whether `given`, a value of the text, is `wanted`, a value of the fact, at that value's precision or finer."""
    asked, said = qualifier(fact, wanted), qualifier(text, given)
    if {asked, said} == {"below", "above"}:
        return False
    if isinstance(wanted, Amount) and isinstance(given, Amount):
        return (said != "below" or asked == said) and _gives_amount(wanted, given, "rough" in (asked, said))
    if isinstance(wanted, DateMention) and isinstance(given, DateMention):
        if "below" in (asked, said) or "above" in (asked, said):
            return _gives_bound(wanted, asked, given, said)
        return _gives_date(wanted, given, asked == "rough", said == "rough")
    return _as_number(wanted) == _as_number(given) is not None


def _as_number(value: Value) -> float | None:
    """A bare 1500 may be a year or a count."""
    if isinstance(value, Amount):
        return value.value
    return int(value.text) if value.text.isdigit() else None


def _gives_date(wanted: DateMention, given: DateMention, roughly_wanted: bool, roughly_given: bool) -> bool:
    if wanted.has_year and not given.has_year and wanted.days > _MONTH:
        return False
    if _is_month_first(wanted, given) or any(
        period.contains(given, slack=3 if roughly_wanted else 0) for period in _readings(wanted)
    ):
        return True
    if roughly_given and not roughly_wanted:
        return False
    if _FROM_TO.search(given.text) and given.precision == "range":
        return _is_end_of(wanted, given) or wanted.shared_days(given) > given.days / 2
    if wanted.precision in ("day", "weekend", "month", "year") or given.precision == "month":
        return False
    # Weeks and parts of a month have loose ends: it is enough that most of the one falls in the other.
    return any(period.shared_days(given) > given.days / 2 for period in _readings(wanted))


def _is_month_first(wanted: DateMention, given: DateMention) -> bool:
    """03/09/2021 is read as 3 September, but beside a date in another form it may as well be 9 March."""
    if bool(_ALL_DIGITS.fullmatch(wanted.text)) == bool(_ALL_DIGITS.fullmatch(given.text)):
        return False
    a, b = wanted.first, given.first
    return wanted.days == given.days and (a.year, a.month, a.day) == (b.year, b.day, b.month)


def _readings(wanted: DateMention) -> list[Period]:
    """ "The week before" a day is the seven days up to it, or else the calendar's week before its own."""
    anchor = wanted.anchor
    if not (anchor and wanted.has_year and wanted.precision == "week" and wanted.last < anchor.first):
        return [wanted]
    monday = wanted.first - timedelta(wanted.first.weekday())
    return [wanted, Period(first=monday, last=monday + timedelta(6), precision="week")]


def _is_end_of(wanted: Period, given: DateMention) -> bool:
    """ "From 1939 to 1945" gives both years."""
    return (
        " and " not in given.text
        and wanted.has_year == given.has_year
        and (wanted.first == given.first or wanted.last == given.last)
    )


def _gives_bound(wanted: Period, asked: str, given: Period, said: str) -> bool:
    """Only "before May" gives "before May", or else a date shortly before May."""
    if asked == said:
        return wanted.contains(given, slack=1)
    if said in ("below", "above"):
        return wanted.days > given.days and wanted.contains(given, slack=-1)
    gap = (wanted.first - given.last).days if asked == "below" else (given.first - wanted.last).days
    return 0 < gap <= max(_MONTH, wanted.days)


def _gives_amount(wanted: Amount, given: Amount, rough: bool) -> bool:
    if not comparable(wanted, given):
        return False
    if given.upper is not None or wanted.upper is not None:
        within = wanted.upper is not None and wanted.value <= given.value <= wanted.upper
        ends = (wanted.value, wanted.upper) == (given.value, given.upper) or (within and given.upper is None)
        return ends and (wanted.unit == given.unit or not (wanted.unit and given.unit))
    value = given.size / UNITS[wanted.unit].size if wanted.unit and given.unit else given.value
    gap = abs(value - wanted.value)
    if gap < 1e-9 or wanted.unit == "clock":
        return gap < 1e-9
    converted = bool(wanted.unit and given.unit) and wanted.unit != given.unit
    if converted or rough:
        # A month is four weeks, but about 20 days is not 21.
        whole_count = not converted and wanted.value < 100 and wanted.value % 1 == 0 == value % 1
        if not whole_count and gap <= abs(wanted.value) * (
            0.09 if converted and wanted.measures == "time" else _ROUGHNESS
        ):
            return True
    return _rounds_to(value, wanted.value) or _rounds_to(wanted.value, value)


def _rounds_to(exact: float, rounded: float) -> bool:
    """3.14159 rounds to 3.14, and 2,480,000 to 2.5 million. One figure is too few, and small whole numbers are exact."""
    figures = len(f"{abs(rounded):.9e}".partition("e")[0].replace(".", "").rstrip("0"))
    if figures < 2 or (exact % 1 == 0 and abs(exact) < 100_000):
        return False
    return float(f"{exact:.{figures}g}") == rounded
