"""A report on one screen: its findings, one table and the next command."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text as RichText

from judgeaudit.pages.document import NextStep, Report, Section, Table, Text, Tone, as_text, explain, wording
from judgeaudit.pages.figures import count
from judgeaudit.text.tokens import printable

_STYLES: dict[Tone, str] = {"good": "bold green", "bad": "bold red", "unsure": "bold yellow", "neutral": "bold"}
_WIDTH = 100
_MOST_ROWS = 24
_GAP = 2  # This many spaces stand between columns.


def print_report(report: Report, *, verbose: bool = False) -> None:
    console = Console()
    console.width = min(console.width, _WIDTH) if console.is_terminal else _WIDTH
    with console.capture() as drawn:  # Left to write for itself, rich meets a closed pipe with exit status 1.
        sections = _every_section(report) if verbose else _one_table(report, console.width)
        _draw(report if verbose else replace(report, notes=()), sections, console)
    print(drawn.get(), end="", flush=True)


def next_step_line(step: NextStep, folder: Path) -> str:
    return printable(f"{step.purpose}:\n  {shlex.join(step.words(folder))}")


def _every_section(report: Report) -> list[Section]:
    sections = [section for section in report.sections if section.terminal]
    if report.main and as_text(report.main) not in list(_tables(sections)):
        sections.insert(0, Section("", [report.main]))
    return sections


def _one_table(report: Report, width: int) -> list[Section]:
    tables = list(_tables(_every_section(report)))
    if not tables:
        return _every_section(report)[:1]
    whole = tables[0] if report.main is None else next(_tables([Section("", [report.main])]))
    shown = next(_parts(replace(whole, rows=whole.rows[:_MOST_ROWS]), width))
    left_out = {"row": len(whole.rows) - len(shown.rows), "column": len(whole.columns) - len(shown.columns)}
    more = " and ".join(count(number, f"more {noun}") for noun, number in left_out.items() if number)
    title = next((section.title for section in report.sections if whole in _tables([section])), "")
    return [Section(title, [shown, Text(f"--verbose shows {more}.")] if more else [shown])]


def _tables(sections: Sequence[Section]) -> Iterator[Table]:
    blocks = (as_text(block) for section in sections for block in section.blocks)
    return (block for block in blocks if isinstance(block, Table))


def _draw(report: Report, sections: Sequence[Section], console: Console) -> None:
    def say(sentence: str, style: str = "") -> None:
        console.print(_plain(sentence, style), soft_wrap=not console.is_terminal)  # In a pipe it is one line, for grep.

    if report.judge:
        say(f"Judge: {report.judge}")
    for section in sections:
        _draw_section(section, console)
    findings = [sentence for _, sentence in report.findings]
    for note in explain([*findings, *wording([block for section in sections for block in section.blocks])]):
        say(note, "dim")
    for note in report.notes:
        say(f"Note: {note}", "dim")
    for warning in report.warnings:
        say(f"Warning: {warning}", "yellow")
    for tone, finding in report.findings:
        say(finding, _STYLES[tone])


def _draw_section(section: Section, console: Console) -> None:
    if section.title:
        console.print(_plain(section.title, "bold"))
    for block in map(as_text, section.blocks):
        if isinstance(block, Table):
            for part in _parts(block, console.width):
                console.print(_table(part))
                console.print()
        elif isinstance(block, Text):
            console.print(_plain(block.text), end="\n\n")


def _plain(text: str, style: str = "") -> RichText:
    return RichText(printable(text), style=style)


def _parts(table: Table, width: int) -> Iterator[Table]:
    """Split a table that is too wide, repeating its labels, so that no figure is broken over two lines."""
    columns = list(zip(table.columns, *table.rows, strict=True))
    labels = columns[: table.labels]

    def room(columns: Sequence[Sequence[str]]) -> int:
        return sum(max(map(cell_len, column)) + _GAP for column in columns)

    left = width + _GAP - min(room(labels), width // 2)  # Long labels wrap.
    parts: list[list[Sequence[str]]] = [[]]
    for column in columns[table.labels :]:
        if parts[-1] and room([*parts[-1], column]) > left:
            parts.append([])
        parts[-1].append(column)
    for part in parts:
        header, *rows = zip(*labels, *part, strict=True)
        yield Table(header, rows, table.labels)


def _table(table: Table) -> RichTable:
    drawn = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for position, column in enumerate(table.columns):
        drawn.add_column(_plain(column), justify="left" if position < table.labels else "right", overflow="fold")
    for row in table.rows:
        drawn.add_row(*map(_plain, row))
    return drawn
