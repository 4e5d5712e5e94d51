"""The `keyfix` command: flags and exit statuses, nothing else."""

from judgeaudit.flags import new_app
from keyfix.commands.apply import flags as apply
from keyfix.commands.diff import flags as diff
from keyfix.commands.review import flags as review
from keyfix.commands.screen import flags as screen

__all__ = ["main"]

main = new_app("Find the wrong golds in a benchmark's key, correct them, and see how the scores move.")
main.add_typer(screen.app)
main.add_typer(review.app, name="review")
main.add_typer(apply.app)
main.add_typer(diff.app)
