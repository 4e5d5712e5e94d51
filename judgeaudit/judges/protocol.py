"""What it takes to be a judge."""

from collections.abc import Callable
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
    """An object that is given the whole `Case`: every gold at once, and the row's other columns.

    Example:
        class Brief:
            id = judgeaudit.JudgeId(judge="brief")

            async def __call__(self, case):
                return judgeaudit.Verdict.of(case.answer in case.question.golds)
    """

    @property
    def id(self) -> JudgeId: ...

    async def __call__(self, case: Case) -> Verdict:
        """Rule `CORRECT` or `WRONG`. A failure is returned as `UNSCORED`; only bad set-up raises."""
        ...


AnyJudge = str | Judge | Callable[..., object]  # a name, an object, or a function of (question, gold, answer)
