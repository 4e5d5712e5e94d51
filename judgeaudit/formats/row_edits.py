"""Corrections to a key that is plain rows: a table, or a list in JSON."""

import csv
import io
from collections import ChainMap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats.columns import follow
from judgeaudit.formats.files import Origin, decode
from judgeaudit.formats.gold_forms import MARKS, TEXT, spelled
from judgeaudit.formats.plain import PlainKey
from judgeaudit.formats.revision import Revision, changed_fields, in_place_of
from judgeaudit.formats.rows import DEEPEST_LIST
from judgeaudit.formats.tables import Sheet
from judgeaudit.formats.values import as_text
from judgeaudit.formats.workbooks import edit_workbook

Edit = dict[tuple[str, ...], Any] | None  # new values by the path of their column; None drops the row


def row_edits(plain: PlainKey, revision: Revision, texts: Mapping[str, str]) -> list[Edit]:
    """One edit a row."""
    news = [revision.after(old) for old in plain.questions]
    needs_ids = None in news and "id" not in plain.columns  # they were positions
    edits: list[Edit] = []
    for row, old, new in zip(plain.rows, plain.questions, news, strict=True):
        if new is None:
            edits.append(None)
            continue
        cell, form = plain.columns.get(row, "gold"), plain.golds.form
        fields = changed_fields(old, new, "gold", cell)
        if form == MARKS:
            fields.pop("gold", None)
        elif new.choices and ("gold" in fields or (form == TEXT and new.choices != old.choices)):
            fields["gold"] = in_place_of(cell, [spelled(gold, new.choices, form) for gold in new.golds])
        if new.evidence != old.evidence:
            cited = [texts[id_] for id_ in new.evidence]
            fields["evidence"] = cited if len(cited) > 1 else "".join(cited)
        if new.facts != old.facts:
            fields["facts"] = None
        if needs_ids:
            fields["id"] = old.id
        edit = {tuple(plain.columns.paths.get(name, [[name]])[0]): value for name, value in fields.items()}
        if new.choices and (new.choices, new.golds) != (old.choices, old.golds):
            edit |= plain.golds.options.edits(row, new.choices, new.golds)
        edits.append(edit)
    return edits


def edit_json(plain: PlainKey, edits: Sequence[Edit]) -> list[Any]:
    """The file's top-level values, edited."""
    dropped = set()
    for row, edit in zip(plain.rows, edits, strict=True):
        if edit is None:
            dropped.add(id(row.cells.maps[0] if isinstance(row.cells, ChainMap) else row.cells))
        for (*parents, last), value in (edit or {}).items():
            holder = follow(row.cells, parents)
            holder[int(last) if isinstance(holder, list) else last] = value
    return list(_without(plain.document.values, dropped))


def _without(value: Any, dropped: set[int], depth: int = 0) -> Any:
    if depth > DEEPEST_LIST + 2:  # below any list of rows
        return value
    if isinstance(value, list):
        return [_without(item, dropped, depth + 1) for item in value if id(item) not in dropped]
    if isinstance(value, dict):
        return {name: _without(item, dropped, depth + 1) for name, item in value.items() if id(item) not in dropped}
    return value


def edit_table(source: Origin, table: Sheet, edits: Sequence[Edit], path: Path) -> None:
    names = [cell.strip() for cell in table.grid[table.header]]
    added = list(dict.fromkeys(name for edit in edits for (name,) in edit or () if name not in names))
    columns = [*names, *added]
    changes: dict[int, dict[int, str] | None] = {table.header: {columns.index(name): name for name in added}}
    for row, edit in zip(table.rows, edits, strict=True):
        cells = {columns.index(name): as_text(value) for (name,), value in (edit or {}).items()}
        changes[row.number - 1] = None if edit is None else cells
    if table.sheet:
        edit_workbook(source, table.sheet, changes, path)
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
            text.seek(text.tell() - len(csv.excel.lineterminator))  # the row keeps its own line ending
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
