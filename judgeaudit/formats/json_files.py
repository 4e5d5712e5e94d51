"""JSON and JSON Lines. Numbers with a fraction are read as `Decimal`, so that 1.10 stays as typed."""

import io
import json
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

import ijson
import simplejson

from judgeaudit.errors import InputError
from judgeaudit.formats.files import Origin, is_over, opened, read_text
from judgeaudit.formats.parquet_files import is_parquet, parquet_rows

STREAM_FROM_BYTES = 32 << 20

_CHUNK = 1 << 16
_SPACE = re.compile(r"\s*")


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
    """Writing a level of JSON takes more of the stack than reading it did."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(3 * limit)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
