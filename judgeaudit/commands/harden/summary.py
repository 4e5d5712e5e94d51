"""What `harden` tried on the tuning questions, and what it measured on the others."""

from collections.abc import Sequence

from judgeaudit.commands.harden.contest import Candidate, Contest
from judgeaudit.commands.harden.mean_errors import SIDES, mean_over_families
from judgeaudit.commands.harden.split import SplitBy
from judgeaudit.commands.probe import Audit, Limits, ProbeSet, Trial
from judgeaudit.records import Record
from judgeaudit.stats import Rate


class Part(Record):
    questions: list[str]  # their ids
    groups: list[str]
    probes: int

    @classmethod
    def of(cls, probe_set: ProbeSet) -> "Part":
        questions = probe_set.all_questions()
        groups = sorted({question.group for question in questions if question.group is not None})
        return cls(questions=[question.id for question in questions], groups=groups, probes=len(probe_set.probes))


class CandidateLoss(Record):
    """A candidate on the tuning questions. These figures chose the rubric, and so flatter the winner."""

    name: str
    rubric_sha256: str
    probes: int
    unscored: int
    heat_loss: float | None  # None where it was given up, for want of readable verdicts
    loss: float | None  # in the final; None where it was no finalist

    @classmethod
    def of(cls, candidate: Candidate, contest: Contest) -> "CandidateLoss":
        return cls(
            name=candidate.name,
            rubric_sha256=candidate.rubric.sha256,
            probes=len(candidate.trials),
            unscored=sum(not trial.ruling.complete for trial in candidate.trials.values()),
            heat_loss=candidate.loss_on(contest.heat)
            if candidate.has_verdicts and candidate.ran(contest.heat)
            else None,
            loss=candidate.loss_on(contest.final) if candidate.has_verdicts and candidate.ran(contest.final) else None,
        )


class MeanErrors(Record):
    """On the held-out questions, with each family counting alike."""

    wrong: Rate
    controls: Rate

    @classmethod
    def of(cls, trials: Sequence[Trial], seed: int) -> "MeanErrors":
        errors = [(trial.probe, trial.errors) for trial in trials]
        wrong, controls = (mean_over_families(errors, [side], seed) for side in SIDES)
        return cls(wrong=wrong, controls=controls)


class HardenSummary(Record):
    before: Audit
    after: Audit
    rubric: str  # the file in the run's folder
    chosen: str  # the name of the winning candidate
    change: str  # a diff of the prompts; empty where the rubric is unchanged
    errors_before: MeanErrors
    errors_after: MeanErrors
    delta: Rate  # after minus before, in the sum of the two mean errors
    cut_short: bool  # by the budget, so that some candidates were not tried in full
    failed_families: list[str]  # on the tuning questions
    candidates: list[CandidateLoss]
    split_by: SplitBy
    tuning: Part
    held_out: Part
    limits: Limits


def loss_delta(before: Sequence[Trial], after: Sequence[Trial], seed: int) -> Rate:
    """On the probes that have a verdict under both rubrics."""
    differences = [
        (old.probe, new.errors - old.errors)
        for old, new in zip(before, after, strict=True)
        if old.errors is not None and new.errors is not None
    ]
    return mean_over_families(differences, SIDES, seed, lowest=-1)
