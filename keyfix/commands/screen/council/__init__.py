"""Models that check a key. Each answers without the gold, then rules on it, and none sees another."""

from keyfix.commands.screen.council.hearing import BUDGET_TOKENS, Brief, briefs, convene
from keyfix.commands.screen.council.quotations import check_quotations
from keyfix.commands.screen.council.votes import Opinion

__all__ = ["BUDGET_TOKENS", "Brief", "Opinion", "briefs", "check_quotations", "convene"]
