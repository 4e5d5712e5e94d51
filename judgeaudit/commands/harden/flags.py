"""The command line of `harden`."""

from judgeaudit.commands.harden.command import harden
from judgeaudit.flags import argument, expose, option, switch
from judgeaudit.menu import new_app

app = new_app()

expose(
    app,
    harden,
    key=argument("The benchmark: LoCoMo, LongMemEval, BEAM, a table, or `sample`.", str | None),
    judge=option("J", "The model judge: openai:MODEL, anthropic:MODEL or gemini:MODEL."),
    writer=option("M", "A model that also rewrites the prompt, from the misjudged cases."),
    probes=option("FILE", "Ready-made probes, such as an earlier audit's folder. Repeats.", list[str]),
    labelled=option("FILE", "Real answers with people's labels, or the folder of `label pull`. Repeats.", list[str]),
    family=option("NAME", "Use this family only, on every question. Repeats.", list[str]),
    sample=option("N", "Use N questions: half to choose the rubric, and half to test it.", int),
    max_fpr=option("SHARE", "The most of a wrong family that a judge may accept.", float),
    max_fnr=option("SHARE", "The most of a control that a judge may reject.", float),
    gate=switch("--gate", "Exit with status 1 unless the rubric passes on the held-out questions."),
)
