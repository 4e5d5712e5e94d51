"""The `judgeaudit` command: flags and exit statuses, nothing else."""

from judgeaudit.commands.calibrate import flags as calibrate
from judgeaudit.commands.card import flags as card
from judgeaudit.commands.compare import flags as compare
from judgeaudit.commands.diagnose import flags as diagnose
from judgeaudit.commands.estimate import flags as estimate
from judgeaudit.commands.grade import flags as grade
from judgeaudit.commands.harden import flags as harden
from judgeaudit.commands.label import flags as label
from judgeaudit.commands.probe import flags as probe
from judgeaudit.commands.score import flags as score
from judgeaudit.flags import new_app

__all__ = ["main"]

main = new_app("Find out whether a benchmark's judge can be trusted, grade strictly, and see what a score means.")
main.add_typer(probe.app)
main.add_typer(harden.app)
main.add_typer(grade.app)
main.add_typer(calibrate.app)
main.add_typer(label.app, name="label")
main.add_typer(estimate.app)
main.add_typer(score.app)
main.add_typer(compare.app)
main.add_typer(diagnose.app)
main.add_typer(card.app)
