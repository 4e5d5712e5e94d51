"""Whether a text says what a fact says, going by their words."""

import re
from dataclasses import dataclass
from itertools import pairwise

from judgeaudit.judges.local.fact import Fact
from judgeaudit.judges.local.short_names import gives_name
from judgeaudit.judges.local.substitution import SHORT_FACT, substitutes
from judgeaudit.text.facts import list_items
from judgeaudit.text.names import find_names
from judgeaudit.text.questions import Asked
from judgeaudit.text.terms import LIGHT_TERMS, Vocabulary, acronyms, spelled_out, term, terms

_VAGUE = re.compile(r"\b(?:some(?:thing|one|where|body)?|(?:kind|sort|type) of|a certain|various|related to)\b", re.I)
# Lengths, in terms.
_LONG_FACT = 10
_BRIEF_ANSWER = 10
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
    if not (missing := set(fact.terms) - found):
        return True
    return _Overlap(fact, answer, asked, found).is_enough() and not substitutes(fact, missing, answer, asked)


def _found_terms(fact: Fact, answer: Vocabulary) -> set[str]:
    """The fact's terms that the answer has, whether written apart, together or as initials."""
    found = {wanted for wanted in fact.terms if answer.has(wanted)}
    if len(found) == len(fact.terms):
        return found
    for a, b in pairwise(spelled_out(fact.text)):
        if term(a + b) in answer.terms:
            found |= {term(a), term(b)}
    for name in find_names(fact.text) if fact.names else ():
        if _is_abbreviated_in_one(name.text, answer):
            found.update(terms(name.text))
    return found.intersection(fact.terms)


def _is_abbreviated_in_one(name: str, answer: Vocabulary) -> bool:
    """Whether the name is an acronym that the answer spells out, or the other way about."""
    if name.isupper() and name.lower() in answer.acronyms:
        return True
    return any(short.upper() in answer.text and term(short) in answer.terms for short in acronyms(name))


def _names_needed(fact: Fact) -> int:
    """A short fact turns on its names. In a long one they count as words."""
    return min(len(fact.names), 1 if fact.listed else 2) if len(fact.terms) <= SHORT_FACT + 1 else 0


@dataclass(frozen=True, slots=True)
class _Overlap:
    """An answer that has a fact's values and some of its terms, but not all."""

    fact: Fact
    answer: Vocabulary
    asked: Asked
    found: set[str]

    @property
    def shared(self) -> int:
        return len(self.found) + len(self.fact.values)

    @property
    def share(self) -> float:
        return self.shared / (len(self.fact.terms) + len(self.fact.values))

    @property
    def foreign(self) -> int:
        """How much the answer says beyond the question and the fact."""
        return len(self.answer.terms.difference(self.asked.terms, LIGHT_TERMS, terms(self.fact.text)))

    def is_enough(self) -> bool:
        if self.fact.listed:
            return self._gives_item()
        if self._talks_around():
            return False
        parts = [part for item in list_items(self.fact.text) if (part := set(terms(item)) & set(self.fact.terms))]
        if len(parts) > 1:
            return self._gives_most(parts)
        return self.share >= self._share_needed() or (self.share >= 1 / 3 and self._abridges())

    def _share_needed(self) -> float:
        """The longer a fact, the more ways there are to word it; the longer an answer, the more it has by chance."""
        if len(self.fact.terms) < SHORT_FACT or self.fact.text.startswith('"'):  # a quotation has one wording
            return 0.6
        return 0.35 if len(self.fact.terms) >= _LONG_FACT and len(self.answer.terms) < _LONG_ANSWER else 0.5

    def _gives_item(self) -> bool:
        """The other items vouch for one of a list: half of it will do, with a word that they do not have."""
        own = self.found - self.fact.listed
        has_head = self.fact.terms[-1] in own
        return bool(own or self.fact.values) and self.share >= (1 / 3 if has_head else 0.5)

    def _gives_most(self, parts: list[set[str]]) -> bool:
        """Of a description such as "warm, funny and kind", most parts must be there, or the weightier half."""
        touched = sum(not self.found.isdisjoint(part) for part in parts) / len(parts)
        if touched == 0.5 and (self.asked.descriptive or len(self.fact.terms) > SHORT_FACT):
            is_pair = len(parts) == 2
            return self.share >= (0.5 if is_pair and self.asked.descriptive else 0.6) or (is_pair and self._abridges())
        return touched > 0.5 and self.share >= 0.4

    def _talks_around(self) -> bool:
        """Whether a brief answer is mostly other words, which is how vague answers brush against a fact."""
        is_brief = len(self.answer.terms - self.asked.terms) <= _BRIEF_ANSWER
        return is_brief and self.share <= 2 / 3 and self.foreign > self.shared

    def _abridges(self) -> bool:
        """Whether the answer is the fact cut short. Its last word alone is only vaguer: "a lamp", "a brass lamp"."""
        only_head = self.found == {self.fact.terms[-1]} and not self.fact.values
        return self.foreign < self.shared and not only_head and not _VAGUE.search(self.answer.text)
