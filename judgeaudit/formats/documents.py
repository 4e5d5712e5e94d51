"""Any table, JSON or Parquet file as rows, and what a reader of one format does with it."""

import re
from collections import ChainMap
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats import tables
from judgeaudit.formats.columns import Columns, Row, follow
from judgeaudit.formats.files import Data, InMemory, Origin, locate, suffix_of
from judgeaudit.formats.record_files import is_parquet, is_streamed, opening, parquet_rows, read_values, stream_records
from judgeaudit.formats.values import some

DEEPEST_LIST = 8
_OPENS_AS_JSON = re.compile(r'\[?\s*\{\s*"')


class Document:
    """A file of data. Each part is parsed when it is first asked for, since a benchmark may be too large to hold."""

    def __init__(self, origin: Origin, mapping: Mapping[str, str] | None = None, expected: Collection[str] = ()):
        """Open a file. A table's header is found by the `expected` names of columns."""
        self.origin, self.mapping = origin, mapping or {}
        self.warnings: list[str] = []
        self._expected = [*self.mapping.values(), *expected]

    @cached_property
    def table(self) -> tables.Sheet | None:
        if not is_table(self.origin):
            return None
        table = tables.read_table(self.origin, self._expected, self.mapping.get("rows"))
        self.warnings += table.warnings
        return table

    @cached_property
    def values(self) -> list[Any]:
        """A JSON file's top-level values, or a Parquet file's rows. Editing a row's cells edits these."""
        return [value for _, value in self._numbered]

    @cached_property
    def first(self) -> Mapping[str, Any]:
        """The first row or top-level object, by which a reader recognises its format."""
        if self.table:
            return self.table.rows[0].cells if self.table.rows else {}
        if is_parquet(self.origin) or is_streamed(self.origin):
            first = next(stream_records(self.origin), None)
        else:
            first = follow(self.values, ["0", "0"]) or follow(self.values, ["0"])
        return first if isinstance(first, dict) else {}

    @property
    def is_lines(self) -> bool:
        """Whether each top-level value is a row, as in JSON Lines."""
        by_name = is_parquet(self.origin) or suffix_of(self.origin) in (".jsonl", ".ndjson")
        return len(self.values) != 1 or (by_name and not isinstance(self.values[0], list))

    def rows(self, at: str | None = None) -> list[Row]:
        """Find the rows. `at` is the dotted path of their list in a JSON file, which is needed if it has several."""
        if at and not (self.table.sheet if self.table else not self.is_lines):
            self.warnings.append(f"--map rows={at} was not used: {self.origin} has one list of rows.")
        if self.table:
            return self.table.rows
        if self.is_lines:
            unit = "row" if is_parquet(self.origin) or isinstance(self.origin, InMemory) else "line"
            return [_row(value, f"{self.origin}, {unit} {line}", line) for line, value in self._numbered]
        [root] = self.values
        return _rows_in(self.origin, follow(root, at.split(".")) if at else _only_list(self.origin, root))

    @cached_property
    def _numbered(self) -> list[tuple[int, Any]]:
        if is_parquet(self.origin):
            return list(enumerate(parquet_rows(self.origin), 1))
        repeated: list[str] = []
        lines = read_values(self.origin, repeated)
        if repeated:
            self.warnings.append(
                f"{self.origin} has a name twice in one object, and the first counts: {some(repeated)}."
            )
        return lines


@dataclass(frozen=True)
class Contents:
    """The rows that a reader found, from which both a key's questions and a system's answers are made."""

    rows: list[Row]
    usual: Mapping[str, Sequence[str]] = field(default_factory=dict)  # The format has its own names for these fields.
    renamed: Mapping[str, str] = field(default_factory=dict)  # A log has its own name for each cell made from it.
    warnings: Sequence[str] = ()

    @property
    def is_log(self) -> bool:
        return bool(self.renamed)

    def account(self, columns: Columns) -> dict[str, str]:
        """Say which column each field was read from, by the file's own names."""
        return {field: self.renamed.get(column, column) for field, column in columns.named().items()}


@dataclass(frozen=True)
class Reader:
    """A format whose content is rows, which may serve as a key or as results."""

    recognises: Callable[[Document], bool]
    read: Callable[[Document], Contents]


def is_table(path: Origin) -> bool:
    if suffix_of(path) == ".txt":
        return not _OPENS_AS_JSON.match(opening(path))
    return suffix_of(path) in (*tables.SUFFIXES, ".xls")


def read_rows(given: Data, expected: Collection[str] = (), role: str = "rows") -> list[Row]:
    """Read a file of our own design, which is one flat list and may be empty. `expected` helps to find a header."""
    document = Document(locate(given, role), expected=expected)
    if document.table or document.is_lines or isinstance(document.values[0], list):
        return document.rows()
    return _rows_in(document.origin, document.values)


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
    """Tell whether an object holds several lists of like rows, as harnesses keep one for each conversation."""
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
    """Tell whether each field holds every row's values, as a list or by row number."""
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
