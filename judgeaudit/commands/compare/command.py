"""The `compare` command."""

from typing import Unpack

from judgeaudit.commands.compare.report import compare_report
from judgeaudit.commands.compare.summary import summarise_comparison
from judgeaudit.errors import InputError
from judgeaudit.pages import count
from judgeaudit.runs.job import Job
from judgeaudit.runs.options import ResultsOptions
from judgeaudit.runs.provenance import known_differences
from judgeaudit.runs.run import Run
from judgeaudit.runs.systems import Systems, each_system, read_systems, require_verdicts
from judgeaudit.scoring.comparison import aligned, differing_golds
from judgeaudit.signatures import with_options


@with_options()
def compare(results: Systems, *, mixed: bool = False, **options: Unpack[ResultsOptions]) -> Run:
    """Compare systems question by question, and rank them only as far as the tests show.

    Args:
        results (RESULTS…): Two or more systems' answers with their verdicts, or `sample`. In Python, a dictionary
            names them.
        mixed: Rank runs that differ in judge, rubric, facts, scale, key or track, which are otherwise refused.

    Returns:
        A `Run`. Its summary has the `systems`, best first, a test of each of the `pairs`, and the score of `routing`
        each category to its best system. Its cases are every system's answers.

    Example:
        judgeaudit.compare(["sample:retrieval", "sample:summary"]).summary["pairs"][0]["delta"]
    """
    job = Job("compare", options)
    benchmark = job.key_for(*each_system(results))
    systems = read_systems(job, results, benchmark)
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
            f"The files give different golds or criteria for {count(len(differing), 'question')}, such as "
            f"{differing[0].text or differing[0].id!r}: they may have been graded under different keys."
        )
    summary = summarise_comparison(paired_up, gradings, job.seed)
    return job.finish(
        summary,
        [{"system": name, **item.row()} for name, own in graded.items() for item in own],
        compare_report(summary, graded),
        complete=all(item.complete for own in graded.values() for item in own),
    )
