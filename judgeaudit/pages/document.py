"""The parts of a report. Every string in them is plain text, which each renderer escapes."""

import re
import shlex
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike, fspath
from pathlib import Path
from typing import ClassVar, Literal

Tone = Literal["good", "bad", "unsure", "neutral"]
Selection = Mapping[str, str]  # It picks cases by their facets, as in {"Family": "vague"}.

THIS_RUN = "{run}"  # In a next step, this stands for the folder that the run writes.

# A newcomer would not know these terms, so each is explained where a report first uses it.
_TERMS = {
    r"\b[Cc]lustered\b": "Clustered: allowing for the cases of one group, such as a conversation, being alike.",
    r"\bbetween [-+]?[\d.]+%? and [-+]?\d": (
        "A range counts the answers that the judge left open as wrong at one end, and as right at the other. "
        "--fallback or people's labels close it."
    ),
    r"\bNoise\b|\bbe noise\b": "Noise: gaps between systems that are small enough to have come from chance.",
    r"\b[Nn]ot shown\b(?! to)": "Not shown: the interval spans the limit, so these cases neither pass nor fail.",
    r"\b[Kk]appa\b": "Kappa: agreement beyond chance, where 0 is chance and 1 is perfect.",
    r"\bHolm\b": "Holm's method raises each p to allow for the number of tests made.",
}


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
    links: Sequence[Selection | None] = ()  # Each row may link to its cases.

    def link(self, row: int) -> Selection | None:
        return self.links[row] if self.links else None


@dataclass(frozen=True)
class Card:
    """One case. Fields with no text are left out."""

    title: str
    fields: Mapping[str, str]
    tags: Sequence[str] = ()
    facets: Mapping[str, str] = field(default_factory=dict)  # A reader filters by these, so each has few values.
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
    cards: Sequence[Card]  # Put the most telling first.
    start: Selection = field(default_factory=dict)  # It opens with these filters, unless they leave nothing.

    @cached_property
    def facets(self) -> list[str]:
        return list(dict.fromkeys(name for card in self.cards for name in card.facets))

    @cached_property
    def opening(self) -> Selection:
        return self.start if any(self.selected(self.start)) else {}

    def selected(self, selection: Selection) -> Iterator[Card]:
        return (card for card in self.cards if selection.items() <= card.facets.items())

    def first(self, most: int) -> Cards:
        """Give the cases that stand in for the browser where no script runs."""
        cards = list(self.selected(self.opening))
        return Cards(cards[:most], len(cards))


class Plot(ABC):
    """A chart, drawn in HTML by `reports/blocks/KIND.html.jinja`. Markdown and the terminal show its table."""

    kind: ClassVar[str]

    @abstractmethod
    def table(self) -> Table: ...


Block = Text | Table | Cards | Browser | Plot


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]
    terminal: bool = False  # The terminal prints it too, with --verbose.
    folded: bool = False  # It is closed until the reader opens it.


@dataclass(frozen=True)
class NextStep:
    purpose: str  # An example is "To correct this score with people's labels".
    command: Sequence[str | PathLike[str]]  # Give it word by word, unquoted.

    def words(self, folder: PathLike[str] | str) -> list[str]:
        return [fspath(word).replace(THIS_RUN, fspath(folder)) for word in self.command]

    @property
    def to_publish(self) -> str:
        """The command as a page shows it. Others may read that, so an absolute path is cut to its file's name."""
        return shlex.join(Path(word).name if Path(word).is_absolute() else word for word in self.words("THIS-FOLDER"))


@dataclass(frozen=True)
class Report:
    title: str
    findings: Sequence[tuple[Tone, str]]  # These say what a reader must know, in plain sentences.
    sections: Sequence[Section]
    warnings: Sequence[str] = ()  # The user should act on each of these.
    main: Table | Plot | None = None  # The terminal prints this table, or else the first in a terminal section.
    next_step: NextStep | None = None
    judge: str = ""  # Whoever gave the verdicts is named at the top of the page and of the terminal's summary.
    notes: Sequence[str] = ()  # These are routine facts. They end the page, and are printed only with --verbose.


def as_text(block: Block) -> Text | Table | Cards | Browser:
    return block.table() if isinstance(block, Plot) else block


def explanations(report: Report) -> list[list[str]]:
    """List the terms to explain under the findings, then under each section."""
    parts = [[sentence for _, sentence in report.findings], *(wording(section.blocks) for section in report.sections)]
    explained: list[list[str]] = []
    for part in parts:
        explained.append([note for note in explain(part) if not any(note in earlier for earlier in explained)])
    return explained


def explain(texts: Iterable[str]) -> list[str]:
    text = "\n".join(texts)
    return [note for term, note in _TERMS.items() if re.search(term, text)]


def wording(blocks: Sequence[Block]) -> Iterator[str]:
    """List a report's own words. Cases are users' words, and so are most of a table's labels."""
    for block in map(as_text, blocks):
        if isinstance(block, Text):
            yield block.text
        elif isinstance(block, Table):
            yield from block.columns
            yield from (cell for row in block.rows for cell in row[1:])
