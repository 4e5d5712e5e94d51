"""A text's dates, amounts and codes, and whether one value gives another."""

import re
from functools import lru_cache
from math import isclose

from judgeaudit.text.amounts import SCALES, UNITS, Amount, find_amounts, unit_after
from judgeaudit.text.dates import DateMention, calendar_dates, find_dates
from judgeaudit.text.numerals import plain_notation
from judgeaudit.text.terms import terms
from judgeaudit.text.tokens import plain

_EXACT = 1e-14  # what floating point loses
_OTHER_SYSTEM = 0.02  # 10 km is 6.2 miles, as near as anyone writes it
_CALENDAR = 0.09  # a month is four weeks
_ROUND_NUMBER = re.compile(r"\d ?(?:k|bn|thousand|[a-z]+illion|lakh|crore)s?\b|^\W[\d.,]+ ?[mb]$", re.I)  # "2.5 bn"


def same_kind(a: Amount, b: Amount) -> bool:
    """Whether two amounts measure the same thing. A bare number may measure anything, and a pound may be money."""
    return a.measures == b.measures or not (a.unit and b.unit) or {a.unit, b.unit} == {"pound", "sterling"}


def gives_amount(wanted: Amount, given: Amount, *, rough: bool) -> bool:
    """Whether the given amount is the wanted one, in any unit. `rough` says that the wanted one is approximate."""
    if not same_kind(wanted, given):
        return False
    converted = wanted.measures == given.measures and wanted.unit != given.unit
    if wanted.upper is not None or given.upper is not None:
        return not converted and (wanted.value, wanted.upper) == (given.value, given.upper)
    value = given.in_unit(wanted.unit) if converted else given.value
    leeway = _conversion_leeway(wanted, given) if converted else _EXACT
    if isclose(value, wanted.value, rel_tol=leeway, abs_tol=1e-9 * (wanted.measures == "temperature")):
        return True
    is_rounded = rough or bool(_ROUND_NUMBER.search(wanted.text))
    return _is_same_share(wanted, given) or (is_rounded and _rounds_to(value, wanted.value))


def _conversion_leeway(wanted: Amount, given: Amount) -> float:
    """The relative error that a conversion allows: none from grams to kilograms, and some from pounds or weeks."""
    units = {wanted.unit, given.unit}
    small, large = sorted(UNITS[unit].size for unit in units)
    if isclose(large / small, round(large / small)) and wanted.measures != "temperature":
        return 1e-9
    return _CALENDAR if "month" in units else _OTHER_SYSTEM


def _is_same_share(a: Amount, b: Amount) -> bool:
    """Whether two shares agree, as 25% and 0.25 do, or as 14.46% and 14.5% do once rounded to a decimal place."""
    shares = [100 * x.value if not x.unit and abs(x.value) < 1 else x.value for x in (a, b)]
    return "percent" in (a.unit, b.unit) and any(
        isclose(fine, coarse) or (abs(coarse) > 1 and round(coarse, 9) % 1 != 0 and _rounds_to(fine, coarse))
        for fine, coarse in (shares, reversed(shares))
    )


def _rounds_to(exact: float, rounded: float) -> bool:
    """Whether the exact number rounds to the other at two or more figures, as 2,480,000 does to 2.5 million."""
    figures = len(f"{abs(rounded):.9e}".partition("e")[0].replace(".", "").rstrip("0"))
    return figures >= 2 and float(f"{exact:.{figures}g}") == rounded


_FROM_TO = re.compile(r"\d(?: ?[-–—] ?| to | until | through )\w")  # "3 to 5 May"
_ALL_DIGITS = re.compile(r"\d\d?/\d\d?/\d{4}")  # "3/5/2021"


def gives_date(wanted: DateMention, given: DateMention) -> bool:
    """Whether the given date is the wanted one or lies within it."""
    if wanted.has_year and not given.has_year:
        return False
    if _has_ends(wanted):
        return wanted.contains(given) and given.contains(wanted)
    return wanted.contains(given) or _is_month_first(wanted, given)


def _has_ends(mention: DateMention) -> bool:
    """Whether a range names both its ends, as "from 1939 to 1945" does and "between 1939 and 1945" does not."""
    return mention.precision == "range" and bool(_FROM_TO.search(mention.text))


def _is_month_first(wanted: DateMention, given: DateMention) -> bool:
    """Whether the dates agree once the one in digits is read month first, so that 03/09/2021 is 9 March."""
    if bool(_ALL_DIGITS.fullmatch(wanted.text)) == bool(_ALL_DIGITS.fullmatch(given.text)):
        return False
    a, b = wanted.first, given.first
    return wanted.days == given.days and (a.year, a.month, a.day) == (b.year, b.day, b.month)


