"""JSON, JSON Lines and Parquet, whose records may be nested.

A JSON number with a fraction is read as a `Decimal`, so that 1.10 stays as it was typed.
"""

import io
import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

import ijson
import simplejson

from judgeaudit.errors import InputError
from judgeaudit.formats.files import Origin, is_over, opened, read_text, suffix_of
from judgeaudit.formats.values import as_text

STREAM_FROM_BYTES = 32 << 20

_CHUNK = 1 << 16
_SPACE = re.compile(r"\s*")

_ROWS_AT_ONCE = 64  # A row may hold a whole haystack.


def read_values(origin: Origin, repeated: list[str] | None = None) -> list[tuple[int, Any]]:
    """Read a file's top-level values, each with the line that it starts on. JSON Lines has many.

    Where an object has a name twice the first counts, and the name is added to `repeated`.
    """
    decoder = json.JSONDecoder(
        parse_float=Decimal, object_pairs_hook=partial(_first_of_each, [] if repeated is None else repeated)
    )
    text = read_text(origin)
    values, end, line = [], 0, 1
    counted = 0
    try:
        while (start := _SPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
            line, counted = line + text.count("\n", counted, start), start
            value, end = decoder.raw_decode(text, start)
            values.append((line, value))
    except json.JSONDecodeError as error:
        raise InputError(f"{origin}, line {error.lineno}: this is not valid JSON ({error.msg}). Mend it.") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{origin}, line {line}: the JSON is nested too deeply, or a number is too long.") from error
    return values


def _first_of_each(repeated: list[str], pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(whole := dict(pairs)) == len(pairs):
        return whole
    first: dict[str, Any] = {}
    for name, value in pairs:
        if name in first:
            repeated.append(name)
        first.setdefault(name, value)
    return first


def is_streamed(origin: Origin) -> bool:
    return is_over(origin, STREAM_FROM_BYTES)


def stream_records(origin: Origin) -> Iterator[Any]:
    """Yield the items of a file's list, or its rows. A large file is streamed, and must be UTF-8."""
    if is_parquet(origin):
        yield from parquet_rows(origin)
    elif is_streamed(origin):
        yield from _streamed(origin)
    else:
        values = [value for _, value in read_values(origin)]
        yield from values[0] if len(values) == 1 and isinstance(values[0], list) else values


def opening(origin: Origin) -> str:
    """Return the start of a file's text, without the white space before it."""
    text = next(_chunks(origin)) if is_streamed(origin) else read_text(origin)
    return text[:_CHUNK].lstrip()


def _chunks(origin: Origin) -> Iterator[str]:
    with opened(origin) as file:
        try:
            yield from iter(partial(io.TextIOWrapper(file, encoding="utf-8-sig", newline="").read, _CHUNK), "")
        except UnicodeError as error:
            raise InputError(f"{origin} is not in UTF-8, which a file of this size must be. Save it so.") from error


def _streamed(origin: Origin) -> Iterator[Any]:
    prefix = "item" if opening(origin).startswith("[") else ""
    done = 0
    try:
        for record in ijson.items(ijson.from_iter(map(str.encode, _chunks(origin))), prefix, multiple_values=True):
            yield record
            done += 1
    except ijson.JSONError as error:
        cause = str(error).splitlines()[0]
        raise InputError(f"{origin}, record {done + 1:,}: this is not valid JSON ({cause}). Mend it.") from error


def write_json(source: Origin, values: Iterable[Any], path: Path, in_list: bool, lines: bool) -> None:
    """Write values indented and escaped as the source is, so that a diff shows the corrections alone."""
    small = not is_streamed(source)
    second_line = [*opening(source).split("\n", 2), ""][1]
    indent = second_line[: -len(second_line.lstrip()) or None] if small and not lines else ""
    encoder = simplejson.JSONEncoder(
        indent=indent or None, ensure_ascii=not small or read_text(source).isascii(), allow_nan=True
    )
    with _room_to_recurse(), path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        if in_list and small:
            values, in_list = [list(values)], False
        file.write("[" * in_list)
        for position, value in enumerate(values):
            file.write(f"{',' * (in_list and position > 0)}{encoder.encode(value)}\n")
        file.write("]\n" * in_list)


@contextmanager
def _room_to_recurse() -> Iterator[None]:
    """Raise the limit on recursion, since writing a level of JSON takes more of the stack than reading it did."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(3 * limit)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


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
