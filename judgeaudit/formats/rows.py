"""The rows of any table, JSON or JSON Lines file."""

import re
from collections import ChainMap
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats import tables
from judgeaudit.formats.columns import Row, follow
from judgeaudit.formats.files import InMemory, Origin, suffix_of
from judgeaudit.formats.inputs import Data, locate
from judgeaudit.formats.json_files import opening, read_values
from judgeaudit.formats.parquet_files import is_parquet, parquet_rows
from judgeaudit.formats.values import some

DEEPEST_LIST = 8
_OPENS_AS_JSON = re.compile(r'\[?\s*\{\s*"')


@dataclass(frozen=True)
class Document:
    rows: list[Row]
    table: tables.Sheet | None = None
    values: list[Any] | None = None  # a JSON file's top-level values, which hold the rows' own cells
    warnings: list[str] = field(default_factory=list)


def is_table(path: Origin) -> bool:
    if suffix_of(path) == ".txt":
        return not _OPENS_AS_JSON.match(opening(path))
    return suffix_of(path) in (*tables.SUFFIXES, ".xls")


def read_rows(given: Data, expected: Collection[str] = (), role: str = "rows") -> list[Row]:
    """For files of our own design, which hold one flat list, perhaps empty. `expected` helps to find a header."""
    path = locate(given, role)
    document = read_document(path, expected)
    if document.rows or not document.values:
        return document.rows
    [root] = document.values
    return _rows_in(path, root if isinstance(root, list) else [root])


def read_document(path: Origin, expected: Collection[str], sheet: str | None = None) -> Document:
    """A table's rows, or a JSON file's values with their rows not yet looked for."""
    if is_table(path):
        table = tables.read_table(path, expected, sheet)
        return Document(table.rows, table=table, warnings=list(table.warnings))
    repeated: list[str] = []
    lines = list(enumerate(parquet_rows(path), 1)) if is_parquet(path) else read_values(path, repeated)
    values, warnings = [value for _, value in lines], []
    if repeated:
        warnings.append(f"{path} has a name twice in one object, and the first counts: {some(repeated)}.")
    is_rows = is_parquet(path) or suffix_of(path) in (".jsonl", ".ndjson")
    if len(values) == 1 and (isinstance(values[0], list) or not is_rows):
        return Document([], values=values, warnings=warnings)
    unit = "row" if is_parquet(path) or isinstance(path, InMemory) else "line"
    rows = [_row(value, f"{path}, {unit} {line}", line) for line, value in lines]
    return Document(rows, values=values, warnings=warnings)


def rows_of(path: Origin, document: Document, at: str | None) -> list[Row]:
    """`at` is the dotted path of a JSON file's list, or of an object of lists. Without it, there must be one."""
    rows = document.rows
    if not rows and document.values:
        [root] = document.values
        rows = _rows_in(path, follow(root, at.split(".")) if at else _only_list(path, root))
    if not rows:
        raise InputError(f"{path} has no rows{f' at {at}' if at else ''}.")
    return rows


def _row(value: Any, where: str, number: int, group: str | None = None) -> Row:
    if not isinstance(value, Mapping):
        raise InputError(f"{where}: a row must be an object with named fields, not {str(value)[:40]!r}.")
    return Row(value, where, number, group)


def _rows_in(path: Origin, found: Any) -> list[Row]:
    lists = found if _is_grouped(found) else {None: found if isinstance(found, list) else []}
    return [
        _row(value, f"{path}, {f'{group} ' if group else ''}row {number}", number, group)
        for group, values in lists.items()
        for number, value in enumerate(values, 1)
    ]


def _is_list_of_rows(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def _is_grouped(value: Any) -> bool:
    """Several lists of like rows, as harnesses keep one for each conversation."""
    if not isinstance(value, dict) or not all(item == [] or _is_list_of_rows(item) for item in value.values()):
        return False
    fields = [set(rows[0]) for rows in value.values() if rows and isinstance(rows[0], dict)]
    return bool(fields) and len(set.intersection(*fields)) >= min(2, *map(len, fields))


def _only_list(path: Origin, root: Any) -> Any:
    if not isinstance(root, dict):
        return root
    found = dict(_lists(root, ()))
    if len(found) > 1:
        choices = " or ".join(f"--map rows={'.'.join(steps)}" for steps in list(found)[:8])
        raise InputError(f"{path} holds several lists. Say which has the rows: {choices}")
    if found:
        return next(iter(found.values()))
    if _is_by_column(root):
        raise InputError(f"{path} holds columns, not rows. Save a list of rows, as pandas does with orient='records'.")
    keyed_by_id = all(isinstance(value, dict) for value in root.values())
    return [ChainMap(row, {"id": id_}) for id_, row in root.items()] if keyed_by_id else [root]


def _is_by_column(root: dict[str, Any]) -> bool:
    """Each field has a list, or an object by row number, of every row's values."""
    return (
        bool(root)
        and all(
            isinstance(column, list) or (isinstance(column, dict) and column and all(map(str.isdecimal, column)))
            for column in root.values()
        )
        and any(root.values())
    )


def _lists(value: Any, steps: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    if _is_list_of_rows(value) or _is_grouped(value):
        yield steps, value
    elif isinstance(value, dict) and len(steps) < DEEPEST_LIST:
        for name, inner in value.items():
            yield from _lists(inner, (*steps, name))
