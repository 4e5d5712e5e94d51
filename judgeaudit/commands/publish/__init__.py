"""Go from systems' answers to a leaderboard and a paper's table, by calling the other commands."""

from judgeaudit.commands.publish.command import publish

__all__ = ["publish"]
