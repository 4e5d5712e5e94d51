"""What `card` reports."""

from typing import Literal

from judgeaudit.records import Record
from judgeaudit.stats import Rate

Status = Literal["measured", "declared", "partial", "missing", "not disclosed", "failed"]

BLOCKING: tuple[Status, ...] = ("failed", "missing", "not disclosed")
GRADE = "judgeaudit grade RESULTS --key KEY --judge JUDGE"


class CardItem(Record):
    id: str
    name: str
    status: Status
    value: str  # what was found, or why nothing was
    fill: str | None = None  # what would make it measured or declared

    @classmethod
    def missing(cls, id_: str, name: str, why: str, fill: str) -> "CardItem":
        return cls(id=id_, name=name, status="missing", value=why, fill=fill)


class RunUse(Record):
    folder: str  # its name
    command: str
    counts: bool
    why: str


class CardSummary(Record):
    system: str | None
    accuracy: Rate | None  # by the judge
    corrected: Rate | None  # by labels
    complete: bool  # nothing is in `missing`
    missing: list[str]  # every item that blocks the gate, those that failed or were not disclosed too
    failed: list[str]
    not_disclosed: list[str]
    items: list[CardItem]
    runs: list[RunUse]
    notes: list[str]  # what a reader of the score must know
