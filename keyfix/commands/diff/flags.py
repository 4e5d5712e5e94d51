"""The command line of `diff`."""

from judgeaudit.flags import argument, expose, option, switch
from judgeaudit.menu import new_app
from keyfix.commands.diff.command import diff

app = new_app()

expose(
    app,
    diff,
    key=argument("The original key, or `sample`."),
    corrected=argument("A corrected key, a corrections file, or the --out folder of `apply`."),
    results=argument("One or more systems' answers, or `sample`.", list[str]),
    map=option("FIELD=COLUMN", "Where a field is in the results. Repeats.", list[str]),
    key_map=option("FIELD=COLUMN", "Where a field is in KEY, and in a corrected key. Repeats.", list[str]),
    regrade_all=switch("--regrade-all", "Judge every answer, so that one judge stands behind the ranking."),
)
