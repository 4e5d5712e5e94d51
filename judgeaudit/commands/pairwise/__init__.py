"""`pairwise`: win rates from a judge of pairs, and that judge's biases."""

from judgeaudit.commands.pairwise.command import pairwise
from judgeaudit.commands.pairwise.rates import pooled_rate, win_rates

__all__ = ["pairwise", "pooled_rate", "win_rates"]
