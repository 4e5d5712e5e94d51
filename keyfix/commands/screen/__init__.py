"""A key's questions, ranked by the grounds for suspecting their golds."""

from keyfix.commands.screen.command import screen
from keyfix.commands.screen.ranking import Screened
from keyfix.commands.screen.report import describe_opinion

__all__ = ["Screened", "describe_opinion", "screen"]
