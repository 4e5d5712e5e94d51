"""A draw of graded answers, put to people."""

from judgeaudit.commands.label.draw import SystemDraw, Unit, holds_draw, read_draw, units_of
from judgeaudit.commands.label.labels import Labels, read_labels
from judgeaudit.commands.label.pull import label_accounts, label_pull, label_status
from judgeaudit.commands.label.push import label_push
from judgeaudit.commands.label.strata import MISSING, STRATA

__all__ = [
    "MISSING",
    "STRATA",
    "Labels",
    "SystemDraw",
    "Unit",
    "holds_draw",
    "label_accounts",
    "label_pull",
    "label_push",
    "label_status",
    "read_draw",
    "read_labels",
    "units_of",
]
