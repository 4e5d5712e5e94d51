"""A key's questions, ranked by the grounds for suspecting their golds."""

from keyfix.commands.screen.command import screen
from keyfix.commands.screen.council import Opinion
from keyfix.commands.screen.ranking import Screened

__all__ = ["Opinion", "Screened", "screen"]
