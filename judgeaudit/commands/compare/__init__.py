"""Systems compared question by question."""

from judgeaudit.commands.compare.command import compare
from judgeaudit.commands.compare.report import reading

__all__ = ["compare", "reading"]
