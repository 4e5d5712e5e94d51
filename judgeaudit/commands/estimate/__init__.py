"""The score that people would give, from a judge's verdicts and a few labels."""

from judgeaudit.commands.estimate.command import KeyScores, estimate, scores_under_keys

__all__ = ["KeyScores", "estimate", "scores_under_keys"]
