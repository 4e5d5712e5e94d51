"""Judges: each gives a verdict on a question and an answer."""

from judgeaudit.judges.dispatch import judge_all
from judgeaudit.judges.kinds import DEFAULT_JUDGE, EMBEDDED, make_judges
from judgeaudit.judges.panel import Panel, members_of
from judgeaudit.judges.protocol import AnyJudge, Judge, JudgeId
from judgeaudit.judges.recorded import RECORDED
from judgeaudit.judges.rulings import Ruling, require_columns, rule_on

__all__ = [
    "DEFAULT_JUDGE",
    "EMBEDDED",
    "RECORDED",
    "AnyJudge",
    "Judge",
    "JudgeId",
    "Panel",
    "Ruling",
    "judge_all",
    "make_judges",
    "members_of",
    "require_columns",
    "rule_on",
]
