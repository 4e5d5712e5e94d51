"""What a question asks for."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from judgeaudit.text.terms import terms
from judgeaudit.text.tokens import plain
from judgeaudit.text.units import UNITS

Wants = Literal["amount", "date", "person", "place", "reason", "thing"]

_ROLE = (
    r"(?:person|man|woman|artist|actor|actress|author|writer|poet|painter|singer|composer|director|player|president"
    r"|king|queen|leader|scientist|character)"
)
_WANTS: dict[Wants, re.Pattern[str]] = {
    "amount": re.compile(
        r"\bhow (?:many|much|long|old|often|far|tall|high|big|fast|deep|heavy)\b"
        r"|\b(?:what|which)\b.{0,25}\b(?:number|amount|percent(?:age)?|age|total|cost|price|time|speed|population)\b"
    ),
    "date": re.compile(r"(?:^|[,.] )when\b|\bwhen\W*$|\b(?:what|which) (?:is the |was the )?(?:year|month|date|day)\b"),
    "person": re.compile(rf"(?:^|[,.] )who(?:m|se)?\b|\bwhom?\W*$|\b(?:what|which) (?:\S+ ){{0,2}}{_ROLE}\b"),
    "place": re.compile(r"(?:^|[,.] )where\b|\b(?:what|which) (?:city|town|place)\b"),
    "reason": re.compile(r"\bwhy\b|\breasons?\b"),
}
_COUNTED = re.compile(r"\b(?:how many|number of) ((?:\S+ ?){1,3}?)(?=\b(?:d[io]|ha[sdv]|is|are|w[aeio]|of|in)|\W*$)")
_OPTION_START = re.compile(r"[,:] | [-–—] ")
_DESCRIPTIVE = re.compile(
    r"^(?:how (?!many|much)|why )|\b(?:think|say|describe|advice|mean|symboli[sz]e|reaction|opinion|attitude"
    r"|inspired?|inspires|motivate[sd]?)\b|\b(?:like|love|enjoy|appreciate|admire|find \w+)(?: most)? about\b"
)
_WHAT_YEAR = re.compile(r"\b(?:what|which) year\b")
_NEGATOR = re.compile(r"\b(?:\w+n't|never|not|no|without)\b")
_ORDER = re.compile(
    r"\b(?:in (?:what|which|the) order|the order of|first, second|(?:earliest|first) to (?:latest|last))\b"
)


@dataclass(frozen=True, slots=True)
class Asked:
    text: str
    wants: Wants
    terms: frozenset[str]
    counted: frozenset[str]  # "dogs" in "how many dogs"
    unit: str  # "day" in "how many days"
    year_only: bool  # it asks in what year
    options: frozenset[str]  # the terms of the alternatives that it offers
    ordered: bool  # it asks in what order things came
    descriptive: bool  # it asks for an account, not for a set of things
    negator: str  # as in "What won't she do?"


@lru_cache(maxsize=1024)
def read_question(question: str) -> Asked:
    text = plain(question).strip()
    lower = text.lower()
    counted = _COUNTED.search(lower)
    return Asked(
        text=text,
        wants=next((wants for wants, pattern in _WANTS.items() if pattern.search(lower)), "thing"),
        terms=frozenset(terms(text)),
        counted=frozenset(terms(counted[1]) if counted else ()),
        unit=next((UNITS[word].name for word in (counted[1].split() if counted else ()) if word in UNITS), ""),
        year_only=bool(_WHAT_YEAR.search(lower)),
        options=_options(text),
        ordered=bool(_ORDER.search(lower)),
        descriptive=bool(_DESCRIPTIVE.search(lower)),
        negator=next(iter(_NEGATOR.findall(lower)), ""),
    )


def _options(question: str) -> frozenset[str]:
    before, found, after = question.rpartition(" or ")
    if not found:
        return frozenset()
    second = terms(after)
    *stem, first = _OPTION_START.split(before.rstrip(","))
    if not stem and after.startswith("to "):  # "likely to sell the boat or to keep it"
        *stem, first = first.split(" to ")
    # With nothing to show where the first option starts, take it to be as long as the second.
    return frozenset((*(terms(first) if stem else terms(first)[-len(second) :]), *second))
