"""The rows of any table, JSON or JSON Lines file."""

import re
from collections import ChainMap
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats import tables
from judgeaudit.formats.columns import Row, follow
from judgeaudit.formats.files import head
from judgeaudit.formats.json_files import read_values

_DEEPEST_LIST = 8
_OPENS_AS_JSON = re.compile(rb'\[?\s*\{\s*"')


@dataclass(frozen=True)
class Document:
    rows: list[Row]
    table: tables.Sheet | None = None
    values: list[Any] | None = None  # a JSON file's top-level values, which hold the rows' own cells


def is_table(path: Path) -> bool:
    if path.suffix.lower() == ".txt" and path.is_file():
        return not _OPENS_AS_JSON.match(head(path))
    return path.suffix.lower() in (*tables.SUFFIXES, ".xls")


def read_rows(path: Path, expected: Collection[str] = ()) -> list[Row]:
    """For files of our own design, which hold one flat list, perhaps empty. `expected` helps to find a header."""
    document = read_document(path, expected)
    if document.rows or not document.values:
        return document.rows
    [root] = document.values
    return _rows_in(path, root if isinstance(root, list) else [root])


def read_document(path: Path, expected: Collection[str]) -> Document:
    """A table's rows, or a JSON file's values with their rows not yet looked for."""
    if is_table(path):
        table = tables.read_table(path, expected)
        return Document(table.rows, table=table)
    lines = read_values(path)
    if len(lines) == 1 and (isinstance(lines[0][1], list) or path.suffix.lower() not in (".jsonl", ".ndjson")):
        return Document([], values=[lines[0][1]])
    rows = [_row(value, f"{path}, line {line}", line) for line, value in lines]
    return Document(rows, values=[value for _, value in lines])


def rows_of(path: Path, document: Document, at: str | None) -> list[Row]:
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


def _rows_in(path: Path, found: Any) -> list[Row]:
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


def _only_list(path: Path, root: Any) -> Any:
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
    elif isinstance(value, dict) and len(steps) < _DEEPEST_LIST:
        for name, inner in value.items():
            yield from _lists(inner, (*steps, name))
