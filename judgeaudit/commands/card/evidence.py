"""What a card reads in the summaries of earlier runs, and which of them bear on its score."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import fsum
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, Field

from judgeaudit.commands.grade import Unmatched
from judgeaudit.judges import JudgeId
from judgeaudit.records import Grading, Outcome, Record
from judgeaudit.runs.provenance import judge_behind, judging_difference
from judgeaudit.scoring.costs import Spending
from judgeaudit.scoring.repeats import Repeats
from judgeaudit.stats import Rate


class _Part(Record):
    """The fields that a card needs. A summary has more."""

    model_config = ConfigDict(extra="ignore")


class KeyId(_Part):
    name: str | None = None
    sha256: str


class _Setup(_Part):
    seed: int
    key: KeyId | None = None
    judges: tuple[JudgeId, ...] = ()
    track: str | None = None
    allow_partial: bool = False


class EarlierRun(_Part):
    folder: Path
    setup: _Setup
    grading: Grading

    @property
    def key_sha256(self) -> str | None:
        return self.setup.key.sha256 if self.setup.key else None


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


class _Family(_Part):
    accepted: Rate
    made_by: list[str]


class AuditResult(JudgeId):
    model_config = ConfigDict(extra="ignore")

    verdict: str
    not_shown: list[str]
    families: dict[str, _Family]


class ProbeRun(EarlierRun):
    audits: list[AuditResult]
    limits: dict[str, float]
    categories: list[str]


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
        """For the categories that a score counts. None where this run did not count them all."""
        if not categories or not set(categories) <= set(self.categories):
            return None
        rates = [self.categories[name] for name in categories]
        return 1 - fsum((rate.value or 0) * rate.n for rate in rates) / sum(rate.n for rate in rates)


@dataclass(frozen=True)
class Cases:
    """The lines behind the score, and what they say beyond its summary."""

    rows: Sequence[dict[str, Any]]
    runs: Repeats
    spending: Spending


@dataclass(frozen=True)
class Evidence:
    """The runs that were given. Those of keyfix bear on the score only through its key's hash."""

    score: ScoreRun | None
    probes: Sequence[ProbeRun]
    reviews: Sequence[ReviewRun]
    applies: Sequence[ApplyRun]
    cases: Cases | None = None
    baseline: ScoreRun | None = None
    source_tokens: int | None = None

    @property
    def key_sha256(self) -> str | None:
        return self.score.key_sha256 if self.score else None

    @property
    def applied(self) -> ApplyRun | None:
        """The corrections that made the score's key, or else the most that were made to it."""
        made = [run for run in self.applies if run.corrected_sha256 == self.key_sha256]
        mended = [run for run in self.applies if self.key_sha256 and run.key_sha256 == self.key_sha256]
        return max(made or mended, key=lambda run: run.changed, default=None)

    @property
    def review(self) -> ReviewRun | None:
        """The widest review of the score's key, or of the key that it was corrected from."""
        keys = {self.key_sha256, self.applied and self.applied.key_sha256} - {None}
        reviews = [run for run in self.reviews if run.key_sha256 in keys and run.reviewed]
        return max(reviews, key=lambda run: run.reviewed, default=None)
