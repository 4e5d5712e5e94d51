"""The runs that a card was given, and which of them bear on its score."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from judgeaudit.commands.card.earlier_runs import ApplyRun, EarlierRun, ReviewRun, ScoreRun
from judgeaudit.scoring.accuracy import Repeats
from judgeaudit.scoring.costs import Spending

R = TypeVar("R", bound=EarlierRun)


@dataclass(frozen=True)
class Cases:
    """The lines behind the score, and what they say beyond its summary."""

    rows: Sequence[dict[str, Any]]
    runs: Repeats
    spending: Spending


@dataclass(frozen=True)
class Evidence:
    """The runs of keyfix bear on the score only through its key's hash."""

    runs: Sequence[EarlierRun]
    cases: Cases | None = None
    baseline: ScoreRun | None = None
    source_tokens: int | None = None

    def of(self, kind: type[R]) -> list[R]:
        return [run for run in self.runs if isinstance(run, kind)]

    @property
    def score(self) -> ScoreRun | None:
        return next(iter(self.of(ScoreRun)), None)

    @property
    def key_sha256(self) -> str | None:
        return self.score.key_sha256 if self.score else None

    @property
    def key_versions(self) -> set[str]:
        """The score's key, and the keys that corrections lead from or to."""
        steps = [{run.key_sha256, run.corrected_sha256} for run in self.of(ApplyRun)]
        linked = {self.key_sha256} - {None}
        for _ in steps:
            linked = linked.union(*(step for step in steps if step & linked))
        return set(filter(None, linked))

    @property
    def applied(self) -> ApplyRun | None:
        """The corrections that made the score's key, or else the most that were made to it."""
        made = [run for run in self.of(ApplyRun) if run.corrected_sha256 == self.key_sha256]
        mended = [run for run in self.of(ApplyRun) if self.key_sha256 and run.key_sha256 == self.key_sha256]
        return max(made or mended, key=lambda run: run.changed, default=None)

    @property
    def review(self) -> ReviewRun | None:
        """Of the score's key, or of the key that it was corrected from: the widest that had a random sample, if any."""
        keys = {self.key_sha256, self.applied and self.applied.key_sha256} - {None}
        reviews = [run for run in self.of(ReviewRun) if run.key_sha256 in keys and run.reviewed]
        return max(reviews, key=lambda run: (run.residual_error_rate.n > 0, run.reviewed), default=None)
