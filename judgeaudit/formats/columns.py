"""Finding our fields among a file's columns."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats.files import Origin
from judgeaudit.formats.values import json_safe

FIELDS = (
    *("id", "question", "gold", "answer", "category", "group", "evidence", "unanswerable", "facts", "choices"),
    *("criteria", "all_required", "system", "verdict", "human", "latency_ms", "tokens", "cost", "retrieved", "tier"),
    *("draw_weight", "family", "expect", "answer_a", "answer_b", "system_a", "system_b", "swapped", "rows"),
)
VERDICT_NAMES = ("verdict", "llm_judgments", "autoeval_label.label", "llm_score", "grade")

# These are never passed along with a row, so no judge is shown them.
_RULINGS = {"human", "swapped", *(name.partition(".")[0] for name in VERDICT_NAMES)}
_MAY_SHARE = ("id", "group")  # Their column can be the question or the category too.
_DEEPEST_PATH = 4  # A message lists columns to this depth, though a mapping may go deeper.
_HINTS = {  # These are only ever suggested, since each could mean something else.
    "id": ("case_id", "qid", "uid"),
    "question": ("q", "query", "prompt", "input"),
    "gold": ("truth", "expected", "reference", "target", "solution", "label", "a"),
    "answer": ("output", "actual_output", "reply", "completion", "model_answer"),
}
_NEVER = {  # A column whose name matches is never suggested for that field.
    "answer": r"gold|truth|target|expected|reference|correct|key|ideal|hash|id$",
    "question": r"hash|sha|id$|type$",
    "gold": r"hash|id$|pred|model|generated",
}


@dataclass(frozen=True, slots=True)
class Row:
    """One row of a file, by the file's own names for its columns."""

    cells: Mapping[str, Any]
    where: str  # Messages name the file and row by this.
    number: int
    group: str | None = None  # This is the name of its list, where a file has several.
    others: Mapping[str, Any] | None = None  # These are the user's own columns, if the cells hold more.

    def filled(self) -> dict[str, Any]:
        """Return the cells that hold something, by their plain names."""
        return {plain_name(name): value for name, value in self.cells.items() if value != ""}


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    """Fold a name's letter case, spaces and hyphens, so that `Question ID` is `question_id`."""
    return re.sub(r"[\s_-]+", "_", name.strip().casefold())


def parse_mapping(pairs: Sequence[str] | Mapping[str, str] | str | None) -> dict[str, str]:
    """Turn the values of `--map field=column` into a dictionary, and refuse a field that we do not have."""
    if isinstance(pairs, Mapping):
        pairs = [f"{field}={column}" for field, column in pairs.items()]
    mapping: dict[str, str] = {}
    for pair in [pairs] if isinstance(pairs, str) else pairs or ():
        name, _, column = (part.strip() for part in pair.partition("="))
        field = plain_name(name)
        if field not in FIELDS or not column:
            raise InputError(f"--map takes FIELD=COLUMN, not {pair!r}. The fields are {', '.join(FIELDS)}.")
        if mapping.setdefault(field, column) != column:
            raise InputError(f"--map gives {field} two columns, {mapping[field]} and {column}. Keep one.")
    return mapping


