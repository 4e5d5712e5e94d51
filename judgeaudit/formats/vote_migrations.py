"""The formats of votes and reviews, and how the votes of earlier releases enter the record of votes."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from xml.sax.saxutils import unescape

from pydantic import RootModel

from judgeaudit.formats.stored import Json, StoredFormat

VOTES_FORMAT = StoredFormat()  # A line of votes.jsonl.
REVIEW_FORMAT = StoredFormat((dict,))  # Version 2 has its votes in votes.jsonl, which earlier releases would not read.
NOTES_FORMAT = StoredFormat((dict,))  # A dataset's metadata. Under version 2, each account has a copy of the dataset.

_RELEASED = StoredFormat()
_Object = RootModel[Json]
_NO_ANSWERS = ("item", "reviewer", "expert", "counted")


def released_votes(folder: Path) -> Iterator[Json]:
    """Yield the votes that a release kept before there was a record of votes, as lines of that record, oldest first.

    Those releases noted neither the time of a vote, nor its file, nor what the voter was shown.
    """
    if (path := folder / "labels.json").is_file():
        labels = _RELEASED.read(path, _Object).root
        yield from (_line(vote, "argilla") for vote in labels.get("server", ()))
        yield from (_line(vote, "sheet") for vote in labels.get("sheets", ()))
    if (path := folder / "review.json").is_file():
        sheets = folder / "sheet-votes.json"
        by_sheet = _RELEASED.read(sheets, _Object).root.get("votes", ()) if sheets.is_file() else ()
        if REVIEW_FORMAT.read(path, _Object).root.get("place"):
            yield from _reported_votes(folder)
        yield from (_line(vote, "sheet") for vote in by_sheet)


def _reported_votes(folder: Path) -> Iterator[Json]:
    """A review kept its votes from Argilla only in its reports, which may by now be their last copy."""
    for path in (folder / "cases.jsonl", folder / "status" / "cases.jsonl"):
        for case in _RELEASED.read_lines(path, _Object) if path.is_file() else ():
            yield from (_line(vote | {"item": case.root["record"]}, "argilla") for vote in case.root.get("votes", ()))


def _line(vote: Json, source: str) -> Json:
    record = vote["item"]
    if vote.get("expert"):
        record = "r" + hashlib.sha256(json.dumps(("expert", record)).encode()).hexdigest()[:16]
    answers = {name: answer for name, answer in vote.items() if answer and name not in _NO_ANSWERS}
    if source == "argilla":
        answers = {name: unescape(answer) for name, answer in answers.items()}
    return {"record": record, "reviewer": vote["reviewer"], "answers": answers, "source": source}
