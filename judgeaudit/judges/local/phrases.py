"""Golds in free text. An answer proves one by stating each of its facts; nothing that it says can disprove one."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from judgeaudit.judges.local.exchange import Exchange, unsure
from judgeaudit.records import FactMark, Verdict
from judgeaudit.text.answers import keeps_distance, offers_alternatives, only_relates_to
from judgeaudit.text.english import AUXILIARIES, CONJUNCTIONS, NEGATORS, PRONOUNS, TELLING_WORDS
from judgeaudit.text.facts import has_steps, list_items, wordings
from judgeaudit.text.names import find_names, is_namesake, is_region
from judgeaudit.text.questions import Asked
from judgeaudit.text.sentences import clauses, concludes
from judgeaudit.text.stance import affirmed, declines, denied_terms, negations
from judgeaudit.text.terms import LIGHT_TERMS, spelled_out, term, terms
from judgeaudit.text.tokens import identical, words
from judgeaudit.text.values import find_codes, find_values, gives, has_code

_MOST_COMPARISONS = 20_000  # of a fact with a sentence
_SHORT = 3  # keys in a fact, or terms in an item of a list
_WIDEST_GAP = 6  # words of the answer's own between two of a long fact's
_OPENING = 3  # sentences; further on, a long answer may have a short gold by chance
_LINKS = {"and", "by", ";"}  # these part one thing from another
_CLAUSE_WORDS = AUXILIARIES | CONJUNCTIONS | PRONOUNS
_TURNS = TELLING_WORDS | {"not"}


class _Place(NamedTuple):
    """Where an answer states a fact."""

    claim: int
    key: int


def phrase_verdict(facts: Sequence[str], golds: Sequence[str], exchange: Exchange) -> Verdict:
    """`golds` are all the right answers: to name several of those is no hedge."""
    if len(facts) * len(exchange.claims) > _MOST_COMPARISONS:
        return unsure("The gold and the answer are too long to compare.")
    places = [find_fact(fact, exchange) for fact in facts]
    marks = tuple(
        FactMark(fact=fact, mark="supported" if place else "contradicted" if denies(fact, exchange) else "missing")
        for fact, place in zip(facts, places, strict=True)
    )
    if not all(places):
        return unsure(_by_mark(marks), marks)
    doubt = _doubt([place for place in places if place], golds, exchange)
    return unsure(doubt, marks) if doubt else Verdict.of(True, _by_mark(marks), marks)


def find_fact(fact: str, exchange: Exchange) -> _Place | None:
    """Where the answer first states the fact as its own claim. None if it nowhere does, or if it also denies it."""
    for at, claim in enumerate(exchange.claims):
        if claim.endswith("?") or is_namesake(fact, claim):
            continue
        for wording in wordings(fact, exchange.asked):
            key = _position(wording, _standing(claim, wording, exchange.asked), exchange.asked)
            if key is not None and not _is_set_aside(wording, claim, exchange.asked) and not denies(fact, exchange):
                return _Place(at, key)
    return None


def denies(fact: str, exchange: Exchange) -> bool:
    """Whether some sentence has the fact's words only under a negation."""
    asked = exchange.asked
    wording = wordings(fact, asked)[0]
    return not asked.negator and any(
        (standing := _standing(claim, wording, asked)) != claim
        and _position(wording, claim, asked) is not None
        and _position(wording, standing, asked) is None
        for claim in exchange.claims
    )


def _standing(claim: str, fact: str, asked: Asked) -> str:
    """What a sentence affirms. A negation that the fact has too denies nothing, unless it is doubled."""
    spared = denied_terms(fact) if negations(claim) <= negations(fact) else frozenset()
    return affirmed(claim, spared, claim=asked.terms)


def _position(fact: str, sentence: str, asked: Asked) -> int | None:
    """Where the sentence has the fact's words in the fact's order, with few between them and none that turns it."""
    wanted, needed = _wanted_keys(fact, asked)
    if not needed:  # "The Who", "∞"
        return 0 if identical(fact, sentence) or (f" {fact}." in f"{sentence}." and fact[0].isupper()) else None
    if not all(has_code(sentence, code) for code in find_codes(fact, asked.text)):
        return None
    said = _keys(sentence, fact)
    if not set(needed) <= set(said):
        return None
    # A name that the question gives may be left out, but may not change places with another.
    names = [key for name in find_names(fact) for key in terms(name.text) if key in said]
    chain = [key for key in wanted if key in needed or (key in names and len(needed) < len(wanted) > 2)]
    starts = (at for at, key in enumerate(said) if key == chain[0] and _follows(chain, said, at, wanted))
    if wanted[0] in chain or wanted[0] not in asked.terms or len(wanted) > _SHORT:
        return next(starts, None)
    # The question's word may be left out of "district judge", but not replaced, as in "sessions judge".
    known = asked.terms | LIGHT_TERMS | _LINKS
    return next((at for at in starts if at == 0 or said[at - 1] in known or said[at - 1] in wanted), None)


