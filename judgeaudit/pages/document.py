"""The parts of a report. Every string in them is plain text, which each renderer escapes."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Literal

Tone = Literal["good", "bad", "unsure", "neutral"]


@dataclass(frozen=True)
class Text:
    kind: ClassVar[str] = "text"
    text: str


@dataclass(frozen=True)
class Table:
    """The first `labels` columns are words; the rest are figures, and line up on the right."""

    kind: ClassVar[str] = "table"
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int = 1


@dataclass(frozen=True)
class Card:
    """One case. Fields with no text are left out."""

    title: str
    fields: Mapping[str, str]
    tags: Sequence[str] = ()


@dataclass(frozen=True)
class Cards:
    """The first of `total` cases. Show at most `LIMIT`, so that the page of a large run still opens."""

    kind: ClassVar[str] = "cards"
    LIMIT: ClassVar[int] = 200
    cards: Sequence[Card]
    total: int


class Plot(ABC):
    """Drawn in HTML by `reports/blocks/KIND.html.jinja`. Markdown and the terminal show its table."""

    kind: ClassVar[str]

    @abstractmethod
    def table(self) -> Table: ...


Block = Text | Table | Cards | Plot


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]
    terminal: bool = False  # also printed by the command
    folded: bool = False  # closed until the reader opens it


@dataclass(frozen=True)
class Report:
    title: str
    findings: Sequence[tuple[Tone, str]]  # what a reader must know, in plain sentences
    sections: Sequence[Section]
    warnings: Sequence[str] = field(default_factory=tuple)


def as_text(block: Block) -> Text | Table | Cards:
    return block.table() if isinstance(block, Plot) else block
