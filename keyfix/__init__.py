"""Find a key's wrong golds, correct them, and see how the scores move. Each command is a function of its name."""

from keyfix.commands.apply import apply
from keyfix.commands.diff import diff
from keyfix.commands.review import review_accounts, review_escalate, review_pull, review_push, review_status
from keyfix.commands.screen import screen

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
