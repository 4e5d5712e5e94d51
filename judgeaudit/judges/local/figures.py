"""Which of an answer's dates and amounts are its answer, and whether they are the fact's."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from judgeaudit.judges.local.fact import Fact, Mark
from judgeaudit.judges.local.tables import MANY, has_all
from judgeaudit.text.amounts import Amount
from judgeaudit.text.dates import DateMention
from judgeaudit.text.periods import MONTHS
from judgeaudit.text.questions import Asked
from judgeaudit.text.sentences import concludes
from judgeaudit.text.terms import terms
from judgeaudit.text.tokens import words
from judgeaudit.text.values import Value, comparable, find_values, gives, offsets, without_values

# The day on which something was said is not the day on which it happened.
_REPORTED = re.compile(r"\b(?:mentioned|said|stated|noted|conversation|message)(?: it| this| that)? (?:on|from) $")
_CHANGE = re.compile(
    r"(?P<verb>\b(?:rais|ros|risen|increas|grew|grown|cut|reduc|lower|fell|dropp|decreas|chang|mov|went|up|down)"
    r"[^.;]{0,40}?) from (?P<old>\S+(?: \w+)?) to (?P<new>\S+)"
)
_FORMERLY = re.compile(r"\b(?:previous|original|initial|former|before|at first|used to)", re.IGNORECASE)
_ASKS_FOR_ESTIMATE = re.compile(r"\b(?:approximately|roughly|about how|approximate|estimated)\b", re.IGNORECASE)
_SAME_SUBJECT = re.compile(r"(?:It|This) ")  # "Work began in 1887. It was finished in 1889."
_ECHO = 2  # words around a value that repeat the question


class Offer(NamedTuple):
    """A sentence, and those of its values that could be meant for the wanted one."""

    sentence: str
    values: list[Value]


def mark_values(fact: Fact, sentences: Sequence[str], asked: Asked) -> set[Mark]:
    """The marks that the fact's dates and amounts get."""
    if len(fact.values) > MANY:
        return {"supported" if has_all(fact.values, sentences) else "missing"}
    return {_mark_value(fact, value, sentences, asked) for value in fact.values}


def _mark_value(fact: Fact, wanted: Value, sentences: Sequence[str], asked: Asked) -> Mark:
    """Where the value is all that was asked for, only the answer's deciding sentences count."""
    if isinstance(wanted, Amount) and wanted.upper is None and len(fact.values) == 1:
        sentences = [_one_side_of_change(sentence, asked) for sentence in sentences]
    offers = [offer for sentence in sentences if (offer := _offer(fact, wanted, sentence, asked)).values]
    if not offers:
        return "supported" if _names_month(wanted, sentences, asked) else "missing"
    if not fact.terms and not fact.listed and len(fact.values) == 1:
        offers = [_meant(offer, asked) for offer in _deciding(offers, wanted, asked) if not _tries_its_luck(offer)]
    rough = bool(_ASKS_FOR_ESTIMATE.search(asked.text))
    supported = any(
        gives(fact.text, wanted, sentence, value, rough=rough)
        and not _counts_another_item(fact, wanted, sentence, value)
        for sentence, values in offers
        for value in values
    )
    return "supported" if supported else "contradicted"


def _names_month(wanted: Value, sentences: Sequence[str], asked: Asked) -> bool:
    """The gold "June" is given by "It was June", which is not read as a date since June may be a person."""
    name = wanted.text.title()
    if name not in MONTHS or name in asked.text:
        return False
    return any(re.search(rf"\b{name}\b(?! (?:I|we)\b)", sentence) for sentence in sentences)


def _one_side_of_change(sentence: str, asked: Asked) -> str:
    """Keep the 8 of "raised from 5 to 8", or the 5 where the question is about the past."""
    if " from " not in sentence:
        return sentence
    return _CHANGE.sub(r"\g<verb> \g<old>" if _FORMERLY.search(asked.text) else r"\g<verb> \g<new>", sentence)


