"""Whether one amount gives another, in any unit and to sensible rounding."""

from math import isclose

from judgeaudit.text.amounts import Amount
from judgeaudit.text.units import UNITS

_LEEWAY = 0.05  # of "about 200", and of a change of unit
_CALENDAR_LEEWAY = 0.09  # a month is four weeks
_DECIMALS_DROPPED_FROM = 1000  # 8,848.86 gives 8,848
_EXACT_BELOW = 100_000  # a smaller whole number is never a rounding of another


def same_kind(a: Amount, b: Amount) -> bool:
    """A bare number may be of any kind, and a pound may be money."""
    return a.measures == b.measures or not (a.unit and b.unit) or {a.unit, b.unit} == {"pound", "sterling"}


def gives_amount(wanted: Amount, given: Amount, *, rough: bool) -> bool:
    if not same_kind(wanted, given):
        return False
    converted = wanted.measures == given.measures and wanted.unit != given.unit
    if wanted.upper is not None or given.upper is not None:
        return not converted and _gives_range(wanted, given)
    value = given.size / UNITS[wanted.unit].size if converted else given.value
    if isclose(value, wanted.value, rel_tol=_leeway(wanted, given, converted=converted, rough=rough)):
        return True
    if wanted.value >= _DECIMALS_DROPPED_FROM and int(value) == wanted.value:
        return True
    return _rounds_to(value, wanted.value) or _rounds_to(wanted.value, value)


def _gives_range(wanted: Amount, given: Amount) -> bool:
    """A range is given by itself or by a number inside it. It gives no single number."""
    if wanted.upper is None or given.upper is not None:
        return (wanted.value, wanted.upper) == (given.value, given.upper)
    return wanted.value <= given.value <= wanted.upper


def _leeway(wanted: Amount, given: Amount, *, converted: bool, rough: bool) -> float:
    if converted:
        return _CALENDAR_LEEWAY if "month" in (wanted.unit, given.unit) else _LEEWAY
    counted = wanted.value < 100 and wanted.value % 1 == given.value % 1 == 0  # about 20 days is not 21
    return _LEEWAY if rough and not counted and wanted.unit != "clock" else 1e-9


def _rounds_to(exact: float, rounded: float) -> bool:
    """3.14159 rounds to 3.14, and 2,480,000 to 2.5 million. One significant figure is too few."""
    figures = len(f"{abs(rounded):.9e}".partition("e")[0].replace(".", "").rstrip("0"))
    if figures < 2 or (exact % 1 == 0 and abs(exact) < _EXACT_BELOW):
        return False
    return float(f"{exact:.{figures}g}") == rounded
