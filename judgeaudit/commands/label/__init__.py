"""A draw of graded answers, criteria or pairs, put to people."""

from judgeaudit.commands.label.batches import Batch, are_pairs, pair_batch, row_of, system_batch
from judgeaudit.commands.label.command import label_accounts, label_pull, label_push, label_status
from judgeaudit.commands.label.draw import (
    Lot,
    SystemDraw,
    Unit,
    answered,
    as_score,
    holds_draw,
    judges_of,
    lowest_score,
    stratified,
    units_of,
)
from judgeaudit.commands.label.kinds import TERMS, WORDS, Kind, Metric, label_of
from judgeaudit.commands.label.pages import record_id
from judgeaudit.commands.label.report import slips_told
from judgeaudit.commands.label.strata import MISSING, STRATA
from judgeaudit.commands.label.tally import Tally

__all__ = [
    "MISSING",
    "STRATA",
    "TERMS",
    "WORDS",
    "Batch",
    "Kind",
    "Lot",
    "Metric",
    "SystemDraw",
    "Tally",
    "Unit",
    "answered",
    "are_pairs",
    "as_score",
    "holds_draw",
    "judges_of",
    "label_accounts",
    "label_of",
    "label_pull",
    "label_push",
    "label_status",
    "lowest_score",
    "pair_batch",
    "record_id",
    "row_of",
    "slips_told",
    "stratified",
    "system_batch",
    "units_of",
]
