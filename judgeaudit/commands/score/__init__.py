"""Grading with the verdicts that a file already has, and checking a published figure against them."""

from judgeaudit.commands.score.command import score

__all__ = ["score"]
