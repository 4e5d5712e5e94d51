"""Audit a benchmark's judge, grade strictly, and see what a score means. Each command is a function of its name."""

from judgeaudit.commands.calibrating import calibrate
from judgeaudit.commands.comparing import compare
from judgeaudit.commands.grading import grade
from judgeaudit.commands.probing import probe
from judgeaudit.commands.publishing import card
from judgeaudit.commands.run import Run
from judgeaudit.commands.scoring import score
from judgeaudit.errors import InputError, JudgeauditError, SetupError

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
