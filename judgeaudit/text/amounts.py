"""The counts, measures, money, shares, ordinals and times of day in a text.

The sizes and symbols of units come from Pint, through scripts/make_tables.py.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import NamedTuple

from judgeaudit.text.dates import DateMention, find_dates
from judgeaudit.text.numerals import CARDINAL_WORDS, DIGITS, ORDINAL_WORDS, exact_number, number_value


class MeasureUnit(NamedTuple):
    """A unit, with what it measures and its size beside others of that kind."""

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
    """The singular and plural of a unit's name, in British and American spelling."""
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


SCALES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "k": 1e3, "million": 1e6, "billion": 1e9, "bn": 1e9}
SCALES |= {"trillion": 1e12, "quadrillion": 1e15, "lakh": 1e5, "crore": 1e7}
_TIMES = {"none": 0, "once": 1, "twice": 2, "thrice": 3}
_TIME_UNIT = "minute|hour|day|week|fortnight|month|year|decade|century"
_MINUS = r'(?<![^\s("=:$£€])[-−–]'  # not the hyphen of "3-4"

_AMOUNT = re.compile(
    rf"""
      (?P<hour>[012]?\d)(?:[:.](?P<minute>[0-5]\d))?[ ]?(?P<meridiem>[ap])\.?m\b    # 7:30 p.m.
    | (?P<hour24>[012]?\d):(?P<minute24>[0-5]\d)(?![\d:])                           # 19:30
    | (?P<ordinal>\d{{1,9}}(?:st|nd|rd|th)\b|(?-x:{ORDINAL_WORDS}))                 # 21st, third
    | (?P<times>none(?=[.,;]|$)|once|twice|thrice)\b
    | (?P<minus>{_MINUS}|(?:minus|negative)[ ])?(?:(?P<currency>[$£€¥₹])[ ]?(?P<debt>[-−])?)?   # -$5, $-5
      (?: (?P<exact>(?:\d{{1,4}}[ ](?=\d\d?/))?\d{{1,3}}/[1-9]\d{{0,3}}(?![\d/]|\.\d)  # 3/5, 3 2/5
            | \d{{1,9}}(?:\.\d{{1,18}})?(?:e|[ ]?[x×*][ ]?10\^)[-+−]?\d\d?\b        # 2e3, 2 x 10^3
            | \.\d{{1,18}})                                                         # .5
        | (?P<base>\d{{1,3}})\^(?P<power>[-−]?\d\d?)\b                              # 2^10
        | (?P<number>{DIGITS}|(?-x:{CARDINAL_WORDS}))                               # 1,200.5, twelve hundred
        | (?P<couple>a[ ]couple(?:[ ]of)?)(?=[ ](?:{_TIME_UNIT}))                   # a couple of weeks
        | (?P<half>half[ ])?an?(?=[ ](?:dozen|{_TIME_UNIT})\b) )                    # half an hour, a year
      (?P<and_half>[ -]and[ -]a[ -]half)?
      (?:[ ]?(?!(?-i:(?<=[ ])K))(?P<scale>{"|".join(SCALES)})s?\b)?                # 5k, 2 million; 300 K is warm
    """,
    re.IGNORECASE | re.VERBOSE,
)
# A cheap look for the places at which an amount may start.
_START = re.compile(
    rf"[$£€¥₹]|{_MINUS}(?=[\d$£€.])|(?<![\d.])\d|(?<![^\s(])\.\d"
    r"|\b(?:(?:minus|negative) |zero|none|on[ec]e?\b|tw|thi?r[^o]|four|fort|fi[vfr]|six|se[vc]|eigh"
    rf"|nin|ten\b|tenth|elev|half|an? (?:couple|dozen|hundred|thousand|[mb]illion|{_TIME_UNIT}))",
    re.IGNORECASE,
)
_SCALE_LETTER = re.compile(r" ?(?:m[mn]?|b)\b", re.IGNORECASE)  # "$2.5M"
_AND_A_HALF = " and a half"
_SUBTRACTED_FROM = re.compile(r"\d $")  # in "9 minus 4", the 4 is not below zero
_RANGE_LINK = re.compile(r" ?[-–—] ?| to ")  # "3-5", "3 to 5"
# "One" as a pronoun, and "a day" as a rate, count nothing.
_PRONOUN_BEFORE = re.compile(r"\b(?:the|no|this|that|which|any|each|every|loved|new|on)[ -]$", re.IGNORECASE)
_PRONOUN_AFTER = re.compile(r" (?:of|another|who|that|moment)\b|-on-|'s", re.IGNORECASE)  # "one of them"
_RATE_BEFORE = re.compile(r"\b(?:once|twice|times|hours?|minutes|days|\d+) $", re.IGNORECASE)  # "twice a day"
_NEXT_WORD = re.compile(r" (\w+)")  # " hens"


