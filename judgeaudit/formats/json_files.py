"""JSON and JSON Lines. Numbers with a fraction are read as `Decimal`, so that 1.10 stays as typed."""

import codecs
import json
import re
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

import ijson

from judgeaudit.errors import InputError
from judgeaudit.formats.files import read_text

STREAM_FROM_BYTES = 32 << 20

_DECODER = json.JSONDecoder(parse_float=Decimal)
_SPACE = re.compile(r"\s*")


def read_values(path: Path) -> list[tuple[int, Any]]:
    """The file's top-level values with the lines that they start on: one for JSON, many for JSON Lines."""
    text = read_text(path)
    values, end, line = [], 0, 1
    counted = 0
    try:
        while (start := _SPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
            line, counted = line + text.count("\n", counted, start), start
            value, end = _DECODER.raw_decode(text, start)
            values.append((line, value))
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: this is not valid JSON ({error.msg}). Mend it.") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{path}, line {line}: the JSON is nested too deeply, or a number is too long.") from error
    return values


def stream_records(path: Path) -> Iterator[Any]:
    """The items of a file's list, or its lines. A large file is held one record at a time, and must be UTF-8."""
    if path.stat().st_size < STREAM_FROM_BYTES:
        values = [value for _, value in read_values(path)]
        yield from values[0] if len(values) == 1 and isinstance(values[0], list) else values
        return
    with path.open("rb") as file:
        head = file.read(4096)
        start = len(codecs.BOM_UTF8) * head.startswith(codecs.BOM_UTF8)
        file.seek(start)
        try:
            yield from ijson.items(file, "item" if head[start:].lstrip().startswith(b"[") else "", multiple_values=True)
        except (ijson.JSONError, UnicodeError) as error:
            cause = str(error).splitlines()[0]
            raise InputError(
                f"{path}, near byte {file.tell():,}: this is not valid JSON in UTF-8 ({cause})."
            ) from error
