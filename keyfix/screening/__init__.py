"""A key's questions, ranked by the grounds for suspecting their golds, and the figures of that ranking."""

from keyfix.screening.answers import attempts
from keyfix.screening.ranking import Examination, Screened, examine, rank
from keyfix.screening.summary import CouncilFigures, ScreenSummary, likeliest_type, summarise_screen

__all__ = [
    "CouncilFigures",
    "Examination",
    "ScreenSummary",
    "Screened",
    "attempts",
    "examine",
    "likeliest_type",
    "rank",
    "summarise_screen",
]
