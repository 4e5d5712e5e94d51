"""One fact, read into what an answer must give."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from judgeaudit.facts.amounts import Amount
from judgeaudit.facts.dates import DateMention
from judgeaudit.facts.lists import list_items
from judgeaudit.facts.names import find_names
from judgeaudit.facts.periods import whole_year
from judgeaudit.facts.places import is_region
from judgeaudit.facts.questions import Asked
from judgeaudit.facts.terms import LIGHT_TERMS, terms
from judgeaudit.facts.tokens import plain
from judgeaudit.facts.values import Value, find_values, is_one_value, without_values

Mark = Literal["supported", "contradicted", "missing"]

_ASIDE = re.compile(r" ?\(([^()]{1,200})\)")
_ALSO_RIGHT = re.compile(r"\. ([^.]{1,200}?) (?:is|are) also (?:acceptable|accepted|correct)\.?", re.IGNORECASE)
_OR = re.compile(r",? or (?!(?:more|less|so|not)\b)| OR | / ")
_WITHIN = re.compile(r", | (?:in|near|at) ")
_INSTRUCTION = re.compile(r"^.{0,30}\bshould (?:state|contain|mention|include|say)(?: that|:) ")
_SHORT = 4  # terms in an alternative that stands alone


@dataclass(frozen=True, slots=True)
class Fact:
    text: str
    values: tuple[Value, ...]  # the dates and amounts that must be given
    terms: tuple[str, ...]  # the rest of its content, without what the question already says
    names: tuple[tuple[str, ...], ...]  # the terms of each name that the question does not give
    listed: frozenset[str]  # the terms of the gold's other facts


def wordings(fact: str, asked: Asked) -> list[str]:
    """The fact, and each shorter or other form of it that would do as well."""
    text = _INSTRUCTION.sub("", plain(fact).strip())
    others = [_ASIDE.sub("", other) for other in _ALSO_RIGHT.findall(text)]
    text = _ALSO_RIGHT.sub("", text)
    others += [aside.removeprefix("or ").partition(",")[0] for aside in _ASIDE.findall(text) if _is_alias(aside)]
    text = _ASIDE.sub("", text) or text
    others += [option for option in _alternatives(text) if asked.options or not asked.terms.issuperset(terms(option))]
    return list(dict.fromkeys([text, *others, *_parts_of_address(text, asked)]))


def _alternatives(text: str) -> list[str]:
    """Each of "tea, coffee or milk", where each can stand alone. In "three or four goats" the first cannot."""
    *first, last = _OR.split(text)
    if not first or text.startswith(('"', "'")):
        return []
    options = [item for part in first for item in list_items(part)] + [last]
    if find_values(text) and not all(map(is_one_value, options)):
        return []
    return options if all(len(terms(option)) <= _SHORT for option in options) else []


def _is_alias(aside: str) -> bool:
    """Whether what stands in brackets is the same thing again, as in "carbon dioxide (CO2)"."""
    return aside.startswith("or ") or (len(aside) > 1 and aside.isalnum() and aside.isupper())


def _parts_of_address(text: str, asked: Asked) -> list[str]:
    """For "the Louvre in Paris, France", the Louvre and Paris."""
    parts = _WITHIN.split(text.rstrip("."))
    if len(parts) == 1 or not (asked.wants == "place" or is_region(parts[-1])):
        return []
    if not all(part.removeprefix("the ")[:1].isupper() and find_names(part) for part in parts):
        return []
    return [parts[0], *(part for part in parts[1:] if not is_region(part) and asked.wants == "place")]


@lru_cache(maxsize=1024)
def read_fact(text: str, asked: Asked, listed: frozenset[str]) -> Fact:
    values = _new_values(text, asked)
    if values and _is_asked_for(values[0], asked):
        return Fact(text, (_as_asked(values[0], asked),), (), (), listed)
    rest = without_values(text, values)
    names = tuple(name for name in _names(rest, asked) if not asked.terms.issuperset(name))
    said = list(dict.fromkeys(terms(rest)))
    new = [term for term in said if term not in asked.terms]
    weighty = [term for term in new if term not in LIGHT_TERMS or any(term in name for name in names)]
    # A fact with nothing weighty in it is held to whatever it has.
    return Fact(text, values, tuple(weighty if weighty or values else new or said), names, listed)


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
