"""The `publish` command."""

from judgeaudit.errors import SetupError
from judgeaudit.runs.run import Run


def publish() -> Run:
    """Go from systems' answers to a leaderboard and a paper's table."""
    raise SetupError("`judgeaudit publish` is not built yet.")
