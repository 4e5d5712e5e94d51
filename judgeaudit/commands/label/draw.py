"""Which answers are put to people. Reviewers never see this, since it tells each one's system and verdict.

Each answer has a fixed place in a random order of its cell, and a draw takes the first few of every cell. So a draw
can grow, or follow a new key or judge, and still be a random sample of each cell. Criteria and pairs are drawn as
answers are.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import Any, Literal

from pydantic import Field

from judgeaudit.commands.label.kinds import VALUES, Kind, Label, label_of
from judgeaudit.commands.label.pages import question_digest, record_id
from judgeaudit.commands.label.strata import MISSING, STRATA, sort_answers
from judgeaudit.crowd import Page, Place, digest
from judgeaudit.errors import InputError
from judgeaudit.formats.stored import DRAW_FORMAT
from judgeaudit.records import Grading, Outcome, Record
from judgeaudit.runs.systems import System
from judgeaudit.scoring.grades import Graded
from judgeaudit.stats import Rate
from judgeaudit.stats.estimators import FEWEST_LABELS, StratifiedSample, stretched
from judgeaudit.stats.stratified import allocate

DRAW_FILE = "draw.json"

_A_CATEGORY = 30  # labels, under --by-category. It leaves room above the fewest for some that are undecided.
_NEARLY_ALL = 0.75  # Two systems are versions of one another if they share this much of their answers.


class Lot(Record):
    """How an answer takes part in the draw. It keeps this for as long as its question, gold and text stay the same."""

    stratum: str
    firm: bool | None = (
        None  # This is the verdict at the time, if that was firm. A pair's is on the answer shown first.
    )
    wave: int = 0  # Answers that come with a later push are drawn apart from the earlier ones.
    category: str | None = None  # This is set once the system is drawn by category.
    certain: bool = False  # The answer is drawn for certain, and so stands for itself alone.
    shuffled_by: str | None = None  # Labels may have led to a corrected gold, so its answer takes a new place.
    band: Literal["", "heavy", "penalty"] = ""  # Such criteria are drawn apart from the others.

    @property
    def cell(self) -> str:
        """Name the answers among which this one is drawn at random."""
        if self.certain and self.stratum != MISSING:
            return "certain"
        return f"{self.stratum}/{self.wave}/{self.category}{self.band}"


class Unit(Record):
    """One answer, criterion or pair that could be drawn."""

    id: str  # An answer has its question's id.
    category: str
    group: str | None
    outcome: Outcome
    share: float | None  # This is the share of the judge's runs that accepted it, or what a pair's `a` earns.
    record: str  # The same answer to the same question and gold has the same record.
    lot: Lot
    open_share: float = 0  # This is the share of its runs that left it uncertain.
    asked: str | None = None  # This is a digest of the question and gold. Draws of format 1 lack it and the next.
    answer: str | None = None
    question: str | None = None  # This is the id of a criterion's or a pair's question.
    weight: float = 1  # This is how much its label counts. Where it is negative, the label counts against the system.
    systems: tuple[str, str] | None = None  # These gave a pair's `a` and `b`.
    swapped: bool = False  # The pair's page shows its `b` first.

    @property
    def is_missing(self) -> bool:
        return self.lot.stratum == MISSING

    @property
    def accepted(self) -> bool | None:
        """Say whether the judge accepted it. It is None where there was no verdict, or no answer to judge."""
        return None if self.is_missing or self.outcome is Outcome.UNSCORED else self.outcome is Outcome.CORRECT

    @property
    def guess(self) -> float:
        """Guess the value of its label."""
        guess = STRATA[self.lot.stratum].guess
        return 1 - guess if self.systems and self.lot.firm == self.swapped else guess

    @property
    def sides(self) -> list[str]:
        """Say which system gave each answer of a pair."""
        return [f"{side}: {name}" for side, name in zip("AB", self.systems or (), strict=False)]

    def earned(self, value: float) -> float:
        """Turn the value of a label into the share of this unit's weight that the system earns by it."""
        return value if self.weight > 0 else 1 - value

    def turned(self, label: Label) -> Label:
        """Restate a label of the pair's page for its own sides, or the other way round."""
        return label_of(1 - VALUES[label], "pair") if self.swapped and label in VALUES else label

    def columns(self) -> dict[str, object]:
        """Give what a line of cases.jsonl says of it."""
        own = self.model_dump(include={"id", "category", "group", "share", "record"}) | {"stratum": self.lot.stratum}
        return own | dict(zip(("system_a", "system_b"), self.systems or (), strict=False))

    def with_lot(self, **changes: object) -> "Unit":
        return self.model_copy(update={"lot": self.lot.model_copy(update=changes)})


class SystemDraw(Record):
    name: str
    sha256: str
    grading: Grading
    units: tuple[Unit, ...]
    rows: dict[str, dict[str, Any]] = Field(default_factory=dict)  # These are the drawn answers in full, by id.

    @property
    def drawn(self) -> list[Unit]:
        return [unit for unit in self.units if unit.id in self.rows]

    def by_system(self) -> list["SystemDraw"]:
        """Split pairs among the systems that took part in them. Anything else is one system's already."""
        played = defaultdict(list)
        for unit in self.units:
            for name, weight in zip(unit.systems or (), (1, -1), strict=False):
                played[name].append(unit.model_copy(update={"weight": weight}))
        return [self.model_copy(update={"name": name, "units": tuple(played[name])}) for name in sorted(played)] or [
            self
        ]


