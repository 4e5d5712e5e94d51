"""Where, among a list of memories, each piece of a question's evidence is."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from judgeaudit.commands.diagnose.index import SourceIndex, spaced_words
from judgeaudit.commands.diagnose.memories import Memory, ids_in
from judgeaudit.judges.local import mark_fact
from judgeaudit.records import Passage, Question
from judgeaudit.search import KeywordSearch
from judgeaudit.text import fact_sets, stems, yes_or_no

Found = Literal["all", "some", "none"]
Method = Literal["id", "text", "facts", "judge"]

_WHOLE = 0.6  # of a passage's distinctive runs of words
_CHUNK = 8  # of them, in a part of a long passage that also gives the gold
_SHORTLIST = 30  # stored memories that are read for a question
_REWORDED = 1 / 3  # of the memories' length: less is a heading or an instruction


@dataclass(frozen=True, slots=True)
class Trace:
    """The pieces are the cited passages or, where memories are reworded, the gold's facts."""

    method: Method
    ranks: dict[str, int | None]  # by piece: how many memories it takes to have it, or None if all of them lack it

    def found(self, k: int | None = None) -> Found:
        """Among the first k memories, or all."""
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
        """None where they are ids of which the source knows none, so that nothing can be told."""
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

    def trace(self, question: Question, evidence: Sequence[Passage]) -> Trace | None:
        """Where the key cites nothing, only the gold's facts can be looked for."""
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
    """Of the gold that fares best. None where no memory could state it, as with a yes or a no."""
    traces = [
        Trace("facts", {fact: _first([_states(memory, fact, question) for memory in memories]) for fact in facts})
        for facts in stated_facts(question)
    ]
    return min(traces, key=lambda trace: len(trace.lacking) / len(trace.ranks), default=None)


def stated_facts(question: Question) -> list[list[str]]:
    """For each gold, those of its facts that a memory could state."""
    options = {choice.label: choice.text for choice in question.choices}
    each = [[options[gold]] for gold in question.golds if gold in options] or fact_sets(question)
    return list(filter(None, ([fact for fact in facts if fact and yes_or_no(fact) is None] for facts in each)))


def gives_gold(question: Question, text: str) -> bool:
    trace = by_facts(question, [Memory(text)])
    return trace is not None and trace.found() == "all"


def _states(memory: Memory, fact: str, question: Question) -> bool:
    """A memory about something else may hold the same number or name by chance."""
    on_topic = not set(stems(question.text)).isdisjoint(stems(memory.text))
    return on_topic and mark_fact(fact, memory.text, question.text) == "supported"


def _quoted_by(question: Question, passage: Passage, memories: Sequence[Memory], index: SourceIndex) -> int | None:
    """A passage may be spread over several chunks, and one chunk of a long passage may hold all that is needed."""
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
