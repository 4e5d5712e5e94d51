"""The `diff` command."""

from collections.abc import Iterator
from pathlib import Path
from typing import Unpack

from judgeaudit.commands.estimate import scores_under_keys
from judgeaudit.errors import InputError
from judgeaudit.formats import Data, parse_mapping
from judgeaudit.formats.joins import has_other_gold
from judgeaudit.judges import RECORDED
from judgeaudit.pages import count
from judgeaudit.records import Key
from judgeaudit.runs.job import Job
from judgeaudit.runs.judges import choose_judges
from judgeaudit.runs.options import JudgingOptions, Mapped, Name, several
from judgeaudit.runs.run import Run
from judgeaudit.runs.systems import System, Systems, each_system, mapped_by, read_systems
from judgeaudit.signatures import with_options
from keyfix.commands.diff.changes import UNSPECIFIED, read_changes, release_log
from keyfix.commands.diff.regrades import regrade
from keyfix.commands.diff.report import diff_report
from keyfix.commands.diff.summary import DiffSummary, summarise_diff


@with_options(
    without=["facts"], helps={"map": "The column that holds a field in the results, as in answer=prediction."}
)
def diff(
    key: Data,
    corrected: Data,
    results: Systems,
    *,
    regrade_all: bool = False,
    labels: Name | None = None,
    key_map: Mapped | None = None,
    **options: Unpack[JudgingOptions],
) -> Run:
    """Show how each system's score moves under a corrected key. One judge rules under both keys.

    Args:
        key: The original key, the folder of an earlier release, or `sample`.
        corrected: A corrected key, a corrections file, or the folder of `apply` or `review pull`.
        results (RESULTS…): One or more systems' answers, or `sample`.
        regrade_all: Judge every answer, so that one judge stands behind the ranking. Otherwise only the changed
            questions are judged, and those that have no recorded verdict.
        labels (LABELS): The folder of `label pull`, for the score that people would give under each key.
        key_map (FIELD=COLUMN…): The column that holds a field in KEY, and in a corrected key.

    Returns:
        A `Run`. Its summary has each system's `original` and `corrected` score, their `delta`, and the `ranking`.
        Its cases are every system's answers under both keys.

    Example:
        keyfix.diff("sample", "sample", "sample").summary["systems"][0]["delta"]
    """
    job = Job("diff", options)
    if RECORDED in (str(name).strip().lower() for name in several(options.get("judge"))):
        raise InputError(
            "`recorded` cannot judge under a new key. Name another judge: unchanged questions keep theirs."
        )
    if not each_system(results):
        raise InputError("Give one or more systems' results.")
    with mapped_by("--key-map"):
        original = job.key(key, parse_mapping(key_map))
        changes = read_changes(job, original, corrected)
    systems = read_systems(job, results, original)
    if bare := [system.results.path for system in systems.values() if not system.results.has_text]:
        raise InputError(f"{bare[0]} has no answers to judge again. Name their column with --map answer=COLUMN.")
    if folder := None if labels is None else Path(labels).expanduser():
        job.protect(folder)
        pairs = next(iter(systems.values())).joined.pairs
        scores_under_keys(folder, pairs, pairs)  # This refuses a folder with no labels before any judge is paid.
    [grader] = choose_judges(job)
    job.setup["regrade_all"] = regrade_all

    recorded = {name: system.graded for name, system in systems.items()}
    outdated = {name: _outdated(system, original) for name, system in systems.items()}
    regraded = job.wait(
        lambda: regrade(grader, recorded, changes, job.models, runs=job.runs, everything=regrade_all, outdated=outdated)
    )
    gradings = {name: system.grading for name, system in systems.items()}
    summary = summarise_diff(regraded, gradings, grader.id, folder, job.seed)
    job.warnings += _warnings(summary, folder)
    if unspecified := summary.found_by.get(UNSPECIFIED):
        job.notes.append(
            f"There is no found_by on {count(unspecified, 'correction')}. "
            "Corrections that were found through systems' failures favour those systems."
        )
    return job.finish(
        summary,
        [item.row(name) for name, own in regraded.items() for item in own],
        diff_report(original.name, summary, grader.id, regraded),
        complete=all(item.complete for own in regraded.values() for item in own),
    )


def _outdated(system: System, key: Key) -> set[str]:
    """Find the questions that a release had changed already, where the recorded verdicts may be older than that."""
    if system.grading.key_sha256 == key.sha256:
        return set()
    revised = {entry.id for entry in release_log(key) if entry.changes_scores}
    answered = ((item.question, item.answer) for item in system.graded if item.question.id in revised)
    return {one.id for one, answer in answered if answer and (not answer.golds or has_other_gold(one, answer))}


def _warnings(summary: DiffSummary, labels: Path | None) -> Iterator[str]:
    if through_systems := summary.found_by.get("systems"):
        yield (
            f"Systems' failures led to {count(through_systems, 'correction')}. Such corrections favour those systems: "
            "a wrong gold that they happened to match is never found that way."
        )
    for system in summary.systems if labels else ():
        if system.people is None:
            yield f"The labels are of no answers of {system.name}. Draw some with `judgeaudit label push`."
        elif system.people.unlabelled:
            yield (
                f"No draw covers {count(system.people.unlabelled, 'changed question')} of {system.name}, so people's "
                f"scores are wide intervals. Grade it under each key, and `judgeaudit label push RUN --out {labels}`."
            )
