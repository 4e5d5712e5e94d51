"""The `review accounts` command."""

from pathlib import Path

from judgeaudit.crowd.accounts import Role, open_accounts
from judgeaudit.crowd.venues import Venue
from judgeaudit.errors import InputError
from judgeaudit.runs.options import (
    Name,
)
from judgeaudit.runs.run import Run
from judgeaudit.signatures import with_options
from keyfix.commands.review.counts import open_review


@with_options()
def review_accounts(review: Name, people: Name, *, out: Name | None = None) -> Run:
    """Create reviewers' and experts' Argilla accounts, and let each into the right workspace.

    Generated passwords go to passwords.csv, which only you can read. An existing account keeps its password.

    Args:
        review: The folder of `review push`.
        people: A file with a username a line, or a table with `username` and, if wanted, `role` and `password`.
        out (DIR): The folder to write. By default, the review's own.

    Returns:
        A `Run`. Its summary lists the `accounts`, and names the file of new `passwords`.

    Example:
        keyfix.review_accounts("review", "people.csv")
    """
    job, opened, folder, target = open_review("accounts", review, out)
    if opened.place is None:
        raise InputError(f"{folder} is a review by spreadsheet, which needs no accounts. Push with --dataset for one.")
    venues: dict[Role, Venue] = {"reviewer": opened.place, "expert": opened.place.for_experts}
    return open_accounts(job, Path(people).expanduser(), venues, target)
