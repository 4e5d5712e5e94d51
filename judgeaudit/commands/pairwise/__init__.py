"""`pairwise`: win rates from a judge of pairs, and that judge's biases."""

from judgeaudit.commands.pairwise.command import pairwise

__all__ = ["pairwise"]
