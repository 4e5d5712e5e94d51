"""A report's main sections, warnings and findings, for the terminal."""

import re

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text as RichText

from judgeaudit.reporting.document import Report, Table, Text, Tone, as_text

_STYLES: dict[Tone, str] = {"good": "bold green", "bad": "bold red", "unsure": "bold yellow", "neutral": "bold"}
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_PIPE_WIDTH = 200


def print_report(report: Report) -> None:
    console = Console()
    if not console.is_terminal:
        console.width = _PIPE_WIDTH
    for section in report.sections:
        if not section.terminal:
            continue
        console.print(_plain(section.title, "bold"))
        for block in map(as_text, section.blocks):
            if isinstance(block, Table):
                console.print(_table(block))
                console.print()
            elif isinstance(block, Text):
                console.print(_plain(block.text), end="\n\n")
    for warning in report.warnings:
        console.print(_plain(f"Note: {warning}", "yellow"), soft_wrap=True)
    for tone, finding in report.findings:
        console.print(_plain(finding, _STYLES[tone]), soft_wrap=True)


def _plain(text: str, style: str = "") -> RichText:
    return RichText(_CONTROL_CHARACTERS.sub("\N{REPLACEMENT CHARACTER}", text), style=style)


def _table(table: Table) -> RichTable:
    drawn = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for position, column in enumerate(table.columns):
        drawn.add_column(_plain(column), justify="left" if position < table.labels else "right", overflow="fold")
    for row in table.rows:
        drawn.add_row(*map(_plain, row))
    return drawn
