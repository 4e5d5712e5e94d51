"""The `estimate` command."""

from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from judgeaudit.commands.estimate.randomness import signs_of_selection
from judgeaudit.commands.estimate.report import estimate_report
from judgeaudit.commands.estimate.samples import Sample, accepted
from judgeaudit.commands.estimate.summary import summarise_estimate
from judgeaudit.commands.label import holds_draw, read_draw, read_labels
from judgeaudit.errors import InputError
from judgeaudit.formats import Data
from judgeaudit.runs.job import Job
from judgeaudit.runs.options import (
    ResultsOptions,
)
from judgeaudit.runs.provenance import cautions, known_differences
from judgeaudit.runs.run import Run
from judgeaudit.runs.systems import System, each_system, read_systems, require_verdicts
from judgeaudit.scoring.comparison import aligned
from judgeaudit.signatures import with_options


@with_options(without=["seed"])
def estimate(labels: Data | Sequence[Data], **options: Unpack[ResultsOptions]) -> Run:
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
        samples, by_a_model = _drawn(job, draws[0])
    else:
        benchmark = job.key_for(*names)
        systems = read_systems(job, names, benchmark)
        samples, by_a_model = _labelled(job, systems, is_keyed=benchmark is not None)
    if key_difference := known_differences({sample.name: sample.grading for sample in samples}).get("key"):
        job.warnings.append(f"The systems were graded under different keys ({key_difference}).")
    summary = summarise_estimate(samples, "drawn" if draws else "assumed random", by_a_model)
    complete = not any(system.too_few for system in summary.systems)
    return job.finish(summary, list(_cases(samples)), estimate_report(summary, samples), complete=complete)


def _drawn(job: Job, folder: Path) -> tuple[list[Sample], bool]:
    job.protect(folder)
    draw, labels = read_draw(folder), read_labels(folder)
    if not labels.reviewers:
        raise InputError(f"{folder} has no labels yet. Fetch them with `judgeaudit label pull`.")
    job.setup |= {"seed": draw.seed, "reviewers": dict(sorted(labels.reviewers.items()))}
    job.setup["inputs"] = [{"name": system.name, "sha256": system.sha256} for system in draw.systems]
    job.warnings += cautions({system.name: system.grading for system in draw.systems})
    return [Sample.of_draw(system, labels) for system in draw.systems], labels.by_a_model


def _labelled(job: Job, systems: Mapping[str, System], is_keyed: bool) -> tuple[list[Sample], bool]:
    if not systems:
        raise InputError("Give the folder of `label pull`, or results that have some labels.")
    for system in systems.values():
        results = system.results
        require_verdicts(results)
        if any(answer.weight for answer in results.answers):
            raise InputError(
                f"{results.path} is a stratified draw, not a random sample. Give the folder of `label pull`."
            )
        if all(answer.human is None for answer in results.answers):
            raise InputError(
                f"{results.path} has no labels in a field `human`. Name their column with --map human=COLUMN, or draw "
                "answers to label with `judgeaudit label push`."
            )
    graded = {name: system.graded for name, system in systems.items()}
    samples = []
    for name, own in (graded if is_keyed else aligned(graded)).items():
        results = systems[name].results
        samples.append(Sample.of_results(name, results.sha256, systems[name].grading, own))
        ids = {item.answer.where: item.question.id for item in own if item.answer}
        job.warnings += signs_of_selection(samples[-1], [ids[one.where] for one in results.answers if one.where in ids])
    return samples, any(answer.by_a_model for system in systems.values() for answer in system.results.answers)


def _cases(samples: Sequence[Sample]) -> Iterator[dict[str, Any]]:
    for sample in samples:
        for unit in sample.units:
            if unit.id in sample.labels:
                texts = dict(zip(("question", "gold", "answer"), sample.shown[unit.id], strict=True))
                ruled = {"accepted": accepted(unit), "human": sample.labels[unit.id], "stratum": unit.stratum}
                yield {"system": sample.name, "id": unit.id, "category": unit.category, **texts, **ruled}
