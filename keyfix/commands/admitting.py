"""The `review accounts` command."""

from pathlib import Path

from judgeaudit.commands.run import Name, Run
from judgeaudit.errors import InputError
from keyfix.commands.review_folders import open_review
from keyfix.reporting.reviewing import accounts_report
from keyfix.reviewing.accounts import admit, read_people
from keyfix.reviewing.server import connect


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
