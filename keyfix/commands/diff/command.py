"""The `diff` command."""

from collections.abc import Mapping, Sequence
from typing import Unpack

from judgeaudit.errors import InputError
from judgeaudit.formats import Data, parse_mapping
from judgeaudit.judges import RECORDED
from judgeaudit.llm import CallOptions
from judgeaudit.runs.job import Job, Name, several
from judgeaudit.runs.judges import Judges, Rule, choose_judges
from judgeaudit.runs.run import Run
from judgeaudit.runs.systems import each_system, mapped_by, read_systems
from judgeaudit.stats import SEED
from keyfix import corrections
from keyfix.commands.diff.changes import score_changes
from keyfix.commands.diff.corrected_key import read_corrected
from keyfix.commands.diff.regrades import regrade
from keyfix.commands.diff.report import bias_warnings, diff_report
from keyfix.commands.diff.summary import summarise_diff


def diff(
    key: Data,
    corrected: Data,
    results: Data | Sequence[Data],
    *,
    judge: Judges | None = None,
    rubric: Name | None = None,
    scale: str | None = None,
    pass_mark: float | None = None,
    rule: Rule = "unanimous",
    runs: int = 1,
    regrade_all: bool = False,
    category: str | Sequence[str] | None = None,
    map: Mapping[str, str] | Sequence[str] | None = None,
    key_map: Mapping[str, str] | Sequence[str] | None = None,
    allow_partial: bool = False,
    seed: int = SEED,
    out: Name | None = None,
    **calls: Unpack[CallOptions],
) -> Run:
    """Show how each system's score moves under a corrected key. One judge rules under both keys.

    Args:
        key: The original key.
        corrected: A corrected key, corrections, or the folder or `Run` of `apply` or `review_pull`.
        results: One or more systems' answers. A folder of files that answer the same questions is a system a file.
        judge: Judges the changed questions, and all that have no recorded verdict. Several form a panel.
        rubric: For a model judge, a built-in rubric's name or the file that holds a prompt.
        scale: How to read a judge's marks, or a column of them, as in "1-5" or "A=correct,B=wrong".
        pass_mark: The lowest mark that is correct, on a scale of numbers.
        rule: What it takes for a panel to agree, "unanimous" or "majority".
        runs: How many times each answer is judged.
        regrade_all: Judge every answer, so that one judge stands behind the ranking.
        category: The categories to count. By default, those that the results touch.
        map: The column of each field in the results, as in `{"answer": "prediction"}`.
        key_map: The same for the keys.
        allow_partial: Leave out the questions with no answer, which otherwise count as wrong.
        seed: Seeds every random draw.
        out: The folder to write. By default, a new one under `runs/`.
        **calls: How models are called, as in `judgeaudit.grade`.

    Returns:
        A `Run`. Its summary has each system's `original` and `corrected` score, their `delta`, and the `ranking`.
        Its cases are every system's answers under both keys.

    Example:
        keyfix.diff("sample", "sample", "sample").summary["systems"][0]["delta"]
    """
    job = Job("diff", out, seed, scale=scale, pass_mark=pass_mark, **calls)
    if RECORDED in (str(name).strip().lower() for name in several(judge)):
        raise InputError(
            "`recorded` cannot judge under a new key. Name another judge: unchanged questions keep theirs."
        )
    if not (names := each_system(results)):
        raise InputError("Give one or more systems' results.")
    with mapped_by("--key-map"):
        original = job.key(key, parse_mapping(key_map))
        fixed, reasons = read_corrected(job, original, corrected)
    changes = score_changes(original, fixed, corrections.merged(reasons))
    systems = read_systems(job, names, original, parse_mapping(map), several(category), allow_partial)
    if bare := [system.results.path for system in systems.values() if not system.results.has_text]:
        raise InputError(f"{bare[0]} has no answers to judge again. Name their column with --map answer=COLUMN.")
    [grader] = choose_judges(job, judge, rubric, panel=True, rule=rule)
    job.setup |= {"runs": runs, "regrade_all": regrade_all}

    recorded = {name: system.graded for name, system in systems.items()}
    regraded = job.wait(lambda: regrade(grader, recorded, changes, job.models, runs=runs, everything=regrade_all))
    gradings = {name: system.grading for name, system in systems.items()}
    summary = summarise_diff(regraded, gradings, grader.id, seed)
    job.warnings += bias_warnings(summary)
    return job.finish(
        summary,
        [item.row(name) for name, own in regraded.items() for item in own],
        diff_report(original.name, summary, grader.id, regraded),
        complete=all(item.complete for own in regraded.values() for item in own),
    )
