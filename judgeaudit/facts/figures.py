"""Which of an answer's dates and amounts are its answer, and whether they are the fact's."""

import re
from collections.abc import Sequence
from typing import Literal

from judgeaudit.facts.amounts import Amount
from judgeaudit.facts.dates import DateMention
from judgeaudit.facts.fact import Fact
from judgeaudit.facts.questions import Asked
from judgeaudit.facts.sentences import concludes
from judgeaudit.facts.terms import terms
from judgeaudit.facts.values import Value, comparable, find_values, gives

Mark = Literal["supported", "contradicted", "missing"]

# The day on which something was said is not the day on which it happened.
_REPORTED = re.compile(
    r"\b(?:mentioned|said|stated|noted|conversation|message)(?: (?:it|this|that))? (?:on|from|dated) $"
)
_ONLY_LINKS = re.compile(r"[\s,;/.]*")


def mark_value(fact: Fact, wanted: Value, sentences: Sequence[str], asked: Asked) -> Mark:
    """Where the value is all that was asked for, only the answer's leading or concluding values count."""
    offers = [(sentence, found) for sentence in sentences if (found := _offered(fact, wanted, sentence, asked))]
    if not fact.terms and len(fact.values) == 1:
        offers = _deciding(offers, wanted, asked)
    for sentence, found in offers:
        matches = [gives(fact.text, wanted, sentence, value) for value in found]
        if any(matches) and (all(matches) or len(fact.values) > 1 or fact.terms or not _is_bare_list(sentence, found)):
            return "supported"
    return "contradicted" if offers else "missing"


def _offered(fact: Fact, wanted: Value, sentence: str, asked: Asked) -> list[Value]:
    """The sentence's values that could be meant for the wanted one."""
    return [
        value
        for value in find_values(sentence)
        if not _REPORTED.search(sentence, max(0, value.start - 30), value.start)
        and (
            gives(fact.text, wanted, sentence, value)
            or (comparable(wanted, value) and not asked.terms.issuperset(terms(value.text)))
        )
        and _fits(wanted, value, asked)
    ]


def _fits(wanted: Value, value: Value, asked: Asked) -> bool:
    """Asked how many days, "3 weeks" is no 3; asked how many dogs, nor is "3 days" or "third"."""
    if not (isinstance(wanted, Amount) and isinstance(value, Amount)):
        return True
    if value.unit and not wanted.unit and asked.counted:
        return not asked.counted.isdisjoint(terms(f"{value.unit} {value.text}"))
    return not (value.ordinal and not wanted.ordinal and asked.counted)


def _deciding(offers: list[tuple[str, list[Value]]], wanted: Value, asked: Asked) -> list[tuple[str, list[Value]]]:
    conclusions = [offer for offer in offers if concludes(offer[0])]
    if isinstance(wanted, DateMention):
        return offers[:1] + conclusions[-1:]
    counting = [
        (sentence, _counting(sentence, found, asked) or found)
        for sentence, found in conclusions[-1:] or offers[:1] + offers[-1:]
    ]
    return counting


def _counting(sentence: str, found: list[Value], asked: Asked) -> list[Value]:
    """The amounts that stand before the thing counted: the 2 of "2 children, aged 3 and 5"."""
    return [value for value in found if not asked.counted.isdisjoint(terms(sentence[value.start : value.end + 30])[:4])]


def _is_bare_list(sentence: str, found: list[Value]) -> bool:
    """ "3, 4, 5" tries its luck."""
    gaps = zip([0, *(value.end for value in found)], [*(value.start for value in found), len(sentence)], strict=True)
    return all(_ONLY_LINKS.fullmatch(sentence, start, end) for start, end in gaps)
