"""Run folders: where a command's output goes, written so that it is whole or plainly not there."""

import itertools
import json
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError

FORMAT = 1
SUMMARY = "summary.json"
CASES = "cases.jsonl"
LABELLED = "labelled.jsonl"  # in the folder of `label pull`
RUNS = Path("runs")  # holds the folders that were given no name

_MANIFEST = ".judgeaudit-run"  # lists the files that are ours to replace, even after an interrupted write
_PEOPLES_WORK = {"review": "a review", "label": "a draw of labels"}  # their folders cannot be computed again

Content = str | Iterable[str] | Callable[[Path], object]  # text, lines of text, or a function that writes the path


def to_json(value: object, indent: int | None = None) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, indent=indent)


def json_lines(rows: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    return (to_json(row) + "\n" for row in rows)


def check_destination(folder: Path, command: str) -> None:
    """Refuse a folder in which writing could cost the user something."""
    check_writable(folder)
    if not folder.exists():
        return
    manifest = _read_manifest(folder)
    if not manifest and any(folder.iterdir()):
        raise InputError(f"--out {folder} holds files and is not one of our runs. Name a new or empty folder.")
    kind = manifest.get("command", "").partition(" ")[0]
    if kind in _PEOPLES_WORK and not command.startswith(kind):
        raise InputError(f"--out {folder} holds {_PEOPLES_WORK[kind]}, which would be lost. Name another folder.")


def check_writable(folder: Path) -> None:
    """By trying, since permissions do not tell all. It leaves nothing behind."""
    places = [folder.absolute(), *folder.absolute().parents]
    new = list(itertools.takewhile(lambda place: not os.path.lexists(place), places))
    nearest = places[len(new)]
    try:
        with tempfile.TemporaryDirectory(prefix=".writing-", dir=nearest) as trial:
            Path(trial, *(place.name for place in reversed(new)), SUMMARY).mkdir(parents=True)
    except OSError as error:
        why = f"{nearest} is a file" if nearest.is_file() else error.strerror
        raise InputError(f"{folder} cannot be written ({why}). Name another --out.") from error


def new_folder(command: str) -> Path:
    """Make a folder under `runs/` that no other run has."""
    stem = f"{datetime.now():%Y%m%d-%H%M%S}-{command.replace(' ', '-')}"
    for attempt in itertools.count(1):
        folder = RUNS / (stem if attempt == 1 else f"{stem}-{attempt}")
        try:
            folder.mkdir(parents=True)
        except FileExistsError:
            continue
        break
    return folder


def write_run(folder: Path, summary: Mapping[str, Any], files: Mapping[str, Content]) -> None:
    """Write all files aside, then move them in with the summary last: a folder that has one is whole.

    What an earlier run wrote there is removed, except in a review or a draw, which several commands build up.
    """
    command = summary["command"]
    contents = {**files, SUMMARY: to_json(summary, indent=2) + "\n"}
    folder.mkdir(parents=True, exist_ok=True)
    earlier = set(_read_manifest(folder).get("files", []))
    manifest = {"format": FORMAT, "command": command, "files": sorted(earlier | set(contents))}
    _write(folder / _MANIFEST, to_json(manifest))
    with tempfile.TemporaryDirectory(prefix=".writing-", dir=folder) as staging:
        for name, content in contents.items():
            _write(Path(staging, name), content)
        (folder / SUMMARY).unlink(missing_ok=True)
        if not command.startswith(tuple(_PEOPLES_WORK)):
            for path in list(folder.iterdir()):
                if path.name in earlier and path.is_file():
                    path.unlink()
        for name in contents:
            Path(staging, name).replace(folder / name)


def read_summary(folder: str | Path, *commands: str) -> dict[str, Any]:
    """The summary of a finished run, of one of these commands if any are named."""
    path = Path(folder, SUMMARY)
    wanted = " or ".join(f"`{command}`" for command in commands) or "an earlier command"
    try:
        summary: dict[str, Any] = json.loads(path.read_bytes())
        version, command = int(summary["format"]), summary["command"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"{folder} has no readable {SUMMARY}. Give the --out folder of {wanted}.") from error
    if version > FORMAT:
        raise InputError(f"{path} has format {version}, from a later judgeaudit. Upgrade to read it.")
    if summary.get("dry_run"):
        raise InputError(f"{folder} is a dry run, which has no results. Run it without --dry-run.")
    if command.startswith("label ") and commands and not (Path(folder) / LABELLED).is_file():
        raise InputError(f"{folder} is a draw with no labels yet. Fetch them with `judgeaudit label pull`.")
    if commands and command not in commands:
        raise InputError(f"{folder} is a run of `{command}`. Give the --out folder of {wanted}.")
    return summary


def read_cases(folder: str | Path) -> list[dict[str, Any]]:
    path = Path(folder, CASES)
    try:
        with path.open("rb") as lines:
            return [json.loads(line) for line in lines if line.strip()]
    except (OSError, ValueError) as error:
        raise InputError(f"{path} cannot be read ({error}). Run its command again.") from error


def _read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / _MANIFEST
    try:
        return dict(json.loads(path.read_bytes()))
    except FileNotFoundError:
        return {}
    except ValueError:  # cut short by a full disk, but ours all the same
        return {"files": []}


def _write(path: Path, content: Content) -> None:
    if callable(content):
        content(path)
        return
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        file.writelines([content] if isinstance(content, str) else content)
