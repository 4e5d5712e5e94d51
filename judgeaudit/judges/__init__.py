"""Judges: each gives a verdict on a question and an answer."""

from judgeaudit.judges.dispatch import judge_all
from judgeaudit.judges.kinds import DEFAULT_JUDGE, EMBEDDED, KINDS, JudgeOptions, ScaleOptions, judges_from, make_judges
from judgeaudit.judges.panel import Fallback, Panel, Rule, member_names, members_of
from judgeaudit.judges.protocol import RECORDED, AnyJudge, Judge, JudgeId
from judgeaudit.judges.rulings import Ruling, require_columns, rule_on

__all__ = [
    "DEFAULT_JUDGE",
    "EMBEDDED",
    "KINDS",
    "RECORDED",
    "AnyJudge",
    "Fallback",
    "Judge",
    "JudgeId",
    "JudgeOptions",
    "Panel",
    "Rule",
    "Ruling",
    "ScaleOptions",
    "judge_all",
    "judges_from",
    "make_judges",
    "member_names",
    "members_of",
    "require_columns",
    "rule_on",
]
