"""One system's answers, with the labels of those that were drawn."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from judgeaudit.commands.label import MISSING, STRATA, Labels, SystemDraw, Unit, units_of
from judgeaudit.records import Grading
from judgeaudit.scoring.grades import Graded
from judgeaudit.stats.stratified import StratumCount

_FEWEST_TO_STAND_ALONE = 5  # labels in a stratum that the draw did not plan for


@dataclass(frozen=True)
class Sample:
    name: str
    sha256: str
    grading: Grading
    units: tuple[Unit, ...]
    labels: Mapping[str, bool | None]  # of the drawn, by id. None is undecided: no label, or one that does not say
    shown: Mapping[str, tuple[str, str, str]]  # their questions, golds and answers

    @classmethod
    def of_draw(cls, system: SystemDraw, labels: Labels) -> "Sample":
        return cls(
            system.name,
            system.sha256,
            system.grading,
            system.units,
            {unit.id: labels.is_right(unit.record) for unit in system.drawn},
            {id_: (row["question"], row["gold"], row["answer"]) for id_, row in system.rows.items()},
        )

    @classmethod
    def of_results(cls, name: str, sha256: str, grading: Grading, graded: Sequence[Graded]) -> "Sample":
        """A random sample is also a random sample of each stratum."""
        drawn = [
            (item.question, answer)
            for item in graded
            if (answer := item.answer) and (answer.human is not None or answer.human_unsure)
        ]
        labels = {question.id: answer.human for question, answer in drawn}
        shown = {question.id: (question.text, question.gold, answer.text) for question, answer in drawn}
        return cls(name, sha256, grading, _pooled(units_of(graded), labels), labels, shown)

    @cached_property
    def shares(self) -> dict[str, float]:
        """The share that people call right, in each stratum."""
        counts = self._counted(self.units, {name: stratum.guess for name, stratum in STRATA.items()})
        return {name: count.share for name, count in counts.items()}

    def counts(self, wanted: Callable[[Unit], bool] = lambda unit: True) -> list[StratumCount]:
        """The strata of some of the answers, such as those of one category."""
        return list(self._counted(filter(wanted, self.units), self.shares).values())

    def _counted(self, units: Iterable[Unit], guesses: Mapping[str, float]) -> dict[str, StratumCount]:
        members = defaultdict(list)
        for unit in units:
            members[unit.stratum].append(unit.id)
        counts = {}
        for name, ids in sorted(members.items()):
            given = Counter(self.labels[id_] for id_ in ids if id_ in self.labels)
            if name == MISSING:
                given = Counter({False: len(ids)})
            counts[name] = StratumCount(len(ids), given[True], given[False], given[None], guesses.get(name, 0))
        return counts


def accepted(unit: Unit) -> bool | None:
    """By the judge. None where it gave no verdict, or had no answer to judge."""
    return None if unit.stratum == MISSING else STRATA[unit.stratum].accepted


def _pooled(units: tuple[Unit, ...], labels: Mapping[str, bool | None]) -> tuple[Unit, ...]:
    """A stratum with few labels joins the nearest of its verdict that has enough. If none has, they all join."""
    drawn = Counter(unit.stratum for unit in units if unit.id in labels)

    def home(name: str) -> str:
        own = STRATA[name]
        alike = [other for other, stratum in STRATA.items() if stratum.accepted == own.accepted]
        enough = [other for other in alike if drawn[other] >= _FEWEST_TO_STAND_ALONE]
        return min(enough, key=lambda other: (abs(STRATA[other].guess - own.guess), other != name), default=alike[0])

    homes = {name: home(name) for name in STRATA}
    return tuple(unit.model_copy(update={"stratum": homes.get(unit.stratum, MISSING)}) for unit in units)
