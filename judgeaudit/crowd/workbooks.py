"""The blank spreadsheet that each reviewer fills in a copy of."""

import itertools
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import BadZipFile

from judgeaudit.crowd.surveys import Form, Page

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

ID, REVIEWER = "id", "reviewer"

_WIDTH, _WIDE, _NARROW, _ID_WIDTH = 32, 90, 14, 8
_CELL_HOLDS = 16_000  # Excel's limit is 32,767 characters, and an emoji counts twice.
CONTINUED = " (continued)"
_TEXT = "@"  # Under this cell format, a spreadsheet leaves what is typed alone.


def free_name(folder: Path, stem: str, form: Form) -> str:
    """Return `STEM.xlsx`, or `STEM-2.xlsx` and so on where somebody has filled that in."""
    names = (f"{stem}.xlsx" if number == 1 else f"{stem}-{number}.xlsx" for number in itertools.count(1))
    return next(name for name in names if _is_free(folder / name, form))


def write_sheet(path: Path, form: Form, pages: Mapping[str, Page]) -> None:
    """Write a blank sheet with a row for each page, and the guidelines on a second tab."""
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    fields = _field_columns(form, pages)
    columns = [ID, *fields, *(question.name for question in form.questions), REVIEWER]
    widths = {name: _WIDE for name, (field, _) in fields.items() if field in form.wide_fields}
    widths |= {question.name: _NARROW for question in form.questions if question.labels}
    widths |= {ID: _ID_WIDTH, REVIEWER: _NARROW}
    letters = {name: get_column_letter(place) for place, name in enumerate(columns, 1)}
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = form.name
    rows = [
        [id_, *(page[field][start : start + _CELL_HOLDS] for field, start in fields.values())]
        for id_, page in pages.items()
    ]
    _fill(sheet, [columns, *([*row, *[""] * (len(columns) - len(row))] for row in rows)])
    for name, letter in letters.items():
        sheet.column_dimensions[letter].width = widths.get(name, _WIDTH)
        sheet[f"{letter}1"].font = Font(bold=True)
    for question in form.questions:
        if question.labels and pages:
            choices = DataValidation(type="list", formula1=f'"{",".join(question.labels)}"', allow_blank=True)
            choices.add(f"{letters[question.name]}2:{letters[question.name]}{len(pages) + 1}")
            sheet.add_data_validation(choices)
    sheet.freeze_panes = "D2"
    guidelines = book.create_sheet("guidelines")
    guidelines.column_dimensions["A"].width = 160
    _fill(guidelines, [[line] for line in form.guidelines.splitlines()])
    book.save(path)


def _field_columns(form: Form, pages: Mapping[str, Page]) -> dict[str, tuple[str, int]]:
    """Give each column its field and its start in that text. What one cell cannot hold goes on in the next."""
    columns = {}
    for field in form.fields:
        longest = max((len(page[field]) for page in pages.values()), default=1)
        for part, start in enumerate(range(0, longest, _CELL_HOLDS)):
            columns[f"{field}{CONTINUED} {part}" if part else field] = field, start
    return columns


def _fill(sheet: "Worksheet", rows: Sequence[Sequence[str | None]]) -> None:
    """Write every cell as text, so that one that starts with `=` is no formula, even after a click into it."""
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment

    wrapped = Alignment(wrap_text=True, vertical="top")
    for row, texts in enumerate(rows, 1):
        for column, text in enumerate(texts, 1):
            cell = sheet.cell(row, column)
            cell.number_format, cell.alignment = _TEXT, wrapped
            if text:
                cell.value = ILLEGAL_CHARACTERS_RE.sub("\N{REPLACEMENT CHARACTER}", text)
                cell.data_type, cell.quotePrefix = "s", True


def _is_free(path: Path, form: Form) -> bool:
    """Tell whether there is no such file, or it is a sheet of ours in which nothing has been entered."""
    from openpyxl import load_workbook

    if not path.exists():
        return True
    try:
        header, *rows = load_workbook(path).worksheets[0].values
    except (BadZipFile, KeyError, ValueError):
        return False
    ours = {ID, *form.fields}
    return ID in header and not any(
        cell
        for row in rows
        for name, cell in zip(header, row, strict=True)
        if str(name).partition(CONTINUED)[0] not in ours
    )
