"""Answers that offer the gold as one guess among several."""

import re
from collections.abc import Sequence

from judgeaudit.text.amounts import Amount
from judgeaudit.text.questions import Asked
from judgeaudit.text.stance import affirmed, yes_or_no
from judgeaudit.text.terms import LIGHT_TERMS, terms
from judgeaudit.text.values import Value, find_values, gives_amount, is_one_value

_PERHAPS = (
    r"(?:(?:maybe|perhaps|possibly)(?! (?:due|because|as|to|with)\b)|alternatively"
    r"|(?:it )?(?:could|might|may) (?:also|equally|just as well))\b"
)
_MAY_HEDGE = re.compile(r"\bor\b|may|perhaps|possib|alternatively|could|might| / |one of|candidates")
_CONTINUES = re.compile(rf"or\b|then again|{_PERHAPS}", re.IGNORECASE)
_CLAUSE_BREAK = re.compile(
    rf"(?:; |—|, (?:and|but|as|which|where|while|specifically|approximately|with) )(?!or\b|{_PERHAPS})"
)
_OPTION_BREAK = re.compile(rf"(?<!\bon )\bor\b| / |(?:[,;.]|\bbut|\bthough|\band) (?={_PERHAPS})", re.IGNORECASE)
# Another word for the same thing: "Mercury, or quicksilver, is a metal".
_APPOSITION = re.compile(
    r", or \w+(?: \w+)?,(?= (?:is|was|are|were) (?:the|an?) )"
    rf"|, or (?!{_PERHAPS})[a-z]+(?: [a-z]+)?,(?= [a-z]+ (?:the|an?) )|\(or (?!{_PERHAPS})[a-z]+\)(?= \w)"
)
_COPULA = re.compile(r"(?<!\bit) (?:is|are|was|were) ")
_SHORTLIST = re.compile(r"\b(?:one of (?:these|the following)|(?:candidates|possibilities)(?= are|:))", re.IGNORECASE)
_DOUBT = re.compile(
    r"\b(?:either|maybe|perhaps|(?:could|might|may) (?:\w+ )?(?:be|have)|not sure|unsure|can't (?:tell|say|decide)"
    rf"|hard to say|whether|any of|alternatively)|{_SHORTLIST.pattern}",
    re.IGNORECASE,
)
_EXAMPLES_OR_ALIASES = re.compile(r"\b(?:such as|like|including|e\.g|known as|called|referred to as)\b", re.IGNORECASE)
_BOTH_WAYS = re.compile(r"\byes\b.{0,40}\b(?:no|not)\W{0,3}$|\bno\b.{0,40}\byes\b|\byes,? or no\b", re.IGNORECASE)
_FEW_TERMS = 10  # beyond so many other terms, a plain "or" is part of an explanation


def without_hedges(sentences: Sequence[str], golds: Sequence[str], asked: Asked) -> list[str]:
    """What the answer commits itself to: all but the clauses that set a rival beside the golds."""
    if not _MAY_HEDGE.search(" ".join(sentences).lower()):
        return list(sentences)
    thoughts = [_CLAUSE_BREAK.split(thought) for thought in _thoughts(sentences)]
    allowed = max(len(_options(gold)) for gold in golds)
    firm = [[clause for clause in clauses if not _hedges(clause, golds, allowed, asked)] for clauses in thoughts]
    return list(sentences) if firm == thoughts else [", ".join(clauses) for clauses in firm]


def _thoughts(sentences: Sequence[str]) -> list[str]:
    """Sentences, with each "Or maybe Rome." joined to the one before."""
    thoughts: list[list[str]] = []
    for sentence in sentences:
        if thoughts and _CONTINUES.match(sentence):
            thoughts[-1].append(sentence)
        else:
            thoughts.append([sentence])
    return [" ".join(thought) for thought in thoughts]


def _hedges(clause: str, golds: Sequence[str], allowed: int, asked: Asked) -> bool:
    """`allowed` is how many options a gold itself offers."""
    options = [found for option in _options(clause) if (found := terms(option))]
    if yes_or_no(golds[0]) is not None:
        return bool(_OPTION_BREAK.search(clause) and _BOTH_WAYS.search(clause))
    if len(options) <= allowed:
        return False
    right = frozenset(terms("\n".join(golds)))
    picks_from_question = asked.terms >= right
    rivals = (
        set(terms(clause)) - right - LIGHT_TERMS - (asked.terms - asked.options if picks_from_question else asked.terms)
    )
    if not rivals or (_has_one_value(clause) and all(map(is_one_value, golds))):
        return False
    if _DOUBT.search(clause):
        return True
    if _is_beside_the_point(clause, right, " ".join([asked.text, *golds])):
        return False
    # A plain "or" hedges where the clause is little else than its options, or where it stands next to the gold.
    edges = {option[-1] for option in options[:-1]} | {option[0] for option in options[1:]}
    return len(rivals) <= 2 * len(right) + 2 or (bool(edges & right and edges & rivals) and len(rivals) <= _FEW_TERMS)


def _has_one_value(clause: str) -> bool:
    """True of "on or before 3 May", and of "5 litres, or 1.3 gallons"."""
    values = find_values(clause)
    return bool(values) and all(_converts(values[0], other) for other in values[1:])


def _converts(a: Value, b: Value) -> bool:
    if not (isinstance(a, Amount) and isinstance(b, Amount)):
        return False
    return a.unit != b.unit and gives_amount(a, b, rough=True)


def _is_beside_the_point(clause: str, right: frozenset[str], given: str) -> bool:
    """Whether the "or" joins examples, aliases, things denied, or words that come before the answer."""
    if any(found not in given for found in _EXAMPLES_OR_ALIASES.findall(clause)):
        return True
    if " or " in clause and " or " not in affirmed(clause):
        return True
    *before, last = _COPULA.split(clause)
    return bool(before) and not _OPTION_BREAK.search(last) and right.intersection(terms(clause)) <= set(terms(last))


def _options(clause: str) -> list[str]:
    options = _OPTION_BREAK.split(_APPOSITION.sub("", clause))
    return [item for option in options for item in option.split(",")] if _SHORTLIST.search(clause) else options
