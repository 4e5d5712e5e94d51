"""The command line of `card`."""

from judgeaudit.commands.card.command import card
from judgeaudit.flags import argument, expose, option, switch
from judgeaudit.menu import new_app

app = new_app()

expose(
    app,
    card,
    runs=argument(
        "The --out folders of `grade` or `score`, `probe`, `estimate`, `calibrate`, `review pull` and `apply`.",
        list[str] | None,
    ),
    disclosure=option("FILE", "What you declare. By default, disclosure.toml."),
    baseline=option("RUN", "The graded answers of a model that had the whole source in its prompt."),
    init=switch("--init", "Write a blank disclosure, and stop."),
    gate=switch("--gate", "Exit 1 if an item failed, is missing or is not disclosed."),
)
