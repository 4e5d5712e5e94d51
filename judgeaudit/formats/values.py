"""A cell as text, golds, a verdict, a number or a day."""

import ast
import json
import math
import re
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache
from typing import Any

from dateutil import parser

from judgeaudit.errors import InputError

_TRUE = {"true", "t", "1", "yes", "y", "correct", "c", "pass", "passed", "right"}
_FALSE = {"false", "f", "0", "no", "n", "incorrect", "i", "wrong", "fail", "failed"}
_NO_NUMBER = {"", "-", "na", "n/a", "nan", "none", "null"}
_PADDING = re.compile(r"[\s$]")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")
_LIST_OF_QUOTED = re.compile(rf"\s*\[\s*(?:(?:{_QUOTED.pattern})[,\s]*)+\]\s*")


def as_text(value: Any) -> str:
    if isinstance(value, list | dict | bool):
        return json.dumps(value, ensure_ascii=False, default=str)
    absent = value is None or (isinstance(value, float) and math.isnan(value))  # pandas' null is NaN
    return "" if absent else str(value).encode(errors="replace").decode().strip()


def folded(text: str | None) -> str:
    """Text without its letter case and spacing, for telling whether two files mean the same question."""
    return " ".join((text or "").casefold().split())


def as_texts(value: Any) -> tuple[str, ...]:
    """A list's items. In a table, a list is a cell of quoted strings in brackets, as JSON or pandas writes it."""
    if isinstance(value, str) and _LIST_OF_QUOTED.fullmatch(value):
        with suppress(ValueError, SyntaxError):
            value = [(json.loads if item[0] == '"' else ast.literal_eval)(item) for item in _QUOTED.findall(value)]
    elif isinstance(value, str) and value.lstrip().startswith('["'):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    return tuple(filter(None, map(as_text, value if isinstance(value, list | tuple) else [value])))


def as_verdict(value: Any) -> bool | None:
    """None for a spelling that is not known: it must never pass for `wrong`."""
    word = re.sub(r"[.,]0+$|\.$", "", as_text(value).casefold())
    return True if word in _TRUE else False if word in _FALSE else None


def shows_decimal_comma(value: Any) -> bool:
    """Whether a number has a comma that cannot be setting off thousands."""
    return isinstance(value, str) and "," in value and not _THOUSANDS.fullmatch(_PADDING.sub("", value))


def as_number(value: Any, where: str, field: str, decimal_comma: bool) -> float | None:
    text = _PADDING.sub("", as_text(value))
    if text.casefold() in _NO_NUMBER:
        return None
    if decimal_comma and ("," in text or _THOUSANDS.fullmatch(text.replace(".", ","))):
        text = text.replace(".", "").replace(",", ".")
    elif _THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        raise InputError(f"{where}: {field} is {as_text(value)!r}. Write a plain number, or leave it empty.")
    return number


@lru_cache(maxsize=4096)
def as_day(text: str) -> date | None:
    """The day in a benchmark's own time stamp, such as `1:56 pm on 8 May, 2023` or `2023/05/20 (Sat) 02:21`."""
    try:
        stamp = parser.parse(text, fuzzy=True, ignoretz=True, default=datetime.min)
    except (ValueError, OverflowError):
        return None
    return stamp.date() if stamp.year > 1 else None
