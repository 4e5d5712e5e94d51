"""An amount in the gold that the evidence does not state, or that a later passage replaces."""

import re
from math import isclose

from judgeaudit.records import Passage, Question
from judgeaudit.text import Amount, find_amounts, find_dates, yes_or_no
from judgeaudit.text.sentences import sentences
from keyfix.commands.screen.signals.signal import Signal, quote
from keyfix.commands.screen.signals.source import SourceText, best_sentence, roots
from keyfix.commands.screen.signals.support import NAME

_COUNTING = re.compile(r"\bhow (?:many|often)\b|\bnumber of\b", re.IGNORECASE)
_WORKED_OUT = re.compile(
    r"\b(?:total|combined|altogether|in all|average|difference|more|less|older|younger|percent|sav|increase|left"
    r"|how long|how many (?:day|week|month|year)s)",
    re.IGNORECASE,
)
_PRESENT = re.compile(r"\b(?:now|current|currently|latest|these days|at present|final|finally)\b", re.IGNORECASE)
_PAST = re.compile(r"\b(?:did|was|were|had|first|initial|initially|original|originally|as of|\d{4})\b", re.IGNORECASE)
_SMALL_COUNT = 3
_ROUNDING = 0.05  # of an amount that was converted to another unit
_LONGEST_GOLD = 12  # content words


def wrong_amount(question: Question, reading: SourceText) -> list[Signal]:
    cited = reading.cited(question)
    claimed = [amount for gold in question.golds for amount in find_amounts(gold) if not amount.ordinal]
    if not cited or not claimed or len(roots(question.gold)) > _LONGEST_GOLD or yes_or_no(question.gold) is not None:
        return []
    stated = [(passage, amount) for passage in cited for amount in find_amounts(passage.text)]
    if same := [(passage, told) for passage, told in stated if any(_equal(told, amount) for amount in claimed)]:
        return _superseded(question, *same[-1], reading)
    if _WORKED_OUT.search(question.text) or find_dates(question.gold):
        return []
    return _unstated(question, claimed[0], cited, reading)


def _unstated(question: Question, amount: Amount, cited: list[Passage], reading: SourceText) -> list[Signal]:
    asked = reading.topic(question.text)
    for passage in reading.near(cited):
        if any(_is_same(told, amount, passage, asked) for told in find_amounts(passage.text)):
            reason = f"The evidence lacks the gold's {quote(amount.text)}, which {passage.id} has."
            return [
                Signal(name=NAME, strength=0.3, reason=reason, error_type="citation", proposed_evidence=(passage.id,))
            ]
    if _COUNTING.search(question.text) and len(cited) > 1:
        reason = f"The gold's {quote(amount.text)} is a count that none of the {len(cited)} cited passages states."
        return [Signal(name=NAME, strength=0.12 if amount.value == len(cited) else 0.2, reason=reason)]
    for passage in cited:
        sentence = best_sentence(passage, roots(f"{question.text} {question.gold}"))
        if rivals := [told for told in find_amounts(sentence) if _are_rivals(told, amount)]:
            reason = f"The gold says {quote(amount.text)}, but {passage.id} says {quote(sentence)}"
            return [
                Signal(name=NAME, strength=0.5, reason=reason, error_type="hallucination", proposed_gold=rivals[0].text)
            ]
    reason = f"The gold's {quote(amount.text)} is nowhere in the evidence."
    return [
        Signal(
            name=NAME, strength=0.35 if amount.value > _SMALL_COUNT else 0.12, reason=reason, error_type="hallucination"
        )
    ]


def _superseded(question: Question, passage: Passage, amount: Amount, reading: SourceText) -> list[Signal]:
    """The same speaker later gives another number of the same thing."""
    thing = _counted(passage.text, amount)
    if (
        not thing
        or not thing <= roots(question.text)
        or _PAST.search(question.text)
        or "how many times" in question.text.lower()
    ):
        return []
    last_cited = max(reading.positions[cited.id] for cited in reading.cited(question))
    later = [other for other in reading.holding(thing) if reading.positions[other.id] > last_cited]
    for other in reversed([other for other in later if other.speaker == passage.speaker]):
        for sentence in sentences(other.text):
            for told in find_amounts(sentence):
                if _counted(sentence, told) == thing and told.measures == amount.measures and not told.ordinal:
                    return [] if _equal(told, amount) else [_replaced(question, amount, other, sentence, told)]
    return []


def _replaced(question: Question, old: Amount, passage: Passage, sentence: str, new: Amount) -> Signal:
    return Signal(
        name=NAME,
        strength=0.55 if _PRESENT.search(question.text) else 0.3,
        reason=f"The gold says {quote(old.text)}, but later, in {passage.id}, it is {quote(sentence)}",
        error_type="temporal",
        proposed_gold=new.text,
        proposed_evidence=(passage.id,),
    )


def _counted(text: str, amount: Amount) -> set[str]:
    """The root of the word that follows a number."""
    following = re.match(r" (\w+)", text[amount.end :])
    return roots(following[1]) if following else set()


def _is_same(told: Amount, amount: Amount, passage: Passage, asked: set[str]) -> bool:
    """Small counts are everywhere, so they must also count what was asked about."""
    return _equal(told, amount) and bool(told.unit or told.value > _SMALL_COUNT or _counted(passage.text, told) & asked)


def _are_rivals(told: Amount, amount: Amount) -> bool:
    """Another figure of the same kind, or the same figure in another currency."""
    return not told.ordinal and (told.measures == amount.measures or told.value == amount.value)


def _equal(one: Amount, other: Amount) -> bool:
    """A bare number may stand for one with a unit, but 12 miles are not 12 km."""
    if one.unit and other.unit:
        return one.measures == other.measures and isclose(
            one.size, other.size, rel_tol=_ROUNDING * (one.unit != other.unit)
        )
    return one.value == other.value
