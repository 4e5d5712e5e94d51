"""The `score` command."""

from collections.abc import Mapping, Sequence
from typing import get_args

from judgeaudit.commands.score.claims import Figure, check_claim
from judgeaudit.commands.score.report import score_report
from judgeaudit.commands.score.summary import summarise_score
from judgeaudit.errors import InputError
from judgeaudit.formats import join, parse_mapping
from judgeaudit.records import Track
from judgeaudit.runs.job import Job, Name, Run, several
from judgeaudit.runs.provenance import passed_on
from judgeaudit.runs.systems import read_systems, require_verdicts
from judgeaudit.scoring.recorded import as_recorded
from judgeaudit.stats import SEED


def score(
    results: Name,
    *,
    claim: str | float | None = None,
    key: Name | None = None,
    category: str | Sequence[str] | None = None,
    map: Mapping[str, str] | Sequence[str] | None = None,
    allow_partial: bool = False,
    track: Track | None = None,
    seed: int = SEED,
    out: Name | None = None,
) -> Run:
    """Recompute a result from its recorded verdicts, with no model."""
    job = Job("score", out, seed)
    figure = None if claim is None else Figure.parse(claim)
    if track not in (None, *get_args(Track)):
        raise InputError(f"--track is standard or open, not {track!r}.")
    benchmark = job.key_for(results, key)
    [system] = read_systems(job, [results], benchmark, parse_mapping(map), several(category), allow_partial).values()
    require_verdicts(system.results)
    job.setup |= passed_on(system.grading.model_copy(update={"track": track or system.grading.track}), job.setup)
    job.setup["allow_partial"] = allow_partial or system.grading.left_out > 0
    checked = None
    if figure:
        every = as_recorded(join(system.results, benchmark, [], allow_partial).pairs) if category else system.graded
        checked = check_claim(figure, system.graded, every)
    summary = summarise_score(system.results.name, system.joined, system.graded, checked, seed)
    job.warnings += summary.warnings()
    return job.finish(
        summary,
        [item.row() for item in system.graded],
        score_report(summary),
        complete=all(item.ruling.complete for item in system.graded),
        held=checked is None or checked.holds,
    )
