"""A cell as text, golds, a verdict, a number or a day."""

import ast
import json
import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, time
from decimal import Decimal
from functools import lru_cache
from string import ascii_letters, ascii_lowercase
from typing import Any
from unicodedata import normalize

from dateutil import parser

_TRUE = {"true", "t", "1", "yes", "y", "correct", "c", "pass", "passed", "right"}
_FALSE = {"false", "f", "0", "no", "n", "incorrect", "i", "wrong", "fail", "failed"}
BLANKS = {"", "-", "na", "n/a", "nan", "none", "null"}
_NAMED = 3  # A warning names this many of a kind.
_DEEPEST = 100  # A column that is only passed along keeps this many levels.
_PADDING = re.compile(r"[\s$]")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_JSON_NUMBER = re.compile(r"(?!-0$)-?(0|[1-9][0-9]{0,30})(\.[0-9]+)?")
_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")
_LIST_OF_QUOTED = re.compile(rf"\s*\[\s*(?:(?:{_QUOTED.pattern})[,\s]*)+\]\s*")
_NUMPY_ARRAY = re.compile(r"array\((\[.*?\])(?:,\s+dtype=[^)]+)?\)", re.DOTALL)  # "array([1, 2], dtype=object)"


class Rounded(str):
    """A spreadsheet's number as its cell shows it. A gold is read so, and a cost or a time as the number behind it."""

    exact: float


def as_text(value: Any) -> str:
    """Return a cell as trimmed text. A blank is empty, and a list or an object is JSON."""
    if value is None:
        return ""
    if isinstance(value, list | dict | bool):
        return json.dumps(value, ensure_ascii=False, default=str)
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    absent = isinstance(value, float) and math.isnan(value)  # This is how pandas holds a blank.
    return "" if absent else str(value).encode(errors="replace").decode().strip()


def json_safe(value: Any, depth: int = 0) -> Any:
    """Convert a value of Python, NumPy or pandas to one that JSON can hold. A blank becomes None."""
    if value is None or isinstance(value, str | int):
        return str(value) if isinstance(value, Rounded) else value
    if isinstance(value, Mapping | list | tuple | set | frozenset) and depth > _DEEPEST:
        return None
    if isinstance(value, Mapping):
        return {str(name): json_safe(inner, depth + 1) for name, inner in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        items = sorted(value, key=str) if isinstance(value, set | frozenset) else value
        return [json_safe(item, depth + 1) for item in items]
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, bytes) or str(value) in ("<NA>", "NaT"):
        return None
    if type(value).__name__ == "datetime64":  # In nanoseconds, its `tolist` is a count of them.
        value = value.astype("datetime64[us]")
    return json_safe(value.tolist(), depth) if hasattr(value, "tolist") else as_text(value)


def folded(text: str | None) -> str:
    """Fold letter case and spacing, to tell whether two files mean the same text."""
    return " ".join((text or "").casefold().split())


def some(items: Sequence[str]) -> str:
    """Count the items and name the first few, for a message."""
    return f"{len(items):,} ({'; '.join(items[:_NAMED])}{'; …' * (len(items) > _NAMED)})"


def as_texts(value: Any) -> tuple[str, ...]:
    """Return a list's items as text. In a table, a list is quoted strings in brackets, as pandas writes it."""
    if isinstance(value, str) and _LIST_OF_QUOTED.fullmatch(value):
        with suppress(ValueError, SyntaxError):
            value = [(json.loads if item[0] == '"' else ast.literal_eval)(item) for item in _QUOTED.findall(value)]
    elif isinstance(value, str) and value.lstrip().startswith('["'):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    return tuple(filter(None, map(as_text, value if isinstance(value, list | tuple) else [value])))


def as_structure(value: Any) -> Any:
    """Parse a cell that spells a list or a dictionary in JSON, Python or NumPy. Leave any other as it is."""
    if not isinstance(value, str) or not value.lstrip().startswith(("[", "{")):
        return value
    with suppress(ValueError, RecursionError):
        return json.loads(value, parse_float=Decimal)
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        if _LIST_OF_QUOTED.fullmatch(value):  # NumPy puts no commas between the items.
            return [ast.literal_eval(item) for item in _QUOTED.findall(value)]
        return ast.literal_eval(_NUMPY_ARRAY.sub(r"\1", value.strip()))
    return value


def as_verdict(value: Any) -> bool | None:
    """Read a cell as right or wrong. A spelling that is not known is None, and never passes for wrong."""
    word = re.sub(r"[.,]0+$|\.$", "", as_text(value).casefold())
    return True if word in _TRUE else False if word in _FALSE else None


def like(old: Any, text: str) -> Any:
    """Give new text the type of the value that it replaces, if it then reads back as the same text."""
    if isinstance(old, bool):
        return {"true": True, "false": False}.get(text.casefold(), text)
    if isinstance(old, int | float | Decimal) and _JSON_NUMBER.fullmatch(text):
        return int(text) if "." not in text else Decimal(text)
    if isinstance(old, date):
        with suppress(ValueError):
            return datetime.fromisoformat(text) if isinstance(old, datetime) else date.fromisoformat(text)
    return text


def shows_decimal_comma(value: Any) -> bool:
    """Tell whether a number has a comma that cannot be setting off thousands."""
    digits = _PADDING.sub("", value).rstrip(ascii_letters) if isinstance(value, str) else ""
    return bool(re.fullmatch(r"[\d.]*,\d+", digits)) and not _THOUSANDS.fullmatch(digits)


def as_number(value: Any, decimal_comma: bool, units: Mapping[str, float]) -> float | None:
    """Read an amount, which may end in one of these units. Return None for a blank, and raise ValueError for junk."""
    typed = as_text(value.exact if isinstance(value, Rounded) else value)
    text = _PADDING.sub("", normalize("NFKC", typed)).casefold()
    if text in BLANKS:
        return None
    unit = text[len(text.rstrip(ascii_lowercase)) :]
    text = text.removesuffix(unit)
    if decimal_comma and ("," in text or _THOUSANDS.fullmatch(text.replace(".", ","))):
        text = text.replace(".", "").replace(",", ".")
    elif _THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    if (unit and unit not in units) or not 0 <= float(text) < math.inf:
        raise ValueError(value)
    return float(text) * units.get(unit, 1)


@lru_cache(maxsize=4096)
def as_day(text: str) -> date | None:
    """Read the day in a time stamp such as `1:56 pm on 8 May, 2023` or `2023/05/20 (Sat) 02:21`."""
    try:
        stamp = parser.parse(text, fuzzy=True, ignoretz=True, default=datetime.min)
    except (ValueError, OverflowError):
        return None
    return stamp.date() if stamp.year > 1 else None
