"""What makes a question easy or hard for any system, read from the key alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from judgeaudit.commands.diagnose.index import SourceIndex
from judgeaudit.commands.diagnose.traces import Trace
from judgeaudit.records import Passage, Question
from judgeaudit.search import KeywordSearch
from judgeaudit.text import stems
from judgeaudit.text.tokens import estimate_tokens


@dataclass(frozen=True, slots=True)
class Profile:
    """None is unknown."""

    source_tokens: int | None = None
    age_days: int | None = None  # of the oldest evidence, when the question is asked or the source ends
    age_passages: int | None = None  # how many came after it
    shared_words: int | None = None  # content words that the question and its evidence both have
    bm25: Trace | None = None


class Profiler:
    """`is_whole` is false for a table's source, which is only the evidence of its rows."""

    def __init__(self, index: SourceIndex, is_whole: bool, deepest: int) -> None:
        self._passages = list(index.passages.values())
        self._positions = {id_: position for position, id_ in enumerate(index.passages)}
        self._keywords = KeywordSearch.of(self._passages)
        self._tokens = sum(estimate_tokens(passage.text) for passage in self._passages)
        self._last_day = max((passage.day for passage in self._passages if passage.day), default=None)
        self._is_whole, self._deepest = is_whole, deepest

    def of(self, question: Question, evidence: Sequence[Passage]) -> Profile:
        tokens = self._tokens if self._is_whole and self._tokens else None
        if not any(passage.text for passage in evidence):
            return Profile(tokens)
        days, today = [passage.day for passage in evidence if passage.day], question.asked_on or self._last_day
        positions = {passage.id: self._positions[passage.id] for passage in evidence}
        ranks = {position: rank for rank, position in enumerate(self._keywords.best(question.text, self._deepest), 1)}
        return Profile(
            source_tokens=tokens,
            age_days=max(0, (today - min(days)).days) if days and today else None,
            age_passages=len(self._passages) - 1 - min(positions.values()) if self._is_whole else None,
            shared_words=len(set(stems(question.text)) & {stem for one in evidence for stem in stems(one.text)}),
            bm25=Trace("id", {id_: ranks.get(position) for id_, position in positions.items()}),
        )
