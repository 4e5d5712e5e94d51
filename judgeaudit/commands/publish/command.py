"""The `publish` command."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from judgeaudit import sample
from judgeaudit.commands.card import card
from judgeaudit.commands.compare import compare
from judgeaudit.commands.estimate import estimate
from judgeaudit.commands.label import Tally, label_pull
from judgeaudit.commands.publish.report import NEXT_SHEET, folder_files, leaderboard, with_directions
from judgeaudit.commands.publish.steps import (
    LABELS,
    PRIVATE,
    file_name,
    plan_steps,
    price_steps,
    take_steps,
    update_draw,
)
from judgeaudit.commands.publish.summary import Labels, corrected_in, summarise_publication
from judgeaudit.errors import InputError
from judgeaudit.formats import Data
from judgeaudit.formats.run_folders import SUMMARY, read_cases, read_summary
from judgeaudit.judges import RECORDED, member_names
from judgeaudit.pages import Report
from judgeaudit.records import Key, Record
from judgeaudit.runs.job import Job
from judgeaudit.runs.judges import choose_judges, ready_to_judge, require_material
from judgeaudit.runs.options import GradingOptions, several
from judgeaudit.runs.run import Run
from judgeaudit.runs.systems import System, Systems, each_system, read_systems
from judgeaudit.signatures import with_options


@with_options(
    first=["key", "judge", "fallback", "rubric", "labels", "sheet", "dataset", "out"],
    helps={
        "key": "The benchmark's questions and golds, or the folder that `keyfix apply` wrote.",
        "out": "The folder to write. Give the same one each time, since it keeps the labels.",
    },
)
def publish(
    results: Systems,
    *,
    labels: int = 200,
    sheet: Data | Sequence[Data] | None = None,
    dataset: str | None = None,
    reviewers: int | None = None,
    by_category: bool = False,
    audit_questions: int | None = None,
    **options: Unpack[GradingOptions],
) -> Run:
    """Go from systems' answers to a leaderboard, a paper's table and its methods.

    It audits the judge, grades every system, and draws answers for people to label. While it waits for them, it exits
    with status 3. Run it again after any change: it redoes only what changed, and asks only for new labels.

    Args:
        results (RESULTS…): The systems' answers, or a folder with one each. `sample` alone brings its own
            model-labelled votes. In Python, a dictionary names the systems.
        labels (N): How many of each system's answers people label.
        sheet (FILE…): A filled copy of next.xlsx, or any table of `system`, `id` and `human`.
        dataset (NAME): Ask for the labels in this Argilla dataset.
        reviewers (K): How many people label each answer. By default, one.
        by_category: Draw enough of each category for a corrected score of its own.
        audit_questions (N): Audit the judge on this many questions, to spend less. By default, on all.

    Returns:
        A `Run`. Its summary has the `systems`, best first, the corrected difference of each of the `pairs`, and how
        many votes it is `waiting` for. Its cases are every system's answers with the judge's verdicts.

    Example:
        judgeaudit.publish("sample", labels=60).summary["systems"][0]["corrected"]
    """
    for flag, size in {"labels": labels, "reviewers": reviewers, "audit-questions": audit_questions}.items():
        if size is not None and size < 1:
            raise InputError(f"--{flag} must be 1 or more, not {size}.")
    job = Job("publish", options)
    key, systems = _read_inputs(job, results)
    steps = plan_steps(job, key, systems, audit_questions)
    if job.models.dry_run:
        price_steps(job, steps, job.models)
        return job.finish(Record(), [], Report("", [], []))

    folder = job.claim()
    audit, *gradings = take_steps(job, steps, folder)
    graded = {name: folder / step.place for name, step in zip(systems, steps[1:], strict=True)}
    sheets = _sheets(several(sheet), folder)
    if not (sheets or dataset) and _is_whole_sample(results, key):
        sheets = [f"{sample.NAME}:labels"]
    found = compared = None
    # Labels are shared out by the verdicts, so the draw waits for those that a budget or a batch holds up.
    if not job.models.incomplete or all(step.is_whole(folder) for step in steps[1:]):
        draw = {"labels": labels, "dataset": dataset, "reviewers": reviewers, "by_category": by_category}
        found = _collect_labels(job, graded, sheets, folder, draw)
        if len(graded) > 1 and not corrected_in(found):
            compared = compare(graded, seed=job.seed, out=folder / PRIVATE / "compare").summary
    elif sheets:
        job.warnings.append("No --sheet was read, since the grading is not finished. Give it again once that is.")

    release = _release_of(key)
    others = [folder / steps[0].place, *([key.path.parent] if release else [])]
    cards = {name: _card(job, name, [run, *others], folder, found) for name, run in graded.items()}
    summary = summarise_publication(
        key, release, audit, dict(zip(systems, gradings, strict=True)), systems, found, compared
    )
    page = leaderboard(summary, {name: run.summary for name, run in cards.items()})
    is_whole = all(step.is_whole(folder) for step in steps)
    return job.finish(
        summary,
        [{"system": name, **case} for name, run in cards.items() for case in read_cases(Path(run))],
        with_directions(page, summary, folder, is_named=options.get("out") is not None, is_whole=is_whole),
        files=folder_files(page, summary, folder, job.warnings),
        complete=is_whole and summary.is_final,
    )


def _read_inputs(job: Job, results: Systems) -> tuple[Key, dict[str, System]]:
    """Read the key, the systems and the judge, and refuse what would go wrong after money is spent."""
    if not isinstance(results, Mapping):
        results = [own for given in each_system(results) for own in _subfolders(given) or [given]]
    key = job.key_for(*each_system(results))
    if key is None:
        raise InputError(
            "Give the benchmark's questions and golds with --key, so that every system is held to the same ones. "
            "If your results have a column `gold`, one of their files serves as the key."
        )
    systems = read_systems(job, results, key)
    for columns in job.setup.get("columns", {}).values():  # The files' own verdicts and labels are not used.
        columns.pop("verdict", None)
        columns.pop("human", None)
    if not systems:
        raise InputError("Give one or more systems' answers, or `sample`.")
    if any(item.question.has_criteria_alone for system in systems.values() for item in system.graded):
        raise InputError(
            "Some questions have criteria and no gold, and `publish` ranks by right and wrong answers alone. Score "
            "them with `judgeaudit grade` and `judgeaudit compare`."
        )
    touched = {name: {item.question.category for item in system.graded} for name, system in systems.items()}
    for name, own in touched.items():
        if not job.categories and (lacking := set().union(*touched.values()) - own):
            raise InputError(
                f"{name} has no answers in {', '.join(sorted(lacking))}, and another system has. Name each category "
                "to score with --category. In those, a question with no answer counts as wrong."
            )
    [judge] = choose_judges(job)
    if RECORDED in member_names(judge.id.judge):
        raise InputError(
            "`publish` grades every system with one judge, so it takes no recorded verdicts. Name a --judge, or "
            "rank the verdicts that came with the files by `judgeaudit compare`."
        )
    require_material([system.results for system in systems.values()], [judge])
    ready_to_judge(job, next(iter(systems.values())).joined.pairs, [judge])
    return key, systems


def _subfolders(given: Data) -> list[Data]:
    """List the systems of a folder that holds nothing but a folder for each."""
    if not isinstance(given, str | PathLike) or not (folder := Path(given).expanduser()).is_dir():
        return []
    entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith("."))
    return [*entries] if len(entries) > 1 and all(entry.is_dir() for entry in entries) else []


def _is_whole_sample(results: Systems, key: Key) -> bool:
    """Say whether the sample's own votes apply. They are of its answers, under its key as it stands."""
    given = [] if isinstance(results, Mapping) else several(results)
    is_sample = len(given) == 1 and isinstance(given[0], str) and given[0] == sample.NAME
    return is_sample and key.path == sample.locate(sample.NAME)


