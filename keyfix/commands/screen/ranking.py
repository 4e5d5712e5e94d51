"""Signals and votes into one score and status for each question."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from pydantic import Field

from judgeaudit.records import Key, Question, Record
from judgeaudit.search import cite, clip
from judgeaudit.text.tokens import estimate_tokens
from keyfix.commands.screen.council import Opinion
from keyfix.commands.screen.signals import (
    THRESHOLD,
    Signal,
    SourceText,
    combine,
    grounds,
    key_signals,
    source_signals,
    tempered,
)
from keyfix.commands.screen.sources import usable_sources

Status = Literal["disputed", "unchecked", "cleared"]

_ORDER: tuple[Status, ...] = ("disputed", "unchecked", "cleared")
_OBJECTION = 0.6  # the strength of one member's objection
_LEFT_IF_CLEARED = 0.01  # of the signals' score: enough to order the cleared among themselves
_EVIDENCE_TOKENS = 120  # of each cited passage, in a report
_MOST_EVIDENCE = 8
_FROM_ANSWERS = (grounds.SYSTEMS, grounds.LABELS)  # labels are of the answers of particular systems


class Screened(Record):
    """A line of a screen's cases.jsonl."""

    id: str
    question: str
    gold: str
    category: str
    score: float
    status: Status
    reasons: tuple[str, ...] = ()
    signals: tuple[Signal, ...] = ()  # strongest first
    found_by: Literal["screen", "systems"] = "screen"  # "systems" where it would not be disputed without them
    council: tuple[Opinion, ...] = ()
    group: str | None = None
    unanswerable: bool = False
    evidence: tuple[str, ...] = ()  # ids
    passages: tuple[str, ...] = ()  # the first of the cited passages, then any other that a reason cites; cut short
    choices: dict[str, str] = Field(default_factory=dict)  # the options by their labels


@dataclass
class Suspect:
    """What is known against one question before any council sits."""

    question: Question
    signals: list[Signal] = field(default_factory=list)
    passages: tuple[str, ...] = ()

    def score(self, votes: Iterable[Opinion] = (), *, with_systems: bool = True) -> float:
        signals = (one for one in self.signals if with_systems or one.name not in _FROM_ANSWERS)
        doubts = [(one.error_type, one.strength) for one in signals]
        doubts += [("citation" if vote.verdict == "citation" else None, _OBJECTION) for vote in votes if vote.objects]
        return combine(doubts)


@dataclass
class Examination:
    suspects: dict[str, Suspect]
    source_tokens: list[int] = field(default_factory=list)  # one a source
    sourceless: int = 0  # questions

    def add(self, found: Iterable[tuple[Question, Signal]]) -> None:
        for question, signal in found:
            if suspect := self.suspects.get(question.id):
                suspect.signals.append(signal.model_copy(update={"strength": round(signal.strength, 4)}))

    def disputed_by_signal(self) -> dict[str, int]:
        """How many questions each signal would dispute with no help from the others."""
        names = (
            name
            for suspect in self.suspects.values()
            for name in sorted({signal.name for signal in suspect.signals})
            if combine((one.error_type, one.strength) for one in suspect.signals if one.name == name) >= THRESHOLD
        )
        return dict(Counter(names).most_common())

    def most_suspect(self, top: int | None, *, with_systems: bool = True) -> list[Question]:
        ranked = sorted(self.suspects.values(), key=lambda suspect: -suspect.score(with_systems=with_systems))
        return [suspect.question for suspect in ranked[:top]]


def examine(key: Key, questions: Sequence[Question]) -> Examination:
    """Apply the signals that need only the key, holding one source at a time."""
    examination = Examination({question.id: Suspect(question) for question in questions})
    examination.add(key_signals(key.questions))
    for source, group in usable_sources(key, questions):
        if not source.passages:
            examination.sourceless += len(group)
            continue
        examination.source_tokens.append(sum(estimate_tokens(passage.text) for passage in source.passages))
        reading = SourceText(source)
        for question in group:
            examination.add((question, signal) for signal in source_signals(question, reading))
            suspect = examination.suspects[question.id]
            suspect.passages = tuple(_passages(suspect, reading))
    _temper(examination.suspects.values())
    return examination


def _passages(suspect: Suspect, reading: SourceText) -> Iterator[str]:
    """A long one is cut to the stretch that a reason quotes, or else that bears on the question."""
    question = suspect.question
    queries = {one.id: f"{question.text} {question.gold}" for one in reading.cited(question)[:_MOST_EVIDENCE]}
    queries |= {id_: signal.reason for signal in suspect.signals for id_ in signal.cites}
    for id_, query in queries.items():
        yield cite(clip(reading.passages[reading.positions[id_]], query, _EVIDENCE_TOKENS))


def _temper(suspects: Iterable[Suspect]) -> None:
    """A category may call for inference. A whole key whose golds are unsupported is just a bad key."""
    categories: dict[str, list[Suspect]] = {}
    for suspect in suspects:
        categories.setdefault(suspect.question.category, []).append(suspect)
    for alike in categories.values() if len(categories) > 1 else ():
        for suspect, signals in zip(alike, tempered([suspect.signals for suspect in alike]), strict=True):
            suspect.signals = signals


def rank(examination: Examination, votes: Mapping[str, Sequence[Opinion]]) -> list[Screened]:
    """Most suspect first; ties keep the key's order."""
    heard_anyway = {question.id for question in examination.most_suspect(len(votes), with_systems=False)}
    cases = [
        _screened(suspect, votes.get(id_, ()), id_ in heard_anyway) for id_, suspect in examination.suspects.items()
    ]
    return sorted(cases, key=lambda case: (-case.score, _ORDER.index(case.status)))


def _screened(suspect: Suspect, votes: Sequence[Opinion], heard_anyway: bool) -> Screened:
    """`heard_anyway`: the council would have had this question even without the systems' results."""
    question, score = suspect.question, suspect.score(votes)
    status: Status = "disputed" if score >= THRESHOLD else "unchecked"
    if votes and all(vote.counts and not vote.objects for vote in votes):
        status, score = "cleared", round(score * _LEFT_IF_CLEARED, 6)
    alone = suspect.score(votes if heard_anyway else (), with_systems=False)
    signals = sorted(suspect.signals, key=lambda signal: -signal.strength)
    objections = [f"{vote.member} rules {vote.verdict}: {vote.reason}".rstrip(": ") for vote in votes if vote.objects]
    return Screened(
        id=question.id,
        question=question.text,
        gold=question.gold,
        category=question.category,
        score=score,
        status=status,
        reasons=(*objections, *(signal.reason for signal in signals)),
        signals=tuple(signals),
        found_by="systems" if status == "disputed" and alone < THRESHOLD else "screen",
        council=tuple(votes),
        group=question.group,
        unanswerable=question.unanswerable,
        evidence=question.evidence,
        passages=suspect.passages,
        choices={choice.label: choice.text for choice in question.choices},
    )
