"""The tables that a run's summary holds, as flat rows."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

_ROW_NAMES = ("name", "judge", "rubric", "a", "b")  # The fields that tell a list's rows apart.
_NAMED_AS = {"systems": "system", "categories": "category", "families": "family"}

Row = dict[str, Any]


def tables_in(summary: Mapping[str, Any]) -> dict[str, list[Row]]:
    """Find each list of records, and each mapping of names to records.

    A table inside another's rows has a dotted name, such as `systems.categories`, and columns that name those rows.
    """
    tables: defaultdict[str, list[Row]] = defaultdict(list)

    def collect(record: Mapping[str, Any], path: tuple[str, ...], outer: Row) -> Row:
        cells: Row = {}
        for field, value in record.items():
            if rows := _rows(field, value):
                table = tables[".".join([*path, field])]
                table += [outer | names | collect(row, (*path, field), outer | names) for names, row in rows]
            elif isinstance(value, Mapping):
                cells |= {f"{field}.{part}": cell for part, cell in collect(value, (*path, field), outer).items()}
            elif not (path and field in _ROW_NAMES):
                cells[field] = value
        return cells

    collect({field: value for field, value in summary.items() if field not in ("setup", "usage")}, (), {})
    return dict(tables)


def _rows(field: str, value: object) -> list[tuple[Row, Mapping[str, Any]]]:
    """Pair each record of a table with the cells that name it. Anything but a table has no rows."""
    column = _NAMED_AS.get(field, field)
    if isinstance(value, Mapping) and all(isinstance(row, Mapping) for row in value.values()):
        return [({column: name}, row) for name, row in value.items()]
    if isinstance(value, list) and all(isinstance(row, Mapping) for row in value):
        return [({column if at == "name" else at: row[at] for at in _ROW_NAMES if at in row}, row) for row in value]
    return []