def _follows(chain: list[str], said: list[str], at: int, wanted: Sequence[str]) -> bool:
    is_short = len(wanted) <= _SHORT
    barriers = (_TURNS | (_LINKS if is_short else {"by"})).difference(wanted)
    for key in chain[1:]:
        if key not in said[at + 1 :]:
            return False
        following = said.index(key, at + 1)
        between = [word for word in said[at + 1 : following] if word not in wanted and word not in LIGHT_TERMS]
        if len(between) > (1 if is_short else _WIDEST_GAP) or not barriers.isdisjoint(between):
            return False
        at = following
    return True


@lru_cache(maxsize=1024)
def _wanted_keys(fact: str, asked: Asked) -> tuple[list[str], list[str]]:
    """All of a fact's keys, and those that an answer must have: what says little, or is in the question, may go."""
    wanted = _keys(fact, fact)
    content = [key for key in wanted if key not in _LINKS]
    named = {key for name in find_names(fact) if name.certain for key in terms(name.text)}
    new = [key for key in content if key not in asked.terms and (key not in LIGHT_TERMS or key in named)]
    return wanted, new if set(new) - _TURNS else content


def _keys(text: str, fact: str) -> list[str]:
    """The terms of a text, and the small words that matter. A value that gives one of the fact's is spelt as that."""
    keys, start = [], 0
    for value in find_values(text):
        same = next((wanted for wanted in find_values(fact) if gives(fact, wanted, text, value)), None)
        keys += [*_word_keys(text[start : value.start]), " ".join(terms(same.text)) if same else f"#{value.text}"]
        start = value.end
    return keys + _word_keys(text[start:])


@lru_cache(maxsize=4096)
def _word_keys(text: str) -> list[str]:
    said = [word for clause in text.replace(";", ",").split(",") for word in (";", *spelled_out(clause))][1:]
    keys = ("not" if word in NEGATORS else word if word in _TURNS | _LINKS else term(word) for word in said)
    return list(filter(None, keys))


def _is_set_aside(fact: str, claim: str, asked: Asked) -> bool:
    """Whether the sentence only supposes the fact, points away from it, or has its words because the question has."""
    wanted = set(terms(fact))
    clause = next((clause for clause in clauses(claim) if wanted.intersection(terms(clause)) - asked.terms), claim)
    if keeps_distance(clause) and not keeps_distance(f"{fact} {asked.text}"):
        return True
    if (declines(clause) and not declines(fact)) or only_relates_to(fact, claim):
        return True
    if not wanted or not wanted <= asked.terms:
        return False
    others = set(terms(affirmed(claim))) - wanted - LIGHT_TERMS
    return not others.isdisjoint(asked.options) if asked.options else len(others) > 1


def _doubt(places: list[_Place], golds: Sequence[str], exchange: Exchange) -> str:
    """Why an answer that states every fact is still not proven right; blank where there is no such reason."""
    claims, asked, right = exchange.claims, exchange.asked, frozenset(terms("\n".join(golds)))
    first = min(places).claim
    if not exchange.stands_by(first):
        return "The answer has the gold, but may take it back."
    stating = {claims[place.claim] for place in places}
    if any(_hedges(claim, right, asked) for claim in stating) or _lists_others(claims, right, asked):
        return "The answer has the gold, but among other candidates."
    is_sequence = asked.order_may_matter or any(map(has_steps, golds))
    if is_sequence and not all(a < b for a, b in pairwise(places)):
        return "The answer has the gold's items, but in another order."
    ends_elsewhere = claims[-1] not in stating and (right - asked.terms).isdisjoint(terms(claims[-1]))
    if len(places) == 1 and ends_elsewhere and (concludes(claims[-1]) or first >= _OPENING):
        return "The answer mentions the gold, but does not conclude with it."
    return ""


def _hedges(claim: str, right: frozenset[str], asked: Asked) -> bool:
    """Whether a clause that has the gold's words sets others beside them as alternatives."""
    harmless = right | LIGHT_TERMS | (asked.terms - asked.options)
    offering = (set(terms(clause)) for clause in clauses(affirmed(claim)) if offers_alternatives(clause))
    return any(said & right and said - harmless for said in offering)


def _lists_others(claims: list[str], right: frozenset[str], asked: Asked) -> bool:
    """Whether the answer is a list of short items, perhaps after an opening line, with some that no gold has."""
    items = [item for claim in claims for item in list_items(affirmed(claim)) if terms(item) and not is_region(item)]
    short = [item for item in items if len(terms(item)) <= _SHORT and _CLAUSE_WORDS.isdisjoint(words(item))]
    others = [item for item in short if right.union(asked.terms, LIGHT_TERMS).isdisjoint(terms(item))]
    return bool(others) and len(items) > 1 and len(short) >= len(items) - (len(others) > 1)


def _by_mark(marks: Sequence[FactMark]) -> str:
    headings = {"supported": "Stated", "contradicted": "Denied", "missing": "Not found in the gold's words"}
    groups = {heading: [f"“{fact.fact}”" for fact in marks if fact.mark == mark] for mark, heading in headings.items()}
    return " ".join(f"{heading}: {', '.join(facts)}." for heading, facts in groups.items() if facts)
