"""Judges: each gives a verdict on a question and an answer."""

from judgeaudit.judges.choosing import EMBEDDED, make_judges
from judgeaudit.judges.judging import judge_all
from judgeaudit.judges.panel import Panel
from judgeaudit.judges.protocol import Judge, JudgeId

__all__ = ["EMBEDDED", "Judge", "JudgeId", "Panel", "judge_all", "make_judges"]
