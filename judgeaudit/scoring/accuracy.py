"""The figures that `grade` and `score` share."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean

from judgeaudit.records import Outcome, Record
from judgeaudit.scoring.grades import Graded
from judgeaudit.scoring.lengths import length_rates, pasted_answers
from judgeaudit.stats import Observation, Rate, bootstrap_mean, category_rates, question_rate

_CREDIT = {Outcome.CORRECT: 1.0, Outcome.ABSTAINED: 0.1}
_UNCERTAIN_AS_CORRECT = {Outcome.CORRECT: 1.0, Outcome.UNCERTAIN: 1.0}


class Accuracy(Record):
    accuracy: Rate
    accuracy_with_uncertain: Rate
    categories: dict[str, Rate]
    lengths: dict[str, Rate]  # accuracy by the answer's length in words
    pasted: int  # answers that look like passages of the source
    pasted_accepted: int
    outcomes: dict[Outcome, int]
    credit: float | None
    credit_interval: Rate

    def warnings(self) -> list[str]:
        if not self.pasted:
            return []
        return [
            f"Answers that look like pasted passages of the source: {self.pasted:,}, of which "
            f"{self.pasted_accepted:,} counted as correct. Such an answer can hold the gold without choosing it."
        ]


def measure_accuracy(graded: Sequence[Graded], seed: int) -> Accuracy:
    shares = [(item.question, item.bounds) for item in graded]
    outcomes = Counter(item.ruling.outcome for item in graded)
    credits = [worth for _, worth in _worth(graded, _CREDIT) if worth is not None]
    credit = bootstrap_mean(credits, seed, extremes=(0, 1))
    pasted = pasted_answers(graded)
    return Accuracy(
        accuracy=question_rate(shares),
        accuracy_with_uncertain=question_rate(_worth(graded, _UNCERTAIN_AS_CORRECT)),
        categories=category_rates(shares),
        lengths=length_rates(graded),
        pasted=len(pasted),
        pasted_accepted=sum(item.ruling.outcome is Outcome.CORRECT for item in pasted),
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
