"""The verdicts that came with the answers."""

from judgeaudit.judges.protocol import JudgeId
from judgeaudit.records import Case, Verdict

RECORDED = "recorded"


class RecordedJudge:
    id = JudgeId(judge=RECORDED)

    async def __call__(self, case: Case) -> Verdict:
        accepted = case.recorded[case.run] if case.run < len(case.recorded) else None
        return Verdict.unscored("no readable verdict was recorded") if accepted is None else Verdict.of(accepted)
