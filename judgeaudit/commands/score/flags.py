"""The command line of `score`."""

from judgeaudit.commands.score.command import score
from judgeaudit.flags import argument, expose, option
from judgeaudit.menu import new_app

app = new_app()

expose(
    app,
    score,
    results=argument("A system's answers with their verdicts: a file, a folder of files, or a run of `grade`."),
    claim=option("PERCENT", "Check a published figure to its own precision, and exit 1 on a miss."),
    track=option("standard|open", "Note the system's track, for `compare` and `card`."),
)
