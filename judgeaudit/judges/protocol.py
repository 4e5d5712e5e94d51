"""What it takes to be a judge, and the simplest judge, which repeats the verdicts that came with the answers."""

from collections.abc import Callable
from typing import Protocol

from judgeaudit.formats.scales import Scale
from judgeaudit.records import Case, Record, Verdict

RECORDED = "recorded"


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
        class WholeGold:
            id = judgeaudit.JudgeId(judge="whole-gold")

            async def __call__(self, case):
                return judgeaudit.Verdict.of(case.answer in case.question.golds)
    """

    @property
    def id(self) -> JudgeId: ...

    async def __call__(self, case: Case) -> Verdict:
        """Rule `CORRECT` or `WRONG`. A failure is returned as `UNSCORED`; only bad set-up raises."""
        ...


AnyJudge = str | Judge | Callable[..., object]  # a name, an object, or a function of (question, gold, answer)


class RecordedJudge:
    """Gives the verdict that the results file has for each run, reading its marks by the scale if there is one."""

    needs_gold = False

    def __init__(self, scale: Scale | None = None) -> None:
        self.id = JudgeId(judge=RECORDED, scale=str(scale) if scale else None)
        self._scale = scale

    async def __call__(self, case: Case) -> Verdict:
        accepted = case.recorded[case.run] if case.run < len(case.recorded) else None
        mark = case.marks[case.run] if case.run < len(case.marks) else None
        if accepted is None:
            return Verdict.unscored("no readable verdict was recorded")
        if self._scale and mark is not None:
            return self._scale.verdict(mark)
        return Verdict.of(accepted).model_copy(update={"mark": mark})