def _offer(fact: Fact, wanted: Value, sentence: str, asked: Asked) -> Offer:
    def is_offered(value: Value) -> bool:
        if _REPORTED.search(sentence, max(0, value.start - 30), value.start):
            return False
        if _is_echo(sentence, value, asked) and not _is_echo(fact.text, wanted, asked):
            return False
        is_rival = comparable(wanted, value) and not asked.terms.issuperset(terms(value.text))
        return _fits(wanted, value, asked) and (is_rival or gives(fact.text, wanted, sentence, value))

    found = [*find_values(sentence), *(offsets(sentence) if isinstance(wanted, Amount) else ())]
    return Offer(sentence, list(filter(is_offered, found)))


def _is_echo(sentence: str, value: Value, asked: Asked) -> bool:
    """Whether the value only repeats the question's "my two pet goats"."""
    if asked.options or value.text not in asked.text:
        return False
    before, after = words(sentence[: value.start])[-1:], words(sentence[value.end :])[:_ECHO]
    question = f" {' '.join(words(asked.text))} "
    return any(
        len(left + right) == _ECHO and f" {' '.join([*left, *words(value.text), *right])} " in question
        for left, right in (([], after), (before, after[:1]))
    )


def _fits(wanted: Value, value: Value, asked: Asked) -> bool:
    """Asked how many goats, neither "3 days" nor "third" is a 3. "First" is never a day or a dollar."""
    if not (isinstance(wanted, Amount) and isinstance(value, Amount)):
        return True
    if value.ordinal:
        return wanted.ordinal or not (asked.counted or wanted.unit)
    return bool(wanted.unit or not value.unit or not asked.counted)


def _deciding(offers: list[Offer], wanted: Value, asked: Asked) -> list[Offer]:
    """A worked answer stands by its conclusion; any other by its first figures and by those as much to the point."""

    def bearing(offer: Offer) -> float:
        return len(asked.terms.intersection(terms(offer.sentence))) / max(1, len(asked.terms))

    if isinstance(wanted, DateMention) and wanted.precision == "day" and not wanted.anchor:
        return offers  # an exact day is not hit by chance
    first, *others = offers
    conclusion = [offer for offer in offers if concludes(offer.sentence)][-1:]
    if conclusion and isinstance(wanted, Amount):
        answers_outright = bearing(first) >= 0.75 and "answer" not in conclusion[0].sentence
        return [first, *conclusion] if answers_outright else conclusion
    bar = bearing(first)
    as_near = [offer for offer in others if bearing(offer) > bar or bearing(offer) >= 0.5]
    going_on = [offer for offer in others if isinstance(wanted, DateMention) and _SAME_SUBJECT.match(offer.sentence)]
    return [first, *conclusion, *as_near, *going_on]


def _meant(offer: Offer, asked: Asked) -> Offer:
    """The result of a sum, or the amounts of the thing counted: the 2 of "2 goats, aged 3 and 5"."""
    sentence, values = offer
    if (equals := sentence.rfind("=")) >= 0:
        meant = [value for value in values if value.start > equals]
    else:
        meant = [value for value in values if not asked.counted.isdisjoint(_following(sentence, value))]
    return Offer(sentence, meant or values)


def _tries_its_luck(offer: Offer) -> bool:
    """Whether the sentence is a bare row of values, such as "3, 4, 5"."""
    values = find_values(offer.sentence)
    return len(values) > 1 and not without_values(offer.sentence, values).strip(" ,;/.")


def _counts_another_item(fact: Fact, wanted: Value, sentence: str, given: Value) -> bool:
    """Where the gold lists goats and hens, "two hens" does not give "two goats"."""
    if not (fact.terms and wanted.start == 0 and isinstance(wanted, Amount)):
        return False
    return not fact.listed.difference(fact.terms).isdisjoint(_following(sentence, given)[1:2])


def _following(sentence: str, value: Value) -> tuple[str, ...]:
    """The first few terms from a value on."""
    return terms(sentence[value.start : value.end + 40])[:4]
