"""Grounds for suspecting a gold that need no model. Each gives a strength and a sentence that a reviewer can check."""

from keyfix.commands.screen.signals import grounds
from keyfix.commands.screen.signals.camps import Attempt
from keyfix.commands.screen.signals.checks import key_signals, source_signals
from keyfix.commands.screen.signals.signal import THRESHOLD, ErrorType, Signal, combine
from keyfix.commands.screen.signals.source import SourceText
from keyfix.commands.screen.signals.support import tempered
from keyfix.commands.screen.signals.systems import system_signals

__all__ = [
    "THRESHOLD",
    "Attempt",
    "ErrorType",
    "Signal",
    "SourceText",
    "combine",
    "grounds",
    "key_signals",
    "source_signals",
    "system_signals",
    "tempered",
]
