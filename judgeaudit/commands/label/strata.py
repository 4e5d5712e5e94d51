"""Sorting graded answers by their verdict, and by how doubtful it is.

Labels go where they are least predictable. A poor guess here costs precision, and never biases a score.
"""

from collections.abc import Sequence
from typing import NamedTuple

from judgeaudit.judges.local import local_verdict
from judgeaudit.records import Outcome, Question, Verdict
from judgeaudit.scoring.grades import Graded
from judgeaudit.text import stems


class StratumPrior(NamedTuple):
    accepted: bool | None  # by the judge; None where it gave no verdict
    guess: float  # at the share that people would call right


MISSING = "no answer"  # wrong for certain, so never drawn
STRATA = {
    "accepted, and has the gold": StratumPrior(True, 0.96),
    "accepted, in other words": StratumPrior(True, 0.88),
    "accepted, with part of the gold": StratumPrior(True, 0.75),
    "accepted, with little of the gold": StratumPrior(True, 0.5),
    "accepted, narrowly": StratumPrior(True, 0.6),
    "rejected, narrowly": StratumPrior(False, 0.4),
    "rejected, with most of the gold": StratumPrior(False, 0.6),
    "rejected, with part of the gold": StratumPrior(False, 0.4),
    "rejected, with none of the gold": StratumPrior(False, 0.15),
    "rejected, as no attempt": StratumPrior(False, 0.04),
    "no verdict": StratumPrior(None, 0.5),
}
_MOST = 0.5  # of the gold's words or facts


def strata_of(graded: Sequence[Graded]) -> list[str]:
    marks = [mark for item in graded if item.answer for mark in item.answer.marks if isinstance(mark, int | float)]
    ends = {min(marks), max(marks)} if marks else set()
    return [_stratum(item, ends) for item in graded]


def _stratum(item: Graded, clear_marks: set[float]) -> str:
    answer, outcome = item.answer, item.ruling.outcome
    if answer is None:
        return MISSING
    if outcome is Outcome.UNSCORED:
        return "no verdict"
    accepted = outcome is Outcome.CORRECT
    middling = any(isinstance(mark, int | float) and mark not in clear_marks for mark in answer.marks)
    if outcome is Outcome.UNCERTAIN or item.ruling.share not in (0, 1) or answer.panel_split or middling:
        return "accepted, narrowly" if accepted else "rejected, narrowly"
    if not accepted and (outcome is Outcome.ABSTAINED or not answer.text) and not item.question.unanswerable:
        return "rejected, as no attempt"
    if not item.question.gold:
        return "accepted, in other words" if accepted else "rejected, with none of the gold"
    second = local_verdict(item.question, answer.text)  # an opinion that any judge's verdict can be held against
    return (_accepted if accepted else _rejected)(second.correct, _support(item.question, answer.text, second))


def _accepted(seconded: bool, support: float) -> str:
    if seconded:
        return "accepted, and has the gold" if support == 1 else "accepted, in other words"
    return "accepted, with part of the gold" if support >= _MOST else "accepted, with little of the gold"


def _rejected(contested: bool, support: float) -> str:
    if contested or support > _MOST:
        return "rejected, with most of the gold"
    return "rejected, with part of the gold" if support else "rejected, with none of the gold"


def _support(question: Question, answer: str, second: Verdict) -> float:
    """The share of a gold's words that the answer has or, if it is not seconded, of its facts where that is more."""
    if question.choices or question.unanswerable:
        return float(second.correct)
    said, asked = set(stems(answer)), set(stems(question.text))
    golds = [own - asked or own for gold in question.golds if (own := set(stems(gold)))]
    shares = [len(gold & said) / len(gold) for gold in golds]
    if second.facts and not second.correct:
        shares.append(sum(fact.mark == "supported" for fact in second.facts) / len(second.facts))
    return max(shares, default=float(second.correct))
