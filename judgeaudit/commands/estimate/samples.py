"""One system's answers, criteria or pairs with the labels of a random few, from a draw or from a file."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from judgeaudit.commands.label import MISSING, STRATA, Batch, Kind, Lot, Tally, Unit, record_id, row_of, stratified
from judgeaudit.errors import InputError
from judgeaudit.records import Grading, Outcome
from judgeaudit.scoring.grades import Pair
from judgeaudit.stats import ALPHA
from judgeaudit.stats.estimators import FEWEST_LABELS, StratifiedSample

_FEWEST_TO_STAND_ALONE = 5  # A stratum of a file's own labels needs this many.
_PLAINLY = 0.001  # A random sample is this lopsided only so often.
_SHUFFLES = 4_999
_DRAW_ONE = "Draw a random sample with `judgeaudit label push RESULTS`, and label every answer of it."
_TRAITS: dict[str, Callable[[Unit], Hashable]] = {
    "the judge's verdict": lambda unit: unit.accepted,
    "how doubtful the verdict is": lambda unit: unit.lot.stratum,
    "category": lambda unit: unit.category,
    "group": lambda unit: unit.group,
}


@dataclass(frozen=True)
class Sample:
    name: str
    sha256: str
    grading: Grading
    units: tuple[Unit, ...]
    labels: Mapping[str, float | None]  # These are of the drawn units, by id. None is undecided.
    shown: Mapping[str, Mapping[str, Any]]  # These are their rows.
    kind: Kind = "answer"
    has_blanks: bool = False  # Labels seem to have been left blank where the judge erred, so only a range is known.
    by_question: bool = False  # Whole questions were picked for labelling, and not single criteria or pairs.

    @property
    def has_text(self) -> bool:
        """Say whether the answers themselves are known, and not just their verdicts."""
        return any(unit.answer != "" for unit in self.units if not unit.is_missing)

    @cached_property
    def strata(self) -> StratifiedSample:
        return stratified(self.units, self.labels)

    @cached_property
    def marks(self) -> StratifiedSample:
        """The same with every unit counting once, and a penalty as any other criterion, for the judge's error rates."""
        if self.kind == "answer":
            return self.strata
        return stratified([unit.model_copy(update={"weight": 1}) for unit in self.units], self.labels)

    def decided(self, units: Sequence[Unit]) -> int:
        """Count the labels that decide one of these units."""
        return sum(self.labels.get(unit.id) is not None for unit in units)

    def has_too_few(self, units: Sequence[Unit]) -> bool:
        return self.decided(units) < min(FEWEST_LABELS, sum(not unit.is_missing for unit in units))


def drawn_samples(tally: Tally) -> list[Sample]:
    systems = (system for drawn in tally.draw.systems for system in drawn.by_system())
    return [
        Sample(one.name, one.sha256, one.grading, one.units, tally.values(one), one.rows, tally.draw.kind)
        for one in systems
    ]


def sample_under_key(pairs: Sequence[Pair], tally: Tally) -> Sample | None:
    """Find the labels that hold for a system's answers under some key, or return None if they were never drawn.

    The questions that no draw has seen in this form make a stratum with no labels, so they may go either way.
    """
    pairs = [(question, answer) for question, answer in pairs if not (answer and answer.failure)]
    records = {question.id: record_id(question, answer) for question, answer in pairs}
    system = tally.draw.closest(records.items(), least=0.5)
    if system is None or tally.draw.kind != "answer":
        return None
    known = {unit.id: unit for unit in system.units if records.get(unit.id) == unit.record}
    units = tuple(
        known.get(question.id)
        or Unit(
            id=question.id,
            category=question.category,
            group=question.group,
            outcome=Outcome.UNSCORED,
            share=None,
            record=records[question.id],
            lot=Lot(stratum="no verdict" if answer else MISSING, wave=-1),
        )
        for question, answer in pairs
    )
    labels = {unit.id: tally.is_right(unit.record) for unit in system.drawn if unit.id in known}
    return Sample(system.name, system.sha256, system.grading, units, labels, {})


