"""What it takes to be a judge."""

from typing import Protocol

from judgeaudit.records import Case, Record, Verdict


class JudgeId(Record):
    """Names a judge in summaries. Two runs had the same judge where these are equal."""

    judge: str
    rubric: str | None = None
    rubric_sha256: str | None = None
    source_sha256: str | None = None  # of a judge that is the user's own code
    scale: str | None = None  # how its replies were read, where not as right or wrong

    @property
    def label(self) -> str:
        return f"{self.judge} ({self.rubric})" if self.rubric else self.judge


class Judge(Protocol):
    @property
    def id(self) -> JudgeId: ...

    async def __call__(self, case: Case) -> Verdict:
        """Rule `CORRECT` or `WRONG`. A failure is returned as `UNSCORED`; only bad set-up raises."""
        ...
