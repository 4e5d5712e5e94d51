"""A system's answers, judged."""

from judgeaudit.commands.grade.command import grade
from judgeaudit.commands.grade.summary import Unmatched

__all__ = ["Unmatched", "grade"]
