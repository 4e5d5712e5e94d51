"""Which answers are put to people. Reviewers never see this: it tells each one's system and verdict."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import Field

from judgeaudit.commands.label.pages import record_id
from judgeaudit.commands.label.strata import MISSING, STRATA, strata_of
from judgeaudit.crowd.forms import Page, digest
from judgeaudit.crowd.storage import Versioned, read_stored, write_stored
from judgeaudit.crowd.venues import Venue
from judgeaudit.errors import InputError
from judgeaudit.records import Grading, Record
from judgeaudit.scoring.grades import Graded
from judgeaudit.stats.stratified import Bracket, StratumCount, allocate, stratified_share

_FILE = "draw.json"


class Unit(Record):
    """One answer that could be drawn."""

    id: str  # its question's
    category: str
    group: str | None
    stratum: str
    share: float | None  # of the judge's runs that accepted it
    record: str  # the same for the same answer to the same question


class SystemDraw(Record):
    name: str
    sha256: str
    grading: Grading
    units: tuple[Unit, ...]
    rows: dict[str, dict[str, Any]] = Field(default_factory=dict)  # the drawn answers in full, by id

    @property
    def drawn(self) -> list[Unit]:
        return [unit for unit in self.units if unit.id in self.rows]

    def choose(self, wanted: int, seed: int) -> set[str]:
        """The ids of a draw of this size. It holds every smaller one, so a draw can grow without bias.

        Each stratum is in a random order, which is by the question so that systems tend to share their records.
        """
        members = defaultdict(list)
        for unit in sorted(self.units, key=lambda unit: digest(seed, unit.id)):
            if unit.stratum != MISSING:
                members[unit.stratum].append(unit.id)
        sizes = {name: len(ids) for name, ids in members.items()}
        quotas = allocate(sizes, {name: STRATA[name].guess for name in sizes}, wanted)
        return {id_ for name, ids in members.items() for id_ in ids[: quotas[name]]}

    def forecast(self) -> Bracket:
        """The score, if every stratum's labels came out as guessed."""
        drawn = Counter(unit.stratum for unit in self.drawn)
        return stratified_share(
            [
                StratumCount(size, misses=size)
                if name == MISSING
                else StratumCount(size, drawn[name] * STRATA[name].guess, drawn[name] * (1 - STRATA[name].guess))
                for name, size in Counter(unit.stratum for unit in self.units).items()
            ]
        )


class Draw(Versioned):
    """Later pushes add to it, and take nothing away."""

    seed: int
    votes_needed: int
    place: Venue | None = None  # None where the labels are by sheet
    systems: tuple[SystemDraw, ...] = ()
    pages: dict[str, Page] = Field(default_factory=dict)  # by record, in the order shown

    def with_pages(self, systems: Sequence[SystemDraw], pages: Mapping[str, Page]) -> "Draw":
        order = sorted(pages.keys() - self.pages.keys(), key=lambda record: digest("order", self.seed, record))
        every = {record: pages.get(record) or self.pages[record] for record in (*self.pages, *order)}
        return self.model_copy(update={"systems": tuple(systems), "pages": every})


def units_of(graded: Sequence[Graded]) -> tuple[Unit, ...]:
    return tuple(
        Unit(
            id=item.question.id,
            category=item.question.category,
            group=item.question.group,
            stratum=stratum,
            share=item.ruling.share,
            record=record_id(item),
        )
        for item, stratum in zip(graded, strata_of(graded), strict=True)
    )


def holds_draw(folder: Path) -> bool:
    return (folder / _FILE).is_file()


def read_draw(folder: Path) -> Draw:
    if not holds_draw(folder):
        raise InputError(f"{folder} has no {_FILE}. Give the --out folder of `judgeaudit label push`.")
    return read_stored(folder / _FILE, Draw)


def write_draw(folder: Path, draw: Draw) -> None:
    write_stored(folder / _FILE, draw)
