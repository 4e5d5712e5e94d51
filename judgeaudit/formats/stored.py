"""The one loader of the files that we store, with each format's version and the migrations that lead up to it.

To change a format, add a migration to its entry below, and keep a file of the old version under `tests/released/`.
"""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar
from xml.sax.saxutils import unescape

from pydantic import BaseModel, RootModel

from judgeaudit.errors import InputError

Json = dict[str, Any]
Model = TypeVar("Model", bound=BaseModel)

_Object = RootModel[Json]
_NO_ANSWERS = ("item", "reviewer", "expert", "counted")  # These fields of a released vote answer no question.


@dataclass(frozen=True)
class StoredFormat:
    """One kind of stored file. Its first migration turns version 1 into 2, its second turns 2 into 3, and so on."""

    migrations: tuple[Callable[[Json], Json], ...] = ()

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def is_later(self, version: int) -> bool:
        return version > self.version

    def is_earlier(self, version: int) -> bool:
        return version < self.version

    def check(self, version: object, where: object) -> int:
        """Return a file's version as a number, or refuse the file if this release cannot read it."""
        if not str(version).isdecimal() or int(str(version)) < 1:
            raise InputError(f"{where} gives its format as {version!r}. Write a whole number, such as {self.version}.")
        if self.is_later(int(str(version))):
            raise InputError(f"{where} has format {version}, from a later judgeaudit. Upgrade to read it.")
        return int(str(version))

    def upgraded(self, content: Mapping[str, Any], where: object) -> Json:
        """Bring a parsed file or line up to the latest version, and drop its `format`. Without one, it is version 1."""
        fields = dict(content)
        version = self.check(fields.pop("format", 1), where)
        for migrate in self.migrations[version - 1 :]:
            fields = migrate(fields)
        return fields

    def stamped(self, content: Mapping[str, Any] | BaseModel) -> Json:
        """Return the content as it is stored, with the latest version as its first field."""
        fields = content.model_dump(mode="json") if isinstance(content, BaseModel) else content
        return {"format": self.version, **fields}

    def text(self, content: Mapping[str, Any] | BaseModel) -> str:
        """Return the content as one line of JSON, which is a whole file or a line of a JSON Lines file."""
        return json.dumps(self.stamped(content), allow_nan=False) + "\n"

    def read(self, path: Path, model: type[Model]) -> Model:
        """Read a JSON file of any released version."""
        with _undamaged(path):
            return model.model_validate(self.upgraded(json.loads(path.read_bytes()), path))

    def read_lines(self, path: Path, model: type[Model]) -> list[Model]:
        """Read a JSON Lines file, whose lines may be of different versions."""
        records = []
        for number, line in enumerate(path.read_bytes().splitlines(), 1):
            if line.strip():
                with _undamaged(f"{path}, line {number},"):
                    records.append(model.model_validate(self.upgraded(json.loads(line), path)))
        return records

    def write(self, path: Path, content: Mapping[str, Any] | BaseModel) -> None:
        """Replace a JSON file. If the write fails, the earlier file stays as it was."""
        write_whole(path, lambda aside: aside.write_text(self.text(content), encoding="ascii"))

    def append(self, path: Path, records: Iterable[Mapping[str, Any] | BaseModel]) -> None:
        """Add lines to a JSON Lines file. If the write fails, none of them is added."""
        added = "".join(map(self.text, records)).encode()
        with _room_for(path), path.open("a+b", buffering=0) as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - 1, 0))
            if added and file.read(1) not in (b"", b"\n"):  # An editor may have dropped the last line's end.
                added = b"\n" + added
            try:
                while added:
                    added = added[file.write(added) :]
                os.fsync(file.fileno())
            except BaseException:
                file.truncate(size)
                raise


def write_whole(path: Path, write: Callable[[Path], object]) -> None:
    """Have `write` make the file under another name, then move it in, so that it is never seen half written."""
    aside = path.with_name(f".writing-{path.name}")
    with _room_for(path):
        try:
            write(aside)
            aside.replace(path)
        finally:
            aside.unlink(missing_ok=True)


@contextmanager
def _room_for(path: Path) -> Iterator[None]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise InputError(f"{path} could not be written ({error.strerror or error}). Make room for it.") from error


