"""Judges held against people's labels."""

from judgeaudit.commands.calibrate.command import calibrate

__all__ = ["calibrate"]
