"""The corrected key and its error log."""

from keyfix.commands.apply.command import apply

__all__ = ["apply"]
