"""Find a key's wrong golds, correct them, and see how the scores move. Each command is a function of its name."""

from keyfix.commands.admitting import review_accounts
from keyfix.commands.applying import apply
from keyfix.commands.diffing import diff
from keyfix.commands.pulling import review_escalate, review_pull, review_status
from keyfix.commands.pushing import review_push
from keyfix.commands.screening import screen

__all__ = [
    "apply",
    "diff",
    "review_accounts",
    "review_escalate",
    "review_pull",
    "review_push",
    "review_status",
    "screen",
]
