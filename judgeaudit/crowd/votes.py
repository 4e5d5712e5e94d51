"""The record of votes, which is only ever appended to, and the check of each voter against the controls."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime, Field

from judgeaudit.crowd.surveys import Page
from judgeaudit.formats.stored import VOTES_FORMAT, released_votes
from judgeaudit.records import Record
from judgeaudit.stats import Rate, rate

MODEL = "model"  # A reviewer named so, or `model:NAME`, is no person.

_FILE = "votes.jsonl"
_LONG_AGO = datetime.min.replace(tzinfo=UTC)
_CAREFUL_SLIPS = 0.05  # A careful person misses this share of the controls.
_UNFAIR = 0.01  # A careful person is left out at most this often.


class Vote(Record):
    """What one person said of one record. With no answers, it takes back what they said before."""

    record: str
    reviewer: str
    answers: dict[str, str]
    at: AwareDatetime | None = None  # This is when Argilla saved it or its sheet was read. Early releases kept none.
    source: Literal["sheet", "table", "argilla"] = "sheet"  # A table names records by the user's own ids.
    origin: str = ""  # This is the file, or the workspace, dataset and response.
    sha256: str | None = None  # This is the hash of the file.
    shown: Page = Field(default_factory=dict)  # These are the fields as the sheet or the server had them.

    @property
    def seat(self) -> tuple[str, str]:
        """Of the votes that share a seat, the latest stands."""
        return self.record, person(self.reviewer)


class Standing(Record):
    """How one voter did on the controls."""

    votes: int
    accuracy: Rate
    left_out: bool


def person(name: str) -> str:
    """Return what names have in common if they differ only by letter case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).split())


def read_votes(folder: Path) -> list[Vote]:
    """Read the votes that stand in a folder's record. This needs no server."""
    return latest(read_history(folder))


def read_history(folder: Path) -> list[Vote]:
    """Read every vote that a folder has ever taken in, including those that were replaced."""
    if (folder / _FILE).is_file() and (recorded := VOTES_FORMAT.read_lines(folder / _FILE, Vote)):
        return recorded
    return list(map(Vote.model_validate, released_votes(folder)))


def append_votes(folder: Path, votes: Iterable[Vote]) -> None:
    """Add the votes that the folder's record lacks. The first time, those that an earlier release kept go in too."""
    path = folder / _FILE
    recorded = VOTES_FORMAT.read_lines(path, Vote) if path.is_file() else []
    known = {vote.model_dump_json() for vote in recorded}
    offered = {vote.model_dump_json(): vote for vote in (*(() if recorded else read_history(folder)), *votes)}
    if new := [vote for line, vote in offered.items() if line not in known]:
        VOTES_FORMAT.append(path, new)


def latest(history: Iterable[Vote]) -> list[Vote]:
    """Keep each person's last vote on each record, oldest first, under the first spelling of their name."""
    spellings: dict[str, str] = {}
    kept = {}
    for vote in sorted(history, key=lambda vote: vote.at or _LONG_AGO):
        name = spellings.setdefault(person(vote.reviewer), vote.reviewer)
        kept[vote.seat] = vote.model_copy(update={"reviewer": name})
    return [vote for vote in kept.values() if vote.answers]


def slips_too_often(marks: Sequence[bool]) -> bool:
    """Tell whether somebody missed more controls than a careful person would, by an exact binomial test."""
    from scipy.special import bdtrc

    misses = marks.count(False)
    return misses > 0 and bool(bdtrc(misses - 1, len(marks), _CAREFUL_SLIPS) <= _UNFAIR)


def check_voters(
    votes: Iterable[Vote],
    passes: Callable[[Vote], bool | None],
    is_poor: Callable[[Sequence[bool]], bool] = slips_too_often,
) -> dict[str, Standing]:
    """Mark each voter on the controls. `passes` says whether a vote is right, or None if its record is no control."""
    marks = defaultdict(list)
    for vote in votes:
        marks[vote.reviewer].append(passes(vote))
    standings = {}
    for name, own in sorted(marks.items()):
        on_controls = [mark for mark in own if mark is not None]
        standings[name] = Standing(votes=len(own), accuracy=rate(on_controls), left_out=is_poor(on_controls))
    return standings
