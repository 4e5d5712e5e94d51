"""The commands that say what a score means, with no model."""

from judgeaudit.cli.options import argument, expose, new_app, option, switch
from judgeaudit.commands.comparing import compare
from judgeaudit.commands.publishing import card
from judgeaudit.commands.scoring import score

app = new_app()

expose(
    app,
    score,
    results=argument("A system's answers with their verdicts: a file, a folder of files, or a run of `grade`."),
    claim=option("PERCENT", "Check a published figure to its own precision, and exit 1 on a miss."),
    track=option("standard|open", "Note the system's track, for `compare` and `card`."),
)
expose(
    app,
    compare,
    results=argument("Two or more systems' answers with their verdicts, or `sample`.", list[str]),
    mixed=switch("--mixed", "Rank runs that differ in judge, rubric, key or track."),
)
expose(
    app,
    card,
    runs=argument("The --out folders of `grade` or `score`, `probe`, `review pull` and `apply`.", list[str] | None),
    disclosure=option("FILE", "What you declare. By default, disclosure.toml."),
    baseline=option("RUN", "The graded answers of a model that had the whole source in its prompt."),
    init=switch("--init", "Write a blank disclosure, and stop."),
    gate=switch("--gate", "Exit 1 if an item is missing."),
)
