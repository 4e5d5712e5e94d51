"""What `score` reports."""

from collections.abc import Sequence
from statistics import fmean

from judgeaudit.commands.grade import Unmatched
from judgeaudit.commands.score.claims import Claim
from judgeaudit.formats import Joined
from judgeaudit.judges.lexical import token_f1
from judgeaudit.scoring.accuracy import Accuracy, measure_accuracy
from judgeaudit.scoring.costs import Spending, measure_spending
from judgeaudit.scoring.grades import Graded
from judgeaudit.scoring.overlap import Abstention, bleu_1, mean_overlap, measure_abstention
from judgeaudit.scoring.repeats import Repeats, measure_repeats
from judgeaudit.stats import Rate


class ScoreSummary(Spending, Accuracy):
    system: str
    unmatched: Unmatched
    category_mean: float | None
    runs: Repeats
    token_f1: Rate | None  # these three need the answers' text
    bleu_1: Rate | None
    abstention: Abstention | None
    claim: Claim | None


def summarise_score(
    system: str, joined: Joined, graded: Sequence[Graded], claim: Claim | None, seed: int
) -> ScoreSummary:
    accuracy = measure_accuracy(graded, seed)
    categories = [rate.value for rate in accuracy.categories.values() if rate.value is not None]
    has_text = any(item.answer and item.answer.text for item in graded)
    return ScoreSummary(
        **dict(accuracy),
        **dict(measure_spending(graded, seed)),
        system=system,
        unmatched=Unmatched.of(joined),
        category_mean=fmean(categories) if categories else None,
        runs=measure_repeats(graded),
        token_f1=mean_overlap(graded, token_f1, seed) if has_text else None,
        bleu_1=mean_overlap(graded, bleu_1, seed) if has_text else None,
        abstention=measure_abstention(graded) if has_text else None,
        claim=claim,
    )
