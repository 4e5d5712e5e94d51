"""What an answer's words say with no judge: their overlap with the gold, and whether they decline."""

import math
from collections.abc import Callable, Sequence

from judgeaudit.judges.lexical import Words, plain_words, shared_words
from judgeaudit.records import Record
from judgeaudit.scoring.grades import Graded
from judgeaudit.stats import Rate, question_mean, question_rate
from judgeaudit.text import is_abstention


class Abstention(Record):
    declined: int
    precision: Rate  # This is the share of declined questions that are unanswerable.
    recall: Rate  # This is the share of unanswerable questions that are declined.
    f1: Rate


def bleu_1(answer: Words, gold: Words) -> float:
    """Give the share of the answer's words that the gold has, lowered where the answer is the shorter."""
    return shared_words(answer, gold) / len(answer) * min(1, math.exp(1 - len(gold) / len(answer))) if answer else 0.0


def mean_overlap(graded: Sequence[Graded], measure: Callable[[Words, Words], float], seed: int) -> Rate | None:
    """Hold each attempt to the gold that suits it best. The gold of an unanswerable question is no answer to match."""
    scores = [
        (item.question, max(measure(plain_words(text), gold) for gold in golds))
        for item in graded
        if not item.question.unanswerable and (golds := list(filter(None, map(plain_words, item.question.golds))))
        for text in ([one.text for one in item.answer.attempts if not one.failure] if item.answer else [""])
    ]
    return question_mean(scores, seed) if scores else None


def measure_abstention(graded: Sequence[Graded]) -> Abstention:
    marked = [(item.question, bool(item.answer and is_abstention(item.answer.text))) for item in graded]
    declined = [question for question, declines in marked if declines]
    recall = question_rate((question, declines) for question, declines in marked if question.unanswerable)
    if not recall.n:  # A file that marks none may simply not say which they are.
        return Abstention(declined=len(declined), precision=Rate(), recall=recall, f1=Rate())
    precision = question_rate((question, question.unanswerable) for question in declined)
    either = question_rate(
        (one, declines == one.unanswerable) for one, declines in marked if declines or one.unanswerable
    )
    return Abstention(declined=len(declined), precision=precision, recall=recall, f1=_f1(either))


def _f1(jaccard: Rate) -> Rate:
    """F1 is 2J / (1 + J) for Jaccard's index J, a plain rate whose interval carries over."""
    value, low, high = (2 * end / (1 + end) for end in (jaccard.value, jaccard.low, jaccard.high) if end is not None)
    wide_low, wide_high = (2 * end / (1 + end) for end in jaccard.interval)
    clustered = jaccard.clustered and jaccard.clustered.model_copy(update={"low": wide_low, "high": wide_high})
    return Rate(value=value, low=low, high=high, n=jaccard.n, clustered=clustered)