class Draw(Record):
    """Later pushes add to a draw, and take nothing away."""

    seed: int
    votes_needed: int
    kind: Kind = "answer"  # All the pairs of a draw are kept as one of its `systems`.
    place: Place | None = None  # This is None where the labels are given by sheet.
    by_category: bool = False
    systems: tuple[SystemDraw, ...] = ()
    earlier: tuple[SystemDraw, ...] = ()  # These are the systems as they were under other keys or with other answers.
    pages: dict[str, Page] = Field(default_factory=dict)  # They go by record, in the order in which they are shown.
    controls: dict[str, bool] = Field(default_factory=dict)  # Each is true if it is right, met, or won by A.

    @property
    def records(self) -> list[str]:
        """List the records of the drawn answers. An answer that several systems gave has one."""
        return list(dict.fromkeys(unit.record for system in self.systems for unit in system.drawn))

    @property
    def judge(self) -> str:
        return judges_of(system.grading for system in self.systems)

    def with_systems(self, systems: Iterable[SystemDraw]) -> "Draw":
        """Make these the draw's systems. Any that is gone, or had other answers or golds, is kept in `earlier`."""
        current = {system.name: system for system in systems}
        versions = {_version(system): system for system in (*self.earlier, *self.systems)}
        replaced = versions.keys() - map(_version, current.values())
        earlier = tuple(system for version, system in versions.items() if version in replaced)
        return self.model_copy(update={"systems": tuple(current.values()), "earlier": earlier})

    def with_pages(self, pages: Mapping[str, Page], controls: Mapping[str, bool]) -> "Draw":
        """Add new pages after the others, in shuffled order, and update those that are there already."""
        order = sorted(pages.keys() - self.pages.keys(), key=lambda record: digest("order", self.seed, record))
        every = {record: pages.get(record) or self.pages[record] for record in (*self.pages, *order)}
        return self.model_copy(update={"pages": every, "controls": {**self.controls, **controls}})

    def closest(
        self, records: Collection[tuple[str, str]], name: str | None = None, least: float = _NEARLY_ALL
    ) -> SystemDraw | None:
        """Find the drawn system that these pairs of an id and a record continue.

        That is the version of `name` which has most of them, or else any system that has `least` of them.
        """

        def shared(system: SystemDraw) -> int:
            return sum((unit.id, unit.record) in records for unit in system.units)

        known = [*self.systems, *reversed(self.earlier)]
        namesakes = [system for system in known if system.name == name]
        alike = (system for system in known if shared(system) >= least * len(records))
        return max(namesakes or alike, key=shared, default=None)


def answered(system: System) -> System:
    """Leave out the questions on which the harness failed. They are no part of the score, and have nothing to label."""
    return replace(system, graded=[item for item in system.graded if not (item.answer and item.answer.failure)])


def units_of(graded: Sequence[Graded]) -> tuple[Unit, ...]:
    return tuple(
        Unit(
            id=item.question.id,
            category=item.question.category,
            group=item.question.group,
            outcome=item.ruling.outcome,
            share=item.ruling.share,
            record=record_id(item.question, item.answer),
            lot=Lot(stratum=sorting.stratum, firm=sorting.firm),
            open_share=item.bounds.most - item.bounds.least,
            asked=question_digest(item.question),
            answer=item.answer and item.answer.text,
        )
        for item, sorting in zip(graded, sort_answers(graded), strict=True)
    )


def continued(system: SystemDraw, before: SystemDraw | None, disputed: Collection[str] = ()) -> SystemDraw:
    """Carry an earlier draw over to the answers that have not changed, and put the others in a new wave.

    An answer whose record is `disputed`, because people called its gold wrong, is drawn again once that gold changes.
    """
    if before is None:
        return system
    former = {unit.id: unit for unit in before.units}
    wave = 1 + max(unit.lot.wave for unit in before.units)
    units, rows = [], dict[str, dict[str, Any]]()
    for unit in system.units:
        old = former.get(unit.id)
        if old and old.record == unit.record and old.is_missing == unit.is_missing:
            units.append(unit.model_copy(update={"lot": old.lot}))
            rows |= {unit.id: before.rows[unit.id]} if unit.id in before.rows else {}
        elif old and old.asked != unit.asked:
            units.append(unit.with_lot(wave=wave, shuffled_by=unit.asked, certain=old.record in disputed))
        else:
            units.append(unit.with_lot(wave=wave, shuffled_by=old and old.lot.shuffled_by))
    return system.model_copy(update={"units": tuple(units), "rows": rows})


