"""The command line of `screen`."""

from judgeaudit.flags import argument, expose, option
from judgeaudit.menu import new_app
from keyfix.commands.screen.command import screen

app = new_app()

expose(
    app,
    screen,
    key=argument("The benchmark's questions and golds, or `sample`."),
    results=option("RESULTS", "A system's answers, or `sample` for the sample's three systems. Repeats.", list[str]),
    labels=option("LABELS", "The folder of `label pull`, for the golds that people called wrong. Repeats.", list[str]),
    council=option(
        "M", "A model that checks the golds: openai:MODEL, anthropic:MODEL or gemini:MODEL. Repeats.", list[str]
    ),
    top=option("N", "Ask the council about the N most suspect questions only.", int),
    context_tokens=option("N", "Tokens of passages in each call to the council.", int),
    category=option("NAME", "Screen this category only. Repeats.", list[str]),
    map=option(
        "FIELD=COLUMN", "Where a field is in KEY; `answer` and `verdict` go to the results. Repeats.", list[str]
    ),
    results_map=option("FIELD=COLUMN", "Where a field is in the results. Repeats.", list[str]),
)
