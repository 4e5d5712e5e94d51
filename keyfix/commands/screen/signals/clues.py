"""The times that passages speak of, counted from the day of their session."""

from collections.abc import Iterable
from dataclasses import dataclass

from judgeaudit.records import Passage, Question
from judgeaudit.search import spell_day
from judgeaudit.text import Period, find_dates
from judgeaudit.text.sentences import sentences
from judgeaudit.text.speech import spoken_times
from judgeaudit.text.terms import roots
from keyfix.commands.screen.signals.signal import quote
from keyfix.commands.screen.signals.source import SourceText


@dataclass(frozen=True)
class Clue:
    passage: Passage
    said: str
    period: Period
    relevance: int  # how many of the question's words its sentence has

    @property
    def is_ahead(self) -> bool:
        return self.passage.day is not None and self.period.first > self.passage.day

    def __str__(self) -> str:
        says = f"{self.passage.id} says {quote(self.said)}"
        return f"{says} on {spell_day(self.passage.day)}, which is {self.period.spelt()}" if self.passage.day else says


def clues(question: Question, passages: Iterable[Passage], reading: SourceText) -> list[Clue]:
    """Most relevant first."""
    wanted = reading.topic(question.text if find_dates(question.gold) else f"{question.text} {question.gold}")
    found = [
        Clue(passage, said, period, len((wanted - roots(said)) & roots(sentence)))
        for passage in passages
        for sentence in sentences(passage.text)
        for said, period in spoken_times(sentence, passage.day)
    ]
    return sorted(found, key=lambda clue: -clue.relevance)
