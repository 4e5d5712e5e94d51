"""Writing a corrected key in the format that the original came in."""

import gzip
import shutil
from collections import ChainMap
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats import beam, squad
from judgeaudit.formats.benchmarks import Revision, changed_fields, in_place_of
from judgeaudit.formats.choices import MARKS, TEXT, spelled
from judgeaudit.formats.columns import follow, plain_name
from judgeaudit.formats.documents import DEEPEST_LIST
from judgeaudit.formats.files import is_gzipped, json_lines, origin_of
from judgeaudit.formats.keys import PLAIN, dropped_lines, dropped_name, read_key, with_sources
from judgeaudit.formats.questions import PlainKey, passage_id
from judgeaudit.formats.readers import BENCHMARKS
from judgeaudit.formats.record_files import is_parquet, opening, stream_records, write_json, write_parquet
from judgeaudit.formats.run_folders import Content
from judgeaudit.formats.tables import Edit, edit_table
from judgeaudit.records import Key, Question


def corrected_name(key: Key) -> str:
    """Name the corrected file. Rows in memory and a harness's log become JSON Lines."""
    return key.path.name if key.content is None and not _is_log(key) else f"{key.name}.jsonl"


def write_key(original: Key, fixed: Key, path: Path, texts: Mapping[str, str]) -> None:
    """Write the corrected key, and refuse it if it reads back differently. `texts` is from `evidence_texts`."""
    origin = origin_of(original)
    if _is_log(original):
        path.write_text("".join(json_lines(map(_plain_row, fixed.questions))), "utf-8", "backslashreplace")
        fixed = fixed.model_copy(update={"mapping": {}})
    elif fixed.questions == original.questions and isinstance(origin, Path):
        shutil.copyfile(origin, path)
    elif is_gzipped(origin):
        unpacked = path.with_suffix("")
        _write_revised(original, Revision(fixed.questions), unpacked, texts)
        with unpacked.open("rb") as content, gzip.GzipFile(path, "wb", mtime=0) as packed:  # The hash must not vary.
            shutil.copyfileobj(content, packed)
    else:
        _write_revised(original, Revision(fixed.questions), path, texts)
    _check_written(fixed, path)


def evidence_texts(key: Key, quoted: Iterable[str]) -> dict[str, str]:
    """Return a table's evidence and the texts that corrections quote, by passage id. A benchmark has none."""
    if key.layout != PLAIN:
        return {}
    own = {passage.id: passage.text for source, _ in with_sources(key) for passage in source.passages}
    return {passage_id(text): text for text in quoted} | own


def companions(fixed: Key, name: str) -> Mapping[str, Content]:
    """Return the files that belong beside a corrected key of this name."""
    files: dict[str, Content] = {}
    if fixed.dropped:
        files[dropped_name(Path(name))] = dropped_lines(fixed.dropped)
    if fixed.layout == "beam" and (chat := beam.chat_beside(fixed.path)):
        files[beam.CHAT] = partial(shutil.copyfile, chat)
    return files


def _is_log(key: Key) -> bool:
    return key.layout == PLAIN and PlainKey.of(key).contents.is_log


def _plain_row(question: Question) -> dict[str, object]:
    row = {"id": question.id, **question.columns(), "original_question": question.former_text}
    return {name: value for name, value in row.items() if name != "gold" and value is not None}


def _write_revised(key: Key, revision: Revision, path: Path, texts: Mapping[str, str]) -> None:
    origin = origin_of(key)
    values: Iterable[Any]
    if key.layout == PLAIN:
        plain = PlainKey.of(key)
        edits = _row_edits(plain, revision, texts)
        if plain.document.table:
            edit_table(origin, plain.document.table, edits, path)
            return
        values, in_list, lines = _edit_json(plain, edits), False, plain.document.is_lines
    else:
        benchmark = BENCHMARKS[key.layout]
        values = filter(None, (benchmark.revised(one, at, revision) for at, one in enumerate(stream_records(origin))))
        in_list = not is_parquet(origin) and opening(origin).startswith("[")
        lines = not in_list and benchmark is not beam.READER
    if is_parquet(origin):
        write_parquet(origin, list(values), path)
    else:
        write_json(origin, values, path, in_list, lines)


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


def _row_edits(plain: PlainKey, revision: Revision, texts: Mapping[str, str]) -> list[Edit]:
    """Work out the edit that each row of the key needs."""
    news = [revision.after(old) for old in plain.questions]
    needs_ids = None in news and "id" not in plain.columns  # Until now the ids were positions.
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
        if edit.pop((squad.SPANS,), None):
            edit |= squad.gold_edits(row, new.golds)
        if new.choices and (new.choices, new.golds) != (old.choices, old.golds):
            edit |= plain.golds.options.edits(row, new.choices, new.golds)
        edits.append(edit)
    return edits


def _edit_json(plain: PlainKey, edits: Sequence[Edit]) -> list[Any]:
    """Make the edits in a JSON file's rows, and return its top-level values."""
    dropped = set()
    for row, edit in zip(plain.rows, edits, strict=True):
        if edit is None:
            own = row.cells
            while isinstance(own, ChainMap):
                own = own.maps[0]
            dropped.add(id(own))
        for (*parents, last), value in (edit or {}).items():
            holder = follow(row.cells, parents)
            holder[int(last) if isinstance(holder, list) else last] = value
    return list(_without(plain.document.values, dropped))


def _without(value: Any, dropped: set[int], depth: int = 0) -> Any:
    if depth > DEEPEST_LIST + 2:  # No list of rows lies this deep.
        return value
    if isinstance(value, list):
        return [_without(item, dropped, depth + 1) for item in value if id(item) not in dropped]
    if isinstance(value, dict):
        return {name: _without(item, dropped, depth + 1) for name, item in value.items() if id(item) not in dropped}
    return value
