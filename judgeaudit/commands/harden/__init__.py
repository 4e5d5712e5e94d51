"""A better rubric for a judge that failed its audit, tested on other questions."""

from judgeaudit.commands.harden.command import harden

__all__ = ["harden"]
