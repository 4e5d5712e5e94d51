"""The verdicts that came with the answers."""

from judgeaudit.formats.scales import Scale
from judgeaudit.judges.protocol import JudgeId
from judgeaudit.records import Case, Verdict

RECORDED = "recorded"


class RecordedJudge:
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
