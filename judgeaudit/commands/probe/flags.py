"""The command line of `probe`."""

from judgeaudit.commands.probe.command import probe
from judgeaudit.flags import RUBRICS, SIDE_BY_SIDE, argument, expose, new_app, option, switch

app = new_app()

expose(
    app,
    probe,
    key=argument("The benchmark: LoCoMo, LongMemEval, BEAM, a table, or `sample`.", str | None),
    rubric=RUBRICS,
    panel=SIDE_BY_SIDE,
    generator=option("M", "A model that writes the wrong answers, in place of the rules."),
    verifier=option("M", "A model that confirms each to be wrong. By default, the generator."),
    probes=option("FILE", "Ready-made probes, such as an earlier run's probes.jsonl. Repeats.", list[str]),
    sample=option("N", "Probe N questions, in the categories' proportions.", int),
    per_category=option("N", "Probe N questions of each category.", int),
    max_fpr=option("SHARE", "The most of a wrong family that a judge may accept.", float),
    max_fnr=option("SHARE", "The most of a control that a judge may reject.", float),
    gate=switch("--gate", "Exit with status 1 unless every judge passes."),
)
