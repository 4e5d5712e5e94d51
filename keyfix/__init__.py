"""Find a key's wrong golds, correct them, and see how the scores move. Each command is a function of its name."""

import lazy_loader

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

# Each name is loaded on first use, from where __init__.pyi says, so that a command starts without the others.
__getattr__, __dir__, _ = lazy_loader.attach_stub(__name__, __file__)
