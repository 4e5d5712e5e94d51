"""The `score` command."""

from collections.abc import Mapping, Sequence
from typing import get_args

from judgeaudit.commands.score.claims import Figure, check_claim
from judgeaudit.commands.score.report import score_report
from judgeaudit.commands.score.summary import summarise_score
from judgeaudit.errors import InputError
from judgeaudit.formats import Data, join, parse_mapping
from judgeaudit.records import Track
from judgeaudit.runs.job import Job, Name, several
from judgeaudit.runs.provenance import passed_on
from judgeaudit.runs.run import Run
from judgeaudit.runs.systems import read_systems, require_verdicts
from judgeaudit.scoring.recorded import as_recorded
from judgeaudit.stats import SEED


def score(
    results: Data,
    *,
    claim: str | float | None = None,
    key: Data | None = None,
    scale: str | None = None,
    pass_mark: float | None = None,
    category: str | Sequence[str] | None = None,
    map: Mapping[str, str] | Sequence[str] | None = None,
    allow_partial: bool = False,
    track: Track | None = None,
    seed: int = SEED,
    out: Name | None = None,
) -> Run:
    """Recompute a result from its recorded verdicts, with no model.

    Args:
        results: A system's answers with their verdicts: a file, a harness's log, a table or a run of `grade`.
        claim: A published percentage to check, to its own precision. The run's status is 1 where it does not hold.
        key: The benchmark. With it, a question that has no answer counts as wrong.
        scale: How to read a column of marks, as in "1-5" or "A=correct,B=wrong,C=abstained".
        pass_mark: The lowest mark that is correct, on a scale of numbers.
        category: The categories to count. By default, those that the results touch.
        map: The column of each field, as in `{"verdict": "is_correct"}`.
        allow_partial: Leave out the questions with no answer.
        track: Note the system's track, "standard" or "open", for `compare` and `card`.
        seed: Seeds every random draw.
        out: The folder to write. By default, a new one under `runs/`.

    Returns:
        A `Run`. Its summary has the `accuracy`, the same by `categories`, and what the answers cost. Its cases are
        the answers.

    Example:
        judgeaudit.score("sample:retrieval").summary["accuracy"]
    """
    job = Job("score", out, seed, scale=scale, pass_mark=pass_mark)
    figure = None if claim is None else Figure.parse(claim)
    if track not in (None, *get_args(Track)):
        raise InputError(f"--track is standard or open, not {track!r}.")
    benchmark = job.key_for(results, key)
    system, *others = read_systems(
        job, [results], benchmark, parse_mapping(map), several(category), allow_partial
    ).values()
    if others:
        raise InputError(f"That folder holds {len(others) + 1} systems. Name one file, or use `judgeaudit compare`.")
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
        score_report(summary, system.graded),
        complete=all(item.ruling.complete for item in system.graded),
        held=checked is None or checked.holds,
    )
