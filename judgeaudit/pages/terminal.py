"""A report's main sections, warnings and findings, for the terminal."""

import re
from collections.abc import Iterator, Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text as RichText

from judgeaudit.pages.document import Report, Table, Text, Tone, as_text

_STYLES: dict[Tone, str] = {"good": "bold green", "bad": "bold red", "unsure": "bold yellow", "neutral": "bold"}
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_PIPE_WIDTH = 200
_GAP = 2  # between columns


def print_report(report: Report) -> None:
    console = Console()
    if not console.is_terminal:
        console.width = _PIPE_WIDTH
    with console.capture() as drawn:  # left to write for itself, rich meets a closed pipe with exit status 1
        _draw(report, console)
    print(drawn.get(), end="", flush=True)


def _draw(report: Report, console: Console) -> None:
    for section in report.sections:
        if not section.terminal:
            continue
        console.print(_plain(section.title, "bold"))
        for block in map(as_text, section.blocks):
            if isinstance(block, Table):
                for part in _parts(block, console.width):
                    console.print(_table(part))
                    console.print()
            elif isinstance(block, Text):
                console.print(_plain(block.text), end="\n\n")
    for warning in report.warnings:
        console.print(_plain(f"Note: {warning}", "yellow"), soft_wrap=True)
    for tone, finding in report.findings:
        console.print(_plain(finding, _STYLES[tone]), soft_wrap=True)


def _plain(text: str, style: str = "") -> RichText:
    return RichText(_CONTROL_CHARACTERS.sub("\N{REPLACEMENT CHARACTER}", text), style=style)


def _parts(table: Table, width: int) -> Iterator[Table]:
    """A table that is too wide goes on below, with its labels again, so that no figure is broken over two lines."""
    columns = list(zip(table.columns, *table.rows, strict=True))
    labels = columns[: table.labels]

    def room(columns: Sequence[Sequence[str]]) -> int:
        return sum(max(map(cell_len, column)) + _GAP for column in columns)

    left = width + _GAP - min(room(labels), width // 2)  # long labels wrap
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
