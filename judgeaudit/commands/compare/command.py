"""The `compare` command."""

from collections.abc import Mapping, Sequence

from judgeaudit.commands.compare.report import compare_report
from judgeaudit.commands.compare.summary import summarise_comparison
from judgeaudit.errors import InputError
from judgeaudit.formats import Data, parse_mapping
from judgeaudit.pages import count
from judgeaudit.runs.job import Job, Name, several
from judgeaudit.runs.provenance import known_differences
from judgeaudit.runs.run import Run
from judgeaudit.runs.systems import each_system, read_systems, require_verdicts
from judgeaudit.scoring.alignment import aligned, differing_golds
from judgeaudit.stats import SEED


def compare(
    results: Data | Sequence[Data],
    *,
    key: Data | None = None,
    mixed: bool = False,
    scale: str | None = None,
    pass_mark: float | None = None,
    category: str | Sequence[str] | None = None,
    map: Mapping[str, str] | Sequence[str] | None = None,
    allow_partial: bool = False,
    seed: int = SEED,
    out: Name | None = None,
) -> Run:
    """Compare systems question by question, in a leaderboard that shows ties.

    Args:
        results: Two or more systems' answers with their verdicts: files, tables or runs of `grade`.
        key: The benchmark. Without it, questions are matched by their ids or their wording.
        mixed: Rank runs that differ in judge, rubric, facts, scale, key or track, which are otherwise refused.
        scale: How to read a column of marks, as in "1-5" or "A=correct,B=wrong,C=abstained".
        pass_mark: The lowest mark that is correct, on a scale of numbers.
        category: The categories to count. By default, those that the results touch.
        map: The column of each field, as in `{"verdict": "is_correct"}`.
        allow_partial: Leave out the questions with no answer, which otherwise count as wrong.
        seed: Seeds every random draw.
        out: The folder to write. By default, a new one under `runs/`.

    Returns:
        A `Run`. Its summary has the `systems`, best first, a test of each of the `pairs`, and the score of `routing`
        each category to its best system. Its cases are every system's answers.

    Example:
        judgeaudit.compare(["sample:retrieval", "sample:summary"]).summary["pairs"][0]["delta"]
    """
    job = Job("compare", out, seed, scale=scale, pass_mark=pass_mark)
    names = each_system(results)
    benchmark = next(filter(None, (job.key_for(name, key) for name in names)), None)
    systems = read_systems(job, names, benchmark, parse_mapping(map), several(category), allow_partial)
    if len(systems) < 2:
        raise InputError("Give two or more systems to compare. For one, use `judgeaudit score`.")
    for system in systems.values():
        require_verdicts(system.results)
    gradings = {name: system.grading for name, system in systems.items()}
    if not mixed and (differences := known_differences(gradings)):
        parts = " and in ".join(f"{part} ({who})" for part, who in differences.items())
        raise InputError(f"The runs differ in {parts}. Grade them alike, or rank them anyway with --mixed.")
    graded = {name: system.graded for name, system in systems.items()}
    paired_up = graded if benchmark else aligned(graded)
    if differing := differing_golds(paired_up):
        job.warnings.append(
            f"The files give different golds for {count(len(differing), 'question')}, such as "
            f"{differing[0].text or differing[0].id!r}: they may have been graded under different keys."
        )
    summary = summarise_comparison(paired_up, gradings, seed)
    return job.finish(
        summary,
        [{"system": name, **item.row()} for name, own in graded.items() for item in own],
        compare_report(summary, graded),
        complete=all(item.ruling.complete for own in graded.values() for item in own),
    )
