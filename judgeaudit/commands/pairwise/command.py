"""The `pairwise` command."""

from judgeaudit.errors import SetupError
from judgeaudit.runs.run import Run


def pairwise() -> Run:
    """Give win rates from a judge of pairs, and measure its biases."""
    raise SetupError("`judgeaudit pairwise` is not built yet.")
