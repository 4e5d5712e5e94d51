"""The command line of `apply`."""

from judgeaudit.flags import argument, expose
from judgeaudit.menu import new_app
from keyfix.commands.apply.command import apply

app = new_app()

expose(
    app,
    apply,
    key=argument("The benchmark's key, or `sample`."),
    corrections=argument("A corrections file, a review's folder, or `sample`."),
)
