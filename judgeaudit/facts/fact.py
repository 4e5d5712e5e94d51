"""One fact, read into what an answer must give."""

import re
from dataclasses import dataclass
from functools import lru_cache

from judgeaudit.facts.amounts import Amount
from judgeaudit.facts.dates import DateMention
from judgeaudit.facts.lists import list_items
from judgeaudit.facts.names import find_names
from judgeaudit.facts.places import is_region
from judgeaudit.facts.questions import Asked
from judgeaudit.facts.terms import LIGHT_TERMS, terms
from judgeaudit.facts.tokens import plain
from judgeaudit.facts.values import Value, find_values, without_values

_ASIDE = re.compile(r" ?\(([^()]{1,200})\)")
_ALSO_RIGHT = re.compile(r"\. ([^.]{1,200}?) (?:is|are) also (?:acceptable|accepted|correct)\.?", re.IGNORECASE)
_OR = re.compile(r",? or (?!(?:more|less|so|not)\b)| OR ")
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
    return list(dict.fromkeys([text, *others, *_alternatives(text), *_parts_of_address(text, asked)]))


def _alternatives(text: str) -> list[str]:
    """Each of "tea, coffee or milk". In "once or twice a week" the first cannot stand alone."""
    *first, last = _OR.split(text)
    if (
        not first
        or text.startswith(('"', "'"))
        or (len(find_values(text)) > 1
        and terms(without_values(last, find_values(last))))
    ):
        return []
    options = [item for part in first for item in list_items(part)] + [last]
    return options if all(len(terms(option)) <= _SHORT for option in options) else []


def _is_alias(aside: str) -> bool:
    return aside.startswith("or ") or (aside.isalpha() and aside.isupper() and len(aside) > 1)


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
    rest = without_values(text, values)
    if values and _is_asked_for(values[0], asked):
        return Fact(text, tuple(value for value in values if _is_asked_for(value, asked))[:1], (), (), listed)
    said = tuple(dict.fromkeys(terms(rest)))
    new = [term for term in said if term not in asked.terms]
    weighty = [term for term in new if term not in LIGHT_TERMS]
    names = [name for name in _names(rest, asked) if not asked.terms.issuperset(name)]
    weighty += [term for name in names for term in name if term in new and term not in weighty]
    return Fact(text, values, tuple(weighty or (() if values else new or said)), tuple(names), listed)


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
    values = () if text in ("may", "march") and asked.wants != "date" else find_values(text)
    if not values:
        return ()
    alone = len(values) == 1 and len(terms(without_values(text, values))) <= 1
    firm = [value for value in values if alone or asked.wants == "amount" or not _is_wordlike(value)]
    new = tuple(value for value in firm if not asked.terms.issuperset(terms(value.text)))
    return new or (tuple(firm) if alone or asked.terms.issuperset(terms(text)) else ())


def _is_wordlike(value: Value) -> bool:
    """ "First", "one" and "a day" are mostly turns of phrase."""
    return isinstance(value, Amount) and (value.ordinal or (value.value == 1 and not value.text[0].isdigit()))


def _is_asked_for(value: Value, asked: Asked) -> bool:
    return asked.wants == ("date" if isinstance(value, DateMention) else "amount")
