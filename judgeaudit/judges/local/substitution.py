"""Near misses: the fact's own wording, with another word in the place of one that matters."""

from itertools import groupby, pairwise

from judgeaudit.judges.local.fact import Fact
from judgeaudit.text.questions import Asked
from judgeaudit.text.stance import sounds_negative
from judgeaudit.text.terms import LIGHT_TERMS, RIVAL_TERMS, Vocabulary, spelled_out, term, terms

SHORT_FACT = 4  # terms; in so few, each one counts
_ARTICLES = ("a", "an", "the", "my", "your", "his", "her", "their")
_CONTEXT = 2  # words that the answer must have copied from around the gap
_LONGEST_SWAP = 2
_NOTHING = ("nothing", "nobody", "none", "never", "neither")
_OPPOSED = """before after, above below, over under, up down, more less, more fewer, most least, inside outside,
    for against, with without, on off, all some, all none, always never, always sometimes, heavier lighter,
    taller shorter, longer shorter, faster slower, larger smaller, bigger smaller, earlier later, better worse"""
_PAIRS = [[term(word) or word for word in pair.split()] for pair in _OPPOSED.split(",")]
_OPPOSITES = {word: {b for pair in _PAIRS if word in pair for b in pair} - {word} for pair in _PAIRS for word in pair}


def contrasts(fact: Fact, answer: Vocabulary, asked: Asked) -> bool:
    """Whether the answer has, say, "blue" where a short fact has "red"."""
    rivals = {rival for wanted in fact.terms if wanted not in answer.terms for rival in RIVAL_TERMS.get(wanted, ())}
    return len(fact.terms) <= SHORT_FACT and bool((rivals & answer.terms).difference(asked.terms, terms(fact.text)))


def turns_a_small_word(fact: Fact, answer: Vocabulary, asked: Asked) -> bool:
    """Whether a small word that the fact turns on is gone: "after lunch" for "before lunch", or "nothing"."""
    wanted = _keys(spelled_out(fact.text))
    telling = [(at, word) for at, word in enumerate(wanted) if word in _OPPOSITES or word in _NOTHING]
    if not telling:
        return False
    said = [key for phrase in answer.phrases for key in (*_keys(phrase), ";")]
    pairs, spoken = set(pairwise(said)), set(said)
    for at, word in telling:
        if word in spoken:
            continue
        if word in _NOTHING:
            if asked.terms.issuperset(terms(fact.text)) and not sounds_negative(answer.text):
                return True
        elif any(pair in pairs for other in _OPPOSITES[word] - {*wanted} for pair in _in_place(wanted, at, other)):
            return True
    return False


def _in_place(keys: list[str], at: int, other: str) -> list[tuple[str, str]]:
    """The other word beside the one that follows, or at the end beside the one before."""
    return [(other, keys[at + 1])] if at + 1 < len(keys) else [(keys[at - 1], other)]


def substitutes(fact: Fact, missing: set[str], answer: Vocabulary, asked: Asked) -> bool:
    """Whether the answer is like "a bowl of cold rice" for "a bowl of cold soup"."""
    wanted = _keys(spelled_out(fact.text))
    foreign = answer.terms.difference(wanted, asked.terms, LIGHT_TERMS, fact.listed)
    phrases = [_keys(phrase) for phrase in answer.phrases] if foreign else []
    # In a list that is otherwise word for word the gold, one word pins a change down: "a boat wash", "a car wash".
    context = 1 if fact.listed and len(foreign) == 1 else _CONTEXT
    start = 0
    for is_gap, run in groupby(wanted, missing.__contains__):
        end = start + len(list(run))
        before, after = wanted[max(0, start - _CONTEXT) : start], wanted[end : end + _CONTEXT]
        start = end
        # Two modifiers pin a noun down: a "virtual pet game" is a "virtual pet simulator".
        pinned = not after and all(key in fact.terms for key in before)
        if (
            is_gap
            and not pinned
            and len(before + after) >= context
            and any(_fills(p, before, after, foreign) for p in phrases)
        ):
            return True
    return False


def _keys(words: list[str]) -> list[str]:
    return [term(word) or word for word in words if word not in _ARTICLES]


def _fills(phrase: list[str], before: list[str], after: list[str], foreign: frozenset[str]) -> bool:
    """Whether the phrase has foreign words between `before` and `after`."""
    return any(
        phrase[max(0, at - len(before)) : at] == before and phrase[at + length : at + length + len(after)] == after
        for at, key in enumerate(phrase)
        if key in foreign
        for length in range(1, _LONGEST_SWAP + 1)
        if foreign.issuperset(phrase[at : at + length])
    )
