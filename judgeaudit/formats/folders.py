"""A folder of results: the files in it, and whether they are the parts of one system or several systems."""

import re
from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path

from judgeaudit.errors import InputError
from judgeaudit.formats.values import folded, some
from judgeaudit.records import Answer

_DATA_FILE = re.compile(r".*\.(jsonl?|ndjson|eval|csv|tsv|xlsx|parquet)(\.gz|\.eval-results.*)?", re.IGNORECASE)
_LM_EVAL_TOTALS = re.compile(r"results(_.*)?\.json")  # beside samples_TASK_DATE.jsonl


def entries(folder: Path) -> list[Path]:
    """What a folder holds, without hidden files and a spreadsheet's locks."""
    return sorted(entry for entry in folder.iterdir() if not entry.name.startswith((".", "~", "__")))


def is_data_file(path: Path) -> bool:
    return path.is_file() and bool(_DATA_FILE.fullmatch(path.name))


def data_files(folder: Path) -> tuple[list[Path], list[str]]:
    """The files to read, and a warning that names all else."""
    found = entries(folder)
    if len(found) == 1 and found[0].is_dir() and any(found[0].glob("samples_*")):  # lm-eval's folder for the model
        found = entries(found[0])
    if any(entry.name.startswith("samples_") for entry in found):
        found = [entry for entry in found if not _LM_EVAL_TOTALS.fullmatch(entry.name)]
    files = list(filter(is_data_file, found))
    skipped = [entry.name + "/" * entry.is_dir() for entry in found if entry not in files]
    if not files:
        inside = f" It holds {some(skipped)}: name the one that has the answers." if skipped else ""
        raise InputError(f"{folder} holds no JSON, JSON Lines, CSV, TSV, xlsx or Parquet file.{inside}")
    return files, [f"Subfolders and files of other kinds in {folder} were not read: {some(skipped)}."] * bool(skipped)


def rival_files(answers: Mapping[Path, Sequence[Answer]]) -> tuple[tuple[Path, Path], ...]:
    """The pairs of files that mostly answer the same questions."""
    if len(answers) < 2:
        return ()
    rivals = []
    ids: dict[Path, set[object]] = {
        path: {(one.group, one.id) for one in own if one.id} for path, own in answers.items()
    }
    texts: dict[Path, set[object]] = {
        path: {(one.group, folded(one.question), one.choices) for one in own if one.question}
        for path, own in answers.items()
    }
    for a, b in combinations(answers, 2):
        first, second = (texts[a], texts[b]) if texts[a] and texts[b] else (ids[a], ids[b])  # ids may start again
        if 2 * len(first & second) > min(len(first), len(second)):
            rivals.append((a, b))
    return tuple(rivals)
