"""What a corrected key does to each system's score."""

from keyfix.diffing.changes import UNSPECIFIED, Change, score_changes
from keyfix.diffing.numbering import ids_have_moved, renumbered
from keyfix.diffing.ranking import PairChange, Ranking
from keyfix.diffing.regrading import Regraded, regrade
from keyfix.diffing.summary import DiffSummary, Movement, SystemDiff, summarise_diff

__all__ = [
    "UNSPECIFIED",
    "Change",
    "DiffSummary",
    "Movement",
    "PairChange",
    "Ranking",
    "Regraded",
    "SystemDiff",
    "ids_have_moved",
    "regrade",
    "renumbered",
    "score_changes",
    "summarise_diff",
]
