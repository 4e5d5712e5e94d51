"""Reading a key, and streaming its sources."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from judgeaudit import sample
from judgeaudit.errors import InputError
from judgeaudit.formats import beam, locomo, longmemeval, run_folders
from judgeaudit.formats.doubts import serial_dates
from judgeaudit.formats.dropped import read_dropped
from judgeaudit.formats.files import InMemory, Origin, require_file, sha256_of, stem_of, suffix_of
from judgeaudit.formats.inputs import Data, locate, origin_of
from judgeaudit.formats.json_files import stream_records
from judgeaudit.formats.plain import PlainKey
from judgeaudit.formats.rows import is_table
from judgeaudit.records import Key, Passage, Question, Source

PLAIN = "plain"
BENCHMARKS = {"locomo": locomo, "longmemeval": longmemeval, "beam": beam}


def read_key(given: Data, mapping: Mapping[str, str] | None = None) -> Key:
    """A benchmark as published, a harness's log, or any rows. With a mapping, the file is read as plain rows."""
    origin, mapping = _key_file(locate(given, "key")), dict(mapping or {})
    require_file(origin)
    layout = PLAIN if is_table(origin) or suffix_of(origin) == ".eval" else _layout(origin)
    if mapping and layout == "locomo":
        raise InputError(f"{origin} is in LoCoMo's layout, which needs no --map and takes none. Leave it out.")
    plain = PlainKey(origin, mapping) if mapping or layout == PLAIN else None
    questions, group_names = (plain.questions, {}) if plain else _benchmark_questions(origin, layout)
    if not questions:
        raise InputError(f"{origin} has no questions.")
    if doubled := [id_ for id_, count in Counter(question.id for question in questions).items() if count > 1]:
        raise InputError(f"{origin}: several questions have the id {doubled[0]!r}. Give each its own.")
    return Key(
        name=sample.NAME if isinstance(given, str) and given == sample.NAME else stem_of(origin),
        path=Path(str(origin)),
        layout=PLAIN if plain else layout,
        sha256=sha256_of([origin]),
        questions=tuple(questions),
        dropped=read_dropped(origin, questions) if isinstance(origin, Path) else (),
        mapping=mapping,
        content=origin.text if isinstance(origin, InMemory) else None,
        group_names=group_names,
        columns=plain.account() if plain else {},
        warnings=(*plain.warnings, *serial_dates(origin.name, questions)) if plain else (),
    )


def _key_file(origin: Origin) -> Origin:
    """A folder stands for the key in it: one that `apply` corrected, or BEAM's questions."""
    if isinstance(origin, InMemory) or not origin.is_dir():
        return origin
    if (origin / run_folders.SUMMARY).is_file():
        return origin / str(run_folders.read_summary(origin, "apply")["key"])
    return next(chain(origin.glob(beam.QUESTIONS), origin.glob(f"*/{beam.QUESTIONS}")), origin)


def _benchmark_questions(origin: Origin, layout: str) -> tuple[list[Question], dict[str, str]]:
    """The questions, and the groups by the benchmark's own names for them."""
    questions: list[Question] = []
    group_names = {}
    for index, record in enumerate(stream_records(origin)):
        with _reading(origin, index, layout):
            questions += BENCHMARKS[layout].questions(record, index)
        if isinstance(name := record.get("sample_id"), str) and not name.isdecimal():
            group_names[name] = str(index)
    return questions, group_names


def with_sources(key: Key, questions: Sequence[Question] | None = None) -> Iterator[tuple[Source, list[Question]]]:
    """Each question once, beside its source, which may be empty. One source is in memory at a time."""
    wanted = {question.id: question for question in (key.questions if questions is None else questions)}
    if key.layout == PLAIN:
        yield from _plain_sources(key, wanted)
    elif key.layout == "beam":
        with _reading(beam.chat_beside(key.path) or key.path, 0, key.layout):
            source = beam.source(key.path)
        yield source, list(wanted.values())
    else:
        benchmark = BENCHMARKS[key.layout]
        for index, record in enumerate(stream_records(origin_of(key))):
            if asked := [wanted[own.id] for own in benchmark.questions(record, index) if own.id in wanted]:
                with _reading(key.path, index, key.layout):
                    source = benchmark.source(record, index)
                yield source, asked


def _layout(path: Origin) -> str:
    first: Any = next(stream_records(path), None)
    known = (name for name, benchmark in BENCHMARKS.items() if isinstance(first, dict) and benchmark.recognises(first))
    return next(known, PLAIN)


def _plain_sources(key: Key, wanted: Mapping[str, Question]) -> Iterator[tuple[Source, list[Question]]]:
    """A group's rows pool their evidence, as do all the rows that have no group."""
    plain = PlainKey(origin_of(key), key.mapping)
    texts: defaultdict[str | None, dict[str, str]] = defaultdict(dict)
    asked: defaultdict[str | None, list[Question]] = defaultdict(list)
    for row, question in zip(plain.rows, plain.questions, strict=True):
        texts[question.group] |= plain.passages(row)
        if question.id in wanted:
            asked[question.group].append(wanted[question.id])
    for group, questions in asked.items():
        passages = tuple(Passage(id=id_, text=text, session=id_) for id_, text in texts[group].items())
        yield Source(group=group, passages=passages), questions


@contextmanager
def _reading(path: Origin, index: int, layout: str) -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, AttributeError, ValueError) as error:
        fault = f"lacks the field {error}" if isinstance(error, KeyError) else "has a field of the wrong type"
        raise InputError(f"{path}, record {index + 1}: it {fault}. Make it follow the {layout} layout.") from error
