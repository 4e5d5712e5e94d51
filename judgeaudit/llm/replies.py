"""Finding the JSON in a model's reply."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from judgeaudit.llm.calls import Unreadable

_OPENING = re.compile(r'\{\s*"')
_THOUGHT = re.compile(r"\s*<(think|thinking|thought)>", re.IGNORECASE)
_END_OF_THOUGHT = re.compile(r"^</think>", re.MULTILINE)


class JsonSpan(NamedTuple):
    start: int
    end: int
    value: dict[str, Any] | None  # None where the object is broken or cut off


def json_objects(text: str) -> list[dict[str, Any]]:
    """The outermost whole objects in a reply, be they bare, fenced or among prose.

    Raises `Unreadable` where an object gives one field two values.
    """
    return [span.value for span in json_spans(without_thinking(text)) if span.value is not None]


def json_spans(text: str) -> Iterator[JsonSpan]:
    position = 0
    while opening := _OPENING.search(text, position):
        try:
            value, position = _DECODER.raw_decode(text, opening.start())
        except json.JSONDecodeError as error:
            value, position = None, max(error.pos, opening.end())  # what lies inside a broken object is not whole
        except (RecursionError, ValueError):
            value, position = None, len(text)
        yield JsonSpan(opening.start(), position, value)


def without_thinking(text: str) -> str:
    """The reply proper, where a server leaves a model's reasoning in front of it."""
    if thought := _THOUGHT.match(text):
        _, closed, reply = text.rpartition(f"</{thought[1]}>")
        if not closed:
            raise Unreadable("it ends inside the model's reasoning")
        return reply
    return _END_OF_THOUGHT.split(text)[-1]  # some chat templates open the thought themselves


def _unambiguous(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs) and any(fields[name] != value for name, value in pairs):
        raise Unreadable("it gives one field two values")
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=_unambiguous, strict=False)
