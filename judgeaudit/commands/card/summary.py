"""The items of a card, and its summary."""

from typing import Literal

from judgeaudit.records import Record
from judgeaudit.stats import Rate

Status = Literal["measured", "declared", "partial", "missing", "not disclosed", "failed"]

BLOCKING: tuple[Status, ...] = ("failed", "missing", "not disclosed")
GRADE = "judgeaudit grade RESULTS --key KEY --judge JUDGE"
ASK = "judgeaudit pairwise PAIRS --judge JUDGE"


class CardItem(Record):
    id: str
    name: str
    status: Status
    value: str  # This says what was found, or why nothing was.
    fill: str | None = None  # This says what would make it measured or declared.

    @classmethod
    def missing(cls, id_: str, name: str, why: str, fill: str) -> "CardItem":
        return cls(id=id_, name=name, status="missing", value=why, fill=fill)


class RunUse(Record):
    folder: str  # Only its name is given, since a card is published.
    command: str
    counts: bool
    why: str


class CardSummary(Record):
    system: str | None
    release: str | None  # This names the release of the key that the score is under.
    score: Rate | None  # The card states this one: `corrected` where labels give it, or else `accuracy`.
    accuracy: Rate | None
    corrected: Rate | None
    complete: bool  # It is true where nothing is in `missing`.
    missing: list[str]  # These block the gate, and include those that failed or were not disclosed.
    failed: list[str]
    not_disclosed: list[str]
    items: list[CardItem]
    runs: list[RunUse]
    notes: list[str]  # A reader of the score must know these.
