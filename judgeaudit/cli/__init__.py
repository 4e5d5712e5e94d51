"""The `judgeaudit` command: flags and exit statuses, nothing else."""

from judgeaudit.cli import judging, scoring
from judgeaudit.cli.options import new_app

__all__ = ["main"]

main = new_app("Find out whether a benchmark's judge can be trusted, grade strictly, and see what a score means.")
main.add_typer(judging.app)
main.add_typer(scoring.app)
