"""Audit a benchmark's judge, grade strictly, and see what a score means. Each command is a function of its name."""

from judgeaudit.commands.calibrate import calibrate
from judgeaudit.commands.card import card
from judgeaudit.commands.compare import compare
from judgeaudit.commands.grade import grade
from judgeaudit.commands.probe import probe
from judgeaudit.commands.score import score
from judgeaudit.errors import InputError, JudgeauditError, SetupError
from judgeaudit.runs.job import Run

__all__ = [
    "InputError",
    "JudgeauditError",
    "Run",
    "SetupError",
    "calibrate",
    "card",
    "compare",
    "grade",
    "probe",
    "score",
]
