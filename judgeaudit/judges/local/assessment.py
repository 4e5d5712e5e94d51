"""An answer against a gold, fact by fact."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from judgeaudit.judges.local.fact import Mark
from judgeaudit.judges.local.hedges import without_hedges
from judgeaudit.judges.local.marks import mark_sentences
from judgeaudit.text.questions import Asked, read_question
from judgeaudit.text.sentences import answering_sentences
from judgeaudit.text.terms import LIGHT_TERMS, terms


@dataclass(frozen=True, slots=True)
class Assessment:
    marks: dict[str, Mark]  # by fact
    hedged: bool = False  # the facts are there, but only as one alternative among others
    misordered: bool = False  # the question asks for an order, and the answer has another

    @property
    def share(self) -> float:
        return sum(mark == "supported" for mark in self.marks.values()) / len(self.marks)

    @property
    def right(self) -> bool:
        return self.share == 1 and not self.hedged and not self.misordered


def assess(facts: Sequence[str], answer: str, question: str, golds: Sequence[str]) -> Assessment:
    """Mark each fact. `golds` are all the right answers: to waver between those is no hedge."""
    asked, sentences = read_question(question), answering_sentences(answer)
    others = {fact: frozenset(term for other in facts if other != fact for term in terms(other)) for fact in facts}
    marks = {fact: mark_sentences(fact, sentences, asked, others[fact]) for fact in facts}
    if any(mark != "supported" for mark in marks.values()):
        return Assessment(marks)
    firm = without_hedges(sentences, golds, asked)
    hedged = firm != sentences and any(mark_sentences(fact, firm, asked, others[fact]) != "supported" for fact in facts)
    return Assessment(marks, hedged, misordered=asked.ordered and not _in_order(others, sentences, asked))


def _in_order(others: dict[str, frozenset[str]], sentences: Sequence[str], asked: Asked) -> bool:
    """Whether the answer first speaks of the facts in their order, going by the terms that only one of them has."""
    said = terms("\n".join(sentences))
    places = []
    for fact, shared in others.items():
        own = set(terms(fact)) - shared - LIGHT_TERMS
        if found := [said.index(term) for term in own - asked.terms or own if term in said]:
            places.append(median(found))
    return all(a < b for a, b in pairwise(places))
