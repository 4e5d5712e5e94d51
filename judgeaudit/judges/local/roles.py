"""Answers that have a fact's words with the roles turned round: "Ben paid Ana" for "Ana paid Ben"."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from judgeaudit.text.english import word_set
from judgeaudit.text.inflection import is_past
from judgeaudit.text.questions import Asked
from judgeaudit.text.terms import Vocabulary, is_mutual, term
from judgeaudit.text.tokens import words

_UNSTRESSED = word_set("a an the his her their my your its has have had did does will also is are was were been s")
_DIRECTED = word_set("than to from before after over under above below into behind inside of")
_ASKS_FOR_SUBJECT = re.compile(r"(?:who|what) (?!(?:do|does|did|has|have|will|would|can|could)\b)", re.IGNORECASE)
_DEED = re.compile(r"(?<=\w )([A-Z][a-z]+) ([a-z]+) (?:[a-z]+ ){0,5}?([A-Z][a-z]+)\b")  # "Ana lend to Ben"
_LONGEST_LINK = 3  # words: "(is) far heavier than"
_LONGEST_FACT = 30


class _Relation(NamedTuple):
    first: frozenset[str]  # the terms that only stand before the link
    link: tuple[str, ...]
    second: frozenset[str]


def reverses(fact: str, answer: Vocabulary, asked: Asked) -> bool:
    """Whether the answer has one of the fact's links with its two sides swapped, and nowhere the right way round."""
    relations = [
        relation
        for relation in _relations(fact, asked.text)
        if not answer.terms.isdisjoint(relation.first) and not answer.terms.isdisjoint(relation.second)
    ]
    phrases = [_keys(phrase) for phrase in answer.phrases] if relations else []
    ways = {way for relation in relations for phrase in phrases for way in _ways(relation, phrase)}
    return ways == {"reversed"}


def swaps_people(answer: Vocabulary, asked: Asked) -> bool:
    """Whether the answer has the question's two people in each other's places: "Ben lent Ana" for "Ana lend Ben"."""
    if not (deed := _deed(asked.text)):
        return False
    doer, verb, other = deed
    ways = set()
    for phrase in answer.phrases:
        keys = _keys(phrase)
        if doer in keys and other in keys and "by" not in phrase:
            ways |= {actor for actor, done in pairwise(keys) if done == verb and actor in (doer, other)}
    return ways == {other}


@lru_cache(maxsize=1024)
def _deed(question: str) -> tuple[str, str, str] | None:
    """The terms of "Ana", "lend" and "Ben" in "What did Ana lend to Ben?"."""
    found = _DEED.search(question)
    if not found or is_mutual(words(found[0])) or not all(keys := [term(word.lower()) for word in found.groups()]):
        return None
    return keys[0], keys[1], keys[2]


@lru_cache(maxsize=1024)
def _relations(fact: str, question: str) -> tuple[_Relation, ...]:
    """Those of the fact, and those that it makes with the question: "Who paid Ben?" and "Ana"."""
    statements = [fact]
    if (subject := _ASKS_FOR_SUBJECT.match(question)) and len(fact.split()) <= _LONGEST_LINK:
        statements.append(f"{fact} {question[subject.end() :]}")
    phrases = [phrase for statement in statements for phrase in Vocabulary(statement).phrases]
    return tuple(relation for phrase in phrases if len(phrase) <= _LONGEST_FACT for relation in _links(phrase, fact))


def _links(phrase: list[str], fact: str) -> Iterator[_Relation]:
    said = [word for word in _active(phrase) if word not in _UNSTRESSED]
    keys, names = _keys(phrase), Vocabulary(fact).capitalised
    for start in range(1, len(said) - 1):
        for end in range(start + 1, min(start + _LONGEST_LINK + 1, len(said))):
            link, sides = said[start:end], (said[start - 1], said[end])
            if all(map(term, sides)) and _is_directed(link, names.issuperset(sides)):
                before, after = ({term(word) for word in side} - {""} for side in (said[:start], said[end:]))
                yield _Relation(frozenset(before - after), tuple(keys[start:end]), frozenset(after - before))


def _is_directed(link: list[str], joins_names: bool) -> bool:
    """Whether the words point from one side to the other, as a verb or "than" does and "and" does not."""
    if is_mutual(link):
        return False
    has_verb = any(is_past(word) or word.endswith(("ed", "s")) or joins_names for word in link if term(word))
    return has_verb or not _DIRECTED.isdisjoint(link)


def _ways(relation: _Relation, keys: list[str]) -> Iterator[str]:
    length = len(relation.link)
    for at in range(1, len(keys) - length):
        if keys[at] == relation.link[0] and tuple(keys[at : at + length]) == relation.link:
            before, after = keys[at - 1], keys[at + length]
            if before in relation.first and after in relation.second:
                yield "kept"
            elif before in relation.second and after in relation.first:
                yield "reversed"


def _keys(phrase: list[str]) -> list[str]:
    return [term(word) or word for word in _active(phrase) if word not in _UNSTRESSED]


def _active(said: list[str]) -> list[str]:
    """ "Ben was paid by Ana" as "Ana paid Ben"."""
    for at in range(1, len(said) - 3):
        if said[at] in ("is", "are", "was", "were", "been") and said[at + 2] == "by":
            return [*said[at + 3 :], said[at + 1], *said[:at]]
    return said
