"""What `card` reports."""

from typing import Literal

from judgeaudit.records import Record
from judgeaudit.stats import Rate

Status = Literal["measured", "declared", "missing"]


class CardItem(Record):
    id: str
    name: str
    status: Status
    value: str  # what was found, or why nothing was
    fill: str | None = None  # where it is missing, what would fill it


class CardSummary(Record):
    system: str | None
    accuracy: Rate | None
    complete: bool  # no item is missing
    missing: list[str]
    items: list[CardItem]
    notes: list[str]  # what a reader of the score must know
