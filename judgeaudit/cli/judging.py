"""The commands that call judges."""

from judgeaudit.cli.options import RUBRIC_HELP, argument, expose, new_app, option, switch
from judgeaudit.commands.calibrating import calibrate
from judgeaudit.commands.grading import grade
from judgeaudit.commands.probing import probe

app = new_app()

_RUBRICS = option("R", f"{RUBRIC_HELP} Repeats.", list[str])
_PANEL = switch("--panel", "Audit the judges as one panel, not side by side.")

expose(
    app,
    probe,
    key=argument("The benchmark: LoCoMo, LongMemEval, BEAM, a table, or `sample`.", str | None),
    rubric=_RUBRICS,
    panel=_PANEL,
    generator=option("M", "A model that writes the wrong answers, in place of the rules."),
    verifier=option("M", "A model that confirms each to be wrong. By default, the generator."),
    probes=option("FILE", "Ready-made probes, such as an earlier run's probes.jsonl. Repeats.", list[str]),
    sample=option("N", "Probe N questions, in the categories' proportions.", int),
    per_category=option("N", "Probe N questions of each category.", int),
    max_fpr=option("SHARE", "The most of a wrong family that a judge may accept.", float),
    max_fnr=option("SHARE", "The most of a control that a judge may reject.", float),
    gate=switch("--gate", "Exit with status 1 unless every judge passes."),
)
expose(app, grade, results=argument("A system's answers: a file, a folder of files, or `sample`."))
expose(app, calibrate, labelled=argument("Answers that people labelled right or wrong."), rubric=_RUBRICS, panel=_PANEL)
