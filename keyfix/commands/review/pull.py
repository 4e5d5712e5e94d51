"""The `review` commands that count votes: `status`, `escalate` and `pull`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from judgeaudit.crowd.blank_sheets import free_name, write_sheet
from judgeaudit.crowd.venues import Sent
from judgeaudit.formats import Data
from judgeaudit.formats.run_folders import Content
from judgeaudit.runs.job import Job
from judgeaudit.runs.options import (
    Name,
)
from judgeaudit.runs.run import Run
from judgeaudit.signatures import with_options
from keyfix.commands.review.counts import Count, count_votes, open_review
from keyfix.commands.review.form import load_form
from keyfix.commands.review.progress import summarise
from keyfix.commands.review.receipts import Escalated
from keyfix.commands.review.report import escalate_report, progress_report
from keyfix.corrections import FILE, write_corrections

Sheets = Data | Sequence[Data] | None


@with_options()
def review_status(review: Name, *, sheet: Sheets = None, out: Name | None = None) -> Run:
    """Show how far a review has come, and how its reviewers are doing. Nothing on the server is changed.

    Args:
        review: The folder of `review push`.
        sheet (FILE…): One person's filled sheet, as xlsx or CSV. It stays counted.
        out (DIR): The folder to write. By default, the review's own.

    Returns:
        A `Run`. Its summary counts the `decided`, `open` and `tied` questions. Its cases have every vote.

    Example:
        keyfix.review_status("review").summary["open"]
    """
    job, opened, folder, _ = open_review("status", review, out)
    with count_votes(job, opened, folder, sheet) as count:
        tally = count.tally
    progress = summarise(tally)
    return job.finish(progress, list(map(tally.row, tally.ballots)), progress_report(progress, tally, pulled=False))


@with_options()
def review_escalate(review: Name, *, sheet: Sheets = None, out: Name | None = None) -> Run:
    """Send the ties to the experts' dataset or sheet, with the votes and the council's opinions.

    Args:
        review: The folder of `review push`.
        sheet (FILE…): One person's filled sheet, as xlsx or CSV. It stays counted.
        out (DIR): The folder to write. By default, the review's own.

    Returns:
        A `Run`. Its summary has how many are `tied`, and the experts' `url` or `sheet`. Its cases are the ties.

    Example:
        keyfix.review_escalate("review").summary["tied"]
    """
    job, opened, folder, target = open_review("escalate", review, out)
    form = load_form(expert=True)
    with count_votes(job, opened, folder, sheet) as count:
        tally, pages = count.tally, count.tally.expert_pages()
        if count.hosted:
            sent = count.hosted.escalate(pages)
            count.return_unfinished()
        else:
            sent = Sent(added=len(pages), sheet=free_name(target, "experts", form) if pages else None)
    escalated = Escalated(**dict(sent), tied=len(pages))
    run = job.finish(escalated, list(map(tally.row, tally.having("tied"))), escalate_report(escalated, tally))
    if sent.sheet:
        write_sheet(target / sent.sheet, form, pages)
    return run


@with_options()
def review_pull(review: Name, *, sheet: Sheets = None, out: Name | None = None) -> Run:
    """Write corrections.jsonl from what is decided so far, and estimate the errors left in the key.

    Args:
        review: The folder of `review push`.
        sheet (FILE…): One person's filled sheet, as xlsx or CSV. It stays counted.
        out (DIR): The folder to write. By default, the review's own.

    Returns:
        A `Run`, for `apply`. Its summary is that of `review_status`, with the `residual_error_rate`.

    Example:
        keyfix.apply("sample", keyfix.review_pull("review", sheet="filled.xlsx"))
    """
    job, opened, folder, target = open_review("pull", review, out)
    with count_votes(job, opened, folder, sheet, reopen=True) as count:
        tally = count.tally
        files: dict[str, Content] = {FILE: partial(write_corrections, corrections=tally.corrections())}
        files |= _queue_again(count, job, target)
        count.return_unfinished()
    progress = summarise(tally)
    report = progress_report(progress, tally, pulled=True)
    return job.finish(progress, list(map(tally.row, tally.ballots)), report, files=files)


def _queue_again(count: Count, job: Job, target: Path) -> dict[str, Content]:
    """Find further votes for the records that a left-out reviewer leaves short: on the server, or by a new sheet."""
    short = count.tally.short
    if count.hosted:
        left_out = {(vote.item, vote.reviewer.casefold()) for ballot in short for vote in ballot.left_out}
        standing = [response for response in count.responses if response.submitted]
        count.hosted.set_aside([one for one in standing if one.filled.seat in left_out])
    if count.hosted or not short:
        return {}
    form = load_form()
    name = free_name(target, "queue", form)
    job.warnings.append(
        f"The records that are short of votes are in {name}, beside the report. Give a further reviewer a copy."
    )
    pages = {ballot.item.id: count.tally.review.pages[ballot.item.id] for ballot in short}
    return {name: partial(write_sheet, form=form, pages=pages)}
