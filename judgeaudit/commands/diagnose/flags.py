"""The command line of `diagnose`."""

from typing import Annotated

import typer

from judgeaudit.commands.diagnose.command import diagnose
from judgeaudit.flags import argument, expose, option
from judgeaudit.menu import new_app

app = new_app()

expose(
    app,
    diagnose,
    results=argument("One or more systems' answers, with what was `retrieved` for each, or `sample`.", list[str]),
    stored=option("FILE", "All that the system stored: a table of `text` (or a passage's `id`) and `group`."),
    k=Annotated[
        list[int] | None,
        typer.Option(
            "--k", metavar="N", help="Give recall among the first N memories. Repeats. By default 1, 5, 10, 20."
        ),
    ],
    weights=option("M,R,S", "The composite's weights for memory, reasoning and safety. By default, 50,30,20."),
)
