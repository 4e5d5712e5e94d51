"""The one loader of the files that we store, with each format's version and the migrations that lead up to it.

To change a format, add a migration to its entry below, and keep a file of the old version under `tests/released/`.
"""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel

from judgeaudit.errors import InputError

Json = dict[str, Any]
Model = TypeVar("Model", bound=BaseModel)


@dataclass(frozen=True)
class StoredFormat:
    """One kind of stored file. Its first migration turns version 1 into 2, its second turns 2 into 3, and so on."""

    migrations: tuple[Callable[[Json], Json], ...] = ()

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def check(self, version: object, where: object) -> int:
        """Return a file's version as a number, or refuse the file if this release cannot read it."""
        if not str(version).isdecimal() or int(str(version)) < 1:
            raise InputError(f"{where} gives its format as {version!r}. Write a whole number, such as {self.version}.")
        if int(str(version)) > self.version:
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


def _same(content: Json) -> Json:
    return content


CACHE_FORMAT = StoredFormat((_same,))  # Version 2 added tables, and reads the rows of version 1 as they are.
CONFIG_FORMAT = StoredFormat()
CORRECTIONS_FORMAT = StoredFormat()
DISCLOSURE_FORMAT = StoredFormat()
DROPPED_FORMAT = StoredFormat()
FACTS_FORMAT = StoredFormat()
FAMILY_FORMAT = StoredFormat()
MANIFEST_FORMAT = StoredFormat((_hash_files,))
PROBES_FORMAT = StoredFormat()
RUBRIC_FORMAT = StoredFormat()
SUMMARY_FORMAT = StoredFormat()
