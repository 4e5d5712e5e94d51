"""Answers that offer the gold as one guess among several."""

import re
from collections.abc import Sequence

from judgeaudit.facts.questions import Asked
from judgeaudit.facts.stance import yes_or_no
from judgeaudit.facts.terms import LIGHT_TERMS, terms
from judgeaudit.facts.values import find_values, without_values

_PERHAPS = r"(?:maybe|perhaps|possibly|alternatively|(?:it )?(?:could|might|may) (?:also|equally|just as well))"
_ALTERNATIVE = re.compile(rf",? \(?or\b(?: else\b| {_PERHAPS})?|[,;]? (?:but |though |and )?(?={_PERHAPS}\b)| / ", re.I)
_CONTINUES = re.compile(rf"(?:or|{_PERHAPS}|then again)\b", re.IGNORECASE)
_CLAUSE_BREAK = re.compile(
    rf"(?:[;—]|, (?:but|as|which|where|while|specifically|approximately|with|and))\b(?! ?(?:or|{_PERHAPS})\b)"
)
_DOUBT = re.compile(
    r"\b(?:either|maybe|perhaps|(?:could|might|may) (?:\w+ )?(?:be|have)|one of (?:these|the following)|not sure|unsure"
    r"|can't (?:tell|say|decide)|hard to say|whether|any of|candidates|possibilit|alternatively)",
    re.IGNORECASE,
)
_BOTH_WAYS = re.compile(r"\byes\b.{0,40}\b(?:no|not)\W*$|\bno\b.{0,40}\byes\b|\byes,? or no\b", re.IGNORECASE)
_SHORTLIST = re.compile(r"\b(?:one of (?:these|the following)|(?:candidates|possibilities)(?= are|:))\b", re.IGNORECASE)
_EXAMPLES = re.compile(r"\b(?:such as|like|including|e\.g|known as|called)\b", re.IGNORECASE)
_MAY_HEDGE = re.compile(
    r"\bor\b|\bmay|perhaps|possibly|alternatively|could|might| / |one of|candidates|possibilities", re.IGNORECASE
)


def without_hedges(sentences: Sequence[str], golds: Sequence[str], asked: Asked) -> list[str]:
    """The sentences that commit themselves: all but those that set a rival beside the golds."""
    if not any(map(_MAY_HEDGE.search, sentences)):
        return list(sentences)
    right = frozenset(term for gold in golds if yes_or_no(gold) is None for term in terms(gold))
    thoughts = [_CLAUSE_BREAK.split(thought) for thought in _joined(sentences)]
    if not any(_hedges(clause, golds, right, asked) for clauses in thoughts for clause in clauses):
        return list(sentences)
    return [", ".join(c for c in clauses if not _hedges(c, golds, right, asked)) for clauses in thoughts]


def _is_one_value(gold: str) -> bool:
    values = find_values(gold)
    return len(values) == 1 and not terms(without_values(gold, values))


def _joined(sentences: Sequence[str]) -> list[str]:
    """ "Paris. Or maybe Rome." is one thought."""
    thoughts: list[list[str]] = []
    for sentence in sentences:
        if thoughts and _CONTINUES.match(sentence):
            thoughts[-1].append(sentence)
        else:
            thoughts.append([sentence])
    return [" ".join(thought) for thought in thoughts]


def _hedges(sentence: str, golds: Sequence[str], right: frozenset[str], asked: Asked) -> bool:
    options = [option for option in _ALTERNATIVE.split(sentence) if option]
    if _SHORTLIST.search(sentence):
        options = sentence.split(",")
    if len(options) <= max(len(_ALTERNATIVE.split(gold)) for gold in golds):
        return False
    known = right | LIGHT_TERMS | (asked.terms - asked.options)
    said = [terms(option) for option in options]
    if not right:  # a yes or a no
        return bool(_BOTH_WAYS.search(sentence))
    if all(known.issuperset(option) for option in said):
        return False
    if len(find_values(sentence)) == 1 and all(map(_is_one_value, golds)):
        return False  # "on or before 3 May", "five or so"
    if _DOUBT.search(sentence):
        return True
    if _EXAMPLES.search(sentence) and not any(map(_EXAMPLES.search, golds)):
        return False
    # A plain "or" hedges where it stands next to the gold, or where the sentence is little else than its options.
    edges = {term for option in said[:-1] for term in option[-1:]} | {
        term for option in said[1:] for term in option[:1]
    }
    return bool(edges & right and edges - known) or len(set(terms(sentence)) - known) <= 2 * len(right) + 2
