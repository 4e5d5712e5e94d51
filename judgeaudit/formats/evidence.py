"""The text of the passages that a key names as its questions' evidence."""

from collections.abc import Iterable

from judgeaudit.formats.keys import with_sources
from judgeaudit.records import Key, Passage, Question


def cited_texts(key: Key, questions: Iterable[Question]) -> dict[str, str]:
    """By question id. One source is in memory at a time, and only the cited passages are kept."""
    texts = {}
    citing = [question for question in questions if question.evidence]
    for source, asked in with_sources(key, citing) if citing else ():
        passages = {passage.id: passage for passage in source.passages}
        for question in asked:
            if cited := [_shown(passages[id_]) for id_ in question.evidence if id_ in passages]:
                texts[question.id] = "\n".join(cited)
    return texts


def _shown(passage: Passage) -> str:
    day = f"[{passage.day}] " if passage.day else ""
    speaker = f"{passage.speaker}: " if passage.speaker else ""
    return f"{day}{speaker}{passage.text}"
