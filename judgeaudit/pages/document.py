"""The parts of a report. Every string in them is plain text, which each renderer escapes."""

import shlex
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike, fspath
from pathlib import Path
from typing import ClassVar, Literal

Tone = Literal["good", "bad", "unsure", "neutral"]
Selection = Mapping[str, str]  # cases, by the value of each facet named: {"Family": "vague", "Category": "temporal"}

THIS_RUN = "{run}"  # in a next step, the folder that this run writes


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
    links: Sequence[Selection | None] = ()  # each row's cases

    def link(self, row: int) -> Selection | None:
        return self.links[row] if self.links else None


@dataclass(frozen=True)
class Card:
    """One case. Fields with no text are left out."""

    title: str
    fields: Mapping[str, str]
    tags: Sequence[str] = ()
    facets: Mapping[str, str] = field(default_factory=dict)  # what to filter by: each has few values
    id: str = ""

    @property
    def labels(self) -> list[str]:
        return [label for label in (*self.facets.values(), *self.tags, self.id) if label]


@dataclass(frozen=True)
class Cards:
    """The first of `total` cases."""

    kind: ClassVar[str] = "cards"
    cards: Sequence[Card]
    total: int


@dataclass(frozen=True)
class Browser:
    """Every case, to search, filter, sort and save. A link leads to the first browser that has all of its facets."""

    kind: ClassVar[str] = "browser"
    cards: Sequence[Card]  # the most telling first
    start: Selection = field(default_factory=dict)  # the filters that it opens with, unless they leave nothing

    @cached_property
    def facets(self) -> list[str]:
        return list(dict.fromkeys(name for card in self.cards for name in card.facets))

    @cached_property
    def opening(self) -> Selection:
        return self.start if any(self.selected(self.start)) else {}

    def selected(self, selection: Selection) -> Iterator[Card]:
        return (card for card in self.cards if selection.items() <= card.facets.items())

    def first(self, most: int) -> Cards:
        """What stands in for the browser where no script runs."""
        cards = list(self.selected(self.opening))
        return Cards(cards[:most], len(cards))


class Plot(ABC):
    """Drawn in HTML by `reports/blocks/KIND.html.jinja`. Markdown and the terminal show its table."""

    kind: ClassVar[str]

    @abstractmethod
    def table(self) -> Table: ...


Block = Text | Table | Cards | Browser | Plot


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]
    terminal: bool = False  # also printed with --verbose
    folded: bool = False  # closed until the reader opens it


@dataclass(frozen=True)
class NextStep:
    purpose: str  # "To correct this score with people's labels"
    command: Sequence[str | PathLike[str]]  # word by word, unquoted

    def words(self, folder: PathLike[str] | str) -> list[str]:
        return [fspath(word).replace(THIS_RUN, fspath(folder)) for word in self.command]

    @property
    def to_publish(self) -> str:
        """For a page, which others may read: a file goes by its name alone, unless its path is relative."""
        return shlex.join(Path(word).name if Path(word).is_absolute() else word for word in self.words("THIS-FOLDER"))


@dataclass(frozen=True)
class Report:
    title: str
    findings: Sequence[tuple[Tone, str]]  # what a reader must know, in plain sentences
    sections: Sequence[Section]
    warnings: Sequence[str] = ()  # The user should act on each of these.
    main: Table | Plot | None = None  # the terminal's one table. By default, the first in a terminal section
    next_step: NextStep | None = None
    judge: str = ""  # Whoever gave the verdicts is named at the top of the page and of the terminal's summary.
    notes: Sequence[str] = ()  # These are routine facts. They end the page, and are printed only with --verbose.


def as_text(block: Block) -> Text | Table | Cards | Browser:
    return block.table() if isinstance(block, Plot) else block
