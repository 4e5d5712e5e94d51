"""Audit a benchmark's judge, grade strictly, and see what a score means. Each command is a function of its name."""

from judgeaudit.bridges.inspect_ai import inspect_scorer
from judgeaudit.bridges.promptfoo import promptfoo_assertion
from judgeaudit.commands.calibrate import calibrate
from judgeaudit.commands.card import card
from judgeaudit.commands.compare import compare
from judgeaudit.commands.diagnose import diagnose
from judgeaudit.commands.estimate import estimate
from judgeaudit.commands.grade import grade
from judgeaudit.commands.harden import harden
from judgeaudit.commands.label import label_accounts, label_pull, label_push, label_status
from judgeaudit.commands.probe import probe
from judgeaudit.commands.score import score
from judgeaudit.errors import InputError, JudgeauditError, SetupError
from judgeaudit.judges import Judge, JudgeId
from judgeaudit.judges.function import cached
from judgeaudit.records import Case, Outcome, Question, Verdict
from judgeaudit.runs.run import Run
from judgeaudit.scoring.check import acheck, check

__all__ = [
    "Case",
    "InputError",
    "Judge",
    "JudgeId",
    "JudgeauditError",
    "Outcome",
    "Question",
    "Run",
    "SetupError",
    "Verdict",
    "acheck",
    "cached",
    "calibrate",
    "card",
    "check",
    "compare",
    "diagnose",
    "estimate",
    "grade",
    "harden",
    "inspect_scorer",
    "label_accounts",
    "label_pull",
    "label_push",
    "label_status",
    "probe",
    "promptfoo_assertion",
    "score",
]
