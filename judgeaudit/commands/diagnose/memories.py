"""What a system retrieved or stored, read from any of the shapes that harnesses save."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats import Data, read_rows
from judgeaudit.formats.columns import Row, plain_name
from judgeaudit.formats.values import as_structure, as_text, as_texts
from judgeaudit.records import Key, Question
from judgeaudit.runs.job import Job

TEXT_FIELDS = ("text", "memory", "content", "page_content", "passage", "chunk", "fact", "document", "summary")

_ID_FIELD = re.compile(r"(?:.*_)?ids?|evidence|sources?|session")  # id, dia_id, source_ids
_ID = re.compile(r"[\w:./#-]*[\d_][\w:./#-]*", re.ASCII)  # D1:3, session_2, intro_a
_BETWEEN_IDS = re.compile(r"[\s,;|]+")
# The first of these that a block has parts its memories: "## Memory 2", an empty line, a new line.
_BREAKS = (re.compile(r"\n(?=#+ )"), re.compile(r"\n\s*\n"), re.compile(r"\n"))
_OURS = ("group", "system")
_ID_FIELDS = ("id", "passage_id", "session_id", "dia_id")


@dataclass(frozen=True, slots=True)
class Memory:
    """One thing that a system retrieved or stored. A bare id is held as its text, since only the source can tell."""

    text: str
    ids: tuple[str, ...] = ()


def read_retrieved(value: Any) -> list[Memory]:
    """Read a `retrieved` value into memories, in the file's order, which is taken to be best first."""
    match value := as_structure(value):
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
    """Tell whether the value is one text, in which the order of the parts has to stand for their rank."""
    return isinstance(as_structure(value), str) and bool(value.strip()) and not ids_in(value)


def ids_in(text: str) -> list[str]:
    """Return the ids in a text that holds nothing else, or an empty list."""
    parts = list(filter(None, _BETWEEN_IDS.split(text.strip().strip("[]"))))
    return parts if all(map(_ID.fullmatch, parts)) else []


def read_memory(item: Any) -> Memory:
    if isinstance(item, list):  # This is a text or an id with its score.
        return read_memory(item[0]) if item else Memory("")
    if not isinstance(item, Mapping):
        return Memory(as_text(item))
    fields = dict(_flat(item))
    text = next((as_text(fields[name]) for name in TEXT_FIELDS if fields.get(name)), "")
    ids = tuple(id_ for name, value in fields.items() if _ID_FIELD.fullmatch(name) for id_ in as_texts(value))
    if not text and not ids:
        text = max((value for value in fields.values() if isinstance(value, str)), key=len, default="")
    return Memory(text, ids)


def _lists_in(wrapper: Mapping[str, Any]) -> list[list[Any]]:
    """Return the lists in a wrapper such as {"results": [...]}. An object that has a text of its own is one memory."""
    if any(plain_name(name) in TEXT_FIELDS for name in wrapper):
        return []
    return [value for value in wrapper.values() if isinstance(value, list)]


def _flat(item: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Yield an object's fields, and those of its metadata."""
    for name, value in item.items():
        if isinstance(value, Mapping):
            yield from ((plain_name(str(inner)), part) for inner, part in value.items())
        else:
            yield plain_name(str(name)), value


@dataclass(frozen=True)
class Stored:
    """One system's memories, by group. Those under None belong to every group."""

    groups: Mapping[str | None, Sequence[Memory]]

    def of(self, question: Question) -> Sequence[Memory]:
        return self.groups.get(group_of(question)) or self.groups.get(None, ())


def group_of(question: Question) -> str:
    """Name the question's source. A question with no group has a source to itself, as in LongMemEval."""
    return question.id if question.group is None else question.group


def read_stored(job: Job, given: Data, key: Key, systems: Sequence[str]) -> dict[str, Stored]:
    """Read `--stored`, by system. A row with no `system` or no `group` belongs to all of them."""
    origin = job.input(given, "stored")
    rows = read_rows(origin, (*_OURS, *TEXT_FIELDS, *_ID_FIELDS))
    groups = {name.casefold(): group for name, group in key.group_names.items()}
    groups |= {group_of(question).casefold(): group_of(question) for question in key.questions}
    memories: dict[str, defaultdict[str | None, list[Memory]]] = {name: defaultdict(list) for name in systems}
    for row in rows:
        cells = row.filled()
        system = as_text(cells.get("system"))
        memory, group = _memory_in(cells, row.where), _group_in(row, groups)
        for name in systems:
            if system.casefold() in ("", name.casefold()):
                memories[name][group].append(memory)
    if not any(memories.values()):
        raise InputError(f"{origin} has no memories of {' or '.join(systems)}. Check its `system` column.")
    if len(systems) > 1 and not any(row.filled().get("system") for row in rows):
        job.warnings.append("--stored has no column `system`, so every system is taken to have stored all of it.")
    return {name: Stored(dict(own)) for name, own in memories.items() if own}


def _memory_in(cells: Mapping[str, object], where: str) -> Memory:
    if not any(name in cells for name in (*TEXT_FIELDS, *_ID_FIELDS)):
        raise InputError(f"{where}: a stored memory needs a `text` or an `id`. This has {', '.join(cells)}.")
    return read_memory({name: value for name, value in cells.items() if name not in _OURS})


def _group_in(row: Row, groups: Mapping[str, str]) -> str | None:
    """Return the row's group. `groups` gives our name for each way to spell one."""
    group = as_text(row.filled().get("group")) or row.group
    if group and group.casefold() not in groups:
        raise InputError(f"{row.where}: the key has no group {group!r}. One that it has is {next(iter(groups))!r}.")
    return groups[group.casefold()] if group else None
