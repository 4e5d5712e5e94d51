"""Whether one amount gives another: in any unit, and exactly unless the wanted one is itself approximate."""

import re
from math import isclose

from judgeaudit.text.amounts import Amount
from judgeaudit.text.units import UNITS

_EXACT = 1e-14  # what floating point loses
_ROUGH = 0.05  # "about 200"
_OTHER_SYSTEM = 0.02  # 10 km is 6.2 miles, as near as anyone writes it
_CALENDAR = 0.09  # a month is four weeks
_DECIMALS_DROPPED_FROM = 1000  # a height of 8,848.86 m gives 8,848 m
_ROUND_NUMBER = re.compile(r"\d ?(?:k|bn|thousand|[a-z]+illion|lakh|crore)\b|^\W[\d.]+ ?m$", re.I)  # "2.5 million"
_MEASURED = ("length", "area", "mass", "volume", "speed")


def same_kind(a: Amount, b: Amount) -> bool:
    """A bare number may be of any kind, and a pound may be money."""
    return a.measures == b.measures or not (a.unit and b.unit) or {a.unit, b.unit} == {"pound", "sterling"}


def gives_amount(wanted: Amount, given: Amount, *, rough: bool) -> bool:
    """`rough` says that the wanted amount is given as approximate."""
    if not same_kind(wanted, given):
        return False
    converted = wanted.measures == given.measures and wanted.unit != given.unit
    if wanted.upper is not None or given.upper is not None:
        return not converted and _gives_range(wanted, given)
    value = given.in_unit(wanted.unit) if converted else given.value
    leeway = max(
        _conversion_leeway(wanted, given) if converted else _EXACT, _ROUGH * (rough and _may_vary(wanted, value))
    )
    if isclose(value, wanted.value, rel_tol=leeway, abs_tol=1e-9 * (wanted.measures == "temperature")):
        return True
    if wanted.measures in _MEASURED and wanted.value >= _DECIMALS_DROPPED_FROM and int(value) == wanted.value:
        return True
    is_rounded = rough or bool(_ROUND_NUMBER.search(wanted.text))
    return _is_same_share(wanted, given) or (is_rounded and _rounds_to(value, wanted.value))


def _gives_range(wanted: Amount, given: Amount) -> bool:
    """A range is given by itself or by a number inside it. It gives no single number."""
    if wanted.upper is None or given.upper is not None:
        return (wanted.value, wanted.upper) == (given.value, given.upper)
    return wanted.value <= given.value <= wanted.upper


def _conversion_leeway(wanted: Amount, given: Amount) -> float:
    """Grams turn into kilograms exactly. Pounds do not, nor weeks into months."""
    units = {wanted.unit, given.unit}
    small, large = sorted(UNITS[unit].size for unit in units)
    if isclose(large / small, round(large / small)) and wanted.measures != "temperature":
        return 1e-9
    return _CALENDAR if "month" in units else _OTHER_SYSTEM


def _may_vary(wanted: Amount, value: float) -> bool:
    """About 20 days is not 21, and about seven o'clock is not twenty past."""
    return wanted.unit != "clock" and not (wanted.value < 100 and wanted.value % 1 == value % 1 == 0)


def _is_same_share(a: Amount, b: Amount) -> bool:
    """25% is 0.25, and a quarter."""
    percent, fraction = (a, b) if a.unit else (b, a)
    is_pair = percent.unit == "percent" and not fraction.unit and 0 < fraction.value < 1
    return is_pair and isclose(percent.value, 100 * fraction.value)


def _rounds_to(exact: float, rounded: float) -> bool:
    """2,480,000 rounds to 2.5 million. One significant figure is too few."""
    figures = len(f"{abs(rounded):.9e}".partition("e")[0].replace(".", "").rstrip("0"))
    return figures >= 2 and float(f"{exact:.{figures}g}") == rounded
