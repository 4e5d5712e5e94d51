"""What one judge did with one family."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Literal

from pydantic import Field

from judgeaudit.commands.probe.families import load_families
from judgeaudit.commands.probe.probe_set import LABELLED, PEOPLE, Coverage
from judgeaudit.commands.probe.rules import MADE_BY
from judgeaudit.commands.probe.trials import Trial
from judgeaudit.records import Expectation, Record
from judgeaudit.stats import Rate, question_rate, weighted_rate
from judgeaudit.stats.intervals import Clustered

Basis = Literal["rules", "model", "people"]  # from the weakest to the strongest


class FamilyRates(Record):
    expect: Expectation
    accepted: Rate
    categories: dict[str, Rate]
    errors_at_worst: Rate  # with every unscored verdict counted against the judge
    unscored: int
    in_key: int  # how many of the whole key's questions the family can be made for
    made_by: list[str]
    basis: Basis
    alters_content: bool  # wrong in what it says, so that a judge must compare it with the gold to reject it
    weighted: bool  # by each labelled answer's chance of being drawn
    sizes: dict[str, float] = Field(exclude=True)  # each category's n; for a weighted draw, what it is safely worth

    @property
    def errors(self) -> Rate:
        return self.errors_in(self.accepted)

    def errors_in(self, accepted: Rate) -> Rate:
        """Accepting a wrong answer and not accepting a control are both errors."""
        if self.expect == "reject" or accepted.value is None or accepted.low is None or accepted.high is None:
            return accepted
        wide = accepted.clustered
        clustered = Clustered(low=1 - wide.high, high=1 - wide.low, groups=wide.groups) if wide else None
        return Rate(
            value=1 - accepted.value, low=1 - accepted.high, high=1 - accepted.low, n=accepted.n, clustered=clustered
        )


def family_rates(name: str, trials: Sequence[Trial], family: Coverage, heaviest: float) -> FamilyRates:
    """`heaviest` is the largest weight of any labelled answer, or 0."""
    weighted = any(trial.probe.weight is not None for trial in trials)

    def rate(members: Sequence[Trial], value: Callable[[Trial], float | None]) -> Rate:
        if weighted:
            return _weighted_rate(members, value, heaviest)
        return question_rate((trial.probe.question, value(trial)) for trial in members)

    def size(members: Sequence[Trial]) -> float:
        scored = [trial.probe for trial in members if trial.ruling.scored]
        questions = len({probe.question.id for probe in scored})
        return min(questions, sum(probe.weight or 1.0 for probe in scored) / heaviest) if weighted else questions

    categories = defaultdict(list)
    for trial in sorted(trials, key=lambda trial: trial.probe.question.category):
        categories[trial.probe.question.category].append(trial)
    makers = sorted({trial.probe.made_by for trial in trials})
    basis: Basis = "people" if makers == [PEOPLE] else "rules" if set(makers) <= {MADE_BY} else "model"
    known = load_families().get(name)
    alters = basis != "rules" or name in LABELLED.values() or bool(known and known.alters_content)
    return FamilyRates(
        expect=family.expect,
        accepted=rate(trials, _accepted),
        categories={category: rate(members, _accepted) for category, members in categories.items()},
        errors_at_worst=rate(trials, lambda trial: trial.errors_at_worst),
        unscored=sum(not trial.ruling.complete for trial in trials),
        in_key=family.in_key,
        made_by=makers,
        basis=basis,
        alters_content=family.expect == "reject" and alters,
        weighted=weighted,
        sizes={category: size(members) for category, members in categories.items()},
    )


def _accepted(trial: Trial) -> float | None:
    return trial.ruling.share


def _weighted_rate(trials: Sequence[Trial], value: Callable[[Trial], float | None], heaviest: float) -> Rate:
    """Several answers to one question are one observation, with all of their weight."""
    questions = defaultdict(list)
    for trial in trials:
        if (observed := value(trial)) is not None:
            questions[trial.probe.question].append((observed, trial.probe.weight or 1.0))
    means = [fmean(*zip(*own, strict=True)) for own in questions.values()]
    weights = [sum(weight for _, weight in own) for own in questions.values()]
    return weighted_rate(means, weights, [question.group for question in questions], heaviest)
