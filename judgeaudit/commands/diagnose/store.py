"""`--stored`: all that a system kept of each source."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from judgeaudit.commands.diagnose.memories import TEXT_FIELDS, Memory, read_memory
from judgeaudit.errors import InputError
from judgeaudit.formats import Data, read_rows
from judgeaudit.formats.columns import Row
from judgeaudit.formats.values import as_text
from judgeaudit.records import Key, Question
from judgeaudit.runs.job import Job

_OURS = ("group", "system")
_ID_FIELDS = ("id", "passage_id", "session_id", "dia_id")


@dataclass(frozen=True)
class Stored:
    """One system's memories, by group. Those under None belong to every group."""

    groups: Mapping[str | None, Sequence[Memory]]

    def of(self, question: Question) -> Sequence[Memory]:
        return self.groups.get(group_of(question)) or self.groups.get(None, ())


def group_of(question: Question) -> str:
    """A question with no group has a source to itself, as in LongMemEval."""
    return question.id if question.group is None else question.group


def read_stored(job: Job, given: Data, key: Key, systems: Sequence[str]) -> dict[str, Stored]:
    """By system. A row with no `system` is every system's, and one with no `group` every group's."""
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
    """`groups` gives our name for each way to spell one."""
    group = as_text(row.filled().get("group")) or row.group
    if group and group.casefold() not in groups:
        raise InputError(f"{row.where}: the key has no group {group!r}. It has such as {next(iter(groups))!r}.")
    return groups[group.casefold()] if group else None
