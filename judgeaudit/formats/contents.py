"""The rows of a key or of results, whether the file is a table, JSON or a harness's log."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from judgeaudit.errors import InputError
from judgeaudit.formats import harnesses, inspect_logs
from judgeaudit.formats.columns import Columns, Row
from judgeaudit.formats.files import Origin, suffix_of
from judgeaudit.formats.logs import Log
from judgeaudit.formats.rows import Document, read_document, rows_of


@dataclass(frozen=True)
class Contents:
    document: Document
    rows: list[Row]
    warnings: list[str]
    log: Log | None = field(default=None, repr=False)

    def account(self, columns: Columns) -> dict[str, str]:
        """The column that each field was read from, by the file's own names."""
        names = self.log.columns if self.log else {}
        return {field: names.get(column, column) for field, column in columns.named().items()}


def read_contents(origin: Origin, mapping: Mapping[str, str], expected: Collection[str]) -> Contents:
    at = mapping.get("rows")
    if suffix_of(origin) == ".eval":
        document = inspect_logs.read_archive(origin)
    else:
        document = read_document(origin, [*mapping.values(), *expected], sheet=at)
    warnings = list(document.warnings)
    if at and document.rows and not (document.table and document.table.sheet):
        warnings.append(f"--map rows={at} was not used: {origin} has one list of rows.")
    if log := None if at else harnesses.read_log(origin, document, mapping):
        if not log.rows:
            raise InputError(f"{origin} has no samples. Run it again with its samples logged.")
        return Contents(document, log.rows, warnings + log.warnings, log)
    return Contents(document, rows_of(origin, document, at), warnings)


def unused(origin: Origin, mapping: Mapping[str, str], used: Collection[str], kind: str) -> list[str]:
    """A warning for each mapping of a field that this kind of input does not have."""
    return [
        f"--map {field}={column} was not used: {origin} is read as {kind}."
        for field, column in mapping.items()
        if field not in used
    ]