def few_differences(systems: Sequence[SystemDraw], most: int) -> dict[str, set[str]]:
    """Find, for each system, the questions on which another gives nearly the only different answers.

    Labels on all of those settle the two systems' difference. A pair that differs on more than `most` has none.
    """
    found: dict[str, set[str]] = {system.name: set() for system in systems}
    for a, b in combinations(systems, 2):
        theirs = {(unit.id, unit.asked): unit.record for unit in b.units}
        shared = [unit for unit in a.units if (unit.id, unit.asked) in theirs]
        differing = {unit.id for unit in shared if unit.record != theirs[unit.id, unit.asked]}
        if len(differing) <= min(most, (1 - _NEARLY_ALL) * len(shared)):
            found[a.name] |= differing
            found[b.name] |= differing
    return found


def arranged(system: SystemDraw, certain: Collection[str], by_category: bool) -> SystemDraw:
    """Mark the answers that are drawn for certain and, if asked, give each category cells of its own."""
    units = (unit.with_lot(certain=True) if unit.id in certain else unit for unit in system.units)
    if by_category:
        units = (unit if unit.lot.category else unit.with_lot(category=unit.category) for unit in units)
    return system.model_copy(update={"units": tuple(units)})


def choose(system: SystemDraw, wanted: int, seed: int) -> set[str]:
    """Return the ids of a draw of this size, with all that were drawn before.

    The order within a cell goes by the question, so that systems tend to be labelled on the same questions.
    """
    drawable = [unit for unit in system.units if not unit.is_missing]
    certain = {unit.id for unit in drawable if unit.lot.certain}
    cells = defaultdict[str, list[Unit]](list)
    for unit in sorted(drawable, key=lambda unit: digest(seed, unit.id, *filter(None, [unit.lot.shuffled_by]))):
        if unit.id not in certain:
            cells[unit.lot.cell].append(unit)
    sizes = {cell: len(units) for cell, units in cells.items()}
    guesses = {cell: STRATA[units[0].lot.stratum].guess for cell, units in cells.items()}
    weights = {cell: fmean(unit.weight**2 for unit in units) ** 0.5 for cell, units in cells.items()}
    floors = dict.fromkeys(cells, int(wanted >= FEWEST_LABELS))  # A cell with no label would rest on a guess.
    for category in {units[0].lot.category for units in cells.values()} - {None}:
        own = {cell: size for cell, size in sizes.items() if cells[cell][0].lot.category == category}
        floors |= allocate(own, guesses, _A_CATEGORY, dict.fromkeys(own, 1), weights)
    quotas = allocate(sizes, guesses, max(wanted - len(certain), wanted // 2), floors, weights)
    return {unit.id for cell, units in cells.items() for unit in units[: quotas[cell]]} | certain | system.rows.keys()


def stratified(units: Sequence[Unit], labels: Mapping[str, float | None]) -> StratifiedSample:
    """Put a system's units and the labels of the drawn ones into the estimators' terms, where 1 is in its favour.

    A cell of pairs is split by whether the judge favoured this system, which is what its guess tells.
    """
    labels = {**labels, **{unit.id: 0.0 for unit in units if unit.is_missing}}
    guesses = {unit.id: round(unit.earned(unit.guess), 6) for unit in units}
    strata = {unit.id: (unit.lot.cell, guesses[unit.id] if unit.systems else unit.weight > 0) for unit in units}
    drawn = [(unit, labels[unit.id]) for unit in units if unit.id in labels]
    has_groups = any(unit.group is not None for unit in units)
    return StratifiedSample(
        strata=strata,
        labels={unit.id: None if label is None else unit.earned(label) for unit, label in drawn},
        groups={
            unit.id: unit.question if unit.group is None else f"group {unit.group}" for unit in units if has_groups
        },
        weights={unit.id: abs(unit.weight) for unit in units if unit.question},
        guesses={strata[id_]: guess for id_, guess in guesses.items()},
        questions={unit.id: unit.question for unit in units if unit.question},
    )


def as_score(rate: Rate, units: Sequence[Unit]) -> Rate:
    """Turn the share of their weight that units earn into their score. Penalties can take points under 0."""
    return stretched(rate, lowest_score(units), 1, floor=0)


def lowest_score(units: Sequence[Unit]) -> float:
    """Return the score of a system that meets no criterion and incurs every penalty. Without penalties it is 0."""
    penalties = sum(unit.weight for unit in units if unit.weight < 0 and not unit.systems)
    return penalties and penalties / sum(unit.weight for unit in units if unit.weight > 0)


def judges_of(gradings: Iterable[Grading]) -> str:
    """Name the judges behind these systems' verdicts, for the top of a page."""
    return " and ".join(dict.fromkeys(grading.judge or "recorded" for grading in gradings))


def holds_draw(folder: Path) -> bool:
    return (folder / DRAW_FILE).is_file()


def read_draw(folder: Path) -> Draw:
    if not holds_draw(folder):
        raise InputError(f"{folder} has no {DRAW_FILE}. Give the --out folder of `judgeaudit label push`.")
    return DRAW_FORMAT.read(folder / DRAW_FILE, Draw)


def _version(system: SystemDraw) -> tuple[str, frozenset[str]]:
    return system.name, frozenset(unit.record for unit in system.units)
