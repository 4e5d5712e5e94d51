"""Which of a source's passages a memory names or quotes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from judgeaudit.commands.diagnose.memories import Memory, ids_in
from judgeaudit.records import Passage, Question, Source
from judgeaudit.text import words

_RUN = 4  # words in a row that a rewording seldom keeps
_QUOTED = 0.4  # of a memory's runs, for it to be the source's own words under a heading or a date
_RUNS_TRIED = 12
_CAPTION = re.compile(r" \[image: .*\]$")  # which a system may have left out
_ID_IN_TEXT = re.compile(r"\w+(?:[:./#-]\w+)+|\w*_\w+")  # D1:3, doc-7, chunk_12
_SESSION_PREFIXES = ("", "session_", "session-", "session ", "session", "d", "s")  # 3, session_3, D3


class SourceIndex:
    """Keep it for all the questions of a group."""

    def __init__(self, source: Source) -> None:
        self.passages = {passage.id: passage for passage in _one_id_each(source.passages)}
        self.characters = sum(len(passage.text) for passage in self.passages.values())
        self._cells = {passage.id: ids_in(passage.text) for passage in source.passages if _only_names(passage)}
        self.names_only = bool(self.passages) and not self.characters  # so it knows the cited ids and no others
        self._ids = {id_.casefold(): id_ for id_ in self.passages}
        self._distinctive: dict[str, frozenset[str]] = {}
        self._quotes: dict[str, bool] = {}

    def evidence(self, question: Question) -> list[Passage]:
        """The cited passages that the source has. What an unanswerable question cites is only what tempts."""
        cited = (
            []
            if question.unanswerable
            else [id_ for cell in question.evidence for id_ in self._cells.get(cell, [cell])]
        )
        return [self.passages[id_] for id_ in dict.fromkeys(cited) if id_ in self.passages]

    def named_by(self, memory: Memory) -> frozenset[str]:
        """A session's id stands for all its passages, unless a text or a passage's id says which part is meant."""
        ids = [id_ for id_ in memory.ids if not (memory.text and id_.isdecimal())]  # a memory's own serial number
        given = [name.casefold() for name in (*ids, memory.text)]
        inside = [name.casefold() for name in _ID_IN_TEXT.findall(memory.text) if not name[0].isdigit() or ":" in name]
        if own := frozenset(self._ids[name] for name in (*given, *inside) if name in self._ids):
            return own
        sessions = given[-1:] if memory.text else given
        return frozenset(id_ for name in sessions for id_ in self._sessions.get(name, ()))

    def is_quoted_by(self, memory: Memory) -> bool:
        """Whether the memory is the source's own words, and no rewording."""
        if memory.text not in self._quotes:
            said = _runs(spaced_words(memory.text))
            tried = said[:: len(said) // _RUNS_TRIED + 1]
            self._quotes[memory.text] = sum(run in self._text for run in tried) >= _QUOTED * len(tried)
        return self._quotes[memory.text]

    def distinctive_runs(self, passage: Passage) -> frozenset[str]:
        """The runs of words that only this passage has, so that a passage much like it is not taken for it."""
        if passage.id not in self._distinctive:
            own = spaced_words(_CAPTION.sub("", passage.text) or passage.text)
            runs = frozenset(_runs(own))
            alone = frozenset(run for run in runs if self._text.count(run) == own.count(run))
            self._distinctive[passage.id] = alone or runs
        return self._distinctive[passage.id]

    @cached_property
    def _text(self) -> str:
        return "|".join(f" {' '.join(words(passage.text))} " for passage in self.passages.values())

    @cached_property
    def _sessions(self) -> dict[str, list[str]]:
        sessions = defaultdict(list)
        for passage in self.passages.values():
            if session := (passage.session or "").casefold():
                for prefix in _SESSION_PREFIXES if session.isdecimal() else [""]:
                    sessions[prefix + session].append(passage.id)
        return sessions


@lru_cache(maxsize=4096)
def spaced_words(text: str) -> str:
    """With a space on both sides of each word, so that `in` finds whole words only."""
    return f" {' '.join(words(text))} "


def _runs(spaced: str) -> Sequence[str]:
    said = spaced.split()
    return [f" {' '.join(said[at : at + _RUN])} " for at in range(max(1, len(said) - _RUN + 1))] if said else []


def _only_names(passage: Passage) -> bool:
    """A table's `evidence` is read as a passage's text, though it may hold ids such as "doc_7; doc_9"."""
    return passage.id == passage.session and bool(ids_in(passage.text))


def _one_id_each(passages: Iterable[Passage]) -> Iterable[Passage]:
    for passage in passages:
        yield from (Passage(id=id_, text="") for id_ in ids_in(passage.text)) if _only_names(passage) else [passage]
