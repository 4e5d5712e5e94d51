"""The `estimate` command, and people's scores under two keys for `keyfix diff`."""

from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from judgeaudit.commands.estimate.report import estimate_report
from judgeaudit.commands.estimate.samples import Sample, drawn_samples, labelled_samples, sample_under_key
from judgeaudit.commands.estimate.summary import corrected, corrected_gap, summarise_estimate
from judgeaudit.commands.label import (
    TERMS,
    Batch,
    Kind,
    Tally,
    answered,
    are_pairs,
    holds_draw,
    label_of,
    pair_batch,
    system_batch,
)
from judgeaudit.errors import InputError
from judgeaudit.records import Record
from judgeaudit.runs.job import Job
from judgeaudit.runs.options import ResultsOptions
from judgeaudit.runs.provenance import cautions, known_differences
from judgeaudit.runs.run import Run
from judgeaudit.runs.systems import Systems, each_system, read_systems, require_verdicts
from judgeaudit.scoring.comparison import aligned
from judgeaudit.scoring.grades import Graded, Pair
from judgeaudit.scoring.points import led_by_points
from judgeaudit.signatures import with_options
from judgeaudit.stats import Rate


@with_options(without=["seed"])
def estimate(labels: Systems, **options: Unpack[ResultsOptions]) -> Run:
    """Give the score that people would give, from a judge's verdicts on every answer and labels on a few.

    Args:
        labels (LABELS…): The folder of `label pull`. Or else one or more systems' results that have a `verdict` on
            every row and a `human` on a random few; the options for reading are for those. Or a file of pairs that has
            them, or results whose criteria have `met` on all and `human` on a random few.

    Returns:
        A `Run`. Its summary has each system's `judged` and `corrected` score and its judge's `fpr` and `fnr`, and the
        corrected difference of each of the `pairs`. Its `metric` says whether those are accuracies, points or win
        rates. Its cases are the labelled answers, criteria or pairs.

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
        samples, by_a_model = drawn_samples(tally), tally.by_a_model
    else:
        batches = _labelled(job, labels)
        samples = [sample for batch, rows in batches for sample in labelled_samples(batch, rows, job.warnings)]
        tally, by_a_model = None, any(batch.by_a_model for batch, _ in batches)
    if key_difference := known_differences({sample.name: sample.grading for sample in samples}).get("key"):
        job.warnings.append(f"The systems were graded under different keys ({key_difference}). Regrade them under one.")
    summary = summarise_estimate(samples, tally, by_a_model)
    complete = all(system.corrected.value is not None for system in summary.systems)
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


def _labelled(job: Job, given: Systems) -> list[tuple[Batch, list[str]]]:
    """Read inputs that came with labels. Each batch has the `where` of its file's rows, in their order."""
    if are_pairs(job, given):
        batch = pair_batch(job, given)
        batches = [(batch, list(batch.exhibits))]
    else:
        key = job.key_for(*each_system(given))
        systems = read_systems(job, given, key)
        if not systems:
            raise InputError("Give the folder of `label pull`, or results that have some labels.")
        for system in systems.values():
            require_verdicts(system.results)
        graded = {name: answered(system).graded for name, system in systems.items()}
        kind = _kind([item for own in graded.values() for item in own])
        batches = [
            (system_batch(name, systems[name], own, kind), [answer.where for answer in systems[name].results.answers])
            for name, own in (graded if key else aligned(graded)).items()
        ]
    if bare := [batch.system.name for batch, _ in batches if all(label is None for label in batch.labels.values())]:
        raise InputError(
            f"The {TERMS[batches[0][0].kind].plural} given as {bare[0]!r} have no labels in a field `human`. "
            "Name their column with --map human=COLUMN, or draw some to label with `judgeaudit label push`."
        )
    return batches


def _kind(graded: Sequence[Graded]) -> Kind:
    """Correct points where those are the headline, or where people labelled criteria and no answer as a whole."""
    labelled = [
        any(one.answer and one.answer.human is not None for one in own)
        for own in (graded, [part for item in graded for part in item.parts])
    ]
    return "criterion" if led_by_points(graded) or labelled == [False, True] else "answer"


def _cases(samples: Sequence[Sample]) -> Iterator[dict[str, Any]]:
    for sample in samples:
        for unit in sample.units:
            if row := sample.shown.get(unit.id):
                texts = {name: row[name] for name in ("question", *TERMS[sample.kind].texts)}
                label = sample.labels[unit.id]
                ruled: dict[str, object] = {"accepted": unit.accepted, "human": None if label is None else bool(label)}
                if unit.systems:
                    ruled = {"system_a": unit.systems[0], "system_b": unit.systems[1], "value": unit.share}
                    ruled["human"] = None if label is None else label_of(label, "pair")
                own = {"system": sample.name, "id": unit.id, "category": unit.category}
                yield own | texts | ruled | {"stratum": unit.lot.stratum}
