"""CSV, TSV and xlsx, as people save them. Every cell is read as the text that was typed or is shown."""

import csv
import io
import re
import zipfile
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats.columns import Row, plain_name
from judgeaudit.formats.files import MOST_BYTES, Origin, decode, opened, read_text, suffix_of
from judgeaudit.formats.values import Rounded, as_text, like
from judgeaudit.text.tokens import printable

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm")

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 30  # Titles and notes may stand above the header.
_WORD = re.compile(r"\w+")
FORMULA = re.compile(r"[=+\-@\t\r]")

Edit = dict[tuple[str, ...], Any] | None  # It has new values by the path of their column. None drops the row.

_LITERAL = re.compile(r'"[^"]*"|\[[^]]*\]|\\.')  # These parts of a number format are only shown.

csv.field_size_limit(MOST_BYTES)


@dataclass(frozen=True)
class Sheet:
    """A table as it was read, with enough of its file to write corrections back."""

    grid: list[list[str]]  # It has every row of the file, titles and empty ones too.
    header: int  # This is an index into the grid.
    rows: list[Row]  # These are the filled rows below the header. Row N is grid[N - 1].
    delimiter: str | None = None  # Only a text file has one.
    sheet: str | None = None  # Only a workbook has one.
    lines: Sequence[str] = ()  # A text file's untouched rows are written back from these.
    warnings: Sequence[str] = ()


def read_table(path: Origin, expected: Collection[str] = (), sheet: str | None = None) -> Sheet:
    """Read a table. Its header is the row that names most `expected` columns, or the first of the widest."""
    wanted = {plain_name(name) for name in expected}
    if suffix_of(path).startswith(".xls"):
        return _read_sheet(path, wanted, sheet)
    text = read_text(path)
    delimiter = max(_DELIMITERS, key=lambda choice: _find_header(_split(text[:1_000_000], choice), wanted)[0])
    grid, lines = _read_delimited(path, text, delimiter)
    return replace(_table(path, grid, wanted, delimiter=delimiter), lines=lines)