Value = DateMention | Amount

_QUALIFIER = re.compile(
    r"(?:\b(?P<rough>about|around|approx(?:imately|\.)?|roughly|nearly|almost|circa|towards?|close to|estimated)"
    r"|\b(?P<below>before|prior to|until|(?:less|fewer|earlier|lower|smaller) than|under|below|at most|up to|within)"
    r"|\b(?P<above>after|(?:more|later|greater|higher|larger) than|over|above|at least|exceed(?:s|ing)?|upwards of))"
    r"(?: the)? [$£€]?$|(?:(?P<about>[~≈])|(?<![-=<])(?:(?P<less>[<≤]=?)|(?P<more>[>≥]=?))"  # "about 200", "< 5"
    r"|(?P<open>√|sqrt[({]?)) ?$",
    re.IGNORECASE,
)
# "24 or more" and "24+" are no plain 24, and nor are "24π", "24x" and "24 fifths".
_OPEN_END = re.compile(
    r"\+(?! ?\d)|[π√^]|[a-z]\b| ?(?:pi|sqrt)\b|(?: \w+)? (?:or (?:more|less|fewer|later|earlier)|at (?:least|most))\b"
    r"|[- ](?:half|halves|thirds?|(?:four|fif|six|seven|eigh|nin|ten)ths?)\b"
)
_SIGN_QUALIFIERS = {"about": "rough", "less": "below", "more": "above"}
_FALL = re.compile(r"\b(?:decreas|declin|f[ae]ll\b|drop|loss)(?!\w* to\b)", re.IGNORECASE)  # "fell by", not "fell to"
_SCALE_WORD = r"(thousand|million|billion|trillion|lakh|crore)"
_ASKED_SCALE = re.compile(
    rf"\b(?:in|how many) (?:[A-Z]{{3}} |(?:US)?[$£€] ?)?{_SCALE_WORD}s?\b", re.IGNORECASE
)  # "in USD millions"


@lru_cache(maxsize=8192)
def find_values(text: str) -> tuple[Value, ...]:
    """The dates and amounts of a text, in order."""
    dates = find_dates(text)
    found: list[Value] = [*dates, *find_amounts(text, dates)]
    return tuple(sorted(found, key=lambda value: value.start))


def without_values(text: str, values: tuple[Value, ...]) -> str:
    """The text with a break in the place of each value."""
    starts, ends = [0, *(value.end for value in values)], [*(value.start for value in values), len(text)]
    return " ; ".join(text[start:end] for start, end in zip(starts, ends, strict=True))


def is_one_value(text: str) -> bool:
    """Whether the text is a date or an amount and nothing else."""
    values = find_values(text)
    return len(values) == 1 and not terms(without_values(text, values))


def is_figure(text: str) -> bool:
    """Whether the text is one amount with no sign or word beside it: "2^3" and "5 m²" are, and "±6" is not."""
    bare = plain(plain_notation(text)).strip(" .*")
    return [amount.text for amount in find_amounts(bare, ())] == [bare]


def identity(value: Value) -> tuple[object, ...]:
    """A key that two values share only where they are the very same."""
    if isinstance(value, Amount):
        return float(f"{value.size:.14g}"), value.measures, value.upper, UNITS[value.unit].zero if value.unit else 0
    return value.first, value.last, value.has_year


def comparable(wanted: Value, given: Value) -> bool:
    """Whether the two are of one kind, so that if they differ they conflict."""
    if isinstance(wanted, Amount) and isinstance(given, Amount):
        return same_kind(wanted, given)
    return isinstance(wanted, DateMention) and isinstance(given, DateMention)


def conflicts(a: Value, b: Value) -> bool:
    """Whether two values cannot both be true of one thing. A date that is only vaguer conflicts with nothing."""
    if isinstance(a, DateMention) and isinstance(b, DateMention):
        return not a.overlaps(b)
    return comparable(a, b) and identity(a) != identity(b)


def gives(fact: str, wanted: Value, text: str, given: Value) -> bool:
    """Whether `given`, a value of the text, is `wanted`, a value of the fact, at that value's precision or finer."""
    in_fact, in_text = qualifier(fact, wanted), qualifier(text, given)
    if in_fact != in_text and not {in_fact, in_text} <= {"", "rough"}:
        return False
    if isinstance(wanted, Amount) and isinstance(given, Amount):
        return gives_amount(wanted, given, rough=in_fact == "rough")
    if isinstance(wanted, DateMention) and isinstance(given, DateMention):
        return gives_date(wanted, given)
    return _as_number(wanted) == _as_number(given)


