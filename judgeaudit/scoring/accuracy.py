"""A system's score: overall, by category, by the length of its answers and over repeated runs."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from math import comb
from statistics import stdev

from judgeaudit.records import Outcome, Record
from judgeaudit.scoring.grades import Graded, bounds_of
from judgeaudit.stats import Bounds, Observation, Rate, category_rates, fleiss_kappa, question_mean, question_rate
from judgeaudit.text.passages import pastes

ABSTENTION_CREDIT = 0.1

_MOST_WORDS = (5, 20, 100, 300)
_BANDS = ("1 to 5 words", "6 to 20 words", "21 to 100 words", "101 to 300 words", "over 300 words")


class Accuracy(Record):
    accuracy: Rate
    accuracy_with_uncertain: Rate
    categories: dict[str, Rate]
    lengths: dict[str, Rate]  # A long answer can hold the gold by chance, so accuracy is also given by length.
    pasted: int  # These answers look like passages of the source.
    pasted_accepted: int
    outcomes: dict[Outcome, int]
    credit: float | None
    credit_interval: Rate


class Repeats(Record):
    """What repeated runs say beyond their mean."""

    count: int
    accuracies: list[Rate]  # Each run has one.
    standard_deviation: float | None
    pass_k: dict[int, Rate]  # This is the chance that k runs are all correct.
    split: int  # Some runs of these questions are correct, and some are not.
    fleiss_kappa: float | None


def measure_accuracy(graded: Sequence[Graded], seed: int) -> Accuracy:
    bounds = [(item.question, item.bounds) for item in graded]
    outcomes = Counter(item.ruling.outcome for item in graded)
    credit = question_mean(((item.question, _credit(item.ruling.scored)) for item in graded), seed)
    pasted = [item for item in graded if item.answer and pastes(item.question, item.answer.text)]
    bands: dict[str, list[Observation]] = {band: [] for band in (*_BANDS, "blank")}
    for item, observation in zip(graded, bounds, strict=True):
        bands[length_band(item)].append(observation)
    return Accuracy(
        accuracy=question_rate(bounds),
        accuracy_with_uncertain=question_rate((question, own.most) for question, own in bounds if own.scored),
        categories=category_rates(bounds),
        lengths={band: question_rate(bands[band]) for band in _BANDS if bands[band]},
        pasted=len(pasted),
        pasted_accepted=sum(item.ruling.outcome is Outcome.CORRECT for item in pasted),
        outcomes={outcome: outcomes[outcome] for outcome in Outcome},
        credit=credit.value,
        credit_interval=credit,
    )


def length_band(item: Graded) -> str:
    length = len(item.answer.text.split()) if item.answer else 0
    return _BANDS[bisect_left(_MOST_WORDS, length)] if length else "blank"


def measure_repeats(graded: Sequence[Graded]) -> Repeats:
    accuracies = run_accuracies(graded)
    count = len(accuracies)
    values = [run.value for run in accuracies if run.value is not None]
    runs = [(item, _outcomes(item, count)) for item in graded]
    accepted = [[run is Outcome.CORRECT for run in item.ruling.scored] for item in graded if item.answer]
    return Repeats(
        count=count,
        accuracies=accuracies,
        standard_deviation=stdev(values) if len(values) > 1 else None,
        pass_k={k: question_rate((item.question, _all_of(k, own)) for item, own in runs) for k in range(1, count + 1)},
        split=sum(len(set(own)) > 1 for own in accepted),
        fleiss_kappa=fleiss_kappa([own for own in accepted if len(own) == count]) if count > 1 else None,
    )


def run_accuracies(graded: Sequence[Graded]) -> list[Rate]:
    count = max((len(item.ruling.verdicts) for item in graded), default=0)
    runs = [(item.question, _outcomes(item, count)) for item in graded]
    return [question_rate((question, bounds_of([own[run]])) for question, own in runs) for run in range(count)]


def _credit(scored: Sequence[Outcome]) -> Bounds:
    bounds = bounds_of(scored)
    earned = ABSTENTION_CREDIT * scored.count(Outcome.ABSTAINED) / len(scored) if scored else 0
    return bounds._replace(least=bounds.least + earned, most=bounds.most + earned)


def _outcomes(item: Graded, count: int) -> list[Outcome]:
    """List an outcome for each of `count` runs. A missing answer is wrong in all of them."""
    outcomes = [verdict.outcome for verdict in item.ruling.verdicts]
    return outcomes + [Outcome.UNSCORED if item.answer else Outcome.WRONG] * (count - len(outcomes))


def _all_of(k: int, outcomes: Sequence[Outcome]) -> Bounds:
    """Give the chance that k of these runs, drawn at random from the scored ones, are all correct."""
    ways = comb(len(outcomes) - outcomes.count(Outcome.UNSCORED), k)
    correct, uncertain = outcomes.count(Outcome.CORRECT), outcomes.count(Outcome.UNCERTAIN)
    return Bounds(comb(correct, k) / ways, comb(correct + uncertain, k) / ways) if ways else bounds_of([])
