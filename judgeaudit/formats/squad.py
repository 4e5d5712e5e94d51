"""SQuAD's layout: questions nested in articles and paragraphs, or flattened into rows as Hugging Face has them."""

from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from judgeaudit.formats.columns import Row, follow
from judgeaudit.formats.documents import Contents, Document, Reader
from judgeaudit.formats.values import as_structure, as_text, as_texts
from judgeaudit.records import UNANSWERABLE_GOLD

_ANSWERS = "answers"
_TEXTS, _STARTS = "answers.text", "answers.answer_start"  # `Dataset.flatten()` makes these two columns of `answers`.
SPANS = "answers[].text"  # We make this cell, which holds the golds of any shape, each once.
_NAMES = {"gold": ("gold", SPANS), "unanswerable": ("is_impossible", "unanswerable")}


def recognises(document: Document) -> bool:
    return _is_nested(document) or _has_spans(document.first) or _is_predictions(document)


def read(document: Document) -> Contents:
    if _is_predictions(document):
        answers = enumerate(document.first.items(), 1)
        return Contents(
            [Row({"id": id_, "answer": text}, f"{document.origin}, {id_}", at) for at, (id_, text) in answers]
        )
    rows = _nested_rows(document) if _is_nested(document) else document.rows()
    return Contents(list(map(_with_source, rows)), usual=_NAMES)


def gold_edits(row: Row, golds: Sequence[str]) -> dict[tuple[str, ...], Any]:
    """Return the cells that give a row these golds in its own shape. One that is not in the passage starts at -1."""
    texts = [gold for gold in golds if gold != UNANSWERABLE_GOLD]
    starts = list(map(as_text(row.cells.get("context")).find, texts))
    if _ANSWERS not in row.cells:
        return {(_TEXTS,): texts, (_STARTS,): starts}
    if isinstance(row.cells[_ANSWERS], list):
        return {(_ANSWERS,): [{"text": text, "answer_start": at} for text, at in zip(texts, starts, strict=True)]}
    return {(_ANSWERS,): {"text": texts, "answer_start": starts}}


def _is_nested(document: Document) -> bool:
    return follow(document.first, ["data", "0", "paragraphs", "0", "qas"]) is not None


def _has_spans(row: Mapping[str, Any]) -> bool:
    answers = as_structure(row.get(_ANSWERS))
    span = follow(answers, ["0"]) or answers
    is_span = isinstance(span, Mapping) and "text" in span and ("context" in row or "answer_start" in span)
    return is_span or {_TEXTS, _STARTS} <= row.keys()


def _is_predictions(document: Document) -> bool:
    """Tell whether the file is one object with an answer for each id, as SQuAD's own script takes them."""
    fits = [isinstance(text, str) and any(map(str.isdigit, id_)) for id_, text in document.first.items()]
    return bool(fits) and all(fits) and not document.table and document.values == [document.first]


def _nested_rows(document: Document) -> Iterator[Row]:
    for article in document.values[0]["data"]:
        for at, paragraph in enumerate(article["paragraphs"], 1):
            shared = {"title": article.get("title"), "context": paragraph["context"]}
            for number, question in enumerate(paragraph["qas"], 1):
                where = f"{document.origin}, {shared['title']}, paragraph {at}, question {number}"
                yield Row(ChainMap(question, shared), where, number)


def _with_source(row: Row) -> Row:
    """Give a row its golds, its passage as evidence and its article as group. With no golds, it is unanswerable."""
    answers = as_structure(row.cells.get(_ANSWERS)) or {"text": as_structure(row.cells.get(_TEXTS))}
    golds = as_texts(answers["text"] if isinstance(answers, Mapping) else [one["text"] for one in answers])
    ours = {SPANS: list(dict.fromkeys(golds)), "evidence": row.cells.get("context"), "unanswerable": not golds}
    others = {name: value for name, value in row.cells.items() if name not in (_ANSWERS, _TEXTS, _STARTS)}
    cells: ChainMap[str, Any] = ChainMap(row.cells, ours)  # type: ignore[arg-type]
    return replace(row, cells=cells, group=as_text(row.cells.get("title")) or row.group, others=others)


READER = Reader(recognises, read)
