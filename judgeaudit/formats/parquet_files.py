"""Parquet files as rows, and rows written back in a file's own types."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats.files import Origin, opened, suffix_of
from judgeaudit.formats.values import as_text

_ROWS_AT_ONCE = 64  # A row may hold a whole haystack.


def is_parquet(origin: Origin) -> bool:
    return suffix_of(origin) in (".parquet", ".pq")


def parquet_rows(origin: Origin) -> Iterator[dict[str, Any]]:
    import pyarrow
    import pyarrow.parquet

    try:
        with opened(origin) as file:
            for batch in pyarrow.parquet.ParquetFile(file).iter_batches(_ROWS_AT_ONCE):
                rows = batch.to_pylist(maps_as_pydicts="lossy")
                for narrow in (field.name for field in batch.schema if field.type == pyarrow.float32()):
                    for row, text in zip(rows, batch[narrow].cast("string").to_pylist(), strict=True):
                        row[narrow] = text and float(text)  # Widened directly, 0.1 is 0.10000000149.
                yield from rows
    except (pyarrow.ArrowException, OSError) as error:
        raise InputError(f"{origin} cannot be read as Parquet ({str(error).splitlines()[0]})") from error


def write_parquet(source: Origin, rows: Sequence[dict[str, Any]], path: Path) -> None:
    import pyarrow
    import pyarrow.parquet

    with opened(source) as file:
        schema = pyarrow.parquet.read_schema(file)
    types = dict(zip(schema.names, schema.types, strict=True))
    names = dict.fromkeys([*schema.names, *(name for row in rows for name in row)])
    table = pyarrow.table({name: _column([row.get(name) for row in rows], types.get(name)) for name in names})
    # The notes of pandas and Hugging Face describe the columns, and hold only while those are as they were.
    pyarrow.parquet.write_table(table.cast(schema) if table.schema.types == schema.types else table, path)


def _column(values: list[Any], kind: Any) -> Any:
    """Build a column in its own type if that holds the values, or else as lists, a wider type or text."""
    import pyarrow

    if kind is None or not pyarrow.types.is_decimal(kind):
        values = [float(value) if isinstance(value, Decimal) else value for value in values]
    if any(isinstance(value, list) for value in values):
        values = [value if value is None or isinstance(value, list) else [value] for value in values]
        kind = kind if kind is None or pyarrow.types.is_nested(kind) else pyarrow.list_(kind)
    for attempt in (kind, None):
        with suppress(pyarrow.ArrowException, OverflowError, TypeError):
            column = pyarrow.array(values, attempt)
            if not _loses_fractions(values, column):
                return column
    return pyarrow.array([None if value is None else as_text(value) for value in values])


def _loses_fractions(values: list[Any], column: Any) -> bool:
    import pyarrow

    kind = getattr(column.type, "value_type", column.type)
    return bool(pyarrow.types.is_integer(kind) and column.to_pylist() != values)
