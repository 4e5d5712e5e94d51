"""The `apply` command."""

from judgeaudit.cli.options import argument, expose, new_app
from keyfix.commands.applying import apply

app = new_app()

expose(
    app,
    apply,
    key=argument("The benchmark's key, or `sample`."),
    corrections=argument("A corrections file, a review's folder, or `sample`."),
)
