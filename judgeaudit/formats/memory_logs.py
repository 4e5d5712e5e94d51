"""The runs of agent-memory-benchmark, such as Cognee's."""

from dataclasses import replace

from judgeaudit.formats.columns import Row, follow
from judgeaudit.formats.documents import Contents, Document, Reader

_COLUMNS = {
    "id": "query_id",
    "question": "query",
    "gold": "gold_answers",
    "verdict": "correct",
    "category": "meta.category",
    "group": "meta.sample_id",
    "retrieved": "context",
}
_HIDDEN = {*_COLUMNS.values(), "judge_reason", "score"} - {"context"}  # These are kept from judges.


def recognises(document: Document) -> bool:
    first = follow(document.first, ["results", "0"])
    return isinstance(first, dict) and {"query_id", "query", "gold_answers"} <= first.keys()


def read(document: Document) -> Contents:
    return Contents(list(map(_converted, document.rows("results"))), renamed=_COLUMNS)


def _converted(row: Row) -> Row:
    ours = {field: follow(row.cells, column.split(".")) for field, column in _COLUMNS.items()}
    others = {name: value for name, value in row.cells.items() if name not in _HIDDEN}
    return replace(row, cells={**row.cells, **ours}, group=None, others=others)


READER = Reader(recognises, read)
