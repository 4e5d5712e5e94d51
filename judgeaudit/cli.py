"""The `judgeaudit` command."""

from judgeaudit.menu import menu

__all__ = ["main"]

main = menu(
    "judgeaudit",
    "Find out whether a benchmark's judge can be trusted, grade strictly, and see what a score means.",
    {
        "publish": "Go from systems' answers to a leaderboard and a paper's table.",
        "probe": "Audit a judge with answers whose truth is known.",
        "harden": "Look for a better rubric for a judge that failed.",
        "grade": "Grade one system's answers.",
        "calibrate": "Hold judges against people's labels.",
        "pairwise": "Give win rates from a judge of pairs, and measure its biases.",
        "label": "Have people label a draw of graded answers.",
        "estimate": "Give the score that people would give, from a few labels.",
        "score": "Recompute a result from its recorded verdicts.",
        "compare": "Compare systems question by question.",
        "diagnose": "Say why a system misses: not stored, not retrieved, or not used.",
        "card": "Write the page to publish beside a score.",
    },
    steps={"label": ["push", "accounts", "status", "pull"]},
)
