"""Where, among a list of memories, each piece of a question's evidence is."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from judgeaudit.commands.diagnose.memories import Memory, ids_in
from judgeaudit.judges.local import mark_fact
from judgeaudit.records import Passage, Question, Source
from judgeaudit.search import KeywordSearch
from judgeaudit.text import fact_sets, stems, words, yes_or_no

_RUN = 4  # words in a row that a rewording seldom keeps
_QUOTED = 0.4  # of a memory's runs, for it to be the source's own words under a heading or a date
_RUNS_TRIED = 12
_CAPTION = re.compile(r" \[image: .*\]$")  # which a system may have left out
_ID_IN_TEXT = re.compile(r"\w+(?:[:./#-]\w+)+|\w*_\w+")  # D1:3, doc-7, chunk_12
_SESSION_PREFIXES = ("", "session_", "session-", "session ", "session", "d", "s")  # 3, session_3, D3
Found = Literal["all", "some", "none"]
Method = Literal["id", "text", "facts", "judge"]

_WHOLE = 0.6  # of a passage's distinctive runs of words
_CHUNK = 8  # of them, in a part of a long passage that also gives the gold
_SHORTLIST = 30  # stored memories that are read for a question
_REWORDED = 1 / 3  # of the memories' length: less is a heading or an instruction


class SourceIndex:
    """Tells which of a source's passages a memory names or quotes. One serves all the questions of a group."""

    def __init__(self, source: Source) -> None:
        self.passages = {passage.id: passage for passage in _one_id_each(source.passages)}
        self.characters = sum(len(passage.text) for passage in self.passages.values())
        self._cells = {passage.id: ids_in(passage.text) for passage in source.passages if _only_names(passage)}
        self.names_only = bool(self.passages) and not self.characters  # Then it knows only the cited ids.
        self._ids = {id_.casefold(): id_ for id_ in self.passages}
        self._distinctive: dict[str, frozenset[str]] = {}
        self._quotes: dict[str, bool] = {}

    def evidence(self, question: Question) -> list[Passage]:
        """Return the cited passages that the source has. What an unanswerable question cites is only what tempts."""
        cells = () if question.unanswerable else question.evidence
        cited = [id_ for cell in cells for id_ in self._cells.get(cell, [cell])]
        return [self.passages[id_] for id_ in dict.fromkeys(cited) if id_ in self.passages]

    def named_by(self, memory: Memory) -> frozenset[str]:
        """Return the passages that a memory names. A session's id names them all, unless the memory says more."""
        ids = [id_ for id_ in memory.ids if not (memory.text and id_.isdecimal())]  # a memory's own serial number
        given = [name.casefold() for name in (*ids, memory.text)]
        inside = [name.casefold() for name in _ID_IN_TEXT.findall(memory.text) if not name[0].isdigit() or ":" in name]
        if own := frozenset(self._ids[name] for name in (*given, *inside) if name in self._ids):
            return own
        sessions = given[-1:] if memory.text else given
        return frozenset(id_ for name in sessions for id_ in self._sessions.get(name, ()))

    def is_quoted_by(self, memory: Memory) -> bool:
        """Tell whether the memory is the source's own words, and no rewording."""
        if memory.text not in self._quotes:
            said = _runs(spaced_words(memory.text))
            tried = said[:: len(said) // _RUNS_TRIED + 1]
            self._quotes[memory.text] = sum(run in self._text for run in tried) >= _QUOTED * len(tried)
        return self._quotes[memory.text]

    def distinctive_runs(self, passage: Passage) -> frozenset[str]:
        """Return the runs of words that only this passage has, so that one much like it is not taken for it."""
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
    """Put a space on both sides of each word, so that `in` finds whole words only."""
    return f" {' '.join(words(text))} "


def _runs(spaced: str) -> Sequence[str]:
    said = spaced.split()
    return [f" {' '.join(said[at : at + _RUN])} " for at in range(max(1, len(said) - _RUN + 1))] if said else []


def _only_names(passage: Passage) -> bool:
    """Tell whether a table's `evidence`, which is read as a passage's text, holds only ids such as "doc_7; doc_9"."""
    return passage.id == passage.session and bool(ids_in(passage.text))


def _one_id_each(passages: Iterable[Passage]) -> Iterable[Passage]:
    for passage in passages:
        yield from (Passage(id=id_, text="") for id_ in ids_in(passage.text)) if _only_names(passage) else [passage]


@dataclass(frozen=True, slots=True)
class Trace:
    """The rank of each piece of evidence: of the cited passages or, for reworded memories, of the gold's facts."""

    method: Method
    ranks: dict[str, int | None]  # by piece: how many memories it takes to have it, or None if all of them lack it

    def found(self, k: int | None = None) -> Found:
        """Say how much of the evidence is among the first k memories, or among all of them."""
        had = [rank is not None and (k is None or rank <= k) for rank in self.ranks.values()]
        return "all" if all(had) else "some" if any(had) else "none"

    @property
    def lacking(self) -> set[str]:
        return {piece for piece, rank in self.ranks.items() if rank is None}


class Recollection:
    """What a system retrieved for one question, or stored of one source."""

    def __init__(self, memories: Sequence[Memory], index: SourceIndex) -> None:
        self.memories, self._index = memories, index
        self._named = [index.named_by(memory) for memory in memories]
        self._texts = [memory for memory in memories if memory.text and not ids_in(memory.text)]

    @cached_property
    def method(self) -> Method | None:
        """Say how the memories can be matched, or None if they are ids of which the source knows none."""
        if sum(map(bool, self._named)) * 2 >= len(self.memories):
            return "id"
        if not self._texts:
            return "id" if self._index.names_only or any(self._named) else None
        reworded = [memory for memory in self._texts if not self._index.is_quoted_by(memory)]
        return "facts" if _length(reworded) > _REWORDED * _length(self._texts) else "text"

    @property
    def is_ids_alone(self) -> bool:
        return bool(self.memories) and not self._texts

    @property
    def share_of_source(self) -> float | None:
        if not self._index.characters or self.method is None:
            return None
        if self.method != "id":
            return min(1.0, _length(self._texts) / self._index.characters)
        named = frozenset[str]().union(*self._named)
        return sum(len(self._index.passages[id_].text) for id_ in named) / self._index.characters

    def quotations(self) -> list[str]:
        """Return each memory's text for a reader. A bare id is followed by the passage that it names."""
        texts = []
        for memory, named in zip(self.memories, self._named, strict=True):
            text = memory.text or ", ".join(memory.ids)
            is_bare = len(named) == 1 and ids_in(text)
            texts.append(f"{text} {self._index.passages[min(named)].text}" if is_bare else text)
        return texts

    def trace(self, question: Question, evidence: Sequence[Passage]) -> Trace | None:
        """Look for the evidence. Where the key cites nothing, only the gold's facts can be looked for."""
        if not evidence:
            return None if self.is_ids_alone else by_facts(question, self.shortlist(question))
        if self.method == "id":
            return Trace("id", {one.id: _first([one.id in ids for ids in self._named]) for one in evidence})
        if self.method is None:
            return None
        quoted = Trace("text", {one.id: _quoted_by(question, one, self.memories, self._index) for one in evidence})
        return quoted if self.method == "text" or not quoted.lacking else by_facts(question, self.shortlist(question))

    def shortlist(self, question: Question) -> Sequence[Memory]:
        return self.memories


class Archive(Recollection):
    """All that a system stored of a source, which is too much to read for each question."""

    def shortlist(self, question: Question) -> Sequence[Memory]:
        best = self._keywords.best(f"{question.text} {question.gold_with_choices}", _SHORTLIST)
        return [self.memories[position] for position in best]

    @cached_property
    def _keywords(self) -> KeywordSearch:
        return KeywordSearch([memory.text for memory in self.memories])


def by_facts(question: Question, memories: Sequence[Memory]) -> Trace | None:
    """Trace the facts of the gold that fares best. Return None if no memory could state it, as with a yes or a no."""
    traces = [
        Trace("facts", {fact: _first([_states(memory, fact, question) for memory in memories]) for fact in facts})
        for facts in stated_facts(question)
    ]
    return min(traces, key=lambda trace: len(trace.lacking) / len(trace.ranks), default=None)


def stated_facts(question: Question) -> list[list[str]]:
    """List, for each gold, those of its facts that a memory could state."""
    options = {choice.label: choice.text for choice in question.choices}
    each = [[options[gold]] for gold in question.golds if gold in options] or fact_sets(question)
    return list(filter(None, ([fact for fact in facts if fact and yes_or_no(fact) is None] for facts in each)))


def gives_gold(question: Question, text: str) -> bool:
    trace = by_facts(question, [Memory(text)])
    return trace is not None and trace.found() == "all"


def _states(memory: Memory, fact: str, question: Question) -> bool:
    """Tell whether a memory states a fact. One on another topic may hold the same number or name by chance."""
    on_topic = not set(stems(question.text)).isdisjoint(stems(memory.text))
    return on_topic and mark_fact(fact, memory.text, question.text) == "supported"


def _quoted_by(question: Question, passage: Passage, memories: Sequence[Memory], index: SourceIndex) -> int | None:
    """Return the rank by which a passage has been quoted, in several chunks or in one that also gives the gold."""
    wanted, had = index.distinctive_runs(passage), set[str]()
    for rank, memory in enumerate(memories, 1):
        text = spaced_words(memory.text)
        runs = {run for run in wanted if run in text}
        had |= runs
        if runs and (len(had) >= _WHOLE * len(wanted) or (len(runs) >= _CHUNK and gives_gold(question, memory.text))):
            return rank
    return None


def _length(memories: Sequence[Memory]) -> int:
    return sum(len(memory.text) for memory in memories)


def _first(hits: Sequence[bool]) -> int | None:
    return hits.index(True) + 1 if True in hits else None
