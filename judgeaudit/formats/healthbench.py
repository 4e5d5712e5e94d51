"""HealthBench: each question is a conversation, with weighted criteria in place of a gold."""

from collections import ChainMap
from dataclasses import replace
from typing import Any

from judgeaudit.formats.columns import Row
from judgeaudit.formats.documents import Contents, Document, Reader
from judgeaudit.formats.values import as_structure, as_text, as_texts

_THEME = "theme:"
_USUAL = {
    "id": ("prompt_id", "question_id", "id"),
    "question": ("prompt",),
    "answer": ("completion", "response", "generated_answer", "prediction", "answer"),
}


def recognises(document: Document) -> bool:
    """Recognise the benchmark, or a system's answers to it, which may have only its `prompt_id`."""
    names = document.first.keys()
    if {"prompt", "rubrics"} <= names:
        return "question" not in names
    others = {"id", "question_id", "question", "input", "gold", "golds", "target"} & {*names, *document.mapping}
    return "prompt_id" in names and not others


def read(document: Document) -> Contents:
    return Contents(list(map(_row, document.rows())), usual=_USUAL)


def _row(row: Row) -> Row:
    made = {name: text for name in ("prompt", *_USUAL["answer"]) if (text := _conversation(row.cells.get(name)))}
    themes = [tag.removeprefix(_THEME) for tag in as_texts(row.cells.get("example_tags")) if tag.startswith(_THEME)]
    if themes and "category" not in row.cells:
        made["category"] = themes[0]
    return replace(row, cells=ChainMap(made, dict(row.cells))) if made else row


def _conversation(value: Any) -> str:
    """Write a list of messages as text, with their roles if there are several. Anything else gives no text."""
    messages = as_structure(value)
    if not isinstance(messages, list) or not all(isinstance(one, dict) and "content" in one for one in messages):
        return ""
    if len(messages) == 1:
        return as_text(messages[0]["content"])
    return "\n\n".join(f"{one.get('role', 'user')}: {as_text(one['content'])}" for one in messages)


READER = Reader(recognises, read)
