"""Judges: each gives a verdict on a question and an answer."""

from judgeaudit.judges.dispatch import judge_all
from judgeaudit.judges.kinds import EMBEDDED, make_judges
from judgeaudit.judges.panel import Panel
from judgeaudit.judges.protocol import Judge, JudgeId
from judgeaudit.judges.recorded import RECORDED
from judgeaudit.judges.rulings import Ruling, rule_on

__all__ = ["EMBEDDED", "RECORDED", "Judge", "JudgeId", "Panel", "Ruling", "judge_all", "make_judges", "rule_on"]
