"""The `label` commands that follow a push: `status`, `pull` and `accounts`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from judgeaudit.commands.label.draw import Draw, holds_draw, read_draw, write_draw
from judgeaudit.commands.label.labels import Labels, LabelVote, StoredVotes, load_form
from judgeaudit.commands.label.report import progress_report
from judgeaudit.commands.label.sheets import read_sheets
from judgeaudit.commands.label.summary import summarise_progress
from judgeaudit.crowd.accounts import open_accounts
from judgeaudit.crowd.datasets import Dataset
from judgeaudit.crowd.filled_sheets import sheets_in
from judgeaudit.crowd.polls import poll
from judgeaudit.crowd.server import connect
from judgeaudit.crowd.votes import with_new_sheets
from judgeaudit.errors import InputError, SetupError
from judgeaudit.formats import Data
from judgeaudit.formats.files import json_lines
from judgeaudit.formats.run_folders import LABELLED
from judgeaudit.runs.job import Job
from judgeaudit.runs.options import (
    Name,
    several,
)
from judgeaudit.runs.run import Run
from judgeaudit.signatures import with_options

Sheets = Data | Sequence[Data] | None


@with_options()
def label_status(labels: Name, *, sheet: Sheets = None, out: Name | None = None) -> Run:
    """Show how many of the drawn answers have a label. Nothing is changed or kept.

    Args:
        labels: The folder of `label push`.
        sheet (FILE…): One person's filled sheet, or any table of `id` and `human` (and `system`, if there are several).
        out (DIR): The folder to write. By default, `status` inside that of the draw.

    Returns:
        A `Run`. Its summary counts each system's labels, and has the reviewers' `agreement`. Its cases are the drawn
        answers with their votes.

    Example:
        judgeaudit.label_status(judgeaudit.label_push("sample:retrieval")).summary["open"]
    """
    job, draw, folder = _open("status", labels, Path(labels, "status") if out is None else out)
    votes = _gather(job, draw, folder, sheet, reopen=False)
    counted = Labels([*votes.server, *votes.sheets])
    progress = summarise_progress(draw, counted)
    return job.finish(progress, list(_cases(draw, counted)), progress_report(progress, draw, counted, labels, False))


@with_options()
def label_pull(labels: Name, *, sheet: Sheets = None, out: Name | None = None) -> Run:
    """Fetch the labels so far into the draw's folder, for `estimate`, `calibrate`, `probe` and `harden`.

    Args:
        labels: The folder of `label push`.
        sheet (FILE…): One person's filled sheet, or any table of `id` and `human` (and `system`, if there are several).
        out (DIR): A folder for a copy of the draw with its labels. By default, they go into the draw's own.

    Returns:
        A `Run`, for `estimate`. Its summary and cases are those of `label_status`.

    Example:
        judgeaudit.label_pull(judgeaudit.label_push("sample:retrieval", labels=60), sheet="sample:labels")
    """
    job, draw, folder = _open("pull", labels, labels if out is None else out)
    votes = _gather(job, draw, folder, sheet, reopen=True)
    votes.write(folder)
    counted = Labels([*votes.server, *votes.sheets])
    progress = summarise_progress(draw, counted)
    report = progress_report(progress, draw, counted, labels if out is None else out, True)
    rows = list(_labelled(draw, counted))
    run = job.finish(progress, list(_cases(draw, counted)), report, files={LABELLED: json_lines(rows)})
    if run.folder and run.folder.resolve() != folder.resolve():
        write_draw(run.folder, draw)
        votes.write(run.folder)
        (folder / LABELLED).write_bytes((run.folder / LABELLED).read_bytes())
    return run


@with_options()
def label_accounts(labels: Name, people: Name, *, out: Name | None = None) -> Run:
    """Create reviewers' Argilla accounts, and let each into the draw's workspace.

    Generated passwords go to passwords.csv, which only you can read. An existing account keeps its password.

    Args:
        labels: The folder of `label push`.
        people: A file with a username a line, or a table with `username` and, if wanted, `password`.
        out (DIR): The folder to write. By default, the draw's own.

    Returns:
        A `Run`. Its summary lists the `accounts`, and names the file of new `passwords`.

    Example:
        judgeaudit.label_accounts("labels", "people.csv")
    """
    target = Path(labels if out is None else out).expanduser()
    job, draw, folder = _open("accounts", labels, target)
    if draw.place is None:
        raise InputError(f"{folder} is a draw by spreadsheet, which needs no accounts. Push with --dataset for one.")
    return open_accounts(job, Path(people).expanduser(), {"reviewer": draw.place}, target)


def _open(command: str, labels: Name, out: Name) -> tuple[Job, Draw, Path]:
    folder, target = Path(labels).expanduser(), Path(out).expanduser()
    draw = read_draw(folder)
    if target.resolve() != folder.resolve() and holds_draw(target) and read_draw(target).pages != draw.pages:
        raise InputError(f"--out {target} holds another draw. Name another folder.")
    return Job(f"label {command}", {"out": target, "seed": draw.seed}), draw, folder


def _gather(job: Job, draw: Draw, folder: Path, sheet: Sheets, reopen: bool) -> StoredVotes:
    stored = StoredVotes.read(folder)
    sheets = with_new_sheets(stored.sheets, read_sheets(sheets_in(several(sheet)), draw, job.warnings), job.warnings)
    if draw.place is None:
        return StoredVotes(sheets=tuple(sheets))
    with connect() as server:
        dataset = Dataset(server, draw.place, load_form())
        if not dataset.exists:
            raise SetupError(f"This Argilla has no dataset {dataset.name}. Set ARGILLA_API_URL to the draw's server.")
        polled = poll(dataset, draw.pages.keys())
        if reopen:
            polled.reopen()
        job.warnings += polled.remarks(folder, {record: record for record in draw.pages}, reopen)
    return StoredVotes(sheets=tuple(sheets), server=tuple(LabelVote.of(one.filled) for one in polled.responses))


def _cases(draw: Draw, labels: Labels) -> Iterator[dict[str, Any]]:
    for system in draw.systems:
        for unit in system.drawn:
            votes = [vote.model_dump(exclude={"item"}) for vote in labels.votes.get(unit.record, ())]
            label = {"label": labels.of(unit.record), "human": labels.is_right(unit.record), "votes": votes}
            yield {"system": system.name, **dict(unit), **label}


def _labelled(draw: Draw, labels: Labels) -> Iterator[dict[str, Any]]:
    """Each answer that was labelled right or wrong stands for its share of its stratum."""
    for system in draw.systems:
        sizes = Counter(unit.stratum for unit in system.units)
        decided = Counter(unit.stratum for unit in system.drawn if labels.is_right(unit.record) is not None)
        for unit in system.drawn:
            human = labels.is_right(unit.record)
            yield (
                {"format": draw.format}
                | system.rows[unit.id]
                | {
                    "system": system.name,
                    "human": human,
                    "draw_weight": None if human is None else sizes[unit.stratum] / decided[unit.stratum],
                    "labelled_by": "model" if labels.by_a_model else "people",
                    "gold_is_wrong": any(vote.human == "gold_wrong" for vote in labels.votes.get(unit.record, ())),
                }
            )
