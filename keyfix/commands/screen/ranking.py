"""How signals, reports and the council's votes give each question one score and one status."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from pydantic import Field

from judgeaudit.records import Key, Question, Record
from judgeaudit.search import cite, clip
from judgeaudit.text.tokens import estimate_tokens
from keyfix.commands.screen.claims import report_signal
from keyfix.commands.screen.council import Opinion
from keyfix.commands.screen.signals import ErrorType, Signal, SourceText, grounds, source_signals
from keyfix.commands.screen.signals.structure import key_signals
from keyfix.commands.screen.sources import usable_sources
from keyfix.corrections import ErrorReport

Status = Literal["disputed", "unchecked", "cleared"]

THRESHOLD = 0.3  # A question is disputed at this score, so a weaker signal counts only beside another.

_ORDER: tuple[Status, ...] = ("disputed", "unchecked", "cleared")
_OBJECTION = 0.6  # This is the strength of one member's objection.
_LEFT_IF_CLEARED = 0.01  # This share of the signals' score is enough to order the cleared among themselves.
_EVIDENCE_TOKENS = 120  # A report shows this much of each cited passage.
_MOST_EVIDENCE = 8
_FEWEST_TO_GENERALISE = 20  # A category needs this many questions.
_FROM_ANSWERS = (grounds.SYSTEMS_FAIL.name, grounds.CALLED_WRONG.name)  # Labels too are of some systems' answers.


class Screened(Record):
    """A line of a screen's cases.jsonl."""

    id: str
    question: str
    gold: str
    category: str
    score: float
    status: Status
    reasons: tuple[str, ...] = ()
    signals: tuple[Signal, ...] = ()  # The strongest is first.
    found_by: Literal["screen", "systems", "reports"] = "screen"  # It would not be disputed without this.
    reports: tuple[ErrorReport, ...] = ()
    council: tuple[Opinion, ...] = ()
    group: str | None = None
    unanswerable: bool = False
    evidence: tuple[str, ...] = ()  # ids
    passages: tuple[str, ...] = ()  # These are the first of the cited passages, cut short.
    more_passages: int = 0  # This many further passages are cited.
    other_passages: tuple[str, ...] = ()  # A reason speaks of these, and the question does not cite them.
    choices: dict[str, str] = Field(default_factory=dict)  # the options by their labels


@dataclass
class Suspect:
    """What is known against one question before any council sits."""

    question: Question
    signals: list[Signal] = field(default_factory=list)
    reports: Sequence[ErrorReport] = ()
    passages: dict[str, str] = field(default_factory=dict)  # by id
    cited: int = 0  # It cites this many of the source's passages.

    def score(self, votes: Iterable[Opinion] = (), *, without: Sequence[str] = ()) -> float:
        signals = (one for one in self.signals if one.name not in without)
        doubts = [(one.error_type, one.strength) for one in signals]
        doubts += [("citation" if vote.verdict == "citation" else None, _OBJECTION) for vote in votes if vote.objects]
        return combine(doubts)


@dataclass
class Examination:
    suspects: dict[str, Suspect]
    source_tokens: list[int] = field(default_factory=list)  # This has the size of each source.
    sourceless: int = 0  # This many questions have no source.

    def add(self, found: Iterable[tuple[Question, Signal]]) -> None:
        for question, signal in found:
            if suspect := self.suspects.get(question.id):
                suspect.signals.append(signal.model_copy(update={"strength": round(signal.strength, 4)}))

    def add_reports(self, reports: Mapping[str, Sequence[ErrorReport]]) -> None:
        for id_ in reports.keys() & self.suspects:
            self.suspects[id_].reports = reports[id_]
            self.suspects[id_].signals += map(report_signal, reports[id_])

    def disputed_by_signal(self) -> dict[str, int]:
        """Count the questions that each signal would dispute with no help from the others."""
        names = (
            name
            for suspect in self.suspects.values()
            for name in sorted({signal.name for signal in suspect.signals})
            if combine((one.error_type, one.strength) for one in suspect.signals if one.name == name) >= THRESHOLD
        )
        return dict(Counter(names).most_common())

    def most_suspect(self, top: int | None, *, without: Sequence[str] = ()) -> list[Question]:
        ranked = sorted(self.suspects.values(), key=lambda suspect: -suspect.score(without=without))
        return [suspect.question for suspect in ranked[:top]]


