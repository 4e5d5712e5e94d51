"""One fact, read into what an answer must give."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from judgeaudit.judges.local.tables import MANY
from judgeaudit.text.amounts import Amount
from judgeaudit.text.dates import DateMention
from judgeaudit.text.names import find_names
from judgeaudit.text.periods import whole_year
from judgeaudit.text.questions import Asked
from judgeaudit.text.terms import LIGHT_TERMS, terms
from judgeaudit.text.values import Value, find_codes, find_values, without_values

Mark = Literal["supported", "contradicted", "missing"]

_PRONOUN_ONE = re.compile(r"\b(?:another|this|that|which|who \w+) one\b")  # "another one"
_MOST_CODES = 24  # any more are read as plain numbers


@dataclass(frozen=True, slots=True)
class Fact:
    text: str
    values: tuple[Value, ...]  # the dates and amounts that must be given
    terms: tuple[str, ...]  # the rest of its content, without what the question already says
    names: tuple[tuple[str, ...], ...]  # the terms of each name that the question does not give
    listed: frozenset[str]  # the terms of the gold's other facts
    codes: tuple[str, ...] = ()  # versions, addresses and the like, to be given exactly


@lru_cache(maxsize=1024)
def read_fact(text: str, asked: Asked, listed: frozenset[str]) -> Fact:
    codes = tuple(code for code in find_codes(text, asked.text)[:_MOST_CODES] if code not in asked.text)
    for code in codes:
        text = text.replace(code, ";" * len(code))
    values = _new_values(text, asked)
    is_row = len(values) > (1 if listed else MANY)  # in a table, the first figure may only be a label
    if values and not is_row and not codes and _is_asked_for(values[0], asked):
        return Fact(text, (_as_asked(values[0], asked),), (), (), listed)
    rest = without_values(text, values)
    said = list(dict.fromkeys(terms(_PRONOUN_ONE.sub("", rest))))
    # A name that starts inside a word, as in "d'Artagnan", is held to as that word.
    names = tuple(name for name in _names(rest, asked) if set(name) <= set(said) and not asked.terms.issuperset(name))
    new = [term for term in said if term not in asked.terms]
    weighty = [term for term in new if term not in LIGHT_TERMS or any(term in name for name in names)]
    # A fact with nothing weighty in it is held to whatever it has.
    return Fact(text, values, tuple(weighty if weighty or values or codes else new or said), names, listed, codes)


def _as_asked(value: Value, asked: Asked) -> Value:
    """Asked how many days, 14 is 14 days; asked in what year, a day is its year."""
    if isinstance(value, Amount):
        return replace(value, unit=value.unit or asked.unit)
    if asked.year_only and value.has_year and value.precision in ("day", "month"):
        year = whole_year(value.first.year)
        return replace(value, first=year.first, last=year.last, precision="year")
    return value


def _names(text: str, asked: Asked) -> list[tuple[str, ...]]:
    if (
        asked.wants == "person"
        and text.islower()
        and asked.text.islower()
        and len(terms(text)) == len(text.split()) < 4
    ):
        return [terms(text)]  # the key uses no capitals at all
    return [terms(name.text) for name in find_names(text) if name.certain]


def _new_values(text: str, asked: Asked) -> tuple[Value, ...]:
    """The dates and amounts that the fact adds to the question, or else those that it picks from it."""
    values = find_values(text)
    if not values or (text in ("may", "march") and asked.wants != "date"):
        return ()
    alone = len(values) == 1 and len(terms(without_values(text, values))) <= 1
    firm = tuple(value for value in values if alone or asked.wants == "amount" or not _is_wordlike(value))
    new = tuple(value for value in firm if not asked.terms.issuperset(terms(value.text)))
    return new or (firm if alone or asked.terms.issuperset(terms(text)) else ())


def _is_wordlike(value: Value) -> bool:
    """In running text, "first", "one" and "a day" are mostly turns of phrase."""
    return isinstance(value, Amount) and (value.ordinal or (value.value == 1 and not value.text[0].isdigit()))


def _is_asked_for(value: Value, asked: Asked) -> bool:
    return asked.wants == ("date" if isinstance(value, DateMention) else "amount")
