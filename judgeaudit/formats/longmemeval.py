"""LongMemEval: a list of questions, each with a haystack of its own, so that no two share a group."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

from judgeaudit.formats.benchmarks import Benchmark, Revision, changed_fields
from judgeaudit.formats.documents import Document
from judgeaudit.formats.values import as_day, as_text, as_texts
from judgeaudit.records import UNANSWERABLE_GOLD, UNCATEGORISED, Passage, Question, Source

UNANSWERABLE_SUFFIX = "_abs"


def recognises(document: Document) -> bool:
    return {"question_id", "question_type", "question", "answer"} <= document.first.keys()


def questions(record: dict[str, Any], index: int) -> list[Question]:
    id_ = as_text(record["question_id"])
    unanswerable = bool(record.get("unanswerable", id_.endswith(UNANSWERABLE_SUFFIX)))
    question = Question(
        id=id_,
        text=as_text(record["question"]),
        golds=as_texts(record.get("answer")) or (UNANSWERABLE_GOLD if unanswerable else "",),
        all_required=bool(record.get("all_required")),
        category=as_text(record.get("question_type")) or UNCATEGORISED,
        evidence=_evidence(record),
        unanswerable=unanswerable,
        asked_on=as_day(as_text(record.get("question_date"))),
        former_text=record.get("original_question"),
    )
    return [question]


def source(record: dict[str, Any], index: int, key: Path) -> Source:
    passages = (
        Passage(id=id_, text=as_text(turn.get("content")), speaker=turn.get("role"), session=session, day=as_day(stamp))
        for id_, session, stamp, turn in _turns(record)
    )
    return Source(group=None, passages=tuple(passages))


def revised(record: dict[str, Any], index: int, revision: Revision) -> dict[str, Any] | None:
    [old] = questions(record, index)
    new = revision.after(old)
    if new is None:
        return None
    if new.evidence != old.evidence:
        record["answer_session_ids"] = list(dict.fromkeys(id_.rpartition(":")[0] or id_ for id_ in new.evidence))
        for id_, _, _, turn in _turns(record):
            if "has_answer" in turn or id_ in new.evidence:
                turn["has_answer"] = id_ in new.evidence
    return record | changed_fields(old, new, "answer", record.get("answer"))


def _turns(record: dict[str, Any]) -> Iterator[tuple[str, str, str, dict[str, Any]]]:
    """Yield each turn with its id, its session and that session's time stamp."""
    fields = ("haystack_sessions", "haystack_session_ids", "haystack_dates")
    sessions = zip_longest(*(record.get(field) or () for field in fields), fillvalue="")
    for position, (session, name, stamp) in enumerate(sessions, 1):
        label = as_text(name) or str(position)
        for number, turn in enumerate(session, 1):
            yield f"{label}:{number}", label, as_text(stamp), turn


def _evidence(record: dict[str, Any]) -> tuple[str, ...]:
    """List the turns marked as holding the answer, or else every turn of the sessions that do."""
    cited = as_texts(record.get("answer_session_ids"))
    found = list(_turns(record))
    marked = [id_ for id_, _, _, turn in found if turn.get("has_answer")]
    nowhere = [name for name in cited if found and name not in {session for _, session, _, _ in found}]
    return (*(marked or [id_ for id_, session, _, _ in found if session in cited]), *nowhere)


READER = Benchmark("longmemeval", recognises, questions, source, revised)
