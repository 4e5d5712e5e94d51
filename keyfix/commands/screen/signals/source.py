"""A source as the signals read it. Passages are analysed only when asked about, since a source can be huge."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import chain

from judgeaudit.records import Passage, Question, Source
from judgeaudit.search import spell_day
from judgeaudit.text import Period, find_dates, stems
from judgeaudit.text.dialogue import is_role
from judgeaudit.text.names import capitalised_words
from judgeaudit.text.sentences import sentences
from judgeaudit.text.speech import spoken_times
from judgeaudit.text.terms import roots
from keyfix.commands.screen.signals.grounds import quote

_SHORTEST_NICKNAME = 3
_roots_of_word = lru_cache(maxsize=200_000)(roots)


def best_sentence(passage: Passage, wanted: set[str]) -> str:
    """Return the sentence that holds most of the wanted roots."""
    return max(sentences(passage.text), key=lambda sentence: len(wanted & roots(sentence)), default="")


@dataclass(frozen=True)
class SpokenTime:
    """A time that a passage speaks of, counted from the day of its session."""

    passage: Passage
    said: str
    period: Period
    relevance: int  # how many of the question's words its sentence has

    def __str__(self) -> str:
        says = f"{self.passage.id} says {quote(self.said)}"
        return f"{says} on {spell_day(self.passage.day)}, which is {self.period.spelt()}" if self.passage.day else says


class SourceText:
    def __init__(self, source: Source) -> None:
        self.passages = source.passages
        self.positions = {passage.id: position for position, passage in enumerate(source.passages)}
        speakers = dict.fromkeys(passage.speaker for passage in source.passages)
        self.people = [name for name in speakers if name and name.strip() and not is_role(name)]
        self._names = roots(" ".join(self.people))
        self._roots_of = cache(roots)

    def cited(self, question: Question) -> list[Passage]:
        return [self.passages[self.positions[id_]] for id_ in dict.fromkeys(question.evidence) if id_ in self.positions]

    def near(self, cited: Collection[Passage], reach: int = 2) -> list[Passage]:
        """Return the passages within `reach` of these in the same session, without these."""
        own = {self.positions[passage.id] for passage in cited}
        around = {
            position
            for centre in own
            for position in range(max(0, centre - reach), min(len(self.passages), centre + reach + 1))
            if self.passages[position].session == self.passages[centre].session
        }
        return [self.passages[position] for position in sorted(around - own)]

    def topic(self, text: str) -> set[str]:
        """Return the roots of a text without the speakers' names, which any passage may have or lack."""
        return roots(text) - self._names

    def roots(self, *passages: Passage) -> set[str]:
        return set().union(*(self._roots_of(passage.text) for passage in passages))

    def holding(self, wanted: set[str]) -> list[Passage]:
        """Return the passages that have every one of these roots."""
        places = [self._index.get(root, set()) for root in wanted]
        return [self.passages[position] for position in sorted(set.intersection(*places))] if places else []

    def times(self, question: Question, passages: list[Passage]) -> list[SpokenTime]:
        """List the times that the passages speak of, with those that bear most on the question first."""
        wanted = self.topic(question.text if find_dates(question.gold) else f"{question.text} {question.gold}")
        found = [
            SpokenTime(passage, said, period, len((wanted - roots(said)) & roots(sentence)))
            for passage in passages
            for sentence in sentences(passage.text)
            for said, period in spoken_times(sentence, passage.day)
        ]
        return sorted(found, key=lambda time: -time.relevance)

    def people_in(self, text: str) -> list[str]:
        """List the speakers that a text names, in order, in full or by the start of their name."""
        named = (self._speaker_called(word) for word in capitalised_words(text))
        return list(dict.fromkeys(speaker for speaker in named if speaker))

    def _speaker_called(self, word: str) -> str | None:
        word = word.casefold()
        exact = [person for person in self.people if word in (first := person.casefold().split()[0], f"{first}s")]
        may_shorten = len(word) >= _SHORTEST_NICKNAME and stems(word)
        matches = exact or [person for person in self.people if may_shorten and person.casefold().startswith(word)]
        return matches[0] if len(matches) == 1 else None

    @cached_property
    def _index(self) -> dict[str, set[int]]:
        """Map each root to the positions of the passages that have it."""
        index = defaultdict(set)
        for position, passage in enumerate(self.passages):
            for root in chain.from_iterable(map(_roots_of_word, set(passage.text.split()))):
                index[root].add(position)
        return index
