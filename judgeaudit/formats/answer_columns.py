"""Files in which it is not plain which column holds the system's answers."""

import re
from collections.abc import Sequence

from judgeaudit.errors import InputError
from judgeaudit.formats.columns import Columns, Row, plain_name
from judgeaudit.formats.files import Origin
from judgeaudit.formats.values import as_text
from judgeaudit.records import Answer

_FIRST_OF_A_PAIR = re.compile(r"((?:model_)?(?:response|answer|output|completion|conversation|summary)_?)([a1])")
_SECOND = {"a": "b", "1": "2"}
_A_REPLY = re.compile(r"output|reply|completion|respon|pred|generat|hypothes|answer|guess|result")
_A_NOTE = re.compile(
    r"(?:.*_)?(?:id|name|model|system|provider|run|seed|date|time|timestamp|type|subject|topic|split|dataset|source|"
    r"lang|language|notes?|comments?|reason|reasoning|explanation|evidence|context|passage|prompt|url|version|level)"
    r"|adversarial_answer"
)


def refuse_pairs(origin: Origin, columns: Columns) -> None:
    names = {plain_name(name): name for name in columns.names}
    firsts = filter(None, map(_FIRST_OF_A_PAIR.fullmatch, names))
    for first, second in [("chosen", "rejected"), *((found[0], found[1] + _SECOND[found[2]]) for found in firsts)]:
        if first in names and second in names:
            raise InputError(
                f"{origin} looks like pairwise preferences ({names[first]} against {names[second]}), and judgeaudit "
                f"does not judge pairs yet. To grade one side by itself, give --map answer={names[first]}."
            )


def refuse_split_answers(origin: Origin, columns: Columns, rows: Sequence[Row], usual: Sequence[str]) -> None:
    """Where some rows spell the answer's field in one way and some in another, those would pass for blank."""
    read = columns.named()
    unread = [name for name in columns.names if plain_name(name) in usual and name not in read.values()]
    for name in unread:
        filled = [row for row in rows if as_text(row.cells.get(name))]
        if filled and not any(as_text(columns.get(row, "answer")) for row in filled):
            raise InputError(
                f"{filled[0].where}: its answer is in `{name}`, and that of other rows in `{read['answer']}`. "
                f"Give them one name, or choose with --map answer={read['answer']}."
            )


def other_answer_columns(columns: Columns, answers: Sequence[Answer]) -> list[str]:
    """Where the answers were taken from `answer`: the further columns that could hold them, the likeliest first."""
    if plain_name(columns.named().get("answer", "")) != "answer":
        return []
    free = [name for name in answers[0].extra if not _A_NOTE.fullmatch(plain_name(name))]
    named = [name for name in free if _A_REPLY.search(plain_name(name))]
    if named or "gold" in columns.named():  # beside a column of golds, `answer` is hardly one too
        return named
    return [name for name in free if any(_is_text(answer.extra.get(name)) for answer in answers)]


def _is_text(value: object) -> bool:
    return isinstance(value, str) and any(map(str.isalpha, value))
