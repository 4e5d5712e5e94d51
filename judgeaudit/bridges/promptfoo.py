"""Any of our judges as a Python assertion for promptfoo."""

import json
from collections.abc import Mapping
from typing import Any

from judgeaudit.errors import InputError, SetupError
from judgeaudit.judges import DEFAULT_JUDGE
from judgeaudit.records import Outcome
from judgeaudit.scoring.check import check

_GOLDS = ("gold", "expected", "reference", "ground_truth")
_PASSED_ON = (
    "fallback",
    "rubric",
    "scale",
    "pass_mark",
    "cache",
    "no_cache",
    "timeout",
    "max_tokens",
    "reasoning_effort",
)
_SETTINGS = ("judge", "question", "gold", *_PASSED_ON)


def promptfoo_assertion(output: object, context: Mapping[str, Any]) -> dict[str, Any]:
    """Judge one output of a promptfoo test. Import it as `get_assert` in the file that the assertion names.

    Args:
        output: What the system said.
        context: What promptfoo passes. The assertion's `config` may have `judge`, `fallback`, `rubric`, `scale` and
            `pass_mark`, and `question` and `gold` to name the test's variables that hold those. By default they are
            `question` (or else the prompt), and `gold`, `expected`, `reference` or `ground_truth`. `gold: false` is for
            a rubric that needs none.

    Returns:
        promptfoo's `pass`, `score` and `reason`. Where the judge gives no verdict, an error is raised instead.

    Example:
        from judgeaudit import promptfoo_assertion as get_assert
    """
    config, variables = context.get("config") or {}, context.get("vars") or {}
    if unknown := config.keys() - _SETTINGS:
        raise InputError(f"The assertion has no setting {min(unknown)!r}. It takes {', '.join(_SETTINGS)}.")
    verdict = check(
        _variable(variables, config, "question", ("question",), context.get("prompt")),
        _variable(variables, config, "gold", _GOLDS, "" if config.get("gold") is False else None),
        output if isinstance(output, str) else json.dumps(output, ensure_ascii=False),
        config.get("judge", DEFAULT_JUDGE),
        unanswerable=variables.get("unanswerable") is True,
        columns=variables,
        **{name: config[name] for name in _PASSED_ON if name in config},
    )
    if verdict.outcome is Outcome.UNSCORED:
        raise SetupError(f"The judge gave no verdict: {verdict.reason}.")
    reason = verdict.reason or verdict.outcome.value
    if verdict.outcome is Outcome.UNCERTAIN:
        reason = f"Uncertain, not shown to be wrong: name a `fallback` to decide. {verdict.reason}".strip()
    return {"pass": verdict.correct, "score": float(verdict.correct), "reason": reason}


def _variable(
    variables: Mapping[str, Any], config: Mapping[str, Any], field: str, usual: tuple[str, ...], default: object
) -> Any:
    name = config.get(field) or next((name for name in usual if name in variables), None)
    if name and name in variables:
        return variables[name]
    if not name and default is not None:
        return default
    raise InputError(
        f"The test has no variable {name or field!r}. Set `{field}` in the assertion's config to one of these: "
        f"{', '.join(variables) or 'it has none'}."
    )