def write_csv(path: Path, columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    """Write a table for people to open. Text that a spreadsheet would run as a formula gets an apostrophe."""
    with path.open("w", encoding="utf-8-sig", errors="backslashreplace", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        for row in rows:
            cells = ("" if row.get(column) is None else printable(str(row[column])) for column in columns)
            writer.writerow(f"'{cell}" if FORMULA.match(cell) else cell for cell in cells)


def _read_sheet(path: Origin, wanted: set[str], chosen: str | None) -> Sheet:
    """Read the sheet that was named, or else the one whose header fits best."""
    sheets = _read_workbook(path)
    if chosen is not None:
        if chosen not in sheets:
            raise InputError(f"{path} has no sheet {chosen!r} for --map rows. It has {', '.join(sheets)}.")
        return _table(path, sheets[chosen], wanted, sheet=chosen)
    fitness = {name: _find_header(grid, wanted) for name, grid in sheets.items()}
    best = max(sheets, key=lambda name: fitness[name][0][0])
    others = [name for name, grid in sheets.items() if name != best and any(map(any, grid))]
    alike = [
        name
        for name in others
        if fitness[name][0][0] == fitness[best][0][0] > 0 and any(map(any, sheets[name][fitness[name][1] + 1 :]))
    ]
    if alike:
        raise InputError(
            f"{path} has rows on the sheets {', '.join([best, *alike])}. Put them on one sheet, or choose one: "
            f'--map rows="{best}"'
        )
    warnings = [f"Only the sheet {best} of {path.name} was read, and not {', '.join(others)}."] if others else []
    return replace(_table(path, sheets[best], wanted, sheet=best), warnings=warnings)


def _split(text: str, delimiter: str, strict: bool = False) -> Any:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _read_delimited(path: Origin, text: str, delimiter: str) -> tuple[list[list[str]], list[str]]:
    physical = io.StringIO(text, newline="").readlines()
    reader, grid, ends = _split(text, delimiter, strict=True), [], [0]
    try:
        for cells in reader:
            grid.append(cells)
            ends.append(reader.line_num)
    except csv.Error as error:
        if delimiter == "\t":  # TSV is often written with no quoting at all.
            return _unquoted(physical), physical
        raise InputError(
            f"{path}, row {len(grid) + 1}: a quotation mark is out of place ({error}). "
            "Put the cell in quotation marks and double those inside it."
        ) from error
    if delimiter == "\t" and len(grid) < len(physical) and len({line.count("\t") for line in physical}) == 1:
        return _unquoted(physical), physical  # Each line is a whole row, and two stray quotation marks joined some.
    return grid, ["".join(physical[start:end]) for start, end in pairwise(ends)]


def _unquoted(lines: Sequence[str]) -> list[list[str]]:
    return [line.rstrip("\r\n").split("\t") for line in lines]


def _find_header(grid: Iterable[list[str]], wanted: set[str]) -> tuple[tuple[int, int], int]:
    """Return how well the likeliest header fits, and its index."""
    fitness = [
        (len(wanted.intersection(map(plain_name, row))), sum(bool(cell.strip()) for cell in row))
        for row in islice(grid, _HEADER_WITHIN)
    ] or [(0, 0)]
    return max(fitness), fitness.index(max(fitness))


def _repeats(cells: Sequence[str], header: Sequence[str]) -> bool:
    """Tell whether a row is the header again, stray marks aside, as where files were joined end to end."""
    return len(cells) == len(header) and all(
        _WORD.findall(cell) == _WORD.findall(name) for cell, name in zip(cells, header, strict=True)
    )


def _table(path: Origin, grid: list[list[str]], wanted: set[str], **origin: str) -> Sheet:
    _, header = _find_header(grid, wanted)
    names = [cell.strip() for cell in grid[header]] if grid else []
    plain = [plain_name(name) for name in names]
    if doubled := next((name for name in plain if name in wanted and plain.count(name) > 1), None):
        raise InputError(f"{path}, row {header + 1}: two columns are named {doubled!r}. Rename one.")
    rows = []
    for number, cells in enumerate(grid[header + 1 :], header + 2):
        if "delimiter" in origin and any(cell.strip() for cell in cells[len(names) :]):
            raise InputError(
                f"{path}, row {number}: it has {len(cells)} cells, and the header {len(names)}. "
                f"Put a cell that holds {origin['delimiter']!r} in quotation marks."
            )
        if any(cell.strip() for cell in cells) and not _repeats(cells, grid[header]):
            padded = zip(names, [*cells, *[""] * len(names)], strict=False)
            rows.append(Row({name: cell for name, cell in padded if name}, f"{path}, row {number}", number))
    return Sheet(grid, header, rows, **origin)


def edit_table(source: Origin, table: Sheet, edits: Sequence[Edit], path: Path) -> None:
    """Copy a table with one edit for each row, and leave all else as it was."""
    names = [cell.strip() for cell in table.grid[table.header]]
    added = list(dict.fromkeys(name for edit in edits for (name,) in edit or () if name not in names))
    columns = [*names, *added]
    changes: dict[int, dict[int, str] | None] = {table.header: {columns.index(name): name for name in added}}
    for row, edit in zip(table.rows, edits, strict=True):
        cells = {columns.index(name): as_text(value) for (name,), value in (edit or {}).items()}
        changes[row.number - 1] = None if edit is None else cells
    if table.sheet:
        _edit_workbook(source, table.sheet, changes, path)
    else:
        _edit_delimited(source, table, changes, len(columns) if added else 0, path)


def _edit_delimited(
    source: Origin, table: Sheet, changes: Mapping[int, Mapping[int, str] | None], width: int, path: Path
) -> None:
    text, delimiter = io.StringIO(), table.delimiter or ","
    for index, (cells, line) in enumerate(zip(table.grid, table.lines, strict=True)):
        change = changes.get(index, {})
        if change is None:
            continue
        content = line.rstrip("\r\n")
        if change:
            padded = [*cells, *[""] * (max(width, max(change) + 1) - len(cells))]
            csv.writer(text, delimiter=delimiter).writerow(change.get(at, cell) for at, cell in enumerate(padded))
            text.seek(text.tell() - len(csv.excel.lineterminator))  # The row keeps its own line ending.
            text.truncate()
        else:
            text.write(content + delimiter * (width - len(cells) if index in changes else 0))
        text.write(line[len(content) :])
    encoding = decode(source)[1]
    try:
        path.write_bytes(text.getvalue().encode(encoding))
    except UnicodeEncodeError as error:
        letter = error.object[error.start]
        raise InputError(f"{source} is in {encoding}, which has no {letter!r}. Save it as UTF-8 first.") from error


def _read_workbook(path: Origin) -> dict[str, list[list[str]]]:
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


def _edit_workbook(source: Origin, name: str, changes: Mapping[int, Mapping[int, str] | None], path: Path) -> None:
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
    """Write text into a cell, never as a formula. A number stays a number if the cell would show it as given."""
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
    """Copy a cell that is merged down a column, such as a category beside its questions, into each of its rows."""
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
    """Write only the parts of a date that its cell shows, since a spreadsheet stores "May 2031" as 1 May 2031."""
    match "d" in shape, "m" in shape, "y" in shape:
        case False, True, True:
            return f"{value:%B %Y}"
        case True, True, False:
            return f"{value.day} {value:%B}"
        case False, False, True:
            return str(value.year)
    return str(value.date() if value.time() == time() else value)
