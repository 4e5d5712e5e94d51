"""`pairwise`: win rates from a judge of pairs, and that judge's biases."""

from judgeaudit.commands.pairwise.biases import MEASURES
from judgeaudit.commands.pairwise.command import pairwise
from judgeaudit.commands.pairwise.inputs import gather_pairs, system_named
from judgeaudit.commands.pairwise.rates import win_rates

__all__ = ["MEASURES", "gather_pairs", "pairwise", "system_named", "win_rates"]
