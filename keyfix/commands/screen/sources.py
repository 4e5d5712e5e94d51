"""The source that each gold can be held to."""

from collections.abc import Iterator, Sequence

from judgeaudit.formats import with_sources
from judgeaudit.formats.keys import PLAIN
from judgeaudit.records import Key, Question, Source
from judgeaudit.text.dialogue import is_reference


def usable_sources(key: Key, questions: Sequence[Question]) -> Iterator[tuple[Source, list[Question]]]:
    """Yield each question beside the source that its gold can be held to, which may be empty.

    A table has only its rows' evidence. That is no source for a row that gives none, nor where it only names places.
    """
    for source, group in with_sources(key, questions):
        nothing = Source(group=source.group, passages=())
        if key.layout != PLAIN:
            yield source, group
        elif sum(is_reference(passage.text) for passage in source.passages) * 2 > len(source.passages):
            yield nothing, group
        else:
            yield source, [question for question in group if question.evidence or question.unanswerable]
            yield nothing, [question for question in group if not (question.evidence or question.unanswerable)]
