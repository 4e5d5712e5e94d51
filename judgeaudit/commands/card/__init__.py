"""The page to publish beside a score."""

from judgeaudit.commands.card.command import card

__all__ = ["card"]