def labelled_samples(batch: Batch, in_file_order: Sequence[str], warnings: list[str]) -> list[Sample]:
    """Read a file's own labels as a random sample, which is one of each stratum too. Refuse them if they are not.

    Args:
        batch: The units, with the labels that they came with.
        in_file_order: The `where` of each of the file's rows.
        warnings: The list that gets what the user must hear.
    """
    system, labels = batch.system, dict(batch.labels)
    shown = {unit.id: row_of(unit, batch.exhibits[unit.id]) for unit in system.units if unit.id in labels}
    answered = [unit for unit in system.units if not unit.is_missing]
    picked, skipped = answered, []
    if 0 < len(labels) < len(answered):
        picked = _as_picked(answered, labels)
        if lopsided := [trait for trait, of in _TRAITS.items() if _chance_of_split(picked, labels, of) < _PLAINLY]:
            raise InputError(
                f"The labelled rows of {system.name} are no random sample: they differ from the rest in "
                f"{', and in '.join(lopsided)}. A score from them would be biased. {_DRAW_ONE}"
            )
        if picked is answered and batch.kind != "pair" and (skipped := _skipped(answered, labels)):
            labels |= dict.fromkeys(skipped)
            warnings.append(
                f"The labelled rows of {system.name} lack about {len(skipped):,} of one verdict, and none of that "
                "verdict contradicts the judge. Its errors may have been left blank, so the score is only a range, "
                f"in which that many go either way. {_DRAW_ONE}"
            )
        where = {batch.exhibits[id_].answer.where for id_ in shown}
        is_spread = picked is not answered and batch.kind == "pair"  # A question's pairs may well stand together.
        if not is_spread and _is_bunched([row in where for row in in_file_order]):
            warnings.append(
                f"The labelled rows of {system.name} are bunched in one part of the file. Unless its order is random, "
                f"the corrected score may be biased. {_DRAW_ONE}"
            )
    pooled = system.model_copy(update={"units": _pooled(system.units, labels)})
    whole = Sample("", system.sha256, system.grading, (), {}, shown, batch.kind, bool(skipped), picked is not answered)
    return [
        replace(whole, name=one.name, units=one.units, labels={u.id: labels[u.id] for u in one.units if u.id in labels})
        for one in pooled.by_system()
    ]


def _as_picked(units: list[Unit], labels: Mapping[str, object]) -> list[Unit]:
    """Return the units or, where each question is labelled whole or not at all, one to stand for each question."""
    states = {(unit.question, unit.id in labels) for unit in units}
    one_each = {unit.question: unit for unit in units}
    return list(one_each.values()) if len(states) == len(one_each) < len(units) else units


def _chance_of_split(units: Sequence[Unit], labels: Mapping[str, object], trait: Callable[[Unit], Hashable]) -> float:
    """Simulate how often a random sample is as lopsided in a trait. Chi-squared fails with many small groups."""
    import numpy as np

    sizes, labelled = Counter(map(trait, units)), Counter(trait(unit) for unit in units if unit.id in labels)
    expected = np.array([*sizes.values()]) * labelled.total() / sizes.total()
    fair = np.random.default_rng(0).multivariate_hypergeometric([*sizes.values()], labelled.total(), size=_SHUFFLES)
    distances = ((np.vstack([[labelled[value] for value in sizes], fair]) - expected) ** 2 / expected).sum(axis=1)
    return float((distances >= distances[0] - 1e-9).mean())


def _skipped(units: Sequence[Unit], labels: Mapping[str, float | None]) -> list[str]:
    """Pick stand-ins for rows that were drawn and left blank because the judge had erred on them.

    The sign is a verdict that has suspiciously few labels, all of which agree with it. Where labels do contradict the
    other verdict, errors were not simply skipped, so the shortfall must be plainer.
    """
    sides = [[unit for unit in units if unit.accepted is verdict] for verdict in (True, False)]
    chance = _chance_of_split(units, labels, lambda unit: unit.accepted)
    if not all(sides) or chance >= ALPHA:
        return []

    def share_labelled(side: Sequence[Unit]) -> float:
        return sum(unit.id in labels for unit in side) / len(side)

    short, full = sorted(sides, key=share_labelled)
    contradicted = [any(labels.get(unit.id) == (not unit.accepted) for unit in side) for side in (short, full)]
    if contradicted[0] or (contradicted[1] and chance >= ALPHA / 10):
        return []
    blank = [unit.id for unit in short if unit.id not in labels]
    lacking = round((share_labelled(full) - share_labelled(short)) * len(short))
    return [blank[at * len(blank) // lacking] for at in range(lacking)]


def _is_bunched(labelled: Sequence[bool]) -> bool:
    from scipy.stats import ks_2samp

    places = [[at for at, own in enumerate(labelled) if own is side] for side in (True, False)]
    return all(places) and bool(ks_2samp(*places, method="asymp").pvalue < _PLAINLY)


def _pooled(units: Sequence[Unit], labels: Mapping[str, object]) -> tuple[Unit, ...]:
    """Join a stratum with few labels to the nearest of its verdict that has enough. If none has, they all join."""
    drawn = Counter(unit.lot.stratum for unit in units if unit.id in labels)

    def home(name: str) -> str:
        own = STRATA[name]
        if own.accepted is None:
            return name
        alike = [other for other, stratum in STRATA.items() if stratum.accepted == own.accepted]
        enough = [other for other in alike if drawn[other] >= _FEWEST_TO_STAND_ALONE]
        return min(enough, key=lambda other: (abs(STRATA[other].guess - own.guess), other != name), default=alike[0])

    homes = {name: home(name) for name in STRATA}
    bands = {"heavy": ""}  # No draw favoured the heavy criteria, so they need no strata of their own.
    return tuple(
        unit.with_lot(stratum=homes[unit.lot.stratum], band=bands.get(unit.lot.band, unit.lot.band)) for unit in units
    )