def qualifier(text: str, value: Value) -> str:
    """How the words around a value bend it: "rough" (about 5), "below" (under 5), "above", "open" (5+) or blank."""
    if _OPEN_END.match(text, value.end):
        return "open"
    match = _QUALIFIER.search(text, max(0, value.start - 24), value.start)
    kind = (match and match.lastgroup) or ""
    return _SIGN_QUALIFIERS.get(kind, kind)


def tells_of_a_fall(text: str) -> bool:
    """Whether the words may stand for a minus sign, as in "a decrease of 5%"."""
    return bool(_FALL.search(text))


def asked_scale(question: str) -> float:
    """The scale that a question names: a million for "in USD millions", and 1 where it names none."""
    return SCALES[named[-1].lower()] if (named := _ASKED_SCALE.findall(question)) else 1


def has_scale(amount: Amount) -> bool:
    """Whether the amount is written with a word such as "million"."""
    return bool(_ROUND_NUMBER.search(amount.text))


def _as_number(value: Value) -> float | None:
    """The value as a plain number, since a bare 1500 may be a year or a count."""
    if isinstance(value, Amount):
        return value.value
    return int(value.text) if value.text.isdigit() else None


_CODE = re.compile(
    r"""
      [\w.+-]{1,64}@\w[\w-]*(?:\.\w[\w-]*)+                           # ana@example.org
    | (?<=://)(?!www\.)[\w./-]*\w | (?<=www\.)[\w./-]*\w              # https://example.org/boats
    | (?<![\w.,$£€-])(?:
          v?\d+(?:\.\d+){2,}                                          # 192.168.0.1, v2.4.1
        | v\d+\.\d+                                                   # v3.10
        | \d{14,} | \d{1,3}(?:,\d{3}){5,}                                  # more digits than a float holds
        | \d{3}-\d{3,4}-\d{4} | 0\d{4,}                               # 555-010-2233, 02139
        | \d{1,3}:\d                                                  # a ratio of 16:9
        | \d{2,}[A-HJ] | (?=[\da-f]*[a-f]\d+[a-f])[\da-f]{7,}          # 221B, 9f3ac01
      )(?![\w%]|[.,:]\d)
    """,
    re.VERBOSE,
)
_VERSION = re.compile(r"\b(?:[A-Za-z]*[A-Z][a-z]+|[a-z]+OS|version) (\d+\.\d*[1-9]\d*)(?![\w%]|\.\d)")  # "Python 3.10"
_DECIMAL = re.compile(r"\d+\.\d*[1-9]\d*")
_DOTTED_DATE = re.compile(r"\d\d?\.\d\d?\.\d{4}|\d\d\.\d\d\.\d\d")  # "15.03.2021", "15.03.21"
_SCORE = re.compile(r"(\d{1,3})[-–](\d{1,3})\.?")  # "3-1", where the larger comes first; "1-3" may be a range
_NO_NAME = ("About", "Around", "Approximately", "Roughly", "Nearly", "Over", "Under", "Only", "The", "It")
_PART = re.compile(r"\d+|[^\W\d]+")  # the "AB" and "12" of "AB-12"


@lru_cache(maxsize=1024)
def find_codes(text: str, question: str = "") -> tuple[str, ...]:
    """The codes in a text. Asked for a version, 3.10 is one, and is not 3.1."""
    if _DECIMAL.fullmatch(text) and "version" in question.lower():
        return (text,)
    if (score := _SCORE.fullmatch(text)) and (int(score[1]) >= int(score[2]) or "score" in question):
        return (text.rstrip("."),)
    versions = [found[1] for found in _VERSION.finditer(text) if _is_version(found)]
    of_versions = "version" in f"{question} {text}".lower()
    return (*(code for code in _CODE.findall(text) if of_versions or not _is_dotted_date(code)), *versions)


def _is_dotted_date(code: str) -> bool:
    return bool(_DOTTED_DATE.fullmatch(code)) and any(
        end - start == len(code) for start, end, _ in calendar_dates(code)
    )


def _is_version(found: re.Match[str]) -> bool:
    return found[0].split()[0] not in _NO_NAME and not unit_after(found.string, found.end())


def has_code(text: str, code: str) -> bool:
    """Whether the text has the code's letters and digits, in their order and with no more of either."""
    if "@" in code or "/" in code:
        body = re.escape(code)
    elif (digits := code.replace(",", "")).isdigit():
        body = "[ ,-]?".join(digits)
    else:
        link = r"\." if "." in code else r"\)?(?: ?[-–:.] ?| to | )" + "?" * (len(code) > 7 or code[-1].isalpha())
        body = link.join(_PART.findall(code.removeprefix("v")))
    return bool(re.search(rf"(?<![^\Wv])(?<!\d[.,]){body}(?!\w|[./-]\w)", text, re.IGNORECASE))
