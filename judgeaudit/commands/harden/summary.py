"""What `harden` tried on the tuning questions, and what it measured on the others."""

import difflib
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from judgeaudit.commands.harden.contest import SIDES, Candidate, Contest, weights
from judgeaudit.commands.harden.split import SplitBy
from judgeaudit.commands.probe import Audit, Limits, ProbeSet, Trial
from judgeaudit.judges.rubric.prompts import Rubric
from judgeaudit.records import Probe, Record
from judgeaudit.stats import Rate, bootstrap_mean


class Half(Record):
    """The ids of one half's questions and groups, and how many probes it has."""

    questions: list[str]
    groups: list[str]
    probes: int

    @classmethod
    def of(cls, probe_set: ProbeSet) -> "Half":
        questions = probe_set.all_questions()
        groups = sorted({question.group for question in questions if question.group is not None})
        return cls(questions=[question.id for question in questions], groups=groups, probes=len(probe_set.probes))


class CandidateLoss(Record):
    """A candidate on the tuning questions. These figures chose the rubric, and so flatter the winner."""

    name: str
    rubric_sha256: str
    probes: int
    unscored: int
    loss: float | None  # It is None where the candidate had no verdict at all.

    @classmethod
    def of(cls, candidate: Candidate, contest: Contest) -> "CandidateLoss":
        trials = candidate.trials.values()
        return cls(
            name=candidate.name,
            rubric_sha256=candidate.rubric.sha256,
            probes=len(trials),
            unscored=sum(not trial.ruling.complete for trial in trials),
            loss=contest.estimate(candidate) if any(trial.ruling.scored for trial in trials) else None,
        )


class MeanErrors(Record):
    """The two errors on the held-out questions, with each family counting alike."""

    wrong: Rate
    controls: Rate

    @classmethod
    def of(cls, trials: Sequence[Trial], seed: int) -> "MeanErrors":
        scored = [(trial.probe, trial.errors) for trial in trials if trial.errors is not None]
        wrong, controls = (_weighted([one for one in scored if one[0].expect == side], seed, 0) for side in SIDES)
        return cls(wrong=wrong, controls=controls)


class HardenSummary(Record):
    before: Audit
    after: Audit  # This is the audit of the rubric that was written, which may be the user's own.
    rubric: str  # This names the file in the run's folder.
    chosen: str  # This names the candidate that was written.
    turned_down: str | None  # This candidate won on the tuning questions, and did no better on the others.
    change: str  # This diff of the prompts is empty where the rubric is unchanged.
    errors_before: MeanErrors
    errors_after: MeanErrors
    delta: Rate  # This is the tuning winner's sum of the two errors minus the user's, on the held-out questions.
    cut_short: bool  # The budget ran out before every candidate was tried.
    failed_families: list[str]  # These were over their limit on the tuning questions.
    candidates: list[CandidateLoss]
    split_by: SplitBy
    tuning: Half
    held_out: Half
    limits: Limits


def loss_delta(before: Sequence[Trial], after: Sequence[Trial], seed: int) -> Rate:
    """Give the change in the sum of the two errors, on the probes that have a verdict under both rubrics."""
    differences = [
        (old.probe, new.errors - old.errors)
        for old, new in zip(before, after, strict=True)
        if old.errors is not None and new.errors is not None
    ]
    return _weighted(differences, seed, lowest=-1)


def prompt_diff(before: Rubric, after: Rubric) -> str:
    return "\n".join(difflib.unified_diff(_lines(before), _lines(after), before.name, after.name, lineterm=""))


def _lines(rubric: Rubric) -> list[str]:
    lines = []
    for name, template in {"general": rubric.general, **rubric.categories, "unanswerable": rubric.unanswerable}.items():
        if template:
            lines += [f"[{name}]", *template.system.splitlines(), *template.prompt.splitlines()]
            lines += [f"Example: {one.question} Answer: {one.answer} Reply: {one.reply}" for one in template.examples]
    return lines


def _weighted(values: Sequence[tuple[Probe, float]], seed: int, lowest: float) -> Rate:
    """Sum the sides' means, with a bootstrap that resamples each question with its pull on that sum."""
    families = defaultdict(list)
    for (probe, value), weight in zip(values, weights([probe for probe, _ in values]), strict=True):
        families[probe.family].append((probe.question.id, value, weight))
    total = 0.0
    pulls: defaultdict[str, float] = defaultdict(float)
    for terms in families.values():
        mean = fmean([value for _, value, _ in terms], [weight for _, _, weight in terms])
        for question, value, weight in terms:
            total += value * weight
            pulls[question] += (value - mean) * weight
    group_of = {probe.question.id: probe.question.group for probe, _ in values}
    shifted = [total + pull * len(pulls) for pull in pulls.values()]
    rate = bootstrap_mean(shifted, seed, extremes=(lowest, 1), groups=[group_of[question] for question in pulls])
    if rate.low is None or rate.high is None:
        return rate
    sides = len({probe.expect for probe, _ in values})

    def bounded(low: float, high: float) -> dict[str, float]:
        return {"low": max(low, lowest * sides), "high": min(high, sides)}

    clustered = rate.clustered and rate.clustered.model_copy(update=bounded(*rate.interval))
    return rate.model_copy(update={"value": round(total, 12), "clustered": clustered, **bounded(rate.low, rate.high)})
