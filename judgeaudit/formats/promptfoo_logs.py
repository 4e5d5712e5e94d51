"""promptfoo's output, as JSON."""

import re
from collections import Counter
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats.columns import Row, follow
from judgeaudit.formats.documents import Contents, Document, Reader
from judgeaudit.formats.files import Origin
from judgeaudit.formats.values import as_text, as_texts

Result = dict[str, Any]

_ERROR = 2  # This `failureReason` is a failed call, where 1 is a failed assertion.
_WHOLE = ("equals", "similar", "factuality")  # The value of these assertions is a whole answer.
_PARTS = ("contains", "icontains", "contains-all", "icontains-all")
_ANY = ("contains-any", "icontains-any")
_VARIABLE = re.compile(r"\{\{\s*([\w.]+)\s*\}\}")
_TABLE_COLUMN = re.compile(r"\[[^]]+\] ")  # "[openai:gpt-4.1-mini] Answer: {{question}}"
_TABLE_STATUS = re.compile(r"\[?(PASS|FAIL|ERROR)\b")
_COLUMNS = {"id": "testIdx", "question": "vars", "gold": "assert", "answer": "response.output", "verdict": "success"}


def recognises(document: Document) -> bool:
    if document.table:
        cells = {} if document.mapping else document.first
        return any(map(_TABLE_COLUMN.match, cells)) and any(map(_TABLE_STATUS.match, cells.values()))
    return follow(document.first, ["results", "results", "0", "success"]) is not None


def read(document: Document) -> Contents:
    origin = document.origin
    if document.table:
        raise InputError(
            f"{origin} is promptfoo's table, which leaves out the assertions. "
            "Export it as JSON: promptfoo eval --output results.json"
        )
    results = document.first["results"]["results"]
    rows = _rows(origin, results)
    own = f"its own figure is {sum(bool(result.get('success')) for result in results) / len(results):.1%}"
    counts = {
        "with no assertion, which promptfoo passes": sum(map(_is_unchecked, results)),
        "whose call failed, which promptfoo counts against the score": sum(map(_failed, results)),
    }
    warnings = [
        f"{origin.name} has tests {which}, so {own}. Here those {count:,} have no verdict."
        for which, count in counts.items()
        if count
    ]
    return Contents(rows, renamed=_COLUMNS, warnings=warnings)


def _rows(origin: Origin, results: list[Result]) -> list[Row]:
    """Make a row of each result. The repeats of a test, which promptfoo numbers apart, share the first one's id."""
    names = _system_names(results)
    ids: dict[str, Any] = {}
    seen: Counter[tuple[str, str]] = Counter()
    rows = []
    for number, (result, system) in enumerate(zip(results, names, strict=True), 1):
        variables = result.get("vars") or follow(result, ["testCase", "vars"]) or {}
        test = as_text([variables or follow(result, ["prompt", "raw"]), follow(result, ["testCase", "assert"])])
        cells = {
            "id": ids.setdefault(test, result.get("testIdx", number)),
            "question": variables.get("question") or follow(result, ["prompt", "raw"]),
            "gold": _golds(result, variables),
            "answer": None if _failed(result) else follow(result, ["response", "output"]),
            "error": (result.get("error") or "The call failed.") if _failed(result) else None,
            "verdict": None if _failed(result) or _is_unchecked(result) else result.get("success"),
            "latency_ms": result.get("latencyMs"),
            "tokens": follow(result, ["response", "tokenUsage", "total"]),
            "system": system,
        }
        repeat = {"repeat": seen[system, test]} if seen[system, test] else {}
        seen[system, test] += 1
        rows.append(Row(result | cells, f"{origin}, result {number}", number, others=variables | repeat))
    return rows


def _system_names(results: list[Result]) -> list[str]:
    """Name each result's system by its provider, and by its prompt's number too if a provider has several."""
    pairs = [(as_text(result.get("provider")), result.get("promptIdx") or 0) for result in results]
    names = [
        as_text(follow(result, ["provider", "label"]) or follow(result, ["provider", "id"]) or result.get("provider"))
        for result in results
    ]
    if len(set(names)) == len(set(pairs)):
        return names
    return [f"{name} prompt {prompt + 1}".strip() for name, (_, prompt) in zip(names, pairs, strict=True)]


def _failed(result: Result) -> bool:
    return result.get("failureReason") == _ERROR


def _is_unchecked(result: Result) -> bool:
    checked = follow(result, ["testCase", "assert"]) or follow(result, ["gradingResult", "componentResults"])
    return "testCase" in result and not checked and bool(result.get("success"))


def _golds(result: Result, variables: dict[str, Any]) -> list[str]:
    """Make golds from the assertions. All of them must hold, so the parts that they ask for are joined."""
    parts: list[str] = []
    alternatives = [""]
    for kind, values in _expected(result, variables):
        if kind in _WHOLE and values:
            return list(values)
        if kind in _PARTS:
            parts += values
        elif kind in _ANY and values:
            alternatives = list(values)
    return [", ".join(dict.fromkeys(filter(None, [*parts, alternative]))) for alternative in alternatives]


def _expected(result: Result, variables: dict[str, Any]) -> list[tuple[str, tuple[str, ...]]]:
    """List each assertion's type and filled values, leaving out what only promptfoo can work out."""
    components = follow(result, ["gradingResult", "componentResults"]) or []
    rendered = {
        as_text(follow(component, ["assertion", "value"])): follow(component, ["metadata", "renderedAssertionValue"])
        for component in components
    }
    checks = follow(result, ["testCase", "assert"]) or [component.get("assertion") or {} for component in components]

    def filled(value: str) -> str:
        return _VARIABLE.sub(lambda name: as_text(follow(variables, name[1].split("."))) or name[0], value)

    expected = []
    for check in checks:
        values = map(filled, as_texts(rendered.get(as_text(check.get("value"))) or check.get("value")))
        known = tuple(value for value in values if "{{" not in value and not value.startswith("file://"))
        expected.append((as_text(check.get("type")), known))
    return expected


READER = Reader(recognises, read)
