"""Judging one system's answers, and reporting its score. `score` does the same with the recorded verdicts."""

from judgeaudit.commands.grade.command import finish_grading, grade
from judgeaudit.commands.grade.criteria import answer_card
from judgeaudit.commands.grade.report import grade_report, judge_in_words, spending_in_words
from judgeaudit.commands.grade.summary import GradeSummary, summarise_grading

__all__ = [
    "GradeSummary",
    "answer_card",
    "finish_grading",
    "grade",
    "grade_report",
    "judge_in_words",
    "spending_in_words",
    "summarise_grading",
]
