"""Why a system misses: its evidence was not stored, not retrieved, or not used."""

from judgeaudit.commands.diagnose.command import diagnose

__all__ = ["diagnose"]
