"""The `label push` command."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from judgeaudit import sample
from judgeaudit.commands.label.draw import Draw, SystemDraw, holds_draw, read_draw, units_of, write_draw
from judgeaudit.commands.label.labels import load_form
from judgeaudit.commands.label.pages import columns_of, page_of, record_id
from judgeaudit.commands.label.report import push_report
from judgeaudit.commands.label.summary import summarise_push
from judgeaudit.crowd.blank_sheets import free_name, write_sheet
from judgeaudit.crowd.datasets import Dataset
from judgeaudit.crowd.forms import Page
from judgeaudit.crowd.server import connect
from judgeaudit.crowd.venues import Sent, choose_venue
from judgeaudit.errors import InputError
from judgeaudit.formats import Data, read_key
from judgeaudit.formats.columns import plain_name
from judgeaudit.formats.keys import cited_texts
from judgeaudit.records import Key
from judgeaudit.runs.job import Job
from judgeaudit.runs.options import ResultsOptions, several
from judgeaudit.runs.run import Run
from judgeaudit.runs.systems import System, each_system, read_systems, require_verdicts
from judgeaudit.scoring.grades import Graded, with_users_columns
from judgeaudit.signatures import with_options
from judgeaudit.stats import SEED

_SHEET = "labels"


@with_options()
def label_push(
    results: Data | Sequence[Data],
    *,
    labels: int = 200,
    reviewers: int | None = None,
    dataset: str | None = None,
    workspace: str | None = None,
    show: str | Sequence[str] | None = None,
    **options: Unpack[ResultsOptions],
) -> Run:
    """Draw graded answers and put them to people, in Argilla or as a spreadsheet.

    Pushing again to the same --out, with more --labels or another system, adds to the draw and loses no label.

    Args:
        results (RESULTS…): One or more systems' answers with their verdicts, or `sample`.
        labels (N): How many of each system's answers to draw, in all.
        reviewers (K): How many people label each answer. By default, one.
        dataset (NAME): The Argilla dataset. Without one, a spreadsheet is written.
        workspace (NAME): The reviewers' workspace. By default, it is named as the dataset.
        show (COLUMN…): A further column that reviewers must see, such as context.

    Returns:
        A `Run`, for `label_pull` and `estimate`. Its summary has the `margin` that each system's labels should buy.
        Its cases are the `system` and `id` of each answer drawn.

    Example:
        judgeaudit.label_push("sample:retrieval", labels=60).summary["sheet"]
    """
    folder = None if (out := options.get("out")) is None else Path(out).expanduser()
    before = _starting_draw(folder, labels, reviewers, options.get("seed"), dataset, workspace)
    options["seed"] = before.seed
    job = Job("label push", options)
    names = each_system(results)
    benchmark = job.key_for(*names)
    given = read_systems(job, names, benchmark)
    if not given:
        raise InputError("Give one or more systems' graded answers.")

    systems, pages = {system.name: system for system in before.systems}, dict[str, Page]()
    for name, system in given.items():
        _check_material(system, several(show))
        own = _continued(name, system, systems.get(name))
        chosen = own.choose(labels, before.seed) | own.rows.keys()
        drawn = [item for item in system.graded if item.question.id in chosen]
        systems[name] = own.model_copy(update={"rows": {item.question.id: _row(item) for item in drawn}})
        cited = _evidence(job, system, benchmark, drawn)
        pages |= {record_id(item): page_of(item, cited.get(item.question.id), several(show)) for item in drawn}
    draw = before.with_pages(list(systems.values()), pages)

    sent = _send(draw, len(draw.pages) - len(before.pages), folder)
    pushed = summarise_push(draw, sent)
    cases = [{"system": system.name, **dict(unit)} for system in draw.systems for unit in system.drawn]
    run = job.finish(pushed, cases, push_report(pushed, draw))
    if folder := folder or run.folder:
        write_draw(folder, draw)
        if sent.sheet:
            write_sheet(folder / sent.sheet, load_form(), draw.pages)
    return run


def _starting_draw(
    folder: Path | None,
    labels: int,
    reviewers: int | None,
    seed: int | None,
    dataset: str | None,
    workspace: str | None,
) -> Draw:
    for flag, size in {"labels": labels, "reviewers": reviewers}.items():
        if size is not None and size < 1:
            raise InputError(f"--{flag} must be 1 or more, not {size}.")
    draw = Draw(seed=SEED if seed is None else seed, votes_needed=reviewers or 1)
    if folder and holds_draw(folder):
        draw = read_draw(folder)
    for flag, given, kept in (("reviewers", reviewers, draw.votes_needed), ("seed", seed, draw.seed)):
        if given not in (None, kept):
            raise InputError(f"This draw began with --{flag} {kept}, which cannot change. Leave the flag out.")
    return draw.model_copy(update={"place": choose_venue(dataset, workspace, draw.place)})


def _check_material(system: System, show: Sequence[str]) -> None:
    results = system.results
    require_verdicts(results)
    if not results.has_text:
        raise InputError(f"{results.path} has no answers to show. Name their column with --map answer=COLUMN.")
    if not any(item.question.text or item.question.gold for item in system.graded):
        raise InputError(f"{results.path} has no questions to show. Give --key KEY, or --map question=COLUMN.")
    if any(answer.weight for answer in results.answers):
        raise InputError(f"{results.path} is a draw already. Give the graded answers that it was drawn from.")
    for name in show:
        if not any(plain_name(name) in columns_of(item) for item in system.graded):
            raise InputError(f"{results.path} has no column {name!r} for --show. Verdicts and labels are never shown.")


def _continued(name: str, system: System, earlier: SystemDraw | None) -> SystemDraw:
    """An earlier draw keeps its strata, which a later version of `local` might sort otherwise."""
    if earlier is None:
        return SystemDraw(
            name=name, sha256=system.results.sha256, grading=system.grading, units=units_of(system.graded)
        )
    now = [(item.question.id, item.ruling.share, record_id(item)) for item in system.graded]
    if set(now) != {(unit.id, unit.share, unit.record) for unit in earlier.units}:
        raise InputError(
            f"--out holds a draw of {name} with other questions, answers or verdicts. Give those again, or name "
            "another --out."
        )
    return earlier


def _row(item: Graded) -> dict[str, object]:
    """As `calibrate` and `probe --labelled` will read it. Any label that came with the answers is left behind."""
    assert item.answer
    answer = replace(item.answer, human=None, human_mark=None, human_unsure=False)
    row = {"id": item.question.id, **item.question.columns(), "answer": answer.text, "verdict": answer.recorded}
    return with_users_columns(row | dict.fromkeys(("system", "labelled_by", "gold_is_wrong")), item.question, answer)


def _evidence(job: Job, system: System, key: Key | None, drawn: Sequence[Graded]) -> dict[str, str]:
    if key is None and system.grading.key == sample.NAME:
        key = read_key(sample.NAME)
    if key is None:
        if system.grading.key:
            job.warnings.append(f"Reviewers see no evidence from {system.grading.key}. To show it, give it as --key.")
        return {}
    ids = {item.question.id for item in drawn}
    return cited_texts(key, [question for question in key.questions if question.id in ids])


def _send(draw: Draw, added: int, folder: Path | None) -> Sent:
    if draw.place is None:
        return Sent(added=added, sheet=free_name(folder, _SHEET, load_form()) if folder else f"{_SHEET}.xlsx")
    with connect() as server:
        dataset = Dataset(server, draw.place, load_form())
        dataset.check(draw.votes_needed)
        dataset.create(draw.votes_needed)
        return dataset.send_missing(draw.pages)
