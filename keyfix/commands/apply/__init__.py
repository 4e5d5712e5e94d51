"""Releases of a corrected key, with their error log."""

from keyfix.commands.apply.command import apply
from keyfix.commands.apply.patch import corrected
from keyfix.commands.apply.releases import LogEntry, read_history

__all__ = ["LogEntry", "apply", "corrected", "read_history"]
