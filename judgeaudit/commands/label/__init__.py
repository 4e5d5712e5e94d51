"""A draw of graded answers, put to people."""

from judgeaudit.commands.label.command import label_accounts, label_pull, label_push, label_status
from judgeaudit.commands.label.draw import Lot, SystemDraw, Unit, answered, holds_draw, judges_of, stratified, units_of
from judgeaudit.commands.label.pages import record_id
from judgeaudit.commands.label.strata import MISSING, STRATA
from judgeaudit.commands.label.tally import Tally

__all__ = [
    "MISSING",
    "STRATA",
    "Lot",
    "SystemDraw",
    "Tally",
    "Unit",
    "answered",
    "holds_draw",
    "judges_of",
    "label_accounts",
    "label_pull",
    "label_push",
    "label_status",
    "record_id",
    "stratified",
    "units_of",
]
