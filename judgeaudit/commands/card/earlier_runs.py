"""What a card reads in the summaries of earlier runs, whichever release wrote them."""

from collections.abc import Collection
from math import fsum
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, Field, ValidationError

from judgeaudit.commands.grade.summary import Unmatched
from judgeaudit.errors import InputError
from judgeaudit.formats.results import grading_of
from judgeaudit.judges import JudgeId
from judgeaudit.records import Expectation, Grading, Outcome, Record
from judgeaudit.runs.provenance import judge_behind, judging_difference, known
from judgeaudit.stats import Rate


class _Part(Record):
    """The fields that a card needs. A summary has more."""

    model_config = ConfigDict(extra="ignore")


class _Input(_Part):
    name: str | None = None
    sha256: str


class _Setup(_Part):
    seed: int
    key: _Input | None = None
    judges: tuple[JudgeId, ...] = ()
    inputs: tuple[_Input, ...] = ()
    track: str | None = None


class _Judged(JudgeId):
    """One judge's part of a run that had several."""

    model_config = ConfigDict(extra="ignore")


class EarlierRun(_Part):
    folder: Path
    command: str
    setup: _Setup
    grading: Grading

    @property
    def name(self) -> str:
        return self.folder.resolve().name

    @property
    def key_sha256(self) -> str | None:
        return self.setup.key.sha256 if self.setup.key else None

    def grading_by(self, judge: JudgeId) -> Grading:
        return self.grading.model_copy(update=judge.model_dump(include=set(JudgeId.model_fields)))


class ScoreRun(EarlierRun):
    system: str
    accuracy: Rate
    categories: dict[str, Rate]
    outcomes: dict[Outcome, int]
    unmatched: Unmatched

    @property
    def judge(self) -> JudgeId | None:
        """None where the verdicts came with the results, from a judge that nobody can name."""
        return judge_behind(self.grading)

    @property
    def key_sha256(self) -> str | None:
        return self.grading.key_sha256

    def graded_like(self, other: "ScoreRun") -> bool:
        """By the same judge, on the same key and categories, as far as either is known."""
        alike = judging_difference(self.grading, other.grading) is None
        return alike and self.key_sha256 == other.key_sha256 and set(self.categories) == set(other.categories)

    def judged_otherwise(self, grading: Grading) -> str | None:
        """How another run's judging differs from this one's, as the end of a sentence."""
        if self.judge is None:
            return "cannot be tied to the score, whose judge is unknown"
        if grading.judge != self.judge.judge:
            return "is of another judge than the score's"
        difference = judging_difference(grading, self.grading)
        return "had the {} {}, and the score {}".format(*difference) if difference else None


class FamilyResult(_Part):
    expect: Expectation
    accepted: Rate
    categories: dict[str, Rate]
    made_by: list[str]


class AuditResult(_Judged):
    verdict: str
    not_shown: list[str]
    families: dict[str, FamilyResult]
    basis: str | None = None  # this and the next are absent from the first release's runs
    not_reached: list[str] | None = None
    stopped_early: bool = False


class _Coverage(_Part):
    in_key: int


class ProbeRun(EarlierRun):
    audits: list[AuditResult]
    limits: dict[str, float]
    categories: list[str]
    coverage: dict[str, _Coverage]
    families_left_out: list[str] = Field(default_factory=list)


class CalibratedJudge(_Judged):
    accuracy: Rate
    fpr: Rate
    fnr: Rate


class CalibrateRun(EarlierRun):
    judges: list[CalibratedJudge]
    model_labelled: bool = False


class EstimatedSystem(_Part):
    name: str
    judged: Rate
    corrected: Rate | None
    labels: int
    fpr: Rate | None
    fnr: Rate | None
    grading: Grading
    sha256: str


class EstimateRun(EarlierRun):
    systems: list[EstimatedSystem]
    sample: str
    model_labelled: bool
    warnings: list[str]


class ReviewRun(EarlierRun):
    questions: int
    reviewed: int
    open: int
    tied: int
    residual_error_rate: Rate


class ApplyRun(EarlierRun):
    changed: int
    reviewed: int | None = None
    error_rate: Rate
    ceiling: float | None
    categories: dict[str, Rate] = Field(default_factory=dict)  # their error rates
    corrected_sha256: str

    def ceiling_over(self, categories: Collection[str]) -> float | None:
        """For the categories that a score counts, or for the whole key where this run did not count them all."""
        if not categories or not set(categories) <= set(self.categories):
            return self.ceiling
        rates = [self.categories[name] for name in categories]
        return 1 - fsum((rate.value or 0) * rate.n for rate in rates) / sum(rate.n for rate in rates)


_KINDS: dict[str, type[EarlierRun]] = {
    "grade": ScoreRun,
    "score": ScoreRun,
    "probe": ProbeRun,
    "calibrate": CalibrateRun,
    "estimate": EstimateRun,
    "review pull": ReviewRun,
    "apply": ApplyRun,
}


def earlier_run(folder: Path, summary: dict[str, Any]) -> EarlierRun:
    kind = _KINDS.get(summary["command"], EarlierRun)
    try:
        return kind.model_validate({**summary, "folder": folder, "grading": known(grading_of(summary))})
    except ValidationError as error:
        field = ".".join(map(str, error.errors()[0]["loc"]))
        raise InputError(f"The summary in {folder} has no usable {field}. Run its command again.") from error
