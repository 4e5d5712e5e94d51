"""Putting probes to a judge."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from judgeaudit.commands.probe.probe_set import ProbeSet, probe_row
from judgeaudit.commands.probe.rules import MADE_BY
from judgeaudit.judges import RECORDED, Judge, JudgeId, Ruling, rule_on
from judgeaudit.llm import Models
from judgeaudit.records import Case, Outcome, Probe
from judgeaudit.stats import Observation

Named = tuple[str, Probe]  # with its id


@dataclass(frozen=True, slots=True)
class Trial:
    """One probe, put to one judge."""

    id: str
    probe: Probe
    ruling: Ruling

    @property
    def observation(self) -> Observation:
        return self.probe.question, self.ruling.share

    @property
    def misjudged(self) -> bool:
        outcome = self.ruling.outcome
        return outcome is not Outcome.UNSCORED and (outcome is Outcome.CORRECT) != (self.probe.expect == "accept")

    @property
    def errors(self) -> float | None:
        """The share of the scored runs that erred."""
        accepted = self.ruling.share
        return accepted if accepted is None or self.probe.expect == "reject" else 1 - accepted

    @property
    def errors_at_worst(self) -> float:
        accepted = self.ruling.scored.count(Outcome.CORRECT)
        sound = accepted if self.probe.expect == "accept" else len(self.ruling.scored) - accepted
        return 1 - sound / len(self.ruling.verdicts)

    def row(self, judge: JudgeId) -> dict[str, Any]:
        return probe_row(self.id, self.probe) | {"judge": judge.judge, "rubric": judge.rubric} | self.ruling.columns()


Trials = Mapping[JudgeId, Sequence[Trial]]


def probes_for(judge: Judge, probe_set: ProbeSet) -> list[Named]:
    """`recorded` is not asked about probes that were made here: it has nothing to say of them."""
    probes = list(zip(probe_set.ids(), probe_set.probes, strict=True))
    if judge.id.judge != RECORDED:
        return probes
    asked = {
        probe.family
        for probe in probe_set.probes
        if probe.recorded or (probe.expect == "reject" and probe.made_by != MADE_BY)
    }
    return [(id_, probe) for id_, probe in probes if probe.family in asked]


def case_of(probe: Probe) -> Case:
    columns = probe.question.extra | probe.columns
    return Case(question=probe.question, answer=probe.answer, recorded=probe.recorded, columns=columns)


async def put_probes(judge: Judge, probes: Sequence[Named], models: Models, runs: int = 1) -> list[Trial]:
    rulings = await rule_on(judge, [case_of(probe) for _, probe in probes], models, runs)
    return [Trial(id_, probe, ruling) for (id_, probe), ruling in zip(probes, rulings, strict=True)]


def by_family(trials: Iterable[Trial]) -> defaultdict[str, list[Trial]]:
    families = defaultdict(list)
    for trial in trials:
        families[trial.probe.family].append(trial)
    return families
