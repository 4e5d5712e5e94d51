"""LoCoMo: a list of conversations, each with its questions."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from judgeaudit.formats.benchmarks import Benchmark, Revision
from judgeaudit.formats.documents import Document
from judgeaudit.formats.values import as_day, as_text, as_texts
from judgeaudit.records import UNANSWERABLE_GOLD, UNCATEGORISED, Passage, Question, Source

CATEGORIES = {"1": "multi-hop", "2": "temporal", "3": "open-domain", "4": "single-hop", "5": "adversarial"}

_ADVERSARIAL = "5"
_TURN_ID = re.compile(r"D:?(\d+):(\d+)")
_NAMED_ID = re.compile(r"(.+)_qa?(\d+)")  # "conv-26_q0"
_SESSION = re.compile(r"session_(\d+)")


def recognises(document: Document) -> bool:
    return "qa" in document.first and ("conversation" in document.first or "sample_id" in document.first)


def questions(record: dict[str, Any], index: int) -> list[Question]:
    return [_question(qa, index, position) for position, qa in enumerate(record["qa"])]


def usual_id(id_: str | None, group_names: Mapping[str, str]) -> str:
    """Turn an id that names its conversation by `sample_id` into ours. Return "" for any other id."""
    named = _NAMED_ID.fullmatch(id_ or "")
    return f"locomo_{group_names[named[1]]}_qa{named[2]}" if named and named[1] in group_names else ""


def source(record: dict[str, Any], index: int, key: Path) -> Source:
    return Source(group=str(index), passages=tuple(_passages(record.get("conversation", {}))))


def revised(record: dict[str, Any], index: int, revision: Revision) -> dict[str, Any] | None:
    return record | {"qa": revision.of_list(record["qa"], questions(record, index), evidence_field="evidence")}


def _question(qa: dict[str, Any], conversation: int, position: int) -> Question:
    category = as_text(qa.get("category"))
    golds = as_texts(qa.get("answer"))
    # An adversarial question's `adversarial_answer` is the trap. The few that also have an `answer` can be answered.
    unanswerable = bool(qa.get("unanswerable", not golds and ("adversarial_answer" in qa or category == _ADVERSARIAL)))
    return Question(
        id=as_text(qa.get("question_id")) or f"locomo_{conversation}_qa{position}",
        text=as_text(qa["question"]),
        golds=golds or (UNANSWERABLE_GOLD if unanswerable else "",),
        all_required=bool(qa.get("all_required")),
        category=CATEGORIES.get(category, category or UNCATEGORISED),
        group=str(conversation),
        evidence=tuple(id_ for cited in as_texts(qa.get("evidence")) for id_ in _turn_ids(cited)),
        unanswerable=unanswerable,
        trap=as_text(qa.get("adversarial_answer")) or None,
        former_text=qa.get("original_question"),
    )


def _turn_ids(cited: str) -> list[str]:
    """Read cited ids, mending plain slips such as "D8:6; D9:17" and "D30:05". Others stay for the screen to flag."""
    return [f"D{int(session)}:{int(turn)}" for session, turn in _TURN_ID.findall(cited)] or [cited]


def _passages(conversation: dict[str, Any]) -> Iterator[Passage]:
    sessions = sorted((int(match[1]), name) for name in conversation if (match := _SESSION.fullmatch(name)))
    for number, name in sessions:
        day = as_day(as_text(conversation.get(f"{name}_date_time")))
        for turn in conversation[name]:
            caption = as_text(turn.get("blip_caption"))
            yield Passage(
                id=as_text(turn["dia_id"]),
                text=as_text(turn.get("text")) + (f" [image: {caption}]" if caption else ""),
                speaker=as_text(turn.get("speaker")) or None,
                session=str(number),
                day=day,
                hidden=as_text(turn.get("query")),
            )


READER = Benchmark("locomo", recognises, questions, source, revised)
