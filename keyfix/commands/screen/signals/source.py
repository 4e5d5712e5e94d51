"""A source as the signals read it. Passages are analysed only when asked about, since a source can be huge."""

from collections import Counter, defaultdict
from collections.abc import Collection
from functools import cached_property, lru_cache

from judgeaudit.records import Passage, Question, Source
from judgeaudit.text import stems, words
from judgeaudit.text.names import capitalised_words
from judgeaudit.text.sentences import sentences
from judgeaudit.text.terms import roots

_ROLES = {"user", "assistant", "system", "human", "ai"}
_SHORTEST_NICKNAME = 3


def best_sentence(passage: Passage, wanted: set[str]) -> str:
    """The sentence that holds most of the wanted roots."""
    return max(sentences(passage.text), key=lambda sentence: len(wanted & roots(sentence)), default="")


class SourceText:
    def __init__(self, source: Source) -> None:
        self.passages = source.passages
        self.positions = {passage.id: position for position, passage in enumerate(source.passages)}
        speakers = dict.fromkeys(passage.speaker for passage in source.passages)
        self.people = [name for name in speakers if name and name.strip() and name.casefold() not in _ROLES]
        self._names = roots(" ".join(self.people))
        self._roots: dict[str, set[str]] = {}

    def cited(self, question: Question) -> list[Passage]:
        return [self.passages[self.positions[id_]] for id_ in dict.fromkeys(question.evidence) if id_ in self.positions]

    def near(self, cited: Collection[Passage], reach: int = 2) -> list[Passage]:
        """The passages within `reach` of these in the same session, without these."""
        own = {self.positions[passage.id] for passage in cited}
        around = {
            position
            for centre in own
            for position in range(max(0, centre - reach), min(len(self.passages), centre + reach + 1))
            if self.passages[position].session == self.passages[centre].session
        }
        return [self.passages[position] for position in sorted(around - own)]

    def topic(self, text: str) -> set[str]:
        """The roots of a text without the speakers' names, which any passage may have or lack."""
        return roots(text) - self._names

    def roots(self, *passages: Passage) -> set[str]:
        for passage in passages:
            if passage.id not in self._roots:
                self._roots[passage.id] = roots(passage.text)
        return set().union(*(self._roots[passage.id] for passage in passages))

    def has(self, root: str) -> bool:
        return root in self._index

    def spells(self, word: str) -> bool:
        """Whether any passage has this very word."""
        return any(word in words(passage.text) for passage in self.holding(roots(word)))

    def holding(self, wanted: set[str]) -> list[Passage]:
        """The passages that have every one of these roots."""
        places = [set().union(*self._index.get(root, ())) for root in wanted]
        return [self.passages[position] for position in sorted(set.intersection(*places))] if places else []

    def holding_most(self, wanted: set[str]) -> list[Passage]:
        """The passages that have more than half of these roots."""
        held = Counter(position for root in wanted for position in set().union(*self._index.get(root, ())))
        return [self.passages[position] for position in sorted(held) if held[position] * 2 > len(wanted)]

    def people_in(self, text: str) -> list[str]:
        """The speakers that a text names, in order, in full or by the start of their name."""
        named = (self._speaker_called(word) for word in capitalised_words(text))
        return list(dict.fromkeys(speaker for speaker in named if speaker))

    def _speaker_called(self, word: str) -> str | None:
        word = word.casefold()
        exact = [person for person in self.people if word in (first := person.casefold().split()[0], f"{first}s")]
        may_shorten = len(word) >= _SHORTEST_NICKNAME and stems(word)
        matches = exact or [person for person in self.people if may_shorten and person.casefold().startswith(word)]
        return matches[0] if len(matches) == 1 else None

    @cached_property
    def _index(self) -> dict[str, list[list[int]]]:
        """For each root, the positions of each of its spellings. Every spelling is analysed once, which is quick."""
        written = defaultdict(list)
        for position, passage in enumerate(self.passages):
            for word in set(passage.text.split()):
                written[word].append(position)
        index = defaultdict(list)
        for word, positions in written.items():
            for root in _word_roots(word):
                index[root].append(positions)
        return dict(index)


@lru_cache(maxsize=200_000)
def _word_roots(word: str) -> tuple[str, ...]:
    return tuple(roots(word))
