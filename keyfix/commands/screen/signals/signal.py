"""What a signal says, and how several add up to a score."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from judgeaudit.records import Record

ErrorType = Literal["hallucination", "temporal", "attribution", "incomplete", "ambiguous", "citation"]

THRESHOLD = 0.3  # the score at which a question is disputed


class Signal(Record):
    """One ground for suspicion. Its strength, from 0 to 1, is set by rule and is not a measured probability."""

    name: str
    strength: float
    reason: str
    error_type: ErrorType | None = None
    proposed_gold: str | None = None
    proposed_evidence: tuple[str, ...] = ()
    cites: tuple[str, ...] = ()  # the ids of the passages that the reason speaks of


@dataclass(frozen=True)
class Ground:
    """A kind of signal, at its full strength."""

    name: str
    error_type: ErrorType | None
    strength: float

    def __call__(
        self, reason: str, *cites: str, share: float = 1, gold: str | None = None, evidence: Iterable[str] = ()
    ) -> Signal:
        """`share` is how much of the full strength it has. `gold` and `evidence` are what it proposes."""
        return Signal(
            name=self.name,
            strength=self.strength * share,
            reason=reason,
            error_type=self.error_type,
            proposed_gold=gold,
            proposed_evidence=tuple(evidence),
            cites=cites,
        )


def combine(grounds: Iterable[tuple[ErrorType | None, float]]) -> float:
    """Noisy-OR. A wrong citation changes no system's score, so it lifts a question to the threshold and no higher."""
    doubt = {True: 1.0, False: 1.0}
    for error_type, strength in grounds:
        doubt[error_type == "citation"] *= 1 - strength
    return round(max(1 - doubt[False], min(THRESHOLD, 1 - doubt[True])), 6)


def strongest(signals: Iterable[Signal | None]) -> list[Signal]:
    """The strongest alone, for signals that are readings of one fault and so must not add up."""
    return sorted(filter(None, signals), key=lambda signal: -signal.strength)[:1]


def quote(text: str, longest: int = 160) -> str:
    """Users' text inside a reason."""
    line = " ".join(text.split())
    return f"“{line if len(line) <= longest else line[:longest] + '…'}”"
