"""Audit a benchmark's judge, grade strictly, and see what a score means. Each command is a function of its name."""

import lazy_loader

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
    "corrected_difference",
    "corrected_score",
    "diagnose",
    "estimate",
    "grade",
    "harden",
    "inspect_scorer",
    "label_accounts",
    "label_pull",
    "label_push",
    "label_status",
    "pairwise",
    "probe",
    "promptfoo_assertion",
    "publish",
    "score",
]

# Each name is loaded on first use, from where __init__.pyi says, so that a command starts without the others.
__getattr__, __dir__, _ = lazy_loader.attach_stub(__name__, __file__)
