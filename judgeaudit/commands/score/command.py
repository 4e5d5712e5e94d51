"""The `score` command."""

from typing import Unpack, get_args

from judgeaudit.commands.score.claims import Figure, check_claim
from judgeaudit.commands.score.report import score_report
from judgeaudit.commands.score.summary import summarise_score
from judgeaudit.errors import InputError
from judgeaudit.formats import Data, join
from judgeaudit.records import Track
from judgeaudit.runs.job import Job
from judgeaudit.runs.options import ResultsOptions
from judgeaudit.runs.provenance import passed_on
from judgeaudit.runs.run import Run
from judgeaudit.runs.systems import read_systems, require_verdicts
from judgeaudit.scoring.recorded import as_recorded
from judgeaudit.signatures import with_options


@with_options()
def score(
    results: Data, *, claim: str | float | None = None, track: Track | None = None, **options: Unpack[ResultsOptions]
) -> Run:
    """Recompute a result from its recorded verdicts, with no model.

    Args:
        results: A system's answers with their verdicts: a file, a folder of files, a harness's log or a run of `grade`.
        claim (PERCENT): Check a published figure to its own precision. The exit status is 1 where it does not hold.
        track (standard|open): Note the system's track, for `compare` and `card`.

    Returns:
        A `Run`. Its summary has the `accuracy`, the same by `categories`, and what the answers cost. Its cases are
        the answers.

    Example:
        judgeaudit.score("sample:retrieval").summary["accuracy"]
    """
    job = Job("score", options)
    figure = None if claim is None else Figure.parse(claim)
    if track not in (None, *get_args(Track)):
        raise InputError(f"--track is standard or open, not {track!r}.")
    benchmark = job.key_for(results)
    system, *others = read_systems(job, [results], benchmark).values()
    if others:
        raise InputError(f"That folder holds {len(others) + 1} systems. Name one file, or use `judgeaudit compare`.")
    require_verdicts(system.results)
    job.setup |= passed_on(system.grading.model_copy(update={"track": track or system.grading.track}), job.setup)
    job.setup["allow_partial"] = job.allow_partial or system.grading.left_out > 0
    checked = None
    if figure:
        every = (
            as_recorded(join(system.results, benchmark, [], job.allow_partial).pairs)
            if job.categories
            else system.graded
        )
        checked = check_claim(figure, system.graded, every)
    summary = summarise_score(system.results.name, system.joined, system.graded, checked, job.seed)
    job.warnings += summary.warnings()
    return job.finish(
        summary,
        [item.row() for item in system.graded],
        score_report(summary, system.graded),
        complete=all(item.ruling.complete for item in system.graded),
        held=checked is None or checked.holds,
    )
