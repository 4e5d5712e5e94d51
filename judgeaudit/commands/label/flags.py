"""The command line of `label`."""

from judgeaudit.commands.label.pull import label_accounts, label_pull, label_status
from judgeaudit.commands.label.push import label_push
from judgeaudit.flags import argument, expose, option
from judgeaudit.menu import new_app

app = new_app("Have people label a draw of graded answers, in Argilla or by spreadsheet.")

_DRAW = {
    "labels": argument("The --out folder of `label push`."),
    "sheet": option("FILE", "One person's filled sheet, or any table of `id` and `human`. Repeats.", list[str]),
    "out": option("DIR", "Where to write. By default, in the draw's own folder."),
}

expose(
    app,
    label_push,
    "push",
    results=argument("One or more systems' answers with their verdicts, or `sample`.", list[str]),
    labels=option("N", "How many of each system's answers to draw, in all.", int),
    reviewers=option("K", "How many people label each answer. By default, 1.", int),
    dataset=option("NAME", "The Argilla dataset. Without one, a spreadsheet is written."),
    workspace=option("NAME", "The reviewers' workspace. By default, named as the dataset."),
    show=option("COLUMN", "A further column that reviewers must see. Repeats.", list[str]),
)
expose(
    app,
    label_accounts,
    "accounts",
    people=argument("A file with a username a line, or a table with `username` and, if wanted, `password`."),
    **_DRAW,
)
expose(app, label_status, "status", **_DRAW)
expose(app, label_pull, "pull", **_DRAW)
