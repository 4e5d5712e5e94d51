"""Reading a key, and streaming its sources."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from judgeaudit import sample
from judgeaudit.errors import InputError
from judgeaudit.formats import beam, locomo, longmemeval
from judgeaudit.formats.dropped import read_dropped
from judgeaudit.formats.files import require_file, sha256_of
from judgeaudit.formats.json_files import stream_records
from judgeaudit.formats.plain import PlainKey
from judgeaudit.formats.rows import is_table
from judgeaudit.records import Key, Passage, Question, Source

PLAIN = "plain"
BENCHMARKS = {"locomo": locomo, "longmemeval": longmemeval, "beam": beam}


def read_key(name: str | Path, mapping: Mapping[str, str] | None = None) -> Key:
    """A benchmark as published, or any rows. With a mapping, the file is read as plain rows."""
    path, mapping = sample.locate(name), dict(mapping or {})
    if path.is_dir():
        path = next(chain(path.glob(beam.QUESTIONS), path.glob(f"*/{beam.QUESTIONS}")), path)
    require_file(path)
    layout = PLAIN if is_table(path) else _layout(path)
    if mapping and layout == "locomo":
        raise InputError(f"{path} is in LoCoMo's layout, which needs no --map and takes none. Leave it out.")
    if mapping:
        layout = PLAIN
    questions: list[Question] = []
    if layout == PLAIN:
        questions = PlainKey(path, mapping).questions
    else:
        for index, record in enumerate(stream_records(path)):
            with _reading(path, index, layout):
                questions += BENCHMARKS[layout].questions(record, index)
    if not questions:
        raise InputError(f"{path} has no questions.")
    if doubled := [id_ for id_, count in Counter(question.id for question in questions).items() if count > 1]:
        raise InputError(f"{path}: several questions have the id {doubled[0]!r}. Give each its own.")
    return Key(
        name=sample.NAME if name == sample.NAME else path.stem,
        path=path,
        layout=layout,
        sha256=sha256_of([path]),
        questions=tuple(questions),
        dropped=read_dropped(path, questions),
        mapping=mapping,
    )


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
        for index, record in enumerate(stream_records(key.path)):
            if asked := [wanted[own.id] for own in benchmark.questions(record, index) if own.id in wanted]:
                with _reading(key.path, index, key.layout):
                    source = benchmark.source(record, index)
                yield source, asked


def _layout(path: Path) -> str:
    first: Any = next(stream_records(path), None)
    known = (name for name, benchmark in BENCHMARKS.items() if isinstance(first, dict) and benchmark.recognises(first))
    return next(known, PLAIN)


def _plain_sources(key: Key, wanted: Mapping[str, Question]) -> Iterator[tuple[Source, list[Question]]]:
    """A group's rows pool their evidence, as do all the rows that have no group."""
    plain = PlainKey(key.path, key.mapping)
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
def _reading(path: Path, index: int, layout: str) -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, AttributeError, ValueError) as error:
        fault = f"lacks the field {error}" if isinstance(error, KeyError) else "has a field of the wrong type"
        raise InputError(f"{path}, record {index + 1}: it {fault}. Make it follow the {layout} layout.") from error
