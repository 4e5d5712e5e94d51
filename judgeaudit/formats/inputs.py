"""What a command takes in place of a file: a path, a `Run`, a DataFrame or a list of dictionaries."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, Union

from judgeaudit import sample
from judgeaudit.errors import InputError
from judgeaudit.formats.files import InMemory, Origin
from judgeaudit.formats.run_folders import json_lines
from judgeaudit.formats.values import json_safe
from judgeaudit.records import Key

if TYPE_CHECKING:
    import pandas

Data: TypeAlias = Union[str, os.PathLike[str], "pandas.DataFrame", Sequence[Mapping[str, Any]], InMemory]

_SAMPLE_FILES = {"results": "full-context.jsonl", "corrections": "corrections.jsonl"}


def locate(given: Data, role: str) -> Origin:
    """Where an argument's content is. `role` says what a bare `sample` is, and names rows that have no name."""
    if isinstance(given, InMemory):
        return given
    if isinstance(given, str):
        return sample.locate(given, _SAMPLE_FILES.get(role, "key.json"))
    if isinstance(given, os.PathLike):
        return Path(given).expanduser()
    name = getattr(given, "attrs", {}).get("name")
    try:
        text = "".join(json_lines(map(json_safe, _rows(given, role))))
    except RecursionError as error:
        raise InputError(f"The rows given as {role} are nested too deeply, or hold themselves.") from error
    return InMemory(Path(str(name or role)).name, text.encode(errors="replace").decode())


def is_frame(given: object) -> bool:
    """A table of pandas, Polars, Arrow or Hugging Face."""
    return hasattr(given, "columns") or hasattr(given, "to_pandas")


def origin_of(key: Key) -> Origin:
    return key.path if key.content is None else InMemory(key.name, key.content)


def _rows(given: Any, role: str) -> list[Mapping[str, Any]]:
    if is_frame(given):
        return _frame_rows(given.to_pandas() if hasattr(given, "to_pandas") else given, role)
    rows = list(given) if isinstance(given, Iterable) and not isinstance(given, Mapping | bytes) else None
    if rows is None or not all(isinstance(row, Mapping) for row in rows):
        kind = type(given).__name__ + (" of other things" if rows else "")
        raise InputError(f"Give {role} as a path, a Run, a DataFrame or a list of dictionaries, not as a {kind}.")
    return rows


def _frame_rows(frame: "pandas.DataFrame", role: str) -> list[Any]:
    if named := [name for name in frame.index.names if name is not None and name not in frame.columns]:
        frame = frame.reset_index(named)
    if frame.columns.has_duplicates:
        doubled = frame.columns[frame.columns.duplicated()][0]
        raise InputError(f"The DataFrame given as {role} has two columns named {doubled!r}. Rename one.")
    # One blank makes pandas hold a column of whole numbers as floats, and the id 7 is not "7.0".
    floats = frame.select_dtypes("float")
    whole = [name for name, column in floats.items() if column.hasnans and column.dropna().map(_is_whole).all()]
    return list(frame.astype(dict.fromkeys(whole, "Int64")).to_dict("records"))


def _is_whole(number: float) -> bool:
    return abs(number) < 2**53 and number == int(number)
