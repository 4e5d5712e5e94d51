"""The command line of `calibrate`."""

from judgeaudit.commands.calibrate.command import calibrate
from judgeaudit.flags import RUBRICS, SIDE_BY_SIDE, argument, expose
from judgeaudit.menu import new_app

app = new_app()

expose(
    app,
    calibrate,
    labelled=argument("Answers that people labelled right or wrong."),
    rubric=RUBRICS,
    panel=SIDE_BY_SIDE,
)
