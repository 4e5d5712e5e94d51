"""The command line of `probe`."""

from judgeaudit.commands.probe.command import probe
from judgeaudit.flags import RUBRICS, SIDE_BY_SIDE, argument, expose, option, switch
from judgeaudit.menu import new_app

app = new_app()

expose(
    app,
    probe,
    key=argument("The benchmark: LoCoMo, LongMemEval, BEAM, a table, or `sample`.", str | None),
    rubric=RUBRICS,
    panel=SIDE_BY_SIDE,
    generator=option("M", "A model that writes the probes, in place of the rules."),
    verifier=option("M", "A model that confirms each one's truth. By default, the generator."),
    probes=option("FILE", "Ready-made probes, such as an earlier run's probes.jsonl. Repeats.", list[str]),
    labelled=option("FILE", "Real answers with people's labels, or the folder of `label pull`. Repeats.", list[str]),
    family=option("NAME", "Probe this family only, on every question. Repeats.", list[str]),
    stop_early=switch("--stop-early", "Stop asking a judge once it is shown to fail."),
    sample=option("N", "Probe N questions, in the categories' proportions.", int),
    per_category=option("N", "Probe N questions of each category.", int),
    max_fpr=option("SHARE", "The most of a wrong family that a judge may accept.", float),
    max_fnr=option("SHARE", "The most of a control that a judge may reject.", float),
    gate=switch("--gate", "Exit with status 1 unless every judge passes."),
)
