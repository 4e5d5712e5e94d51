"""The report of `apply`, and its error log as a table."""

from collections.abc import Mapping, Sequence
from typing import Any

from judgeaudit.pages import (
    THIS_RUN,
    Browser,
    Card,
    Interval,
    IntervalPlot,
    NextStep,
    Report,
    Section,
    Table,
    count,
    percent,
    with_interval,
)
from judgeaudit.records import Key
from keyfix.commands.apply.error_log import ApplySummary, LoggedError

LOG_COLUMNS = ("id", "category", "error_type", "before", "after", "reason", "evidence", "decided_by")


def log_row(error: LoggedError) -> dict[str, object]:
    texts = {"before": _describe(error.before), "after": _describe(error.after), "evidence": "; ".join(error.evidence)}
    return dict(error) | texts


def apply_report(original: Key, summary: ApplySummary, log: Sequence[LoggedError]) -> Report:
    done = f"{count(summary.changed, 'question')} changed, {summary.dropped:,} of them dropped."
    size = len(original.questions)
    reviewed = (
        f"{summary.reviewed:,} of the key's {size:,} questions were reviewed."
        if summary.reviewed
        else "How much of the key was reviewed is not known."
    )
    rates = (
        f"At least {with_interval(summary.error_rate)} of {count(summary.questions, 'gold')} were wrong, so a perfect "
        f"system's ceiling under the original key is at most {percent(summary.ceiling)}. {reviewed}"
    )
    texts = {question.id: question.text for question in original.questions}
    cards = [_card(texts[error.id], error) for error in log]
    by_category = [
        Interval("all", summary.error_rate, link={}),
        *(Interval(name, rate, link={"Category": name}) for name, rate in summary.categories.items()),
    ]
    by_type = [[name, f"{number:,}"] for name, number in summary.error_types.items()]
    sections = [
        Section("Wrong golds by category", [IntervalPlot("Category", "At least", by_category)], terminal=True),
        Section(
            "Errors by type",
            [Table(["Error type", "At least"], by_type, links=[{"Error type": name} for name in summary.error_types])],
            terminal=bool(by_type),
        ),
        Section("Error log", [Browser(cards)]),
    ]
    findings = [f"{done} The corrected key is {summary.key}, beside the report.", rates]
    return Report(
        f"Corrections to {original.name}",
        [("neutral", finding) for finding in findings],
        sections,
        next_step=NextStep("To see how the scores move", ["keyfix", "diff", "KEY", THIS_RUN, "RESULTS"]),
    )


def _card(question: str, error: LoggedError) -> Card:
    row = log_row(error)
    fields = {name.replace("_", " ").capitalize(): str(row[name]) for name in LOG_COLUMNS[3:]}
    return Card(question, fields, facets={"Error type": error.error_type, "Category": error.category}, id=error.id)


def _describe(values: Mapping[str, Any]) -> str:
    """A gold alone stands bare. Anything else says what it is."""
    texts = {
        name: (" OR " if name == "gold" else "; ").join(value) if isinstance(value, tuple) else str(value)
        for name, value in values.items()
    }
    if "choices" in values:
        texts["choices"] = "; ".join(f"{label}. {text}" for label, text in values["choices"].items())
    if list(texts) == ["gold"]:
        return texts["gold"]
    return "\n".join(name if values[name] is True else f"{name}: {text}" for name, text in texts.items())
