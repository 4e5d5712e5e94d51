"""Whether verdicts give a published figure, and if not, what would."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import fsum
from statistics import fmean

from judgeaudit.errors import InputError
from judgeaudit.pages import Section, Table, Tone, percent, with_interval
from judgeaudit.records import Outcome, Record
from judgeaudit.scoring.accuracy import run_accuracies
from judgeaudit.scoring.grades import Graded
from judgeaudit.scoring.points import led_by_points, points_of
from judgeaudit.stats import Rate

_FIGURE = re.compile(r"(?P<whole>\d{1,3})(?:[.,](?P<decimals>\d{1,12}))?\s*%?")
_EVERY_CHOICE_UP_TO = 12  # With more categories, a choice may only keep or leave out one or two.
_MOST_READINGS_NAMED = 3
_SLACK = 1e-12  # A share that lies halfway may have been rounded either way.

_Totals = dict[str, tuple[float, int]]  # Each category has what its scored answers earn, and their number.


@dataclass(frozen=True)
class Figure:
    """A percentage as it was published. Its digits say how close a score must be."""

    text: str
    decimals: int

    @classmethod
    def parse(cls, claim: str | float) -> "Figure":
        written = _FIGURE.fullmatch(str(claim).strip())
        text = written[0].rstrip("% ").replace(",", ".") if written else ""
        if not written or float(text) > 100:
            raise InputError(f"--claim is a percentage from 0 to 100, such as 92.5, not {claim!r}.")
        return cls(text, len(written["decimals"] or ""))

    @property
    def share(self) -> float:
        return float(self.text) / 100

    @property
    def step(self) -> float:
        return 10.0**-self.decimals / 100

    def rounds_from(self, share: float) -> bool:
        return abs(share - self.share) <= self.step / 2 + _SLACK


class Recount(Record):
    """Another way to make a score of the same verdicts."""

    method: str
    value: float
    categories: list[str] | None = None  # These are given where it is a choice of categories.


class Claim(Record):
    claimed: str  # This is in percent, with the digits that were given.
    decimals: int
    holds: bool
    given_by: list[Recount]  # On a miss, these other readings give the figure.
    tried: int


def check_claim(figure: Figure, counted: Sequence[Graded], every: Sequence[Graded]) -> Claim:
    """Hold the figure to the score of `counted`. On a miss, also try the further categories that `every` has."""
    by_points = led_by_points(counted)
    totals = _totals(counted, by_points)
    if not totals:
        return Claim(claimed=figure.text, decimals=figure.decimals, holds=False, given_by=[], tried=0)
    score = max(0.0, _pooled(totals, tuple(totals)))
    if figure.rounds_from(score):
        return Claim(claimed=figure.text, decimals=figure.decimals, holds=True, given_by=[], tried=0)
    readings = [
        *([] if by_points else _other_counts(counted)),
        *_other_categories(tuple(totals), _totals(every, by_points)),
    ]
    given_by = [*(one for one in readings if figure.rounds_from(one.value)), *_other_notations(figure, score)]
    return Claim(claimed=figure.text, decimals=figure.decimals, holds=False, given_by=given_by, tried=len(readings))


def claim_finding(claim: Claim, score: Rate) -> tuple[Tone, str]:
    subject = f"The claim of {claim.claimed}%"
    if score.value is None:
        return "bad", f"{subject} cannot be checked: no verdict could be read."
    exact = percent(score.value, claim.decimals + 1)
    if score.range and claim.holds:
        return "unsure", f"{subject} counts the proven answers alone. The score is {with_interval(score)}."
    if claim.holds:
        return "good", f"{subject} holds: the verdicts give {exact}."
    miss = f"{subject} does not hold: the verdicts give {exact}."
    if score.range:
        is_within = score.range.least <= float(claim.claimed) / 100 <= score.range.most
        standing = "is neither proven nor ruled out" if is_within else "does not hold"
        miss = f"{subject} {standing}: the score is {with_interval(score)}."
    if not claim.given_by:
        return "bad", f"{miss} Neither another choice of categories nor the mean of the categories gives it."
    named = "; or from ".join(reading.method for reading in claim.given_by[:_MOST_READINGS_NAMED])
    further = len(claim.given_by) - _MOST_READINGS_NAMED
    more = f"; or from {further:,} more" if further > 0 else ""
    chance = f" Of {claim.tried:,} readings tried, one may match by chance." if claim.tried > 1 else ""
    return "bad", f"{miss} It would come from {named}{more}.{chance}"


def claim_sections(claim: Claim | None) -> Iterator[Section]:
    """List every reading that gives the figure, where the finding has no room for them all."""
    if claim and len(claim.given_by) > _MOST_READINGS_NAMED:
        readings = [[reading.method, percent(reading.value, claim.decimals + 1)] for reading in claim.given_by]
        yield Section("What would give the claim", [Table(["Reading", "Score"], readings)], folded=True)


def _other_categories(chosen: tuple[str, ...], totals: _Totals) -> Iterator[Recount]:
    names = tuple(totals)
    for choice in dict.fromkeys([chosen, names, *combinations(names, len(names) - 1)]):
        if len(choice) > 1:
            method = "the mean of the categories" + ("" if choice == chosen else f" {', '.join(choice)}")
            mean = fmean(totals[name][0] / totals[name][1] for name in choice)
            yield Recount(method=method, value=mean, categories=list(choice))
    for choice in _choices(names):
        if choice != chosen:
            method = "counting every category" if choice == names else f"counting only {', '.join(choice)}"
            yield Recount(method=method, value=_pooled(totals, choice), categories=list(choice))


def _choices(names: Sequence[str]) -> Iterator[tuple[str, ...]]:
    for size in range(len(names), 0, -1):
        if len(names) <= _EVERY_CHOICE_UP_TO or min(size, len(names) - size) <= 2:
            yield from combinations(names, size)


def _other_counts(graded: Sequence[Graded]) -> Iterator[Recount]:
    shares = _shares(graded)
    outcomes = [item.ruling.outcome for item in graded]
    if len(runs := run_accuracies(graded)) > 1:
        yield Recount(method="the majority of the runs", value=outcomes.count(Outcome.CORRECT) / len(shares))
        for number, run in enumerate(runs, 1):
            if run.value is not None:
                yield Recount(method=f"run {number} alone", value=run.value)
    if uncertain := outcomes.count(Outcome.UNCERTAIN):
        accepted = outcomes.count(Outcome.CORRECT) + uncertain
        yield Recount(method="counting the uncertain answers as correct", value=accepted / len(shares))
    if Outcome.UNSCORED in outcomes:
        yield Recount(method="counting the unscored answers as wrong", value=fsum(shares) / len(graded))
    if 0 < len(answered := _shares([item for item in graded if item.answer])) < len(shares):
        yield Recount(method="leaving out the questions with no answer", value=fmean(answered))


def _other_notations(figure: Figure, share: float) -> Iterator[Recount]:
    if 0 < share - figure.share < figure.step - _SLACK:
        yield Recount(method="cutting the score's digits off, instead of rounding", value=share)
    if figure.decimals and figure.rounds_from(share / 100):
        yield Recount(method="writing the score as a fraction of 1", value=share)


def _pooled(totals: _Totals, names: Sequence[str]) -> float:
    return fsum(totals[name][0] for name in names) / sum(totals[name][1] for name in names)


def _totals(graded: Sequence[Graded], by_points: bool) -> _Totals:
    shares: defaultdict[str, list[float]] = defaultdict(list)
    for item in graded:
        if (share := points_of(item) if by_points else item.bounds) and share.scored:
            shares[item.question.category].append(share.least)
    return {name: (fsum(shares[name]), len(shares[name])) for name in sorted(shares)}


def _shares(graded: Sequence[Graded]) -> list[float]:
    return [share for item in graded if (share := item.ruling.share) is not None]