@dataclass(frozen=True, slots=True, kw_only=True)
class Amount:
    """A number, and where `text[start:end]` gives it with its unit."""

    text: str
    start: int
    end: int
    value: float
    unit: str = ""  # singular, such as "dollar", "percent" or "week"; "clock" is minutes after midnight; "" a count
    ordinal: bool = False
    upper: float | None = None  # the far end of a range such as "3 to 5 days"

    @property
    def measures(self) -> str:
        """What the amount measures, such as "time" or "length". It is empty for a count."""
        return UNITS[self.unit].measures if self.unit else ""

    @property
    def size(self) -> float:
        """The value in a unit common to all that measure the same thing: days, metres, grams."""
        return self.value * UNITS[self.unit].size if self.unit else self.value

    def in_unit(self, name: str) -> float:
        """The value in another unit that measures the same thing."""
        return (self.size + UNITS[self.unit].zero - UNITS[name].zero) / UNITS[name].size


def find_amounts(text: str, dates: Sequence[DateMention] | None = None) -> list[Amount]:
    """Every amount in order. Numbers inside dates are none; pass `dates` if you have already found them."""
    in_dates = {i for date in (find_dates(text) if dates is None else dates) for i in range(date.start, date.end)}
    found: list[Amount] = []
    for start in _START.finditer(text):
        if start.start() in in_dates or (found and start.start() < found[-1].end):
            continue
        if (match := _AMOUNT.match(text, start.start())) and not _counts_nothing(match):
            amount = _amount(match)
            if found and (joined := _joined(text, found[-1], amount)):
                found[-1] = joined
            else:
                found.append(amount)
    return found


def find_durations(text: str) -> list[Amount]:
    """The amounts of time. The `size` of each is in days."""
    return [amount for amount in find_amounts(text) if amount.measures == "time"]


def counted_word(amount: Amount, text: str) -> str:
    """The word that follows an amount of the text: the "hens" of "12 hens"."""
    return following[1] if (following := _NEXT_WORD.match(text, amount.end)) else ""


def _counts_nothing(match: re.Match[str]) -> bool:
    text, start, written = match.string, match.start(), match[0].lower()
    if written == "one":
        return bool(_PRONOUN_BEFORE.search(text, max(0, start - 7), start) or _PRONOUN_AFTER.match(text, match.end()))
    return written in ("a", "an") and bool(_RATE_BEFORE.search(text, max(0, start - 9), start))


def _amount(match: re.Match[str]) -> Amount:
    text, (start, end) = match.string, match.span()
    if hour := match["hour"] or match["hour24"]:
        hours = int(hour) % 12 + 12 * (match["meridiem"].lower() == "p") if match["meridiem"] else int(hour)
        minutes = hours * 60 + int(match["minute"] or match["minute24"] or 0)
        return Amount(text=match[0], start=start, end=end, value=minutes, unit="clock")
    if match["ordinal"]:
        return Amount(text=match[0], start=start, end=end, value=number_value(match[0]), ordinal=True)
    value, unit = _value(match), UNITS.get(match["currency"] or "")
    if unit and (letter := _SCALE_LETTER.match(text, end)):
        value, end = value * (1e9 if letter[0].lower().endswith("b") else 1e6), letter.end()
    elif not match["times"] and (after := unit_after(text, end)):
        named, unit_end = after
        if unit in (None, named):
            and_a_half = text.startswith(_AND_A_HALF, unit_end)
            value, unit, end = value + 0.5 * and_a_half, named, unit_end + len(_AND_A_HALF) * and_a_half
    return Amount(text=text[start:end], start=start, end=end, value=value, unit=unit.name if unit else "")


def _value(match: re.Match[str]) -> float:
    if match["times"]:
        return _TIMES.get(match["times"].lower(), 1)
    value = (_magnitude(match) + 0.5 * bool(match["and_half"])) * SCALES.get((match["scale"] or "").lower(), 1)
    subtracts = match[0][0].isalpha() and _SUBTRACTED_FROM.search(
        match.string, max(0, match.start() - 2), match.start()
    )
    is_negative = match["debt"] or (match["minus"] and not subtracts)
    return -value if is_negative else value


def _magnitude(match: re.Match[str]) -> float:
    if match["exact"]:
        return float(exact_number(match["exact"].lower()) or 0)
    if match["base"]:
        return float(int(match["base"]) and int(match["base"]) ** int(match["power"].replace("−", "-")))
    return number_value(match["number"]) if match["number"] else 2 if match["couple"] else 0.5 if match["half"] else 1


def _joined(text: str, left: Amount, right: Amount) -> Amount | None:
    """Two amounts as one: a range ("3 to 5 days"), or a measure in two units ("2 hours and 30 minutes")."""
    link = text[left.end : right.start]
    if left.upper is not None or left.ordinal or right.ordinal:
        return None
    if _RANGE_LINK.fullmatch(link) and left.value < right.value and left.unit in ("", right.unit):
        joined = replace(left, unit=right.unit, upper=right.value)
    elif link in (" ", " and ") and left.measures == right.measures != "" and _is_finer(right, left):
        joined = replace(left, value=left.value + right.size / UNITS[left.unit].size)
    else:
        return None
    return replace(joined, text=text[left.start : right.end], end=right.end)


def _is_finer(part: Amount, whole: Amount) -> bool:
    return part.unit != whole.unit and 0 < part.size < UNITS[whole.unit].size
