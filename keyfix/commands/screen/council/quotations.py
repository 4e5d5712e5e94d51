"""Whether a member's quotation is really in the source."""

import re
from collections.abc import Iterable, Mapping, Sequence

from judgeaudit.formats import with_sources
from judgeaudit.records import Key, Passage
from judgeaudit.search import cite
from judgeaudit.text import words
from keyfix.commands.screen.council.votes import Opinion

_ELLIPSIS = re.compile(r"\.{3,}|…|\n")


class Quotable:
    """Passages' words, whatever their case and punctuation. Text that no system sees cannot be quoted."""

    def __init__(self, passages: Iterable[Passage]) -> None:
        forms = [(passage.text, f"{passage.speaker or ''} {passage.text}", cite(passage)) for passage in passages]
        self._texts = [_spaced(" ".join(texts)) for texts in zip(*forms, strict=True)]

    def __contains__(self, quotation: str) -> bool:
        parts = [_spaced(part) for part in _ELLIPSIS.split(quotation) if words(part)]
        return all(any(part in text for text in self._texts) for part in parts)


def check_quotations(key: Key, votes: Mapping[str, Sequence[Opinion]]) -> dict[str, list[Opinion]]:
    """Look in the whole source for each quotation that was not among the passages shown."""
    checked = {id_: list(cast) for id_, cast in votes.items()}
    doubted = [question for question in key.questions if any(vote.void for vote in votes.get(question.id, ()))]
    for source, questions in with_sources(key, doubted) if doubted else ():
        whole = Quotable(source.passages)
        for question in questions:
            checked[question.id] = [
                vote.model_copy(update={"void": vote.quotation not in whole}) if vote.void else vote
                for vote in votes[question.id]
            ]
    return checked


def _spaced(text: str) -> str:
    # A quotation in single quotation marks, or cut at an apostrophe, is still the same words.
    return f" {' '.join(words(text))} ".replace("'", " ")
