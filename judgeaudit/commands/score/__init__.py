"""What recorded verdicts add up to."""

from judgeaudit.commands.score.command import score
from judgeaudit.commands.score.report import spending_in_words

__all__ = ["score", "spending_in_words"]
