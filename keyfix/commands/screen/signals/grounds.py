"""Every ground for suspecting a gold, and the signal that it gives.

Each ground is a general kind of error. Its strength is set by rule, and is no measured probability.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Self

from judgeaudit.records import Record

ErrorType = Literal["hallucination", "temporal", "attribution", "incomplete", "ambiguous", "citation"]

INFERRED = 0.2  # the most that absence counts where it is expected


class Signal(Record):
    """One reason to suspect one gold, with a strength from 0 to 1."""

    name: str
    strength: float
    reason: str
    error_type: ErrorType | None = None
    proposed_gold: str | None = None
    proposed_evidence: tuple[str, ...] = ()
    cites: tuple[str, ...] = ()  # the ids of the passages that the reason speaks of

    @property
    def is_absence(self) -> bool:
        return self.name == "support" and self.error_type == "hallucination" and self.proposed_gold is None

    def if_inferred(self) -> Self:
        """Weaken a signal of absence, for a gold that is meant to go beyond the source."""
        return self.model_copy(update={"strength": min(INFERRED, self.strength)}) if self.is_absence else self


@dataclass(frozen=True)
class Ground:
    """A kind of signal, at its full strength."""

    name: str
    error_type: ErrorType | None
    strength: float

    def __call__(
        self, reason: str, *cites: str, share: float = 1, gold: str | None = None, evidence: Iterable[str] = ()
    ) -> Signal:
        """Give a signal with this `share` of the full strength. It may propose a `gold` or other `evidence`."""
        return Signal(
            name=self.name,
            strength=self.strength * share,
            reason=reason,
            error_type=self.error_type,
            proposed_gold=gold,
            proposed_evidence=tuple(evidence),
            cites=cites,
        )


EMPTY = Ground("structure", "incomplete", 0.99)
TWO_ANSWERS = Ground("structure", "ambiguous", 0.5)
BROKEN_CITATION = Ground("structure", "citation", 0.6)

NAME_ABSENT = Ground("support", "hallucination", 0.6)
WORD_ABSENT = Ground("support", "hallucination", 0.36)
UNKNOWN_PREMISE = Ground("support", "hallucination", 0.45)
ONLY_HIDDEN = Ground("hidden", "hallucination", 0.65)
ITEM_LEFT_OUT = Ground("support", "incomplete", 0.25)
SAID_ELSEWHERE = Ground("support", "citation", 0.5)

ANOTHER_AMOUNT = Ground("support", "hallucination", 0.5)
AMOUNT_ABSENT = Ground("support", "hallucination", 0.35)
AMOUNT_REPLACED = Ground("support", "temporal", 0.45)

ANOTHER_DATE = Ground("time", "temporal", 0.7)
FAR_FROM_THE_SESSION = Ground("time", "temporal", 0.6)
ANOTHER_DURATION = Ground("time", "temporal", 0.5)

ANOTHER_SPEAKER = Ground("speaker", "attribution", 0.8)

SYSTEMS_FAIL = Ground("systems", None, 0.5)
SYSTEMS_AGREE = Ground("systems", None, 0.25)
BETTER_DO_WORSE = Ground("systems", None, 0.25)
CALLED_WRONG = Ground("labels", None, 0.6)
REPORTED = Ground("reports", None, 0.9)


def quote(text: str, longest: int = 160) -> str:
    line = " ".join(text.split())
    return f"“{line if len(line) <= longest else line[:longest] + '…'}”"
