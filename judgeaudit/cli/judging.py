"""The commands that call judges."""

from judgeaudit.cli.options import argument, expose, new_app
from judgeaudit.commands.grading import grade

app = new_app()

expose(app, grade, results=argument("A system's answers: a file, a folder of files, or `sample`."))
