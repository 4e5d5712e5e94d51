"""Files that hold people's work, which cannot be computed again."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from judgeaudit.errors import InputError
from judgeaudit.records import Record


class Versioned(Record):
    """A stored file. A subclass's default for `format` is the latest that it reads."""

    format: int = 1


V = TypeVar("V", bound=Versioned)


def read_stored(path: Path, model: type[V]) -> V:
    try:
        stored = json.loads(path.read_bytes())
        check_format(stored["format"], model, path)
        return model.model_validate(stored)
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged. Restore it from a copy.") from error


def write_stored(path: Path, stored: Versioned) -> None:
    write_whole(path, lambda aside: aside.write_text(json.dumps(stored.model_dump(mode="json")), encoding="ascii"))


def check_format(version: int, model: type[Versioned], what: object) -> None:
    if version > model.model_fields["format"].default:
        raise InputError(f"{what} has format {version}, from a later judgeaudit. Upgrade to read it.")


def write_whole(path: Path, write: Callable[[Path], object]) -> None:
    """An interrupted write leaves the earlier file as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    aside = path.with_name(f".writing-{path.name}")
    write(aside)
    aside.replace(path)
