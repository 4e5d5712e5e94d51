"""What every report says of how its run was made."""

from collections.abc import Mapping
from typing import Any

from judgeaudit.pages.document import Report, Section, Table
from judgeaudit.pages.figures import count


def setup_section(summary: Mapping[str, Any]) -> Section:
    rows = [[_words(name), _describe(value)] for name, value in summary["setup"].items() if value or value == 0]
    rows.append(["usage", usage_sentence(summary["usage"])])
    return Section("Set-up", [Table(["Setting", "Value"], rows, labels=2)])


def usage_sentence(usage: Mapping[str, Any]) -> str:
    if not usage["calls"] and not usage["cached"]:
        return "No model calls."
    cost = "at an unknown price (give one with --price)" if usage["cost"] is None else f"${usage['cost']:,.4f}"
    return (
        f"{count(usage['calls'], 'model call')} and {usage['cached']:,} more from the cache: "
        f"{usage['input_tokens']:,} tokens in, {usage['output_tokens']:,} out, {cost}."
    )


def dry_run_report(summary: Mapping[str, Any]) -> Report:
    finding = f"Dry run: nothing was sent. Estimate: {usage_sentence(summary['usage'])}"
    return Report(f"Dry run of {summary['command']}", [("neutral", finding)], [])


def _describe(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{_words(name)} {_describe(part)}" for name, part in value.items() if part is not None)
    if isinstance(value, list | tuple):
        return "; ".join(map(_describe, value))
    return str(value)


def _words(name: str) -> str:
    return name.replace("_", " ")
