"""promptfoo's output, as JSON."""

import re
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats.columns import Row, follow
from judgeaudit.formats.files import Origin
from judgeaudit.formats.logs import Log
from judgeaudit.formats.values import as_text, as_texts

Result = dict[str, Any]

_ERROR = 2  # a `failureReason`: the call failed, where 1 is a failed assertion
_WHOLE = ("equals", "similar", "factuality")  # assertions whose value is a whole answer
_PARTS = ("contains", "icontains", "contains-all", "icontains-all")
_ANY = ("contains-any", "icontains-any")
_VARIABLE = re.compile(r"\{\{\s*([\w.]+)\s*\}\}")
_COLUMNS = {"id": "testIdx", "question": "vars", "gold": "assert", "answer": "response.output", "verdict": "success"}


def read(origin: Origin, results: list[Result]) -> Log:
    systems = {(result.get("promptIdx"), as_text(result.get("provider"))) for result in results}
    if len(systems) > 1:
        raise InputError(
            f"{origin} holds {len(systems)} pairs of prompt and provider, and results are one system's. "
            "Export each apart, with promptfoo's --filter-providers and --filter-prompts."
        )
    rows = [_row(origin, result, number) for number, result in enumerate(results, 1)]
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
    return Log(rows, _COLUMNS, warnings)


def _row(origin: Origin, result: Result, number: int) -> Row:
    variables = result.get("vars") or follow(result, ["testCase", "vars"]) or {}
    cells = {
        "id": result.get("testIdx", number),
        "question": variables.get("question") or follow(result, ["prompt", "raw"]),
        "gold": _golds(result, variables),
        "answer": follow(result, ["response", "output"]),
        "verdict": None if _failed(result) or _is_unchecked(result) else result.get("success"),
        "latency_ms": result.get("latencyMs"),
        "tokens": follow(result, ["response", "tokenUsage", "total"]),
    }
    return Row(result | cells, f"{origin}, result {number}", number, others=variables)


def _failed(result: Result) -> bool:
    return result.get("failureReason") == _ERROR


def _is_unchecked(result: Result) -> bool:
    checked = follow(result, ["testCase", "assert"]) or follow(result, ["gradingResult", "componentResults"])
    return "testCase" in result and not checked and bool(result.get("success"))


def _golds(result: Result, variables: dict[str, Any]) -> list[str]:
    """Every assertion must hold, so the parts that they ask for make one gold."""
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
    """Each assertion's type and values, with templates filled. What only promptfoo can work out is left out."""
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
