"""BEAM: one chat's probing questions by category, with the chat in a file of its own."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from judgeaudit.formats.benchmarks import Benchmark, Revision
from judgeaudit.formats.documents import Document
from judgeaudit.formats.record_files import stream_records
from judgeaudit.formats.values import as_day, as_text, as_texts
from judgeaudit.records import UNANSWERABLE_GOLD, Criterion, Passage, Question, Source

QUESTIONS = "probing_questions.json"
CHAT = "chat.json"
_GOLD_FIELDS = ("answer", "ideal_answer", "ideal_response", "ideal_summary", "expected_compliance")

_RUBRIC_PREFIX = re.compile(r"^LLM response should \w+:\s*", re.IGNORECASE)
# A line of a rubric that forbids something is no fact of the gold.
_PROHIBITION = re.compile(r"LLM response (?:should|must) (?:avoid|not|never)\b", re.IGNORECASE)


def recognises(document: Document) -> bool:
    lists = document.first.values()
    return all(isinstance(items, list) for items in lists) and any(
        isinstance(item, dict) and "rubric" in item and "question" in item for items in lists for item in items
    )


def questions(record: dict[str, Any], index: int) -> list[Question]:
    return [_question(item, category, at) for category, items in record.items() for at, item in enumerate(items)]


def revised(record: dict[str, Any], index: int, revision: Revision) -> dict[str, Any] | None:
    return {
        category: revision.of_list(items, questions({category: items}, index), "source_chat_ids", _GOLD_FIELDS)
        for category, items in record.items()
    }


def chat_beside(path: Path) -> Path | None:
    """Find the chat for a file of questions. As published, it is one folder above them."""
    folders = [path.parent, *([path.parent.parent] if path.parent.name == Path(QUESTIONS).stem else [])]
    return next((folder / CHAT for folder in folders if (folder / CHAT).is_file()), None)


def source(record: dict[str, Any], index: int, key: Path) -> Source:
    chat = chat_beside(key)
    passages, day = [], None
    for session, batch in enumerate(stream_records(chat) if chat else (), 1):
        for turn in _turns(batch):
            day = as_day(as_text(turn.get("time_anchor"))) or day
            text = as_text(turn["content"])
            passages.append(
                Passage(id=as_text(turn["id"]), text=text, speaker=turn.get("role"), session=str(session), day=day)
            )
    return Source(group=None, passages=tuple(passages))


def _question(item: dict[str, Any], category: str, position: int) -> Question:
    unanswerable = bool(item.get("unanswerable", category == "abstention"))
    golds = next((as_texts(item[field]) for field in _GOLD_FIELDS if field in item), ())
    rubric = as_texts(item.get("rubric"))
    facts = tuple(fact_in(line) for line in rubric if not _PROHIBITION.match(line))
    return Question(
        id=as_text(item.get("question_id")) or f"beam_{category}_{position}",
        text=as_text(item["question"]),
        golds=golds or (UNANSWERABLE_GOLD if unanswerable else "",),
        all_required=bool(item.get("all_required")),
        category=category,
        evidence=tuple(dict.fromkeys(_cited(item.get("source_chat_ids")))),
        unanswerable=unanswerable,
        facts=(facts,) if facts and len(golds) == 1 else (),  # One rubric cannot stand for several golds.
        criteria=tuple(Criterion(text=line) for line in rubric),
        former_text=item.get("original_question"),
    )


def fact_in(criterion: str) -> str:
    """Drop the words with which BEAM says that an answer should state something."""
    return criterion if _PROHIBITION.match(criterion) else _RUBRIC_PREFIX.sub("", criterion)


def _cited(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _cited(inner)
    elif value is not None:
        yield as_text(value)


def _turns(value: Any) -> Iterator[dict[str, Any]]:
    """Yield every turn at any depth, since the larger chats nest their batches in plans."""
    if isinstance(value, dict) and "content" in value:
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _turns(inner)


READER = Benchmark("beam", recognises, questions, source, revised)
