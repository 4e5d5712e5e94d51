"""Which harness wrote a log."""

import re
from collections.abc import Mapping
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats import inspect_logs, lm_eval_logs, promptfoo_logs
from judgeaudit.formats.columns import Row, follow
from judgeaudit.formats.files import Origin
from judgeaudit.formats.logs import Log
from judgeaudit.formats.rows import Document, rows_of

_PROMPTFOO_COLUMN = re.compile(r"\[[^]]+\] ")  # "[openai:gpt-4.1-mini] Answer: {{question}}"
_PROMPTFOO_STATUS = re.compile(r"\[?(PASS|FAIL|ERROR)\b")
_MEMORY_BENCHMARK = {
    "id": "query_id",
    "question": "query",
    "gold": "gold_answers",
    "verdict": "correct",
    "category": "meta.category",
    "group": "meta.sample_id",
    "retrieved": "context",
}


def read_log(origin: Origin, document: Document, mapping: Mapping[str, str]) -> Log | None:
    """None where the document is no harness's log."""
    if document.table and document.rows and not mapping:
        _refuse_promptfoo_table(origin, document.rows[0])
    root: Any = document.values[0] if document.values else None
    first: Any = follow(root, ["0"]) if isinstance(root, list) else root
    if not isinstance(first, dict):
        return None
    if root is first and "eval" in first and "samples" in first:
        return inspect_logs.read(origin, first, "verdict" in mapping)
    if "doc_id" in first and "filtered_resps" in first:
        rows = document.rows or (rows_of(origin, document, None) if root is not first else [Row(first, str(origin), 1)])
        return lm_eval_logs.read(rows, mapping.get("verdict"))
    if _has(results := follow(root, ["results", "results"]), "success"):
        return promptfoo_logs.read(origin, results)
    if _has(follow(root, ["results"]), "query_id", "query", "gold_answers"):
        return _memory_benchmark(rows_of(origin, document, "results"))
    return None


def _has(rows: object, *names: str) -> bool:
    return isinstance(rows, list) and isinstance(first := follow(rows, ["0"]), dict) and set(names) <= first.keys()


def _refuse_promptfoo_table(origin: Origin, row: Row) -> None:
    if any(map(_PROMPTFOO_COLUMN.match, row.cells)) and any(map(_PROMPTFOO_STATUS.match, row.cells.values())):
        raise InputError(
            f"{origin} is promptfoo's table, which leaves out the assertions. "
            "Export it as JSON: promptfoo eval --output results.json"
        )


def _memory_benchmark(rows: list[Row]) -> Log:
    """The runs of agent-memory-benchmark, such as Cognee's."""
    hidden = {*_MEMORY_BENCHMARK.values(), "judge_reason", "score"} - {"context"}

    def converted(row: Row) -> Row:
        ours = {field: follow(row.cells, column.split(".")) for field, column in _MEMORY_BENCHMARK.items()}
        others = {name: value for name, value in row.cells.items() if name not in hidden}
        return Row({**row.cells, **ours}, row.where, row.number, others=others)

    return Log([converted(row) for row in rows], _MEMORY_BENCHMARK)
