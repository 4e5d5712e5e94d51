"""Units of measure: their spellings, and their sizes beside others of their kind."""

from typing import NamedTuple


class Unit(NamedTuple):
    name: str
    measures: str
    size: float


# name, what it measures, size, other spellings
_TABLE = [
    ("second", "time", 1 / 86400, "sec"),
    ("minute", "time", 1 / 1440, "min"),
    ("hour", "time", 1 / 24, "hr h"),
    ("day", "time", 1, "night"),
    ("week", "time", 7, "wk"),
    ("fortnight", "time", 14, ""),
    ("month", "time", 365.25 / 12, ""),
    ("year", "time", 365.25, "yr"),
    ("decade", "time", 3652.5, ""),
    ("century", "time", 36525, "centuries"),
    ("millimetre", "length", 0.001, "millimeter mm"),
    ("centimetre", "length", 0.01, "centimeter cm"),
    ("metre", "length", 1, "meter m"),
    ("kilometre", "length", 1000, "kilometer km"),
    ("inch", "length", 0.0254, "inches"),
    ("foot", "length", 0.3048, "feet ft"),
    ("yard", "length", 0.9144, "yd"),
    ("mile", "length", 1609.344, "mi"),
    ("milligram", "mass", 0.001, "mg"),
    ("gram", "mass", 1, "g"),
    ("kilogram", "mass", 1000, "kilo kg"),
    ("ounce", "mass", 28.3495, "oz"),
    ("pound", "mass", 453.592, "lb"),
    ("millilitre", "volume", 0.001, "milliliter ml"),
    ("litre", "volume", 1, "liter"),
    ("gallon", "volume", 3.78541, ""),
    ("mph", "speed", 1.609344, ""),
    ("kph", "speed", 1, "km/h"),
    ("megabyte", "data", 1, "mb"),
    ("gigabyte", "data", 1000, "gb"),
    ("terabyte", "data", 1_000_000, "tb"),
    ("percent", "share", 1, "% pct"),
    ("dollar", "dollars", 1, "$ usd buck"),
    ("cent", "dollars", 0.01, "¢"),
    ("euro", "euros", 1, "€ eur"),
    ("sterling", "sterling", 1, "£ gbp"),
    ("yen", "yen", 1, "¥ jpy"),
    ("rupee", "rupees", 1, "₹ inr"),
    ("celsius", "celsius", 1, "°c centigrade"),
    ("fahrenheit", "fahrenheit", 1, "°f"),
    ("clock", "time of day", 1, ""),
]

UNITS = {
    spelling + plural: Unit(name, measures, size)
    for name, measures, size, others in _TABLE
    for spelling in (name, *others.split())
    for plural in (("", "s") if len(spelling) > 1 else ("",))
}
