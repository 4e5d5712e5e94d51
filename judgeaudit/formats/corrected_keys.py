"""Writing a corrected key in the format that the original came in."""

import gzip
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import simplejson

from judgeaudit.errors import InputError
from judgeaudit.formats import beam
from judgeaudit.formats.columns import plain_name
from judgeaudit.formats.dropped import dropped_lines, dropped_name
from judgeaudit.formats.files import Origin, is_gzipped, read_text
from judgeaudit.formats.inputs import origin_of
from judgeaudit.formats.json_files import is_streamed, opening, stream_records
from judgeaudit.formats.keys import BENCHMARKS, PLAIN, read_key, with_sources
from judgeaudit.formats.parquet_files import is_parquet, write_parquet
from judgeaudit.formats.plain import PlainKey, passage_id
from judgeaudit.formats.revision import Revision
from judgeaudit.formats.row_edits import edit_json, edit_table, row_edits
from judgeaudit.formats.run_folders import Content, json_lines
from judgeaudit.records import Key, Question


def corrected_name(key: Key) -> str:
    """Rows in memory have no file, and a harness's log is no key to write back: each becomes JSON Lines."""
    return key.path.name if key.content is None and not _is_log(key) else f"{key.name}.jsonl"


def write_key(original: Key, fixed: Key, path: Path, texts: Mapping[str, str]) -> None:
    """The file is read back before it counts as written. `texts` is from `evidence_texts`."""
    origin = origin_of(original)
    if _is_log(original):
        path.write_text("".join(json_lines(map(_plain_row, fixed.questions))), "utf-8", "backslashreplace")
        fixed = fixed.model_copy(update={"mapping": {}})
    elif fixed.questions == original.questions and isinstance(origin, Path):
        shutil.copyfile(origin, path)
    elif is_gzipped(origin):
        unpacked = path.with_suffix("")
        _write_revised(original, Revision(fixed.questions), unpacked, texts)
        with unpacked.open("rb") as content, gzip.GzipFile(path, "wb", mtime=0) as packed:  # one key, one hash
            shutil.copyfileobj(content, packed)
    else:
        _write_revised(original, Revision(fixed.questions), path, texts)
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


def _is_log(key: Key) -> bool:
    return key.layout == PLAIN and PlainKey(origin_of(key), key.mapping).contents.log is not None


def _plain_row(question: Question) -> dict[str, object]:
    row = {"id": question.id, **question.columns(), "original_question": question.former_text}
    return {name: value for name, value in row.items() if name != "gold" and value is not None}


def _write_revised(key: Key, revision: Revision, path: Path, texts: Mapping[str, str]) -> None:
    origin = origin_of(key)
    values: Iterable[Any]
    if key.layout == PLAIN:
        plain = PlainKey(origin, key.mapping)
        edits = row_edits(plain, revision, texts)
        if plain.document.table:
            edit_table(origin, plain.document.table, edits, path)
            return
        values, in_list, lines = edit_json(plain, edits), False, bool(plain.document.rows)
    else:
        benchmark = BENCHMARKS[key.layout]
        values = filter(None, (benchmark.revised(one, at, revision) for at, one in enumerate(stream_records(origin))))
        in_list = not is_parquet(origin) and opening(origin).startswith("[")
        lines = not in_list and benchmark is not beam
    if is_parquet(origin):
        write_parquet(origin, list(values), path)
    else:
        _write_json(origin, values, path, in_list, lines)


def _write_json(source: Origin, values: Iterable[Any], path: Path, in_list: bool, lines: bool) -> None:
    """Indented and escaped as the source is, so that a diff of the two shows the corrections alone."""
    small = not is_streamed(source)
    second_line = [*opening(source).split("\n", 2), ""][1]
    indent = second_line[: -len(second_line.lstrip()) or None] if small and not lines else ""
    encoder = simplejson.JSONEncoder(
        indent=indent or None, ensure_ascii=not small or read_text(source).isascii(), allow_nan=True
    )
    with _room_to_recurse(), path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        if in_list and small:
            values, in_list = [list(values)], False
        file.write("[" * in_list)
        for position, value in enumerate(values):
            file.write(f"{',' * (in_list and position > 0)}{encoder.encode(value)}\n")
        file.write("]\n" * in_list)


@contextmanager
def _room_to_recurse() -> Iterator[None]:
    """Writing a level of JSON takes more of the stack than reading it did."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(3 * limit)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


def _check_written(fixed: Key, path: Path) -> None:
    def gist(key: Key) -> dict[str, object]:
        return {
            one.id: (one.text, set(one.golds), one.choices, one.unanswerable, plain_name(one.category))
            for one in key.questions
        }

    wanted, written = gist(fixed), gist(read_key(path, fixed.mapping))
    if wrong := sorted(id_ for id_ in wanted.keys() | written if wanted.get(id_) != written.get(id_)):
        raise InputError(
            f"{fixed.path.name} cannot hold these corrections: the question {wrong[0]} would read back differently. "
            "Save the key as a plain table of values, with an id column, and apply them to that."
        )
