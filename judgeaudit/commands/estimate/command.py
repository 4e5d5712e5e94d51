"""The `estimate` command, and people's scores under two keys for `keyfix diff`."""

from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from judgeaudit.commands.estimate.report import estimate_report
from judgeaudit.commands.estimate.samples import Sample, drawn_sample, labelled_sample, sample_under_key
from judgeaudit.commands.estimate.summary import corrected, corrected_gap, summarise_estimate
from judgeaudit.commands.label import Tally, answered, holds_draw
from judgeaudit.errors import InputError
from judgeaudit.records import Record
from judgeaudit.runs.job import Job
from judgeaudit.runs.options import ResultsOptions
from judgeaudit.runs.provenance import cautions, known_differences
from judgeaudit.runs.run import Run
from judgeaudit.runs.systems import System, Systems, each_system, read_systems, require_verdicts
from judgeaudit.scoring.comparison import aligned
from judgeaudit.scoring.grades import Pair
from judgeaudit.signatures import with_options
from judgeaudit.stats import Rate


@with_options(without=["seed"])
def estimate(labels: Systems, **options: Unpack[ResultsOptions]) -> Run:
    """Give the score that people would give, from a judge's verdicts on every answer and labels on a few.

    Args:
        labels (LABELS…): The folder of `label pull`. Or else one or more systems' results that have a `verdict` on
            every row and a `human` on a random few; the options for reading are for those.

    Returns:
        A `Run`. Its summary has each system's `judged` and `corrected` score and its judge's `fpr` and `fnr`, and the
        corrected difference of each of the `pairs`. Its cases are the labelled answers.

    Example:
        drawn = judgeaudit.label_push("sample:retrieval", labels=60)
        judgeaudit.estimate(judgeaudit.label_pull(drawn, sheet="sample:labels")).summary["systems"][0]["corrected"]
    """
    job = Job("estimate", options)
    names = each_system(labels)
    folders = [Path(name).expanduser() for name in names if isinstance(name, str | PathLike)]
    if draws := list(filter(holds_draw, folders)):
        if len(names) > 1 or options.get("key") is not None or job.categories or job.mapping or job.allow_partial:
            raise InputError(
                f"{draws[0]} is a draw, whose systems and questions were settled by `label push`. Give it alone."
            )
        tally = _noted_tally(job, draws[0])
        samples, by_a_model = [drawn_sample(system, tally) for system in tally.draw.systems], tally.by_a_model
    else:
        key = job.key_for(*names)
        systems = read_systems(job, labels, key)
        tally, samples = None, _labelled(job, systems, is_keyed=key is not None)
        by_a_model = any(answer.by_a_model for system in systems.values() for answer in system.results.answers)
    if key_difference := known_differences({sample.name: sample.grading for sample in samples}).get("key"):
        job.warnings.append(f"The systems were graded under different keys ({key_difference}). Regrade them under one.")
    summary = summarise_estimate(samples, tally, by_a_model)
    complete = not any(system.too_few for system in summary.systems)
    return job.finish(summary, list(_cases(samples)), estimate_report(summary, samples), complete=complete)


class KeyScores(Record):
    """People's score of one system under two keys. A rate is empty where the labels are too few."""

    original: Rate
    corrected: Rate
    delta: Rate  # This is the corrected key's score minus the original's, on the questions that both have.
    labels: int
    unlabelled: int  # No draw covers this many of the changed questions, so the intervals let them go either way.
    model_labelled: bool
    unchecked: bool


def scores_under_keys(folder: Path, original: Sequence[Pair], revised: Sequence[Pair]) -> KeyScores | None:
    """Give people's score of one system under two keys, or None if the label folder has no draw of its answers.

    Args:
        folder: The folder of `label pull`.
        original: The system's answers, each with its question in the original key.
        revised: The same answers, each with its question in the corrected key.
    """
    tally = _read_tally(folder)
    before, after = sample_under_key(original, tally), sample_under_key(revised, tally)
    if before is None or after is None:
        return None
    gap = corrected_gap(after, before)
    return KeyScores(
        original=corrected(before, before.units).corrected,
        corrected=corrected(after, after.units).corrected,
        delta=gap.delta if gap else Rate(),
        labels=after.decided(after.units),
        unlabelled=len({unit.id for own in (before, after) for unit in own.units if unit.lot.wave < 0}),
        model_labelled=tally.by_a_model,
        unchecked=tally.unchecked,
    )


def _read_tally(folder: Path) -> Tally:
    tally = Tally.read(folder)
    if not tally.reviewers:
        raise InputError(f"{folder} has no labels yet. Fetch them with `judgeaudit label pull`.")
    return tally


def _noted_tally(job: Job, folder: Path) -> Tally:
    """Read a draw with its votes, and note in the run's set-up what it was made from."""
    job.protect(folder)
    tally = _read_tally(folder)
    job.setup |= {"seed": tally.draw.seed, "reviewers": tally.reviewers}
    job.setup["inputs"] = [{"name": system.name, "sha256": system.sha256} for system in tally.draw.systems]
    job.warnings += cautions({system.name: system.grading for system in tally.draw.systems})
    return tally


def _labelled(job: Job, systems: Mapping[str, System], is_keyed: bool) -> list[Sample]:
    if not systems:
        raise InputError("Give the folder of `label pull`, or results that have some labels.")
    for system in systems.values():
        results = system.results
        require_verdicts(results)
        if all(answer.human is None for answer in results.answers):
            raise InputError(
                f"{results.path} has no labels in a field `human`. Name their column with --map human=COLUMN, or draw "
                "answers to label with `judgeaudit label push`."
            )
    graded = {name: answered(system).graded for name, system in systems.items()}
    shared = graded if is_keyed else aligned(graded)
    return [labelled_sample(name, systems[name], own, job.warnings) for name, own in shared.items()]


def _cases(samples: Sequence[Sample]) -> Iterator[dict[str, Any]]:
    for sample in samples:
        for unit in sample.units:
            if unit.id in sample.shown:
                texts = dict(zip(("question", "gold", "answer"), sample.shown[unit.id], strict=True))
                ruled = {"accepted": unit.accepted, "human": sample.labels[unit.id], "stratum": unit.lot.stratum}
                yield {"system": sample.name, "id": unit.id, "category": unit.category, **texts, **ruled}