class Columns:
    """Finds each field in its mapped column, or else in the first of its usual names that the file has."""

    def __init__(
        self, path: Origin, rows: Sequence[Row], mapping: Mapping[str, str], usual: Mapping[str, Sequence[str]]
    ) -> None:
        self._path, self._rows = path, rows
        self.names = list(dict.fromkeys(name for row in rows for name in row.cells))
        self.paths: dict[str, list[list[str]]] = {}  # A field has several if rows spell its name differently.
        for field, column in mapping.items():
            if field != "rows" and not self._claim(field, column):
                raise InputError(f"{path} has no column {column!r} for --map {field}. It has {self._listing()}.")
        taken = {plain_name(column) for field, column in mapping.items() if field not in _MAY_SHARE}
        for field, names in usual.items():
            for name in sorted(names, key=self._is_empty) if field == "gold" else names:
                if field not in self.paths and name not in taken and self._claim(field, name):
                    taken.add(name)
        self._read = {name for field in self.paths for name in self._used_up(field)}

    def __contains__(self, field: str) -> bool:
        return field in self.paths

    def get(self, row: Row, field: str) -> Any:
        for steps in self.paths.get(field, ()):
            if (value := follow(row.cells, steps)) is not None:
                return value
        return None

    def others(self, row: Row, without: Collection[str] = ()) -> dict[str, Any]:
        """Return the cells that no field was read from."""
        cells = row.cells if row.others is None else row.others
        return {
            name: json_safe(value)
            for name, value in cells.items()
            if name not in self._read and name not in without and plain_name(name) not in _RULINGS
        }

    def named(self) -> dict[str, str]:
        """Return the column that each field is read from."""
        return {field: ".".join(paths[0]) for field, paths in self.paths.items()}

    def whole_object(self, field: str) -> str | None:
        """Return a message if a field that should be text is an object, and else None."""
        for row in self._rows:
            value = self.get(row, field)
            if isinstance(value, dict) and value:
                column = ".".join(self.paths[field][0])
                choices = " or ".join(f"--map {field}={column}.{name}" for name in list(value)[:4])
                return f"{row.where}: the {field} is an object, not text. Say which part it is: {choices}"
        return None

    def require(self, *fields: str) -> None:
        """Refuse the file if it lacks one of these fields, and suggest a mapping."""
        if missing := [field for field in fields if field not in self]:
            flags = " ".join(f"--map {field}={self.suggest(field)}" for field in missing)
            raise InputError(f"{self._path} has no {' or '.join(missing)}. It has {self._listing()}. Try {flags}")

    def _is_empty(self, column: str) -> bool:
        names = [name for name in self.names if plain_name(name) == column]
        return not any(row.cells.get(name) not in (None, "", []) for name in names for row in self._rows)

    def _used_up(self, field: str) -> list[str]:
        """List a field's columns that judges are not shown: its own, and any object that gives a verdict away."""
        if field == "system":  # A prompt may use it, and it may itself be a prompt.
            return []
        if field == "criteria" and not any("{" in str(self.get(row, field)) for row in self._rows):
            return []  # A list of plain texts has no marks to give away, and a prompt may show it whole.
        if field == "retrieved":  # A prompt may know it by its own name, such as {context}.
            return [name for name, *_ in self.paths[field] if name == field]
        return [name for name, *rest in self.paths[field] if not rest or field in ("answer", "verdict", "human")]

    def _claim(self, field: str, column: str) -> bool:
        for first, *rest in ([column], column.split(".")):
            names = sorted((name for name in self.names if plain_name(name) == plain_name(first)), key=first.__ne__)
            paths = [[name, *rest] for name in names]
            if paths and (not rest or any(follow(row.cells, path) is not None for row in self._rows for path in paths)):
                self.paths[field] = paths
                return True
        return False

    def _found(self) -> list[str]:
        return list(dict.fromkeys([*_dotted(self._rows[0].cells if self._rows else {}), *self.names]))

    def _listing(self) -> str:
        found = self._found()
        return f"the columns {', '.join(found[:60])}{', …' * (len(found) > 60)}"

    def suggest(self, field: str) -> str:
        """Guess which unused column holds a field. Return `COLUMN` if none is likely."""
        used = {".".join(path) for paths in self.paths.values() for path in paths}
        unused = [
            name for name in self._found() if name not in used and not (field == "answer" and name.startswith("doc."))
        ]
        free = {plain_name(name.rpartition(".")[2]): name for name in unused}
        hints = (field, *_HINTS.get(field, ()))
        free = {name: column for name, column in free.items() if not re.search(_NEVER.get(field, "$^"), name)}
        likely = [name for hint in hints for name in free if hint == name or hint in name.split("_")]
        likely += get_close_matches(field, free)
        column = free[likely[0]] if likely else "COLUMN"
        return f'"{column}"' if " " in column else column


def follow(value: Any, steps: Sequence[str]) -> Any:
    """Return the value at a dotted path, or None if there is none."""
    for step in steps:
        if isinstance(value, list) and step.isdecimal() and int(step) < len(value):
            value = value[int(step)]
        elif isinstance(value, Mapping):
            value = value.get(step)
        else:
            return None
    return value


def _dotted(cells: Mapping[str, Any], depth: int = 1) -> list[str]:
    names = []
    for name, value in cells.items():
        inner = _dotted(value, depth + 1) if isinstance(value, dict) and depth < _DEEPEST_PATH else []
        names += [f"{name}.{rest}" for rest in inner] or [name]
    return names


def unused(origin: Origin, mapping: Mapping[str, str], used: Collection[str], kind: str) -> list[str]:
    """Return a warning for each mapping of a field that this kind of input does not have."""
    return [
        f"--map {field}={column} was not used: {origin} is read as {kind}."
        for field, column in mapping.items()
        if field not in used
    ]
