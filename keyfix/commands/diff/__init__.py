"""What a corrected key does to each system's score."""

from keyfix.commands.diff.command import diff

__all__ = ["diff"]
