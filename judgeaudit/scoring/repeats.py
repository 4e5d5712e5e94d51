"""What repeated runs say beyond their mean."""

from collections.abc import Sequence
from math import comb
from statistics import stdev

from judgeaudit.records import Outcome, Record
from judgeaudit.scoring.grades import Graded
from judgeaudit.stats import Rate, fleiss_kappa, question_rate


class Repeats(Record):
    count: int
    accuracies: list[Rate]  # one a run
    standard_deviation: float | None  # of the runs' accuracies
    pass_k: dict[int, Rate]  # the chance that k runs all accept an answer
    split: int  # the answers that some runs accept and some do not
    fleiss_kappa: float | None


def measure_repeats(graded: Sequence[Graded]) -> Repeats:
    accuracies = run_accuracies(graded)
    count = len(accuracies)
    values = [run.value for run in accuracies if run.value is not None]
    scored = [(item, [run for run in _accepted(item, count) if run is not None]) for item in graded]
    return Repeats(
        count=count,
        accuracies=accuracies,
        standard_deviation=stdev(values) if len(values) > 1 else None,
        pass_k={
            k: question_rate(
                (item.question, comb(sum(runs), k) / comb(len(runs), k)) for item, runs in scored if len(runs) >= k
            )
            for k in range(1, count + 1)
        },
        split=sum(len(set(runs)) > 1 for _, runs in scored),
        fleiss_kappa=fleiss_kappa([runs for item, runs in scored if item.answer and len(runs) == count])
        if count > 1
        else None,
    )


def run_accuracies(graded: Sequence[Graded]) -> list[Rate]:
    count = max((len(item.ruling.verdicts) for item in graded), default=0)
    questions = [item.question for item in graded]
    runs = zip(*(_accepted(item, count) for item in graded), strict=True)
    return [question_rate(zip(questions, run, strict=True)) for run in runs]


def _accepted(item: Graded, count: int) -> list[bool | None]:
    """One entry a run, None where it has no verdict. A missing answer is wrong in every run."""
    if item.answer is None:
        return [False] * count
    outcomes = [verdict.outcome for verdict in item.ruling.verdicts]
    accepted = [None if outcome is Outcome.UNSCORED else outcome is Outcome.CORRECT for outcome in outcomes]
    return accepted + [None] * (count - len(accepted))
