"""The two halves of every push, status and pull: gather the votes that were given, and ask for those still wanted."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from pathlib import Path

from judgeaudit.crowd.datasets import Dataset
from judgeaudit.crowd.hosts import Host
from judgeaudit.crowd.server import connect
from judgeaudit.crowd.sheets import NEXT, Finder, SheetReader
from judgeaudit.crowd.surveys import Sent, Survey, Want
from judgeaudit.crowd.votes import Vote, append_votes, latest, read_history
from judgeaudit.crowd.workbooks import free_name, write_sheet
from judgeaudit.errors import InputError
from judgeaudit.formats import Data, locate
from judgeaudit.formats.run_folders import Content, claim_folder
from judgeaudit.formats.stored import Json
from judgeaudit.pages import count
from judgeaudit.runs.job import Job
from judgeaudit.runs.options import several


def gather_votes(
    job: Job,
    folder: Path | None,
    surveys: Sequence[Survey],
    sheet: Data | Sequence[Data] | None = None,
    *,
    find: Finder | None = None,
    if_torn: Mapping[str, str] | None = None,
    keep_sheets: bool = True,
    copy: Path | None = None,
    push: bool = False,
) -> list[Vote]:
    """Add the new votes in sheets and on the server to the folder's record, and return all the votes that stand.

    Args:
        job: The command, which gets the warnings.
        folder: The folder that keeps the votes. A first push may have none yet.
        surveys: The records that people may have voted on. Nothing on their server is changed.
        sheet: Filled sheets. Each table in memory is another person's, unless it names its reviewer.
        find: Finds the record of a row that has one of the user's own ids, or returns None to pass it over.
        if_torn: The answers that stand for one person's two different votes on a record. By default, they are refused.
        keep_sheets: If false, the sheets' votes are counted this once and not recorded.
        copy: A further folder. It gets every vote, and those that it already has are taken in.
        push: If true, the datasets need not exist.
    """
    folders = list({one.resolve(): one for one in (folder, copy) if one}.values())
    history = read_history(folder) if folder else []
    if len(folders) > 1:
        ours = {id_ for survey in surveys for id_ in survey.pages} | {vote.record for vote in history}
        theirs = read_history(folders[1])
        if theirs and ours.isdisjoint(vote.record for vote in theirs):
            raise InputError(f"--out {copy} holds the votes of another {surveys[0].form.name}. Name another folder.")
        history += theirs
    paths = [locate(one, f"reviewer-{number}") for number, one in enumerate(several(sheet), 1)]
    by_sheet = (
        SheetReader(folder, surveys, job.warnings, find, if_torn).read(paths, history) if folder and paths else []
    )
    history += _fetch(job, [survey for survey in surveys if survey.place], history, push)
    if kept := [*history, *(by_sheet if keep_sheets else ())]:
        for each in folders:
            claim_folder(each, "")
            append_votes(each, kept)
    return latest([*history, *by_sheet])


def ask(
    job: Job,
    survey: Survey,
    wanted: Mapping[str, Want],
    folder: Path | None,
    *,
    left_out: Collection[str] = (),
    push: bool = False,
) -> tuple[Sent, dict[str, Content | None]]:
    """Offer the wanted records, and withdraw the rest. Gather the votes first, so that `wanted` is up to date.

    Args:
        job: The command, which gets the warnings.
        survey: The records and their form.
        wanted: The records that need further votes.
        folder: The folder that the run will be written to, if it is known.
        left_out: The people whose votes do not count. They are offered nothing more.
        push: If true, the dataset is created where it is missing, or else a blank sheet is made.

    Returns:
        Where the records went, and the sheets for `Job.finish` to write or remove.
    """
    pages = {id_: page for id_, page in survey.pages.items() if id_ in wanted}
    blank = partial(write_sheet, form=survey.form, pages=pages)
    files: dict[str, Content | None] = {} if survey.for_experts else {f"{NEXT}.xlsx": blank if pages else None}
    if survey.place is None:
        if not (push and pages):
            return Sent(added=0), files
        name = free_name(folder, survey.sheet, survey.form) if folder else f"{survey.sheet}.xlsx"
        return Sent(added=len(pages), sheet=name), files | {name: blank}
    with connect() as server:
        host = Host(server, survey)
        if push:
            host.shared.create()
        if not host.shared.exists:
            return Sent(added=0), files
        sent = host.offer(wanted, left_out)
        if not push and (stuck := host.passed_over(wanted)):
            job.warnings.append(
                f"People discarded {count(len(stuck), 'record')} instead of voting, and nobody is left to ask. Add an "
                "account, or have them answer their Discarded list."
            )
    return sent, files


def read_plan(survey: Survey, required: bool = False) -> Json | None:
    """Read the plan that a push kept on the server. If it is `required`, a dataset with records must have one."""
    with connect() as server:
        host = Host(server, survey)
        plan: Json | None = host.noted.notes().get("plan")
        if required and plan is None and any(host.shared.records()):
            raise InputError(
                f"The dataset {host.shared.place.dataset} holds records of which no plan is left. "
                "Give the folder that pushed them as --out, or name another --dataset."
            )
    return plan


def keep_plan(crowd: Survey, experts: Survey, plan: Json) -> None:
    """Create both datasets, and keep a plan where only experts can read it, so that a new folder can carry on."""
    with connect() as server:
        datasets = [Host(server, survey).shared for survey in (crowd, experts)]
        for step in (Dataset.check, Dataset.create):
            for dataset in datasets:
                step(dataset)
        datasets[1].note(plan=plan)


def _fetch(job: Job, surveys: Sequence[Survey], history: Sequence[Vote], push: bool) -> list[Vote]:
    """Fetch the server's new votes. The recorded ones outlive their dataset, so its loss is then only a warning."""
    if not surveys:
        return []
    votes: list[Vote] = []
    with connect() as server:
        for survey in surveys:
            host = Host(server, survey)
            if not (push or host.shared.exists):
                if not history:
                    host.require()
                job.warnings.append(
                    f"This Argilla has no dataset {host.shared.place.dataset}. The votes that were pulled still count. "
                    "Check ARGILLA_API_URL, or push again to make the dataset anew."
                )
            votes += host.fetch(history)
    return votes
