"""What a system retrieved or stored, in any of the shapes that harnesses save."""

import ast
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from judgeaudit.formats.columns import plain_name
from judgeaudit.formats.values import as_text, as_texts

TEXT_FIELDS = ("text", "memory", "content", "page_content", "passage", "chunk", "fact", "document", "summary")

_ID_FIELD = re.compile(r"(?:.*_)?ids?|evidence|sources?|session")  # id, dia_id, source_ids
_ID = re.compile(r"[\w:./#-]*[\d_][\w:./#-]*", re.ASCII)  # D1:3, session_2, intro_a
_BETWEEN_IDS = re.compile(r"[\s,;|]+")
# The first of these that a block has parts its memories: "## Memory 2", an empty line, a new line.
_BREAKS = (re.compile(r"\n(?=#+ )"), re.compile(r"\n\s*\n"), re.compile(r"\n"))


@dataclass(frozen=True, slots=True)
class Memory:
    """One thing that a system retrieved or stored. A bare id is held as its text, since only the source can tell."""

    text: str
    ids: tuple[str, ...] = ()


def read_retrieved(value: Any) -> list[Memory]:
    """Best first, as the file has them."""
    match value := _parsed(value):
        case str() if ids := ids_in(value):
            return list(map(Memory, ids))
        case str():
            parts = next((parts for gap in _BREAKS if len(parts := gap.split(value.strip())) > 1), [value])
            return [Memory(part.strip()) for part in parts if part.strip()]
        case list():
            return [read_memory(item) for item in value]
        case dict() if lists := _lists_in(value):
            return [read_memory(item) for items in lists for item in items]
    return [read_memory(value)]


def is_block(value: Any) -> bool:
    """Whether it is one text, in which the order of the parts has to stand for their rank."""
    return isinstance(_parsed(value), str) and bool(value.strip()) and not ids_in(value)


def ids_in(text: str) -> list[str]:
    """The ids of a text that holds nothing else."""
    parts = list(filter(None, _BETWEEN_IDS.split(text.strip().strip("[]"))))
    return parts if all(map(_ID.fullmatch, parts)) else []


def read_memory(item: Any) -> Memory:
    if isinstance(item, list):  # a text or an id, with its score
        return read_memory(item[0]) if item else Memory("")
    if not isinstance(item, Mapping):
        return Memory(as_text(item))
    fields = dict(_flat(item))
    text = next((as_text(fields[name]) for name in TEXT_FIELDS if fields.get(name)), "")
    ids = tuple(id_ for name, value in fields.items() if _ID_FIELD.fullmatch(name) for id_ in as_texts(value))
    if not text and not ids:
        text = max((value for value in fields.values() if isinstance(value, str)), key=len, default="")
    return Memory(text, ids)


def _parsed(value: Any) -> Any:
    """A table's cell may hold a list, as JSON or as pandas writes one."""
    if not (isinstance(value, str) and value.lstrip().startswith(("[", "{"))):
        return value
    with suppress(ValueError, RecursionError):
        return json.loads(value)
    with suppress(ValueError, SyntaxError, RecursionError, TypeError):
        return ast.literal_eval(value.strip())
    return value


def _lists_in(wrapper: Mapping[str, Any]) -> list[list[Any]]:
    """As in {"results": [...]}. An object that has a text of its own is one memory."""
    if any(plain_name(name) in TEXT_FIELDS for name in wrapper):
        return []
    return [value for value in wrapper.values() if isinstance(value, list)]


def _flat(item: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """An object's fields, and those of its metadata."""
    for name, value in item.items():
        if isinstance(value, Mapping):
            yield from ((plain_name(str(inner)), part) for inner, part in value.items())
        else:
            yield plain_name(str(name)), value
