"""Reading a key of any format, and streaming its sources."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

from judgeaudit import sample
from judgeaudit.errors import InputError
from judgeaudit.formats import beam, run_folders
from judgeaudit.formats.benchmarks import Benchmark
from judgeaudit.formats.columns import VERDICT_NAMES, plain_name
from judgeaudit.formats.documents import Document, is_table
from judgeaudit.formats.files import Data, InMemory, Origin, locate, origin_of, require_file, sha256_of, stem_of
from judgeaudit.formats.questions import KEY_COLUMNS, REPLY_NAMES, PlainKey, serial_dates
from judgeaudit.formats.readers import BENCHMARKS, layout_fault, reader_of
from judgeaudit.formats.record_files import stream_records
from judgeaudit.formats.stored import DROPPED_FORMAT
from judgeaudit.records import CITED, Key, Passage, Question, Record, Source
from judgeaudit.search import cite

PLAIN = "plain"
_OF_RESULTS = {  # A file that has one of these columns may hold a system's answers.
    *("context", "contexts", "retrieved", "retrieved_context", "retrieved_contexts", "retrieval_context"),
    *("system", "model", "human", "latency_ms", "tokens", "cost", *VERDICT_NAMES),
    *("model_name", "model_id", "provider", "system_name", "is_correct", "latency", "total_duration_ms"),
}


def read_key(given: Data, mapping: Mapping[str, str] | None = None) -> Key:
    """Read a benchmark as published, a harness's log, or any rows. A mapping makes a benchmark plain rows."""
    origin, mapping = _key_file(locate(given, "key"), mapping or {})
    require_file(origin)
    document = Document(origin, mapping, KEY_COLUMNS)
    reader = None if is_table(origin) else reader_of(document)
    layout = reader.name if isinstance(reader, Benchmark) else PLAIN
    if mapping and layout == "locomo":
        raise InputError(f"{origin} is in LoCoMo's layout, which needs no --map and takes none. Leave it out.")
    plain = PlainKey(document) if mapping or layout == PLAIN else None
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
        dropped=_read_dropped(origin, questions) if isinstance(origin, Path) else (),
        mapping=mapping,
        content=origin.text if isinstance(origin, InMemory) else None,
        group_names=group_names,
        columns=plain.account() if plain else {},
        warnings=(*plain.warnings, *serial_dates(origin.name, questions)) if plain else (),
    )


def refuse_results_as_key(key: Key) -> None:
    """Refuse a key whose golds were taken from a column `answer` that may just as well be a system's."""
    if "gold" in key.mapping or plain_name(key.columns.get("gold", "")) != "answer":
        return
    names = set(map(plain_name, PlainKey.of(key).columns.names))
    if (signs := sorted(names & _OF_RESULTS)) and not names.intersection(REPLY_NAMES):
        raise InputError(
            f"{key.path} has `answer` and `{signs[0]}` but no column of golds, so it may be a system's results and "
            "not a key. If `answer` holds the right answers, give --map gold=answer. If not, add a column `gold`."
        )


def _key_file(origin: Origin, mapping: Mapping[str, str]) -> tuple[Origin, dict[str, str]]:
    """Return the key's file and its mapping. A folder stands for the key that `apply` wrote in it, or for BEAM's."""
    if isinstance(origin, InMemory) or not origin.is_dir():
        return origin, dict(mapping)
    if (origin / run_folders.SUMMARY).is_file():
        summary = run_folders.read_summary(origin, "apply")
        return origin / str(summary["key"]), dict(mapping or summary.get("mapping") or {})
    return next(chain(origin.glob(beam.QUESTIONS), origin.glob(f"*/{beam.QUESTIONS}")), origin), dict(mapping)


def _benchmark_questions(origin: Origin, layout: str) -> tuple[list[Question], dict[str, str]]:
    """Return the questions, and our group for each of the benchmark's own names."""
    questions: list[Question] = []
    group_names = {}
    for index, record in enumerate(stream_records(origin)):
        with _reading(origin, index, layout):
            questions += BENCHMARKS[layout].questions(record, index)
        if isinstance(name := record.get("sample_id"), str) and not name.isdecimal():
            group_names[name] = str(index)
    return questions, group_names


