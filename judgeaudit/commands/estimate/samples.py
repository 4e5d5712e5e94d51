"""One system's answers with the labels of a random few, from a draw or from a file that came with labels."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from judgeaudit.commands.label import MISSING, STRATA, Lot, SystemDraw, Tally, Unit, record_id, stratified, units_of
from judgeaudit.errors import InputError
from judgeaudit.records import Grading, Outcome
from judgeaudit.runs.systems import System
from judgeaudit.scoring.grades import Graded, Pair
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
    labels: Mapping[str, bool | None]  # These are of the drawn answers, by id. None is undecided.
    shown: Mapping[str, tuple[str, str, str]]  # These are their questions, golds and answers.

    @property
    def has_text(self) -> bool:
        """Say whether the answers themselves are known, and not just their verdicts."""
        return any(unit.answer != "" for unit in self.units if not unit.is_missing)

    @cached_property
    def strata(self) -> StratifiedSample:
        return stratified(self.units, self.labels)

    def decided(self, units: Sequence[Unit]) -> int:
        """Count the labels of right or wrong among these answers."""
        return sum(self.labels.get(unit.id) is not None for unit in units)

    def has_too_few(self, units: Sequence[Unit]) -> bool:
        return self.decided(units) < min(FEWEST_LABELS, sum(not unit.is_missing for unit in units))


def drawn_sample(system: SystemDraw, tally: Tally) -> Sample:
    labels = {unit.id: tally.is_right(unit.record) for unit in system.drawn}
    shown = {id_: (row["question"], row["gold"], row["answer"]) for id_, row in system.rows.items()}
    return Sample(system.name, system.sha256, system.grading, system.units, labels, shown)


def sample_under_key(pairs: Sequence[Pair], tally: Tally) -> Sample | None:
    """Find the labels that hold for a system's answers under some key, or return None if they were never drawn.

    The questions that no draw has seen in this form make a stratum with no labels, so they may go either way.
    """
    pairs = [(question, answer) for question, answer in pairs if not (answer and answer.failure)]
    records = {question.id: record_id(question, answer) for question, answer in pairs}
    system = tally.draw.closest(records.items(), least=0.5)
    if system is None:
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


def labelled_sample(name: str, system: System, graded: Sequence[Graded], warnings: list[str]) -> Sample:
    """Read a file's own labels as a random sample, which is one of each stratum too. Refuse them if they are not."""
    drawn = [
        (item.question, answer)
        for item in graded
        if (answer := item.answer) and (answer.human is not None or answer.human_unsure)
    ]
    labels = {question.id: answer.human for question, answer in drawn}
    shown = {question.id: (question.text, question.gold, answer.text) for question, answer in drawn}
    units = units_of(graded)
    answered = [unit for unit in units if not unit.is_missing]
    if 0 < len(labels) < len(answered):
        if lopsided := [trait for trait, of in _TRAITS.items() if _chance_of_split(answered, labels, of) < _PLAINLY]:
            raise InputError(
                f"The labelled rows of {name} are no random sample: they differ from the rest in "
                f"{', and in '.join(lopsided)}. A score from them would be biased. {_DRAW_ONE}"
            )
        if skipped := _skipped(answered, labels):
            labels |= dict.fromkeys(skipped)
            warnings.append(
                f"The labelled rows of {name} lack about {len(skipped):,} answers of one verdict, and none of that "
                "verdict contradicts the judge. Its errors may have been left blank, so the interval lets that many "
                f"go either way. {_DRAW_ONE}"
            )
        where = {answer.where for _, answer in drawn}
        if _is_bunched([answer.where in where for answer in system.results.answers]):
            warnings.append(
                f"The labelled rows of {name} are bunched in one part of the file. Unless its order is random, the "
                f"corrected score may be biased. {_DRAW_ONE}"
            )
    return Sample(name, system.results.sha256, system.grading, _pooled(units, labels), labels, shown)


def _chance_of_split(units: Sequence[Unit], labels: Mapping[str, object], trait: Callable[[Unit], Hashable]) -> float:
    """Simulate how often a random sample is as lopsided in a trait. Chi-squared fails with many small groups."""
    import numpy as np

    sizes, labelled = Counter(map(trait, units)), Counter(trait(unit) for unit in units if unit.id in labels)
    expected = np.array([*sizes.values()]) * labelled.total() / sizes.total()
    fair = np.random.default_rng(0).multivariate_hypergeometric([*sizes.values()], labelled.total(), size=_SHUFFLES)
    distances = ((np.vstack([[labelled[value] for value in sizes], fair]) - expected) ** 2 / expected).sum(axis=1)
    return float((distances >= distances[0] - 1e-9).mean())


def _skipped(units: Sequence[Unit], labels: Mapping[str, bool | None]) -> list[str]:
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
    contradicted = [any(labels.get(unit.id) is (not unit.accepted) for unit in side) for side in (short, full)]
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
    return tuple(unit.with_lot(stratum=homes[unit.lot.stratum]) for unit in units)
