"""Units of measure: their spellings, and their sizes beside others of their kind.

Sizes and symbols come from Pint, through scripts/make_tables.py.
"""

import json
import re
from importlib.resources import files
from typing import NamedTuple


class MeasureUnit(NamedTuple):
    name: str
    measures: str
    size: float
    zero: float = 0  # where its scale starts, for temperatures


# What Pint does not have. Each currency measures a thing of its own, since no rate converts it.
_CURRENCIES = "euro sterling yen rupee yuan peso franc ruble rand naira cedi dinar dirham shilling lira baht krona"
_OTHER_UNITS = [
    MeasureUnit("percent", "share", 1),
    MeasureUnit("clock", "time of day", 1),
    MeasureUnit("dollar", "dollars", 1),
    MeasureUnit("cent", "dollars", 0.01),
    *(MeasureUnit(name, name if name in ("sterling", "yen") else f"{name}s", 1) for name in _CURRENCIES.split()),
]
_EVERYDAY_SPELLINGS = {
    "second": "sec",
    "hour": "hr",
    "day": "night",
    "week": "wk",
    "year": "yr",
    "century": "centuries",
    "kilogram": "kilo",
    "microgram": "mcg",
    "tonne": "metric ton, metric tonne",
    "litre": "L",
    "fluid ounce": "fl oz",
    "cubic centimetre": "cc",
    "square kilometre": "sq km, square km",
    "square metre": "sq m",
    "square foot": "sq ft",
    "square mile": "sq mi",
    "mph": "mile per hour, mile an hour",
    "kph": "km/h, km per hour, kilometre per hour, kilometre an hour",
    "kilobit per second": "kbps",
    "megabit per second": "Mbps",
    "gigabit per second": "Gbps",
    "ampere": "amp",
    "percent": "%, pct, per cent",
    "dollar": "$, usd, buck",
    "cent": "¢",
    "euro": "€, eur",
    "sterling": "£, gbp, pound sterling",
    "yen": "¥, jpy",
    "rupee": "₹, inr",
    "celsius": "centigrade, degree c",
    "fahrenheit": "degree f",
}
_NOUN = re.compile(r"\w{2,}(?= per | an | sterling| [cf]$|$)")  # what takes the plural: the "mile" of "mile per hour"


def _forms(spelling: str) -> set[str]:
    """Singular and plural, British and American."""
    plural = _NOUN.sub(lambda noun: {"foot": "feet", "inch": "inches"}.get(noun[0], f"{noun[0]}s"), spelling, 1)
    return {variant for form in (spelling, plural) for variant in (form, re.sub(r"(?<=met|lit)re", "er", form))}


def _spellings() -> dict[str, MeasureUnit]:
    table = json.loads(files("judgeaudit.text").joinpath("units.json").read_bytes())
    symbols = {
        MeasureUnit(name, measures, size, zero): written for name, (measures, size, zero, written) in table.items()
    }
    units = {
        form: unit
        for unit in (*symbols, *_OTHER_UNITS)
        for spelling in (unit.name, *symbols.get(unit, ()), *_EVERYDAY_SPELLINGS.get(unit.name, "").split(", "))
        for form in _forms(spelling)
        if form
    }
    # "GB" may be written "gb", but "W" is not "w", and "mW" stays apart from "MW".
    return {form.lower(): unit for form, unit in units.items() if len(form) > 1} | units


UNITS = _spellings()

_WORD = r"(?:[%¢]|° ?[A-Za-z]\b|[^\W\d_]+(?:\^?[23]|/[hs])?(?![\w'’]))"  # "%", "°C", "kg", "km2", "m/s"
_PHRASE = re.compile(rf"\+?[ -]?(?:degrees? (?=\w\w))?({_WORD})(?:[ -]({_WORD}))?(?: ({_WORD}))?")
_NEEDS_A_SPACE = ("s", "t", "K")  # "the 20s", "a 5K"


def unit_after(text: str, number_end: int) -> tuple[MeasureUnit, int] | None:
    """The unit that follows a number, and where it ends. The longest reading wins: "miles per hour", not "miles"."""
    match = _PHRASE.match(text, number_end)
    if not match or (match[1] in _NEEDS_A_SPACE and text[number_end] != " "):
        return None
    parts = [part.replace(" ", "").replace("^", "") for part in match.groups() if part]
    for length in range(len(parts), 0, -1):
        spelling = " ".join(parts[:length])
        if unit := UNITS.get(spelling) or UNITS.get(spelling.lower()):
            return unit, match.end(length)
    return None