def with_sources(key: Key, questions: Sequence[Question] | None = None) -> Iterator[tuple[Source, list[Question]]]:
    """Yield each source, which may be empty, with its questions. One source is in memory at a time."""
    wanted = {question.id: question for question in (key.questions if questions is None else questions)}
    if key.layout == PLAIN:
        yield from _plain_sources(key, wanted)
    else:
        benchmark = BENCHMARKS[key.layout]
        for index, record in enumerate(stream_records(origin_of(key))):
            if asked := [wanted[own.id] for own in benchmark.questions(record, index) if own.id in wanted]:
                with _reading(key.path, index, key.layout):
                    source = benchmark.source(record, index, key.path)
                yield source, asked


def _plain_sources(key: Key, wanted: Mapping[str, Question]) -> Iterator[tuple[Source, list[Question]]]:
    """Make a source of the evidence of each group's rows, and one of all the rows that have no group."""
    plain = PlainKey.of(key)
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
        fault = layout_fault(error)
        raise InputError(f"{path}, record {index + 1}: it {fault}. Make it follow the {layout} layout.") from error


def cited_texts(key: Key, questions: Iterable[Question]) -> dict[str, str]:
    """Return the text of each question's evidence, by its id. Only the cited passages are kept in memory."""
    return {id_: "\n".join(_alone(passages, cited)) for id_, passages, cited in _citations(key, questions)}


def cited_columns(key: Key, questions: Iterable[Question]) -> dict[str, dict[str, str]]:
    """Return what a run keeps of each question's evidence, by its id: one column for people, and one for prompts.

    People are also shown weekdays, and in a dialogue the turns beside each cited one.
    """
    return {
        id_: {"evidence": "\n".join(_in_context(passages, cited)), CITED: "\n".join(_alone(passages, cited))}
        for id_, passages, cited in _citations(key, questions)
    }


def _citations(key: Key, questions: Iterable[Question]) -> Iterator[tuple[str, Sequence[Passage], list[int]]]:
    """Yield each question's id, the passages of its source, and the positions of those that it cites."""
    citing = [question for question in questions if question.evidence]
    for source, asked in with_sources(key, citing) if citing else ():
        places = {passage.id: at for at, passage in enumerate(source.passages)}
        for question in asked:
            if cited := [places[id_] for id_ in question.evidence if id_ in places]:
                yield question.id, source.passages, cited


def _alone(passages: Sequence[Passage], cited: Sequence[int]) -> Iterator[str]:
    for passage in (passages[at] for at in cited):
        day = f"[{passage.day}] " if passage.day else ""
        speaker = f"{passage.speaker}: " if passage.speaker else ""
        yield f"{day}{speaker}{passage.text}"


def _in_context(passages: Sequence[Passage], cited: Sequence[int]) -> Iterator[str]:
    beside = {
        near
        for at in cited
        for near in (at - 1, at + 1)
        if 0 <= near < len(passages) and passages[at].speaker and passages[near].session == passages[at].session
    }
    return ("▶ " * (at in cited) + cite(passages[at]) for at in sorted({*cited, *beside}))


class _Dropped(Record):
    """A question that a correction dropped. It is kept beside the key, since a harness would ask any inside it."""

    question: Question


def dropped_name(key: Path) -> str:
    return f"{key.name}.dropped"


def dropped_lines(questions: Iterable[Question]) -> Iterator[str]:
    return (DROPPED_FORMAT.text(_Dropped(question=question)) for question in questions)


def _read_dropped(key: Path, present: Iterable[Question]) -> tuple[Question, ...]:
    path = key.with_name(dropped_name(key))
    lines = DROPPED_FORMAT.read_lines(path, _Dropped) if path.is_file() else []
    ids = {question.id for question in present}
    return tuple(line.question for line in lines if line.question.id not in ids)
