"""Run folders: where a command's output goes. A folder is whole or untouched, and a user's work in it is never lost.

A hidden manifest names the command that wrote the folder, and has the hash of each file that it wrote. Only a file that
still has its hash is replaced or removed. All else is left alone: the user's files, files that are appended to, and
sub-folders, which may be runs of their own.
"""

import itertools
import json
import os
import tempfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats.files import sha256_of, to_json
from judgeaudit.formats.stored import MANIFEST_FORMAT, SUMMARY_FORMAT
from judgeaudit.records import Record

SUMMARY = "summary.json"
CASES = "cases.jsonl"
LABELLED = "labelled.jsonl"  # `label pull` writes it.
RUNS = Path("runs")  # It holds the folders that were given no name.

_MANIFEST = ".judgeaudit-run"
_BUILT_UP = ("label", "review", "publish")  # Each step of these adds to one folder, in which people fill in sheets.
_COPY_SECONDS = 1  # Copying a folder can date its files this far apart.

Content = str | Iterable[str] | Callable[[Path], object]  # This is text, its lines, or a function that writes a path.


class _Manifest(Record):
    command: str = ""
    files: Mapping[str, str | None] = {}  # Each name has its hash, or None if an early release wrote the file.


def check_destination(folder: Path, command: str) -> None:
    """Refuse a folder that is the user's or another command's, or a run whose files the user has changed."""
    check_writable(folder)
    manifest = _read_manifest(folder)
    if manifest is None:
        if any(not entry.name.startswith((".writing-", ".DS_Store")) for entry in folder.glob("*")):
            raise InputError(f"--out {folder} holds files and is not one of our runs. Name a new or empty folder.")
        return
    if manifest.command and _family(manifest.command) != _family(command):
        raise InputError(f"--out {folder} holds a run of `{manifest.command}`. Name another folder for `{command}`.")
    if _family(command) not in _BUILT_UP and (changed := changed_files(folder)):
        raise InputError(
            f"--out {folder} holds your changes to {', '.join(changed)}, which this run would replace. "
            "Move or rename what you changed, or name another folder."
        )


def changed_files(folder: Path) -> list[str]:
    """Name the files that we wrote and that have changed since. Where a release kept no hashes, dates tell."""
    summary = folder / SUMMARY

    def is_changed(path: Path, sha256: str | None) -> bool:
        if sha256:
            return sha256_of([path]) != sha256
        return summary.is_file() and path.stat().st_mtime > summary.stat().st_mtime + _COPY_SECONDS

    written = (_read_manifest(folder) or _Manifest()).files
    return [name for name, sha256 in written.items() if (folder / name).is_file() and is_changed(folder / name, sha256)]


def claim_folder(folder: Path, command: str) -> None:
    """Mark a folder as this command's, so that what is put there before its run is written does not bar a rerun."""
    if _read_manifest(folder) is None:
        MANIFEST_FORMAT.write(folder / _MANIFEST, _Manifest(command=command))


def check_writable(folder: Path) -> None:
    """Refuse a folder that cannot be written. Permissions do not tell all, so this tries, and leaves no trace."""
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
    return _numbered_folder(RUNS / f"{datetime.now():%Y%m%d-%H%M%S}-{command.replace(' ', '-')}")


def _numbered_folder(wanted: Path) -> Path:
    for attempt in itertools.count(1):
        folder = wanted if attempt == 1 else wanted.with_name(f"{wanted.name}-{attempt}")
        with suppress(FileExistsError):
            folder.mkdir(parents=True)
            break
    return folder


def write_run(folder: Path, summary: Mapping[str, Any], files: Mapping[str, Content | None]) -> list[str]:
    """Write every file aside and then move them in, the summary last, so that a full disk changes nothing.

    An earlier run's other files are removed, except in a draw or a review, where only those given as None are.
    Return a warning if files that may hold the user's work were in the way, which says where they are now.
    """
    command = summary["command"]
    contents = {name: content for name, content in files.items() if content is not None}
    contents[SUMMARY] = to_json(summary, indent=2) + "\n"
    earlier = (_read_manifest(folder) or _Manifest()).files
    kept = {name: sha256 for name, sha256 in earlier.items() if _family(command) in _BUILT_UP and name not in files}
    is_new = not folder.exists() or folder.parent == RUNS
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(prefix=".writing-", dir=folder) as staging:
            hashes = {name: _write(Path(staging, name), content) for name, content in contents.items()}
            _write(Path(staging, _MANIFEST), MANIFEST_FORMAT.text(_Manifest(command=command, files=kept | hashes)))
            # A manifest may have been edited, so only names that the folder lists are acted on.
            listed = {path.name for path in folder.iterdir()}
            outdated = {*contents, *files, *(earlier.keys() - kept.keys())} & listed
            theirs = [name for name in sorted(outdated) if not _has_hash(folder / name, earlier, hashes)]
            warnings = _set_aside(folder, theirs)
            for name in (SUMMARY, *(outdated - contents.keys())):
                (folder / name).unlink(missing_ok=True)
            for name in (_MANIFEST, *contents):
                Path(staging, name).replace(folder / name)
    finally:
        if is_new:
            with suppress(OSError):  # This removes the folder only if a failed write left it empty.
                folder.rmdir()
    return warnings


def _has_hash(path: Path, *hashes: Mapping[str, str | None]) -> bool:
    return path.is_file() and sha256_of([path]) in [known.get(path.name) for known in hashes]


def _set_aside(folder: Path, names: list[str]) -> list[str]:
    if not names:
        return []
    aside = _numbered_folder(folder / "earlier")
    for name in names:
        (folder / name).rename(aside / name)
    return [f"These files may hold changes of yours, so they were moved to {aside}, not replaced: {', '.join(names)}."]


def read_summary(folder: str | Path, *commands: str) -> dict[str, Any]:
    """Read the summary of a finished run. If any commands are named, it must be a run of one of them."""
    path = Path(folder, SUMMARY)
    wanted = " or ".join(f"`{command}`" for command in commands) or "an earlier command"
    try:
        summary = SUMMARY_FORMAT.stamped(SUMMARY_FORMAT.upgraded(json.loads(path.read_bytes()), path))
        command = summary["command"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"{folder} has no readable {SUMMARY}. Give the --out folder of {wanted}.") from error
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


def _family(command: str) -> str:
    return command.partition(" ")[0]


def _read_manifest(folder: Path) -> _Manifest | None:
    path = folder / _MANIFEST
    if not path.is_file():
        return None
    if path.stat().st_size:
        return MANIFEST_FORMAT.read(path, _Manifest)
    # An early release could leave it empty on a full disk.
    return _Manifest(command=read_summary(folder)["command"] if (folder / SUMMARY).is_file() else "")


def _write(path: Path, content: Content) -> str:
    """Write a file, and return its hash."""
    if callable(content):
        content(path)
    else:
        with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            file.writelines([content] if isinstance(content, str) else content)
    return sha256_of([path])
