"""Writing a corrected key in the format that the original came in."""

import shutil
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import simplejson

from judgeaudit.errors import InputError
from judgeaudit.formats import beam
from judgeaudit.formats.columns import plain_name
from judgeaudit.formats.dropped import dropped_lines, dropped_name
from judgeaudit.formats.files import head
from judgeaudit.formats.json_files import STREAM_FROM_BYTES, stream_records
from judgeaudit.formats.keys import BENCHMARKS, PLAIN, read_key, with_sources
from judgeaudit.formats.plain import PlainKey, passage_id
from judgeaudit.formats.revision import Revision
from judgeaudit.formats.row_edits import edit_json, edit_table, row_edits
from judgeaudit.formats.run_folders import Content
from judgeaudit.records import Key


def write_key(original: Key, fixed: Key, path: Path, texts: Mapping[str, str]) -> None:
    """The file is read back before it counts as written. `texts` is from `evidence_texts`."""
    if fixed.questions == original.questions:
        shutil.copyfile(original.path, path)
        return
    revision = Revision(fixed.questions)
    if original.layout == PLAIN:
        plain = PlainKey(original.path, original.mapping)
        edits = row_edits(plain, revision, texts)
        if plain.document.table:
            edit_table(original.path, plain.document.table, edits, path)
        else:
            values = edit_json(plain, edits)
            _write_json(original.path, values, path, in_list=False, lines=bool(plain.document.rows))
    else:
        benchmark = BENCHMARKS[original.layout]
        records = (benchmark.revised(record, at, revision) for at, record in enumerate(stream_records(original.path)))
        in_list = head(original.path).startswith(b"[")
        _write_json(original.path, filter(None, records), path, in_list, lines=not in_list and benchmark is not beam)
    _check_written(fixed, path)


def evidence_texts(key: Key, quoted: Iterable[str]) -> dict[str, str]:
    """Where a key holds its evidence as text: that text and what corrections quote, by passage id."""
    if key.layout != PLAIN:
        return {}
    own = {passage.id: passage.text for source, _ in with_sources(key) for passage in source.passages}
    return {passage_id(text): text for text in quoted} | own


def companions(fixed: Key, name: str) -> Mapping[str, Content]:
    """The files that belong beside a corrected key of this name."""
    files: dict[str, Content] = {}
    if fixed.dropped:
        files[dropped_name(Path(name))] = dropped_lines(fixed.dropped)
    if fixed.layout == "beam" and (chat := beam.chat_beside(fixed.path)):
        files[beam.CHAT] = partial(shutil.copyfile, chat)
    return files


def _write_json(source: Path, values: Iterable[Any], path: Path, in_list: bool, lines: bool) -> None:
    """Indented and escaped as the source is, so that a diff of the two shows the corrections alone."""
    second_line = [*head(source).split(b"\n"), b""][1]
    small = source.stat().st_size < STREAM_FROM_BYTES
    indent = second_line[: -len(second_line.lstrip()) or None].decode() if small and not lines else ""
    encoder = simplejson.JSONEncoder(
        indent=indent or None, ensure_ascii=not small or source.read_bytes().isascii(), allow_nan=True
    )
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        if in_list and small:
            values, in_list = [list(values)], False
        file.write("[" * in_list)
        for position, value in enumerate(values):
            file.write(f"{',' * (in_list and position > 0)}{encoder.encode(value)}\n")
        file.write("]\n" * in_list)


def _check_written(fixed: Key, path: Path) -> None:
    def gist(key: Key) -> dict[str, object]:
        return {one.id: (one.text, one.golds, one.unanswerable, plain_name(one.category)) for one in key.questions}

    wanted, written = gist(fixed), gist(read_key(path, fixed.mapping))
    if wrong := sorted(id_ for id_ in wanted.keys() | written if wanted.get(id_) != written.get(id_)):
        raise InputError(
            f"{fixed.path.name} cannot hold these corrections: the question {wrong[0]} would read back differently. "
            "Save the key as a plain table of values, with an id column, and apply them to that."
        )
