"""xlsx workbooks: their cells as the text that they show, and edits to them."""

import re
import zipfile
from collections.abc import Mapping
from datetime import datetime, time
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats.files import MOST_BYTES, Origin, opened
from judgeaudit.formats.values import Rounded, like

_LITERAL = re.compile(r'"[^"]*"|\[[^]]*\]|\\.')  # These parts of a number format are only shown.


def read_workbook(path: Origin) -> dict[str, list[list[str]]]:
    """Read each sheet's grid, by its name."""
    from openpyxl import load_workbook
    from openpyxl.utils.exceptions import InvalidFileException

    try:
        with opened(path) as file, zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise InputError(f"{path} unpacks to over {MOST_BYTES >> 30} GB. Split it.")
            shown, typed = load_workbook(file, data_only=True), load_workbook(file)
    except (zipfile.BadZipFile, InvalidFileException, KeyError, SyntaxError) as error:
        raise InputError(f"{path} is not an xlsx workbook. Save it as .xlsx or .csv.") from error
    for sheet in shown.worksheets:
        _fill_merged_rows(sheet)
    return {
        sheet.title: [[_cell_text(cell, typed[sheet.title]) for cell in row] for row in sheet.iter_rows()]
        for sheet in shown.worksheets
    }


def edit_workbook(source: Origin, name: str, changes: Mapping[int, Mapping[int, str] | None], path: Path) -> None:
    """Copy a workbook with new text by row and column, counted from 0. None drops the row."""
    from openpyxl import load_workbook

    with opened(source) as file:
        workbook = load_workbook(file, rich_text=True)
    sheet = workbook[name]
    _fill_merged_rows(sheet)
    for index, change in sorted(changes.items(), reverse=True):
        if change is None:
            sheet.delete_rows(index + 1)
        for column, value in (change or {}).items():
            _set_cell(sheet.cell(index + 1, column + 1), value)
    workbook.save(path)


def _set_cell(cell: Any, text: str) -> None:
    """A number stays a number where the cell would show it as it was given. Nothing becomes a formula."""
    from openpyxl.utils.exceptions import IllegalCharacterError

    is_plain_number = cell.data_type == "n" and cell.value is not None and cell.number_format == "General"
    number = like(0, text)
    if is_plain_number and not isinstance(number, str) and f"{float(number):.15g}" == text:
        cell.value = number
        return
    try:
        cell.value = text
    except IllegalCharacterError as error:
        raise InputError(f"A workbook cannot hold the control characters in {text[:40]!r}. Take them out.") from error
    cell.data_type = "s"


def _fill_merged_rows(sheet: Any) -> None:
    """A cell that is merged down a column, such as a category beside its questions, belongs to each of its rows."""
    for merged in [merged for merged in sheet.merged_cells.ranges if merged.min_col == merged.max_col]:
        sheet.unmerge_cells(merged.coord)
        top = sheet.cell(merged.min_row, merged.min_col)
        for row in range(merged.min_row + 1, merged.max_row + 1):
            cell = sheet.cell(row, merged.min_col, top.value)
            cell.data_type, cell.number_format = top.data_type, top.number_format


def _cell_text(cell: Any, typed: Any) -> str:
    """Return what the spreadsheet shows. A formula that was never worked out is its own text."""
    value = typed[cell.coordinate].value if cell.value is None else cell.value
    if isinstance(value, datetime):
        return _date_text(value, _LITERAL.sub("", cell.number_format).lower())
    if isinstance(value, time):
        return value.isoformat("seconds" if value.second else "minutes")
    if isinstance(value, int | float) and not isinstance(value, bool):
        if shape := re.fullmatch(r"(0+)(?:\.(0+))?(%?)", cell.number_format):
            whole, fraction, percent = shape.groups("")
            width = len(whole) + len(fraction) + bool(fraction)
            shown = Rounded(f"{value * (100 if percent else 1):0{width}.{len(fraction)}f}{percent}")
            shown.exact = value
            return shown
        return str(value) if isinstance(value, int) else f"{value:.15g}"
    return "" if value is None else str(value)


def _date_text(value: datetime, shape: str) -> str:
    """A spreadsheet stores "May 2031" as its first day, and "7 May" in this year. The format tells what was typed."""
    match "d" in shape, "m" in shape, "y" in shape:
        case False, True, True:
            return f"{value:%B %Y}"
        case True, True, False:
            return f"{value.day} {value:%B}"
        case False, False, True:
            return str(value.year)
    return str(value.date() if value.time() == time() else value)
