"""Whether one date or amount gives another."""

import re
from functools import lru_cache

from judgeaudit.facts.amounts import Amount, find_amounts
from judgeaudit.facts.dates import DateMention, find_dates
from judgeaudit.facts.periods import Period
from judgeaudit.facts.units import UNITS

Value = DateMention | Amount

_QUALIFIER = re.compile(
    r"\b(?:(?P<rough>about|around|approx(?:imately|\.)?|roughly|nearly|almost|circa|some ?time(?: in| around)?)"
    r"|(?P<below>before|prior to|(?<!no )(?:less|fewer|earlier) than|under)"
    r"|(?P<above>after|(?<!no )(?:more|later) than|over))(?: the)? $",
    re.IGNORECASE,
)
_ROUGHNESS = 0.05  # how far "about 200" reaches


@lru_cache(maxsize=1024)
def find_values(text: str) -> tuple[Value, ...]:
    """The dates and amounts of a text, in order."""
    dates = find_dates(text)
    found: list[Value] = [*dates, *find_amounts(text, dates)]
    return tuple(sorted(found, key=lambda value: value.start))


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
    if wanted.has_year and not given.has_year and wanted.precision not in ("day", "week", "weekend", "month"):
        return False
    if wanted.contains(given, slack=3 if roughly_wanted else 0):
        return True
    if wanted.anchor and given.anchor and not (wanted.has_year and given.has_year):
        return False
    if wanted.precision in ("day", "year") or (roughly_given and given.days > wanted.days + 1):
        return False
    # Weeks and parts of a month have loose ends: it is enough that each is mostly the other.
    shared = wanted.shared_days(given)
    return shared >= 0.6 * given.days and (given.precision != "month" or wanted.precision == "month")


def _gives_bound(wanted: Period, asked: str, given: Period, said: str) -> bool:
    """Only "before May" gives "before May", or else a date shortly before May."""
    if asked == said:
        return wanted.contains(given, slack=1)
    if said in ("below", "above"):
        return wanted.days > given.days and wanted.contains(given, slack=-1)
    gap = (wanted.first - given.last).days if asked == "below" else (given.first - wanted.last).days
    return 0 < gap <= max(31, wanted.days)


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