def combine(doubts: Iterable[tuple[ErrorType | None, float]]) -> float:
    """Add strengths up as a noisy OR. Wrong citations change no score, so they reach the threshold at most."""
    sound = {True: 1.0, False: 1.0}
    for error_type, strength in doubts:
        sound[error_type == "citation"] *= 1 - strength
    return round(max(1 - sound[False], min(THRESHOLD, 1 - sound[True])), 6)


def examine(key: Key, questions: Sequence[Question]) -> Examination:
    """Apply the signals that need only the key, holding one source at a time."""
    examination = Examination({question.id: Suspect(question) for question in questions})
    examination.add(key_signals(key.questions))
    for source, group in usable_sources(key, questions):
        if not source.passages:
            examination.sourceless += len(group)
            continue
        examination.source_tokens.append(sum(estimate_tokens(passage.text) for passage in source.passages))
        text = SourceText(source)
        for question in group:
            examination.add((question, signal) for signal in source_signals(question, text))
            suspect = examination.suspects[question.id]
            suspect.passages, suspect.cited = dict(_passages(suspect, text)), len(text.cited(question))
    _temper(examination.suspects.values())
    return examination


def _passages(suspect: Suspect, text: SourceText) -> Iterator[tuple[str, str]]:
    """Yield the passages to show, each cut to the stretch that bears on a reason or else on the question."""
    question = suspect.question
    queries = {one.id: f"{question.text} {question.gold}" for one in text.cited(question)[:_MOST_EVIDENCE]}
    queries |= {id_: signal.reason for signal in suspect.signals for id_ in signal.cites}
    for id_, query in queries.items():
        yield id_, cite(clip(text.passages[text.positions[id_]], query, _EVIDENCE_TOKENS))


def _temper(suspects: Iterable[Suspect]) -> None:
    """Weaken the signals of absent words where a third of a category's golds have them: it asks for inference."""
    categories: dict[str, list[Suspect]] = {}
    for suspect in suspects:
        categories.setdefault(suspect.question.category, []).append(suspect)
    for alike in categories.values() if len(categories) > 1 else ():  # A whole key of such golds is just a bad key.
        beyond = sum(any(one.is_absence and one.strength >= grounds.INFERRED for one in own.signals) for own in alike)
        for suspect in alike if len(alike) >= _FEWEST_TO_GENERALISE and beyond * 3 >= len(alike) else ():
            suspect.signals = [signal.if_inferred() for signal in suspect.signals]


def rank(examination: Examination, votes: Mapping[str, Sequence[Opinion]]) -> list[Screened]:
    """Rank the questions with the most suspect first. Ties keep the key's order."""
    heard_anyway = {question.id for question in examination.most_suspect(len(votes), without=_FROM_ANSWERS)}
    cases = [
        _screened(suspect, votes.get(id_, ()), id_ in heard_anyway) for id_, suspect in examination.suspects.items()
    ]
    return sorted(cases, key=lambda case: (-case.score, _ORDER.index(case.status)))


def _screened(suspect: Suspect, votes: Sequence[Opinion], heard_anyway: bool) -> Screened:
    """Give a question its status. It was `heard_anyway` if the council would have had it without the results."""
    question, score = suspect.question, suspect.score(votes)
    status: Status = "disputed" if score >= THRESHOLD else "unchecked"
    # Only people can turn a report down, so no council clears one.
    if votes and not suspect.reports and all(vote.counts and not vote.objects for vote in votes):
        status, score = "cleared", round(score * _LEFT_IF_CLEARED, 6)
    alone = suspect.score(votes if heard_anyway else (), without=(*_FROM_ANSWERS, grounds.REPORTED.name))
    needs_others = status == "disputed" and alone < THRESHOLD
    cited = tuple(shown for id_, shown in suspect.passages.items() if id_ in question.evidence)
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
        found_by="screen" if not needs_others else "reports" if suspect.reports else "systems",
        reports=tuple(suspect.reports),
        council=tuple(votes),
        group=question.group,
        unanswerable=question.unanswerable,
        evidence=question.evidence,
        passages=cited,
        more_passages=suspect.cited - len(cited),
        other_passages=tuple(shown for id_, shown in suspect.passages.items() if id_ not in question.evidence),
        choices={choice.label: choice.text for choice in question.choices},
    )
