"""Which of an answer's dates and amounts are its answer, and whether they are the fact's."""

import re
from collections.abc import Sequence
from typing import Literal

from judgeaudit.facts.amounts import Amount
from judgeaudit.facts.fact import Fact
from judgeaudit.facts.questions import Asked
from judgeaudit.facts.sentences import concludes
from judgeaudit.facts.terms import terms
from judgeaudit.facts.values import Value, comparable, find_values, gives, offsets

Mark = Literal["supported", "contradicted", "missing"]
Offer = tuple[str, list[Value]]  # a sentence, and its values of the wanted kind

# The day on which something was said is not the day on which it happened.
_REPORTED = re.compile(
    r"\b(?:mentioned|said|stated|noted|conversation|message)(?: (?:it|this|that))? (?:on|from|dated) $"
)
_ONLY_LINKS = re.compile(r"[\s,;/.]*")


def mark_value(fact: Fact, wanted: Value, sentences: Sequence[str], asked: Asked) -> Mark:
    """Where the value is all that was asked for, only the answer's deciding sentences count."""
    offers = [(sentence, found) for sentence in sentences if (found := _offered(fact, wanted, sentence, asked))]
    alone = not fact.terms and not fact.listed and len(fact.values) == 1
    for sentence, found in _deciding(offers, wanted, asked) if alone else offers:
        meant = _counting(sentence, found, asked.counted) or found if alone else found
        matches = [
            gives(fact.text, wanted, sentence, value) and _counts_alike(fact, wanted, sentence, value)
            for value in meant
        ]
        if all(matches) or (any(matches) and not (alone and _is_bare_list(sentence, found))):
            return "supported"
    return "contradicted" if offers else "missing"


def _offered(fact: Fact, wanted: Value, sentence: str, asked: Asked) -> list[Value]:
    """The sentence's values that could be meant for the wanted one."""
    return [
        value
        for value in (*find_values(sentence), *(offsets(sentence) if isinstance(wanted, Amount) else ()))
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


def _deciding(offers: list[Offer], wanted: Value, asked: Asked) -> list[Offer]:
    """A worked answer stands by its conclusion; any other by its first figures and those as much to the point."""
    conclusion = [offer for offer in offers if concludes(offer[0])][-1:]
    bearing = [len(asked.terms.intersection(terms(sentence))) for sentence, _ in offers]
    if conclusion and isinstance(wanted, Amount):
        answers_outright = bearing[0] >= 0.75 * len(asked.terms) > 0 and "answer" not in conclusion[0][0]
        return conclusion + offers[:answers_outright]
    return (
        offers[:1]
        + conclusion
        + [offer for offer, b in zip(offers, bearing, strict=True) if b > bearing[0] or b >= len(asked.terms) / 2 > 0]
    )


def _counting(sentence: str, found: list[Value], counted: frozenset[str]) -> list[Value]:
    """The amounts that stand before the thing counted: the 2 of "2 children, aged 3 and 5"."""
    if "=" in sentence:
        return [value for value in found if value.start > sentence.rindex("=")]
    return [value for value in found if not counted.isdisjoint(_following(sentence, value))]


def _counts_alike(fact: Fact, wanted: Value, sentence: str, given: Value) -> bool:
    """In a list, "two dogs" is not "two cats"."""
    if not (fact.listed and fact.terms and wanted.start == 0 and isinstance(wanted, Amount)):
        return True
    return fact.listed.difference(fact.terms).isdisjoint(_following(sentence, given)[1:2])


def _following(sentence: str, value: Value) -> tuple[str, ...]:
    """The first few terms from a value on."""
    return terms(sentence[value.start : value.end + 40])[:4]


def _is_bare_list(sentence: str, found: list[Value]) -> bool:
    """ "3, 4, 5" tries its luck."""
    gaps = zip([0, *(value.end for value in found)], [*(value.start for value in found), len(sentence)], strict=True)
    return all(_ONLY_LINKS.fullmatch(sentence, start, end) for start, end in gaps)
