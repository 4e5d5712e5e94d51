"""Where people are asked: in a dataset on an Argilla server, or else by sheet."""

import re

from judgeaudit.errors import InputError
from judgeaudit.records import Record

_LONGEST_NAME = 150
_NAME = re.compile(rf"[A-Za-z0-9_-]{{1,{_LONGEST_NAME}}}")


class Venue(Record):
    """A dataset's place on the server."""

    dataset: str
    workspace: str

    @property
    def for_experts(self) -> "Venue":
        return Venue(dataset=f"{self.dataset}-experts", workspace=f"{self.workspace}-experts")


class Sent(Record):
    """Where records went: to a dataset, or else to a sheet."""

    added: int
    dataset: str | None = None
    workspace: str | None = None
    url: str | None = None
    sheet: str | None = None


def choose_venue(dataset: str | None, workspace: str | None, kept: Venue | None) -> Venue | None:
    """From the flags, and from the venue that an earlier push to the same folder `kept`. None means by sheet."""
    if kept:
        if dataset in (None, kept.dataset) and workspace in (None, kept.workspace):
            return kept
        raise InputError(
            f"--out holds the records of the dataset {kept.dataset}, of the workspace {kept.workspace}. "
            "Name that dataset, or another --out."
        )
    if dataset is None:
        if workspace is not None:
            raise InputError("--workspace needs a --dataset.")
        return None
    venue = Venue(dataset=dataset, workspace=workspace or re.sub(r"[^A-Za-z0-9_-]", "-", dataset))
    if not (_NAME.fullmatch(venue.workspace) and 0 < len(dataset.strip()) == len(dataset) <= _LONGEST_NAME):
        raise InputError(f"Name the dataset and workspace in 1 to {_LONGEST_NAME} letters, digits, - or _.")
    return venue
