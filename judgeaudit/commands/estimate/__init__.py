"""The score that people would give, from a judge's verdicts and a few labels."""

from judgeaudit.commands.estimate.command import estimate

__all__ = ["estimate"]
