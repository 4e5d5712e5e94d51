"""The `review accounts` command."""

from pathlib import Path

from judgeaudit.crowd.server import connect
from judgeaudit.errors import InputError
from judgeaudit.runs.job import Name, Run
from keyfix.commands.review.counts import open_review
from keyfix.commands.review.people import admit, read_people
from keyfix.commands.review.report import accounts_report


def review_accounts(review: Name, people: Name, *, out: Name | None = None) -> Run:
    """Create reviewers' and experts' Argilla accounts, and let each into the right workspace.

    Generated passwords go to passwords.csv, which only you can read. An existing account keeps its password.
    """
    job, opened, folder, target = open_review("accounts", review, out)
    if opened.place is None:
        raise InputError(f"{folder} is a review by spreadsheet, which needs no accounts. Push with --dataset for one.")
    listed = read_people(Path(people).expanduser())
    with connect() as server:
        accounts = admit(server, opened.place, listed, target / "passwords.csv", job.warnings)
    cases = [{"id": account.username, **account.model_dump()} for account in accounts.accounts]
    return job.finish(accounts, cases, accounts_report(accounts))