@contextmanager
def _undamaged(where: object) -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{where} is damaged. Restore it from a copy.") from error


def _hash_files(manifest: Json) -> Json:
    """Version 1 listed a folder's files by name alone, so their hashes are unknown."""
    return manifest | {"files": dict.fromkeys(manifest.get("files", ()))}


def _add_lots(draw: Json) -> Json:
    """Version 1 told each answer's verdict by its stratum alone, and had no controls."""
    systems = [system | {"units": list(map(_with_lot, system["units"]))} for system in draw.get("systems", ())]
    return draw | {"systems": systems}


def _with_lot(unit: Json) -> Json:
    stratum = unit["stratum"].replace("rejected", "not accepted")
    outcome = "correct" if stratum.startswith("accepted") else "unscored" if stratum == "no verdict" else "wrong"
    firm = None if stratum.endswith(("narrowly", "no verdict", "no answer")) else outcome == "correct"
    kept = {name: value for name, value in unit.items() if name != "stratum"}
    return kept | {"outcome": outcome, "lot": {"stratum": stratum, "firm": firm}}


def released_votes(folder: Path) -> Iterator[Json]:
    """Yield the votes that a release kept before there was a record of votes, as lines of that record, oldest first.

    Those releases noted neither the time of a vote, nor its file, nor what the voter was shown.
    """
    if (path := folder / "labels.json").is_file():
        labels = _RELEASED.read(path, _Object).root
        yield from (_vote_line(vote, "argilla") for vote in labels.get("server", ()))
        yield from (_vote_line(vote, "sheet") for vote in labels.get("sheets", ()))
    if (path := folder / "review.json").is_file():
        sheets = folder / "sheet-votes.json"
        by_sheet = _RELEASED.read(sheets, _Object).root.get("votes", ()) if sheets.is_file() else ()
        if REVIEW_FORMAT.read(path, _Object).root.get("place"):
            yield from _reported_votes(folder)
        yield from (_vote_line(vote, "sheet") for vote in by_sheet)


def _reported_votes(folder: Path) -> Iterator[Json]:
    """Yield the votes from Argilla that a released review kept only in its reports, which may be their last copy."""
    for path in (folder / "cases.jsonl", folder / "status" / "cases.jsonl"):
        for case in _RELEASED.read_lines(path, _Object) if path.is_file() else ():
            yield from (
                _vote_line(vote | {"item": case.root["record"]}, "argilla") for vote in case.root.get("votes", ())
            )


def _vote_line(vote: Json, source: str) -> Json:
    record = vote["item"]
    if vote.get("expert"):
        record = "r" + hashlib.sha256(json.dumps(("expert", record)).encode()).hexdigest()[:16]
    answers = {name: answer for name, answer in vote.items() if answer and name not in _NO_ANSWERS}
    if source == "argilla":
        answers = {name: unescape(answer) for name, answer in answers.items()}
    return {"record": record, "reviewer": vote["reviewer"], "answers": answers, "source": source}


# Where a migration is `dict`, the content is read as it is.
CACHE_FORMAT = StoredFormat((dict,))  # Version 2 added tables, and reads the rows of version 1 as they are.
CONFIG_FORMAT = StoredFormat()
CORRECTIONS_FORMAT = StoredFormat()
DISCLOSURE_FORMAT = StoredFormat()
DRAW_FORMAT = StoredFormat((_add_lots,))
DROPPED_FORMAT = StoredFormat()
FACTS_FORMAT = StoredFormat()
FAMILY_FORMAT = StoredFormat()
MANIFEST_FORMAT = StoredFormat((_hash_files,))
NOTES_FORMAT = StoredFormat((dict,))  # A dataset's metadata. Under version 2, each account has a copy of the dataset.
PROBES_FORMAT = StoredFormat()
REVIEW_FORMAT = StoredFormat((dict,))  # Version 2 has its votes in votes.jsonl, which earlier releases would not read.
RUBRIC_FORMAT = StoredFormat()
SUMMARY_FORMAT = StoredFormat()
VOTES_FORMAT = StoredFormat()  # This is a line of votes.jsonl.
_RELEASED = StoredFormat()  # Every file that held votes before votes.jsonl had version 1.
