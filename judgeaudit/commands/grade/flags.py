"""The command line of `grade`."""

from judgeaudit.commands.grade.command import grade
from judgeaudit.flags import argument, expose
from judgeaudit.menu import new_app

app = new_app()

expose(app, grade, results=argument("A system's answers: a file, a folder of files, or `sample`."))
