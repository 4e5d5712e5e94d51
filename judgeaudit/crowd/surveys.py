"""What a command hands to the crowd: its records and form, and the votes that it still wants."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from judgeaudit.crowd.forms import Form, Page
from judgeaudit.crowd.server import Place
from judgeaudit.errors import InputError
from judgeaudit.records import Record


@dataclass(frozen=True)
class Survey:
    """Records that are put to people on one form."""

    form: Form
    pages: Mapping[str, Page]  # These are all the records that may be voted on, by id, in the order to show them.
    votes_needed: int
    place: Place | None  # Without one, people vote by sheet.
    sheet: str  # This is the stem of the blank sheet's name.
    for_experts: bool = False  # Experts share one dataset, in a workspace that reviewers cannot enter.


@dataclass(frozen=True)
class Want:
    """The further votes that a record needs. With 0, it is still offered to those who have not answered it."""

    votes: int = 1
    avoid: Collection[str] = ()  # These people get it only if nobody else can take it, or it has waited for days.
    again: Collection[str] = ()  # These people are asked to answer it anew.


class Sent(Record):
    """Where records went: to a dataset, or else to a sheet."""

    added: int
    dataset: str | None = None
    workspace: str | None = None
    url: str | None = None
    sheet: str | None = None


def kept_setting(flag: str, given: int | None, kept: int, what: str) -> int:
    """Return a setting of the first push, and refuse another value for it."""
    if given not in (None, kept):
        raise InputError(f"This {what} began with --{flag} {kept}, which cannot change. Leave the flag out.")
    return kept
