"""The source that each gold can be held to."""

import re
from collections.abc import Iterator, Sequence

from judgeaudit.formats import with_sources
from judgeaudit.formats.keys import PLAIN
from judgeaudit.records import Key, Question, Source

_LOCATOR = re.compile(r"[\d_/#]|\w\.\w")  # as in D1:3, intro_a, a URL or notes.md


def usable_sources(key: Key, questions: Sequence[Question]) -> Iterator[tuple[Source, list[Question]]]:
    """Each question beside the source that its gold can be held to, which may be empty.

    A table has only its rows' evidence. That is no source for a row that gives none, nor where it only names places.
    """
    for source, group in with_sources(key, questions):
        nothing = Source(group=source.group, passages=())
        if key.layout != PLAIN:
            yield source, group
        elif sum(_is_reference(passage.text) for passage in source.passages) * 2 > len(source.passages):
            yield nothing, group
        else:
            yield source, [question for question in group if question.evidence or question.unanswerable]
            yield nothing, [question for question in group if not (question.evidence or question.unanswerable)]


def _is_reference(evidence: str) -> bool:
    """Such as "D1:3; D2:4" or "page 14". A script that has no spaces would pass for one long id."""
    parts = evidence.split()
    return evidence.isascii() and sum(bool(_LOCATOR.search(part)) for part in parts) * 2 >= len(parts)
