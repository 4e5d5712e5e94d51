"""The strata of graded answers, by their verdict and by how doubtful it is.

Labels go where they are least predictable. A poor guess here costs precision, and never biases a score.
"""

from collections.abc import Sequence
from typing import NamedTuple

from judgeaudit.judges.local import local_verdict
from judgeaudit.records import Outcome, Question, Verdict
from judgeaudit.scoring.grades import Graded
from judgeaudit.text import stems


class StratumPrior(NamedTuple):
    accepted: bool | None  # This is None where the judge gave no verdict, and for pairs.
    guess: float  # This is the share of its answers that people are expected to call right, or to prefer as it does.


class Sorting(NamedTuple):
    stratum: str
    firm: bool | None  # This is the verdict, unless the judge left the answer open or decided it narrowly.


MISSING = "no answer"  # These are wrong for certain, so they are never drawn.
PROVEN, PROVEN_AT_LENGTH = "accepted, and has the gold", "accepted, and has the gold among much else"
STRATA = {
    PROVEN: StratumPrior(True, 0.98),
    PROVEN_AT_LENGTH: StratumPrior(True, 0.93),
    "accepted, in other words": StratumPrior(True, 0.88),
    "accepted, with part of the gold": StratumPrior(True, 0.75),
    "accepted, with little of the gold": StratumPrior(True, 0.5),
    "accepted, narrowly": StratumPrior(True, 0.6),
    "not accepted, narrowly": StratumPrior(False, 0.4),
    "not accepted, with most of the gold": StratumPrior(False, 0.7),
    "not accepted, with part of the gold": StratumPrior(False, 0.45),
    "not accepted, but spelt like the gold": StratumPrior(False, 0.3),
    "not accepted, with none of the gold": StratumPrior(False, 0.1),
    "not accepted, as no attempt": StratumPrior(False, 0.04),
    "a clear preference": StratumPrior(None, 0.8),
    "a slight preference, or none": StratumPrior(None, 0.5),
    "no verdict": StratumPrior(None, 0.5),
    MISSING: StratumPrior(None, 0),
}
_MOST = 0.5  # of the gold's words or facts
_ALIKE = 0.2  # of the gold's runs of three letters
_LONG = 40  # words
_SURE = 0.9  # A model that gives its verdict a lower probability has decided narrowly.
_CLEAR = 0.8  # A pair's favourite earns this much only if it wins in both orders.


def sort_answers(graded: Sequence[Graded]) -> list[Sorting]:
    """Give each answer its stratum, and say whether its verdict is firm."""
    marks = [mark for item in graded if item.answer for mark in item.answer.marks if isinstance(mark, int | float)]
    ends = {min(marks), max(marks)} if marks else set()
    return [_sorting(item, ends) for item in graded]


def sort_pair(value: float | None) -> Sorting:
    """Give a pair its stratum by what its first answer earns, and say whether the judge favours that one."""
    if value is None:
        return Sorting("no verdict", None)
    is_clear = max(value, 1 - value) >= _CLEAR
    return Sorting("a clear preference", value >= _CLEAR) if is_clear else Sorting("a slight preference, or none", None)


def _sorting(item: Graded, clear_marks: set[float]) -> Sorting:
    outcome = item.ruling.outcome
    if outcome is Outcome.UNSCORED:
        return Sorting("no verdict", None)
    if item.answer is None:
        return Sorting(MISSING, None)
    accepted = outcome is Outcome.CORRECT
    if _is_narrow(item, clear_marks):
        return Sorting("accepted, narrowly" if accepted else "not accepted, narrowly", None)
    stratum = _accepted(item.question, item.answer.text) if accepted else _not_accepted(item, item.answer.text)
    return Sorting(stratum, None if outcome is Outcome.UNCERTAIN else accepted)


def _is_narrow(item: Graded, clear_marks: set[float]) -> bool:
    """Say whether runs or a panel split, the mark was a middling one, or the model was unsure of its verdict."""
    assert item.answer
    confidence = item.ruling.typical.confidence or item.answer.extra.get("confidence")
    return (
        item.ruling.share not in (0, 1)
        or item.answer.panel_split
        or any(isinstance(mark, int | float) and mark not in clear_marks for mark in item.answer.marks)
        or (isinstance(confidence, float) and 1 - _SURE < confidence < _SURE)
    )


def _accepted(question: Question, answer: str) -> str:
    if not question.gold:
        return "accepted, in other words"
    second = local_verdict(question, answer)  # Any judge's verdict can be held against this opinion.
    support = _support(question, answer, second)
    if second.correct and support == 1:
        return PROVEN if len(answer.split()) <= _LONG else PROVEN_AT_LENGTH
    if second.correct or support == 1:
        return "accepted, in other words"
    return "accepted, with part of the gold" if support >= _MOST else "accepted, with little of the gold"


def _not_accepted(item: Graded, answer: str) -> str:
    question = item.question
    if (item.ruling.outcome is Outcome.ABSTAINED or not answer) and not question.unanswerable:
        return "not accepted, as no attempt"
    if not question.gold:
        return "not accepted, with none of the gold"
    second = local_verdict(question, answer)
    support = _support(question, answer, second)
    if second.correct or support > _MOST:
        return "not accepted, with most of the gold"
    if support:
        return "not accepted, with part of the gold"
    said = _trigrams(answer)
    if any(len(own & said) > _ALIKE * len(own) for own in map(_trigrams, question.golds)):
        return "not accepted, but spelt like the gold"
    return "not accepted, with none of the gold"


def _support(question: Question, answer: str, second: Verdict) -> float:
    """Return the share of a gold's words that the answer has, or of its facts where that is more and none is proof."""
    if question.choices or question.unanswerable:
        return float(second.correct)
    said, asked = set(stems(answer)), set(stems(question.text))
    golds = [own - asked or own for gold in question.golds if (own := set(stems(gold)))]
    shares = [len(gold & said) / len(gold) for gold in golds]
    if second.facts and not second.correct:
        shares.append(sum(fact.mark == "supported" for fact in second.facts) / len(second.facts))
    return max(shares, default=float(second.correct))


def _trigrams(text: str) -> set[str]:
    spaced = "".join(letter if letter.isalnum() else " " for letter in text.casefold())
    padded = f" {' '.join(spaced.split())} "
    return {padded[at : at + 3] for at in range(len(padded) - 2)}
