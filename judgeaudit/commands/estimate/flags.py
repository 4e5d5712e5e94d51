"""The command line of `estimate`."""

from judgeaudit.commands.estimate.command import estimate
from judgeaudit.flags import argument, expose
from judgeaudit.menu import new_app

app = new_app()
expose(
    app,
    estimate,
    labels=argument(
        "The folder of `label pull`, or results with a `verdict` on every row and a `human` on a random few.", list[str]
    ),
)
