"""The `keyfix` command: flags and exit statuses, nothing else."""

from judgeaudit.cli.options import new_app
from keyfix.cli import applying, diffing, reviewing, screening

__all__ = ["main"]

main = new_app("Find the wrong golds in a benchmark's key, correct them, and see how the scores move.")
main.add_typer(screening.app)
main.add_typer(reviewing.app, name="review")
main.add_typer(applying.app)
main.add_typer(diffing.app)
