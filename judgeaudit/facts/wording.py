"""Whether a text says what a fact says, going by their words."""

import re
from itertools import pairwise

from judgeaudit.facts.fact import Fact
from judgeaudit.facts.lists import list_items
from judgeaudit.facts.names import find_names
from judgeaudit.facts.questions import Asked
from judgeaudit.facts.short_names import gives_name
from judgeaudit.facts.substitution import SHORT_FACT, substitutes
from judgeaudit.facts.terms import LIGHT_TERMS, spelled_out, term, terms
from judgeaudit.facts.vocabulary import Vocabulary, acronyms

_VAGUE = re.compile(r"\b(?:some(?:thing|one|where|body)?|(?:kind|sort|type) of|a certain|various|related to)\b", re.I)
_LONG_FACT = 10
_LONG_ANSWER = 100


def says(fact: Fact, answer: Vocabulary, asked: Asked) -> bool:
    """Whether the answer has the fact's names and enough of its other words, and puts none in their place."""
    found = _found_terms(fact, answer)
    if not found and not fact.values:
        return False
    named = [name for name in fact.names if gives_name(name, found, answer, asked)]
    if len(named) < _names_needed(fact):
        return False
    found.update(part for name in named for part in name if part in fact.terms)
    missing = set(fact.terms) - found
    return not missing or (_is_enough(fact, found, answer, asked) and not substitutes(fact, missing, answer, asked))


def _names_needed(fact: Fact) -> int:
    """A short fact turns on its names. In a long one they count as words."""
    return min(len(fact.names), 1 if fact.listed else 2) if len(fact.terms) <= SHORT_FACT + 1 else 0


def _is_enough(fact: Fact, found: set[str], answer: Vocabulary, asked: Asked) -> bool:
    share = (len(found) + len(fact.values)) / (len(fact.terms) + len(fact.values))
    if fact.listed:
        return _gives_item(fact, found, share)
    parts = _joined_parts(fact)
    if not parts:
        return share >= _share_needed(fact, answer) or (share >= 1 / 3 and _is_abridgement(fact, found, answer, asked))
    touched = sum(not found.isdisjoint(part) for part in parts) / len(parts)
    if touched == 0.5 and (asked.descriptive or len(fact.terms) > SHORT_FACT):
        return share >= 0.6 or (len(parts) == 2 < len(fact.terms) and _is_abridgement(fact, found, answer, asked))
    return touched > 0.5 and share >= 0.4


def _share_needed(fact: Fact, answer: Vocabulary) -> float:
    """The longer a fact, the more ways there are to word it; the longer an answer, the more it has by chance."""
    if len(fact.terms) < SHORT_FACT:
        return 0.6
    return 0.35 if len(fact.terms) >= _LONG_FACT and len(answer.terms) < _LONG_ANSWER else 0.5


def _found_terms(fact: Fact, answer: Vocabulary) -> set[str]:
    """The fact's terms that the answer has, whether written apart, together or as initials."""
    found = {wanted for wanted in fact.terms if answer.has(wanted)}
    if len(found) == len(fact.terms):
        return found
    for a, b in pairwise(spelled_out(fact.text)):
        if (a + b)[:-2] in answer.text.lower() and term(a + b) in answer.terms:
            found |= {term(a), term(b)}
    for name in find_names(fact.text) if fact.names else ():
        spelled = name.text.isupper() and name.text.lower() in answer.acronyms
        if spelled or any(
            short.upper() in answer.text and term(short) in answer.terms for short in acronyms(name.text)
        ):
            found.update(terms(name.text))
    return found.intersection(fact.terms)


def _joined_parts(fact: Fact) -> list[set[str]]:
    """The terms of each part of a description such as "warm, funny and kind"; none where it has one part."""
    parts = [part for item in list_items(fact.text) if (part := set(terms(item)).intersection(fact.terms))]
    return parts if len(parts) > 1 else []


def _gives_item(fact: Fact, found: set[str], share: float) -> bool:
    """The other items vouch for one of a list, so it takes less: half of it, with a word that they do not have."""
    own = found - fact.listed
    return bool(own or fact.values) and (share >= 0.5 or (share >= 1 / 3 and fact.terms[-1] in own))


def _is_abridgement(fact: Fact, found: set[str], answer: Vocabulary, asked: Asked) -> bool:
    """Whether the answer is the fact cut short, with nothing else in the place of what is gone.

    Its last word alone will not do: "a class" is vaguer than "an evening pottery class".
    """
    if _VAGUE.search(answer.text) or (found == {fact.terms[-1]} and not fact.values):
        return False
    foreign = answer.terms.difference(asked.terms, LIGHT_TERMS, terms(fact.text))
    return len(foreign) < len(found) + len(fact.values)