def _sheets(given: Sequence[Data], folder: Path) -> list[Data]:
    """Pass over the folder's own sheet once it is gone, so that a command that names it can be repeated."""
    own = (folder / NEXT_SHEET).resolve()
    return [one for one in given if not isinstance(one, str | PathLike) or own.exists() or Path(one).resolve() != own]


def _collect_labels(
    job: Job, graded: Mapping[str, Path], sheets: Sequence[Data], folder: Path, draw: Mapping[str, Any]
) -> Labels:
    """Bring the draw up to date, take in the new votes, and correct the scores by all that there are."""
    url = update_draw(graded, folder, {**draw, "seed": job.options.get("seed")})
    job.warnings += label_pull(folder / LABELS, sheet=sheets).summary["warnings"]
    tally = Tally.read(folder / LABELS)
    estimated = estimate(folder / LABELS, out=folder / PRIVATE / "estimate") if tally.reviewers else None
    return Labels(tally, url, estimated)


def _release_of(key: Key) -> dict[str, Any] | None:
    """Read the run of `keyfix apply` that wrote this very key, if one did."""
    if key.content is not None or not (key.path.parent / SUMMARY).is_file():
        return None
    try:
        applied = read_summary(key.path.parent, "apply")
    except InputError:
        return None
    return applied if applied["corrected_sha256"] == key.sha256 else None


def _card(job: Job, name: str, runs: Sequence[Path], folder: Path, found: Labels | None) -> Run:
    """Write a system's card. Each system has its own disclosure, which starts blank."""
    disclosure = folder / PRIVATE / "disclosures" / f"{file_name(name)}.toml"
    if not disclosure.exists():
        card(init=True, disclosure=disclosure)
    estimated = [found.estimated] if found and found.estimated and name in corrected_in(found) else []
    key = job.options.get("key")
    return card(
        [*runs, *estimated],
        disclosure=disclosure,
        key=sample.NAME if key is None else key if isinstance(key, str | PathLike) else None,
        out=folder / PRIVATE / "cards" / file_name(name),
    )
