"""The command line of `compare`."""

from judgeaudit.commands.compare.command import compare
from judgeaudit.flags import argument, expose, switch
from judgeaudit.menu import new_app

app = new_app()

expose(
    app,
    compare,
    results=argument("Two or more systems' answers with their verdicts, or `sample`.", list[str]),
    mixed=switch("--mixed", "Rank runs that differ in judge, rubric, key or track."),
)
