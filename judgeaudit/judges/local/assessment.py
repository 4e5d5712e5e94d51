"""An answer against a gold, fact by fact."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from judgeaudit.judges.local.fact import Mark
from judgeaudit.judges.local.hedges import without_hedges
from judgeaudit.judges.local.marks import mark_sentences
from judgeaudit.judges.local.solutions import claim, mark_expression
from judgeaudit.judges.local.tables import MANY, rows
from judgeaudit.text.facts import has_steps
from judgeaudit.text.numerals import plain_notation
from judgeaudit.text.questions import Asked, read_question
from judgeaudit.text.sentences import answering_sentences
from judgeaudit.text.terms import LIGHT_TERMS, terms

_Others = dict[str, frozenset[str]]  # each fact, with the terms of the gold's other facts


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
    asked = read_question(question)
    if len(facts) == 1:
        answer = claim(plain_notation(facts[0]), answer, asked)
        if mark := mark_expression(facts[0], answer, asked):
            return Assessment({facts[0]: mark})
    sentences = answering_sentences(plain_notation(answer))
    if len(facts) > MANY:
        return _assess_table(facts, sentences, asked)
    others = {fact: frozenset(term for other in facts if other != fact for term in terms(other)) for fact in facts}
    assessment = _assess_facts(others, sentences, asked, golds)
    is_sequence = asked.ordered or (len(facts) > 1 and all(map(has_steps, golds)))
    return replace(assessment, misordered=assessment.right and is_sequence and not _in_order(others, sentences, asked))


def _assess_facts(others: _Others, sentences: list[str], asked: Asked, golds: Sequence[str]) -> Assessment:
    marks = {fact: mark_sentences(fact, sentences, asked, listed) for fact, listed in others.items()}
    if any(mark != "supported" for mark in marks.values()):
        return Assessment(marks)
    firm = without_hedges(sentences, golds, asked)
    hedged = firm != sentences and any(
        mark_sentences(fact, firm, asked, listed) != "supported" for fact, listed in others.items()
    )
    return Assessment(marks, hedged)


def _assess_table(facts: Sequence[str], sentences: list[str], asked: Asked) -> Assessment:
    held = list(rows(facts, sentences))
    parts = [_assess_facts({fact: listed}, near, asked, [fact]) for fact, near, listed in held]
    return Assessment(
        {fact: mark for part in parts for fact, mark in part.marks.items()},
        hedged=any(part.hedged for part in parts),
        misordered=asked.ordered and not _in_order({fact: listed for fact, _, listed in held}, sentences, asked),
    )


def _in_order(others: _Others, sentences: Sequence[str], asked: Asked) -> bool:
    """Whether the answer first speaks of the facts in their order, going by the terms that only one of them has."""
    first_said = {term: at for at, term in reversed(list(enumerate(terms("\n".join(sentences)))))}
    places = []
    for fact, shared in others.items():
        own = set(terms(fact)) - shared - LIGHT_TERMS
        if found := [first_said[term] for term in own - asked.terms or own if term in first_said]:
            places.append(median(found))
    return all(a < b for a, b in pairwise(places))
