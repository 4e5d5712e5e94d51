"""The `judgeaudit` command: flags and exit statuses, nothing else."""

from judgeaudit.commands.calibrate import flags as calibrate
from judgeaudit.commands.card import flags as card
from judgeaudit.commands.compare import flags as compare
from judgeaudit.commands.grade import flags as grade
from judgeaudit.commands.probe import flags as probe
from judgeaudit.commands.score import flags as score
from judgeaudit.flags import new_app

__all__ = ["main"]

main = new_app("Find out whether a benchmark's judge can be trusted, grade strictly, and see what a score means.")
main.add_typer(probe.app)
main.add_typer(grade.app)
main.add_typer(calibrate.app)
main.add_typer(score.app)
main.add_typer(compare.app)
main.add_typer(card.app)
