"""The report of `apply`, the page of what changed for a benchmark's users, and the log as a table."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from judgeaudit.formats import write_csv
from judgeaudit.formats.files import to_json
from judgeaudit.formats.run_folders import Content
from judgeaudit.formats.tables import FORMULA
from judgeaudit.pages import THIS_RUN, Browser, Card, NextStep, Report, Section, Table, Text, Tone, count, percent
from judgeaudit.pages.markup import to_html, to_markdown
from keyfix.commands.apply.releases import ApplySummary, LogEntry, WrongCount
from keyfix.corrections import Correction

UNDECIDED = "undecided.csv"

_LOG_COLUMNS = (
    *("id", "category", "error_type", "before", "after", "reason", "evidence", "decided_by"),
    *("release", "status", "reported_by", "claim", "link"),
)
_UNDECIDED_COLUMNS = (
    *("id", "status", "was.question", "was.gold", "gold", "question", "evidence", "choices", "unanswerable", "drop"),
    *("error_type", "reason", "decided_by", "found_by", "reporter", "claim", "link"),
)


def release_files(log: Sequence[LogEntry], undecided: Sequence[Correction]) -> dict[str, Content]:
    """Return the error log as a table, and any undecided rows as a table to finish and apply."""
    files: dict[str, Content] = {"errors.csv": partial(write_csv, columns=_LOG_COLUMNS, rows=list(map(_log_row, log)))}
    if undecided:
        files[UNDECIDED] = partial(write_csv, columns=_UNDECIDED_COLUMNS, rows=list(map(_undecided_row, undecided)))
    return files


def apply_report(summary: ApplySummary, log: Sequence[LogEntry]) -> tuple[Report, dict[str, Content]]:
    """Return the run's report, and the files of the page for the benchmark's users."""
    name = summary.original.name + (f", release {summary.release}" if summary.release else "")
    findings: list[tuple[Tone, str]] = [("neutral", _what_changed(summary, log)), ("neutral", _errors(summary))]
    if summary.undecided:
        findings.append(("unsure", f"The counts leave out {count(summary.undecided, 'undecided proposal')}."))
    page = Report(f"What changed in {name}", findings, [_release(one.name, log) for one in summary.releases[::-1]])
    report = Report(
        f"Corrections to {name}",
        findings,
        [_by_category(summary), _by_type(summary), Section("Error log", [Browser(list(map(_card, log)))])],
        next_step=NextStep("To see how the scores move", ["keyfix", "diff", "KEY", THIS_RUN, "RESULTS"]),
    )
    return report, {"changes.md": to_markdown(page), "changes.html": to_html(page)}


def _what_changed(summary: ApplySummary, log: Sequence[LogEntry]) -> str:
    own = [entry for entry in log if entry.release == summary.releases[-1].name]
    citations, refused = sum(list(entry.after) == ["evidence"] for entry in own), sum(not entry.after for entry in own)
    kinds = {"dropped": summary.dropped, "in their evidence alone": citations}
    parts = ", ".join(f"{number:,} {kind}" for kind, number in kinds.items() if number)
    done = f"This release changes {count(summary.changed, 'question')}" + f" ({parts})" * bool(parts)
    done += f", and turns down {count(refused, 'proposal')}" * bool(refused)
    return f"{done}. The corrected key is {summary.key}."


def _errors(summary: ApplySummary) -> str:
    def share(counted: WrongCount) -> str:
        return f"{counted.wrong:,} of {counted.questions:,}"

    wrong = f"{share(summary.all)} golds"
    if summary.not_scored:
        wrong = f"{share(summary.scored)} golds in the scored categories ({share(summary.all)} in all)"
    over = f"Over {len(summary.releases)} releases, at" if len(summary.releases) > 1 else "At"
    ceiling = percent(1 - summary.scored.wrong / summary.scored.questions)
    return f"{over} least {wrong} were wrong. Under the original key, a perfect system's ceiling is at most {ceiling}."


def _by_category(summary: ApplySummary) -> Section:
    rows = []
    for name, rate in summary.categories.items():
        label, share = name + " (not scored)" * (name in summary.not_scored), rate.value or 0
        rows.append([label, f"{round(share * rate.n):,}", f"{rate.n:,}", percent(share)])
    links = [{"Category": name} for name in summary.categories]
    extent = f"The largest review looked at {count(summary.reviewed, 'question')}." if summary.reviewed else None
    note = Text(f"These count the errors that were found. {extent or 'How much of the key was reviewed is not known.'}")
    table = Table(["Category", "Wrong golds", "Questions", "Share"], rows, links=links)
    return Section("Wrong golds by category", [table, note], terminal=True)


def _by_type(summary: ApplySummary) -> Section:
    rows = [[name, f"{number:,}"] for name, number in summary.error_types.items()]
    table = Table(["Error type", "Questions"], rows, links=[{"Error type": name} for name in summary.error_types])
    note = Text("A wrong citation is listed here, but changes no score and counts as no wrong gold.")
    return Section("Errors by type", [table, note], terminal=bool(rows))


def _release(name: str, log: Sequence[LogEntry]) -> Section:
    own = [entry for entry in log if entry.release == name]
    kinds = {
        "These changes can move a score:": [entry for entry in own if entry.changes_scores],
        "Only the evidence of these changed:": [entry for entry in own if entry.after and not entry.changes_scores],
        "These proposals were turned down:": [entry for entry in own if not entry.after],
    }
    blocks = [block for lead, entries in kinds.items() if entries for block in (Text(lead), _changes(entries))]
    return Section(f"Release {name}", blocks or [Text("Nothing changed.")])


def _changes(entries: Sequence[LogEntry]) -> Table:
    """Leave out the columns that no row fills."""
    rows = list(map(_log_row, entries))
    headings = {"before": "Was" if entries[0].after else "Gold", "after": "Now", "claim": "Claim", "reason": "Why"}
    headings |= {"reported_by": "Reported by", "link": "Link"}
    shown = [name for name in headings if any(row[name] for row in rows)]
    cells = [[f"{row['id']}: {row['question']}", *(row[name] for name in shown)] for row in rows]
    return Table(["Question", *(headings[name] for name in shown)], cells, labels=len(shown) + 1)


def _card(entry: LogEntry) -> Card:
    row = _log_row(entry)
    fields = {name.replace("_", " ").capitalize(): row[name] for name in (*_LOG_COLUMNS[3:8], *_LOG_COLUMNS[10:])}
    facets = {"Error type": entry.error_type, "Category": entry.category, "Release": entry.release}
    facets["Status"] = "applied" if entry.after else "turned down"
    return Card(entry.question or entry.id, fields, facets=facets, id=entry.id)


def _log_row(entry: LogEntry) -> dict[str, Any]:
    return dict(entry) | {
        "before": _described(entry.before, entry.all_required),
        "after": _described(entry.after, entry.all_required),
        "evidence": "; ".join(entry.evidence),
        "reported_by": _joined(report.reporter for report in entry.reports),
        "claim": _joined(report.statement for report in entry.reports),
        "link": _joined(report.link for report in entry.reports),
    }


def _undecided_row(line: Correction) -> dict[str, Any]:
    values = line.model_dump(mode="json", exclude_defaults=True)
    values |= {f"was.{name}": value for name, value in values.pop("was", {}).items()}
    values |= {name: _joined(getattr(one, name) for one in line.reports) for name in ("reporter", "claim", "link")}
    # A gold such as -5 goes in as a list, since a cell that starts with a sign would get an apostrophe.
    values |= {name: [gold] for name in ("gold", "was.gold") if FORMULA.match(str(gold := values.get(name)))}
    return {name: to_json(value) if isinstance(value, list | dict) else value for name, value in values.items()}


def _joined(texts: Iterable[str | None]) -> str:
    return "; ".join(dict.fromkeys(filter(None, texts)))


def _described(values: Mapping[str, Any], all_required: bool) -> str:
    """Write a gold alone as it stands, and anything else after its name."""
    texts = {name: "; ".join(value) if isinstance(value, list) else str(value) for name, value in values.items()}
    if isinstance(golds := values.get("gold"), list):
        texts["gold"] = (" AND " if all_required else " OR ").join(golds)
    if "choices" in values:
        texts["choices"] = "; ".join(f"{label}. {text}" for label, text in values["choices"].items())
    if list(texts) == ["gold"]:
        return texts["gold"]
    return "\n".join(name if values[name] is True else f"{name}: {text}" for name, text in texts.items())
