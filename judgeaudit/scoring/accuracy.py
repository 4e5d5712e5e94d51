"""The figures that `grade` and `score` share."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean

from judgeaudit.records import Outcome, Record
from judgeaudit.scoring.grades import Graded
from judgeaudit.stats import Observation, Rate, bootstrap_mean, category_rates, question_rate

_CREDIT = {Outcome.CORRECT: 1.0, Outcome.ABSTAINED: 0.1}
_UNCERTAIN_AS_CORRECT = {Outcome.CORRECT: 1.0, Outcome.UNCERTAIN: 1.0}


class Accuracy(Record):
    accuracy: Rate
    accuracy_with_uncertain: Rate
    categories: dict[str, Rate]
    outcomes: dict[Outcome, int]
    credit: float | None
    credit_interval: Rate


def measure_accuracy(graded: Sequence[Graded], seed: int) -> Accuracy:
    shares = [(item.question, item.ruling.share) for item in graded]
    outcomes = Counter(item.ruling.outcome for item in graded)
    credits = [worth for _, worth in _worth(graded, _CREDIT) if worth is not None]
    credit = bootstrap_mean(credits, seed, extremes=(0, 1))
    return Accuracy(
        accuracy=question_rate(shares),
        accuracy_with_uncertain=question_rate(_worth(graded, _UNCERTAIN_AS_CORRECT)),
        categories=category_rates(shares),
        outcomes={outcome: outcomes[outcome] for outcome in Outcome},
        credit=credit.value,
        credit_interval=credit,
    )


def _worth(graded: Sequence[Graded], worth: Mapping[Outcome, float]) -> list[Observation]:
    """What each answer earns, as the mean of its scored runs."""
    return [
        (item.question, fmean([worth.get(outcome, 0.0) for outcome in scored]))
        for item in graded
        if (scored := item.ruling.scored)
    ]
