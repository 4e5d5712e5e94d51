"""The `keyfix` command."""

from judgeaudit.menu import menu

__all__ = ["main"]

main = menu(
    "keyfix",
    "Find the wrong golds in a benchmark's key, correct them, and see how the scores move.",
    {
        "screen": "Rank a key so that its wrong golds come first.",
        "review": "Have people check the disputed golds.",
        "apply": "Write the corrected key and its error log.",
        "diff": "Show how each system's score moves under a corrected key.",
    },
    steps={"review": ["push", "accounts", "status", "escalate", "pull"]},
)
