"""Comparing systems question by question."""

from judgeaudit.commands.compare.command import compare

__all__ = ["compare"]
