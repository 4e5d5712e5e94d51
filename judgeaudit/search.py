"""The passages of a source that bear on a question, within a budget of tokens."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import cached_property
from typing import Any, Literal

from judgeaudit.records import Passage, Question, Record, Source
from judgeaudit.text.tokens import estimate_tokens

Role = Literal["cited", "neighbour", "related"]

_NEIGHBOURS = 2  # on either side of a cited passage
_MOST_RELATED = 40
_CITED_SHARE = 0.6  # of the budget, unless the cited passages are so many that each needs `_SHORTEST`
_OTHER_SHARE = 0.1  # the most that any other passage may take
_SHORTEST = 60  # tokens: a passage is never cut below this
_SENTENCE_END = re.compile(r"(?<=[.!?\n])(?=\s)")
_WORD = re.compile(r"\w{3,}")


class Excerpt(Record):
    """A passage and why it is shown. A long one is cut to its most relevant stretch, with … where text is left out."""

    passage: Passage
    role: Role


def spell_day(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"


def cite(passage: Passage, line_breaks: bool = False) -> str:
    """Write a passage after its id, date and speaker, by default on one line. Its hidden text is left out."""
    day = passage.day and spell_day(passage.day)
    heading = ", ".join(part for part in (passage.id, day, passage.speaker) if part)
    return f"[{heading}] {passage.text.strip() if line_breaks else ' '.join(passage.text.split())}"


def clip(passage: Passage, query: str, tokens: int) -> Passage:
    """The passage, or as much of it as fits, from the sentence that shares most with the query."""
    whole = estimate_tokens(passage.text)
    if whole <= tokens:
        return passage
    text, width = passage.text, len(passage.text) * tokens // whole
    wanted = set(_WORD.findall(query.casefold()))
    sentences = _SENTENCE_END.split(text)
    best = max(sentences, key=lambda sentence: sum(map(len, wanted.intersection(_WORD.findall(sentence.casefold())))))
    lead = max(0, width - len(best)) // 2
    start = max(0, min(text.index(best) - lead, len(text) - width))
    stretch = "…" * (start > 0) + text[start : start + width] + "…" * (start + width < len(text))
    return passage.model_copy(update={"text": stretch})


class Excerpts:
    """Searches one source. Keep it for all the questions of a group: its index is built once, when first needed."""

    def __init__(self, source: Source) -> None:
        self._passages = source.passages
        self.keywords = KeywordSearch.of(source.passages)
        self._positions = {passage.id: position for position, passage in enumerate(source.passages)}

    def around(self, question: Question, budget_tokens: int, *, blind: bool = False) -> list[Excerpt]:
        """The cited passages, their neighbours and the best matches elsewhere, in the source's order.

        A `blind` search does not use the gold, so that the choice of passages cannot hint at it.
        """
        expected = (question.trap or "") if question.unanswerable else question.gold
        query = question.text if blind else f"{question.text} {expected}"
        cited = list(dict.fromkeys(self._positions[id_] for id_ in question.evidence if id_ in self._positions))
        chosen: dict[int, Excerpt] = {}
        left = budget_tokens
        for position, role in self._candidates(cited, query):
            if position in chosen:
                continue
            share = _CITED_SHARE / len(cited) if role == "cited" else _OTHER_SHARE
            passage = clip(self._passages[position], query, max(_SHORTEST, int(budget_tokens * share)))
            if (cost := estimate_tokens(cite(passage)) + 1) <= left:
                chosen[position] = Excerpt(passage=passage, role=role)
                left -= cost
        return [chosen[position] for position in sorted(chosen)]

    def _candidates(self, cited: list[int], query: str) -> Iterator[tuple[int, Role]]:
        """The passages in order of their claim on the budget. Neighbours and matches take turns, so both get room."""
        yield from ((position, "cited") for position in cited)
        neighbours = self._neighbours(cited)
        matches = [position for position in self.keywords.best(query, _MOST_RELATED) if position not in neighbours]
        for turn in range(max(len(neighbours), len(matches))):
            yield from ((position, "neighbour") for position in neighbours[turn : turn + 1])
            yield from ((position, "related") for position in matches[turn : turn + 1])

    def _neighbours(self, cited: list[int]) -> list[int]:
        return [
            near
            for distance in range(1, _NEIGHBOURS + 1)
            for position in cited
            for near in (position - distance, position + distance)
            if 0 <= near < len(self._passages) and self._passages[near].session == self._passages[position].session
        ]


class KeywordSearch:
    """Searches some texts by BM25. Its index is built once, when first needed."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts

    @classmethod
    def of(cls, passages: Iterable[Passage]) -> "KeywordSearch":
        return cls([f"{passage.speaker or ''} {passage.text}" for passage in passages])

    def best(self, query: str, most: int) -> list[int]:
        """The positions of the texts that match, best first."""
        [words] = _tokenize([query])
        if not words or self._index is None:
            return []
        scores = self._index.get_scores(words)
        return [int(position) for position in (-scores).argsort(kind="stable")[:most] if scores[position] > 0]

    @cached_property
    def _index(self) -> Any:
        import bm25s

        logging.getLogger("bm25s").setLevel(logging.WARNING)  # it sets its own to DEBUG
        documents = _tokenize(list(self._texts))
        if not any(documents):
            return None
        index = bm25s.BM25()
        index.index(documents, show_progress=False)
        return index


def _tokenize(texts: list[str]) -> list[list[str]]:
    import bm25s
    import Stemmer

    stemmer = Stemmer.Stemmer("english")
    return list(bm25s.tokenize(texts, stopwords="en_plus", stemmer=stemmer, return_ids=False, show_progress=False))
