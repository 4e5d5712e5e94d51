"""The `pairwise` command."""

import re
from collections.abc import Sequence
from typing import Any, Unpack

from judgeaudit.commands.grade import judge_in_words
from judgeaudit.commands.pairwise.inputs import gather_pairs, system_named, systems_in
from judgeaudit.commands.pairwise.report import pairwise_report
from judgeaudit.commands.pairwise.summary import summarise_pairs
from judgeaudit.errors import InputError
from judgeaudit.formats.pairs import Pair, PairFile
from judgeaudit.judges import RECORDED, Judge, member_names, rule_on
from judgeaudit.judges.pairs import PAIRWISE, both_orders, order_columns, require_pair_judge, ruled
from judgeaudit.records import Grading
from judgeaudit.runs.job import Job
from judgeaudit.runs.judges import choose_judges
from judgeaudit.runs.options import GradingOptions, several
from judgeaudit.runs.provenance import judge_behind, known
from judgeaudit.runs.run import Run
from judgeaudit.runs.systems import Systems
from judgeaudit.signatures import with_options
from judgeaudit.text.replies import squeeze

_RELEASE = re.compile(r"[-_:@](latest|\d{4}-?\d\d-?\d\d)$")  # A model is the same one with or without this ending.


@with_options(
    without=["runs", "facts", "scale", "pass_mark"],
    first=["judge", "rubric", "baseline", "map", "out"],
    helps={
        "judge": "The judge: openai:MODEL, anthropic:MODEL, gemini:MODEL, ollama:MODEL or python:module:function. "
        "Several form a panel. By default, the verdicts that came with the pairs are read.",
        "rubric": "What a model is asked: pairwise, which is the default, or a prompt's file with {answer_a} and "
        "{answer_b}.",
        "fallback": "A judge that is asked only where the first fails, or where a panel splits.",
        "rule": "How many of a panel must agree. Short of that, it prefers neither answer.",
        "allow_partial": "Leave out the questions with no answer, which are otherwise judged as empty answers.",
    },
)
def pairwise(
    pairs: Systems,
    *,
    baseline: str | None = None,
    own: str | Sequence[str] | None = None,
    **options: Unpack[GradingOptions],
) -> Run:
    """Give win rates from a judge of pairs, and measure that judge's biases. A judge is asked in both orders.

    Args:
        pairs (PAIRS|RESULTS…): Files of pairs, the results of several systems, or `sample`.
        baseline (NAME): Set each system against this one alone. By default, every two systems meet.
        own (NAME…): A system that is the judge's own model. By default, any that has the model's name.

    Returns:
        A `Run`. Its summary has each of the `systems` with its `win_rate`, their `ranking`, the rates `consistent`,
        `first`, `longer` and `accuracy`, and the `biases`. Its cases are the pairs, each with its `preference`.

    Example:
        judgeaudit.pairwise("sample").summary["biases"]["position"]["verdict"]
    """
    job = Job("pairwise", options)
    found, files = gather_pairs(job, pairs, baseline)
    systems = systems_in(found)
    named = [system_named(name, systems, "--own") for name in several(own)]
    judges = [one.strip().lower() if isinstance(one, str) else one for one in several(options.get("judge"))]
    if judges in ([], [RECORDED]):
        grading = _recorded(job, found, files)
        names = [grading.judge] if grading.judge else [file.columns.get("verdict", "") for file in files]
        judged, remarks = found, [dict[str, Any]() for _ in found]
        label = judge_in_words(grading)
    else:
        [asked] = choose_judges(job, default_rubric=PAIRWISE)
        judged, remarks = _ask(job, asked, found)
        names, label = [asked.id.judge], asked.id.label
    summary = summarise_pairs(
        judged,
        baseline and system_named(baseline, systems, "--baseline"),
        named or _own_systems(names, systems),
        any(file.labelled_by_model for file in files),
        job.seed,
    )
    rows = [pair.row() | remark for pair, remark in zip(judged, remarks, strict=True)]
    return job.finish(summary, rows, pairwise_report(summary, rows, label), complete=not summary.unscored)


def _recorded(job: Job, pairs: Sequence[Pair], files: Sequence[PairFile]) -> Grading:
    """Check that there are verdicts to read, and note what stands behind them."""
    if not files:
        raise InputError(
            "Systems' results hold no preferences. Name a judge with --judge, or compare their recorded verdicts "
            "with `judgeaudit compare`."
        )
    if not any(pair.orders for pair in pairs):
        raise InputError(
            f"{files[0].origin} has no recorded verdicts that say a, b or tie. Name a judge with --judge, or name "
            f"their columns with --map verdict=COLUMN --map swapped=COLUMN. {' '.join(files[0].warnings)}".strip()
        )
    for flag in ("fallback", "rubric"):
        if job.options.get(flag):
            raise InputError(f"--{flag} needs a judge to ask. Name one with --judge.")
    gradings = {known(file.grading) for file in files}
    if len(gradings) > 1:
        job.warnings.append("These files do not name the same judge, and their verdicts are pooled all the same.")
    grading = gradings.pop() if len(gradings) == 1 else Grading()
    judge = judge_behind(grading)
    job.setup |= {"judges": [judge.model_dump() if judge else {"judge": RECORDED}], "grading": grading.model_dump()}
    return grading


def _ask(job: Job, judge: Judge, pairs: Sequence[Pair]) -> tuple[list[Pair], list[dict[str, Any]]]:
    """Ask about each pair in both orders. Return the pairs as judged, and what else the judge said of each."""
    if not any(pair.answer_a or pair.answer_b for pair in pairs):
        raise InputError("These pairs have no answers to judge. Try --map answer_a=COLUMN --map answer_b=COLUMN.")
    cases = [case for pair in pairs for case in both_orders(pair)]
    require_pair_judge(judge, cases)
    if not any(pair.question.text for pair in pairs):
        job.warnings.append("These pairs have no questions for the judge to read. Try --map question=COLUMN.")
    verdicts = [ruling.typical for ruling in job.wait(lambda: rule_on(judge, cases, job.models))]
    orders = list(zip(verdicts[::2], verdicts[1::2], strict=True))
    judged = [ruled(pair, *both) for pair, both in zip(pairs, orders, strict=True)]
    return judged, [order_columns(*both) for both in orders]


def _own_systems(judges: Sequence[str], systems: Sequence[str]) -> list[str]:
    """Find the systems that have the name of the judge's model, or of the column that holds its verdicts."""

    def model(name: str) -> str:
        return squeeze(_RELEASE.sub("", name).rpartition("/")[2])

    members = [member for judge in judges for member in member_names(judge)]
    models = {model(name) for member in members for name in (member, member.partition(":")[2])} - {""}
    return [system for system in systems if model(system) in models]
