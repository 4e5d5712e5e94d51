"""Values: a text's dates and amounts, taken together."""

import re
from functools import lru_cache

from judgeaudit.text.amount_equality import gives_amount, same_kind
from judgeaudit.text.amounts import Amount, find_amounts
from judgeaudit.text.date_equality import gives_bound, gives_date
from judgeaudit.text.dates import DateMention, find_dates
from judgeaudit.text.exact_numbers import plain_notation
from judgeaudit.text.terms import terms
from judgeaudit.text.tokens import plain
from judgeaudit.text.units import UNITS

Value = DateMention | Amount

_QUALIFIER = re.compile(
    r"(?:(?P<rough>\b(?:about|around|approx(?:imately|\.)?|roughly|nearly|almost|circa|towards?|some ?time(?: in)?"
    r"|estimated)(?: the)? |[~≈] ?)"  # "about 200", "~200"
    r"|(?P<below>\b(?:before|prior to|(?<!no )(?:less|fewer|earlier) than|under(?! the))(?: the)? |(?<!\S)< ?)"  # "< 5"
    r"|(?P<above>\b(?:after|(?<!no )(?:more|later) than|over(?! the))(?: the)? |(?<!\S)> ?))$",  # "after the 9th"
    re.IGNORECASE,
)
_BOUNDS = {"below", "above"}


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
    """What two values share where they are the very same."""
    if isinstance(value, Amount):
        return float(f"{value.size:.14g}"), value.measures, value.upper, UNITS[value.unit].zero if value.unit else 0
    return value.first, value.last, value.has_year


def offsets(text: str) -> list[Amount]:
    """The durations that dates take up: the "ten years" of "ten years before May 2020"."""
    starts = {value.start for value in find_values(text) if isinstance(value, DateMention) and value.anchor}
    return [amount for amount in find_amounts(text, ()) if amount.start in starts and amount.unit] if starts else []


def comparable(wanted: Value, given: Value) -> bool:
    """Whether the two are of one kind, so that if they differ they conflict."""
    if isinstance(wanted, Amount) and isinstance(given, Amount):
        return same_kind(wanted, given)
    return isinstance(wanted, DateMention) and isinstance(given, DateMention)


def gives(fact: str, wanted: Value, text: str, given: Value, *, rough: bool = False) -> bool:
    """Whether `given`, a value of the text, is `wanted`, a value of the fact, at that value's precision or finer.

    `rough` says that an estimate was asked for.
    """
    in_fact, in_text = _qualifier(fact, wanted), _qualifier(text, given)
    if {in_fact, in_text} == _BOUNDS:
        return False
    if isinstance(wanted, Amount) and isinstance(given, Amount):
        falls_short = in_text == "below" != in_fact
        return not falls_short and gives_amount(wanted, given, rough=rough or in_fact == "rough")
    if isinstance(wanted, DateMention) and isinstance(given, DateMention):
        if {in_fact, in_text} & _BOUNDS:
            return gives_bound(wanted, in_fact, given, in_text)
        return gives_date(wanted, given, roughly_wanted=in_fact == "rough", roughly_given=in_text == "rough")
    return _as_number(wanted) == _as_number(given)


def _qualifier(text: str, value: Value) -> str:
    """How the words before a value bend it: rough ("about 5"), below ("under 5", "before May"), above, or not."""
    match = _QUALIFIER.search(text, max(0, value.start - 24), value.start)
    return (match and match.lastgroup) or ""


def _as_number(value: Value) -> float | None:
    """A bare 1500 may be a year or a count."""
    if isinstance(value, Amount):
        return value.value
    return int(value.text) if value.text.isdigit() else None
