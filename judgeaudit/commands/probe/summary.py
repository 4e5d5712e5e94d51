"""Putting probes to judges, and summing up what they did."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from judgeaudit.commands.probe.gate import (
    FamilyAudit,
    FamilyRates,
    GateVerdict,
    Limits,
    gate_verdict,
    hold_to_limits,
    probes_to_settle,
)
from judgeaudit.commands.probe.probe_set import Coverage, ProbeSet, probe_row
from judgeaudit.judges import RECORDED, Judge, JudgeId, Ruling, rule_on
from judgeaudit.llm import Models
from judgeaudit.records import Case, Outcome, Probe, Record
from judgeaudit.stats import Observation, Paired, category_rates, holm, paired, question_means, question_rate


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
    def errors_at_worst(self) -> float:
        accepted = self.ruling.scored.count(Outcome.CORRECT)
        sound = accepted if self.probe.expect == "accept" else len(self.ruling.scored) - accepted
        return 1 - sound / len(self.ruling.verdicts)

    def row(self, judge: JudgeId) -> dict[str, Any]:
        return probe_row(self.id, self.probe) | {"judge": judge.judge, "rubric": judge.rubric} | self.ruling.columns()


Trials = Mapping[JudgeId, Sequence[Trial]]


class Audit(JudgeId):
    verdict: GateVerdict
    unscored: int
    not_shown: list[str]
    further_probes: int | None  # where the verdict is inconclusive
    families: dict[str, FamilyAudit]


class Comparison(Paired):
    """Two judges on the probes of one family."""

    a: str
    b: str
    family: str
    p_adjusted: float


class ProbeSummary(Record):
    audits: list[Audit]
    comparisons: list[Comparison]
    limits: Limits
    questions: int
    categories: list[str]
    coverage: dict[str, Coverage]


async def put_probes(judge: Judge, probe_set: ProbeSet, models: Models, runs: int) -> list[Trial]:
    """`recorded` is not asked about probes that were made here: it has nothing to say of them."""
    probes = list(zip(probe_set.ids(), probe_set.probes, strict=True))
    if judge.id.judge == RECORDED:
        with_verdicts = {probe.family for probe in probe_set.probes if probe.recorded}
        probes = [(id_, probe) for id_, probe in probes if probe.family in with_verdicts or probe.expect == "reject"]
    cases = [Case(question=probe.question, answer=probe.answer, recorded=probe.recorded) for _, probe in probes]
    rulings = await rule_on(judge, cases, models, runs)
    return [Trial(id_, probe, ruling) for (id_, probe), ruling in zip(probes, rulings, strict=True)]


def summarise_audits(probe_set: ProbeSet, trials: Trials, limits: Limits, seed: int) -> ProbeSummary:
    coverage = probe_set.coverage()
    return ProbeSummary(
        audits=[_audit(judge, own, coverage, limits) for judge, own in trials.items()],
        comparisons=_compare(trials, list(coverage), seed),
        limits=limits,
        questions=len(probe_set.questions),
        categories=sorted({question.category for question in probe_set.questions}),
        coverage=coverage,
    )


def _by_family(trials: Sequence[Trial]) -> defaultdict[str, list[Trial]]:
    families = defaultdict(list)
    for trial in trials:
        families[trial.probe.family].append(trial)
    return families


def _audit(judge: JudgeId, trials: Sequence[Trial], coverage: Mapping[str, Coverage], limits: Limits) -> Audit:
    own = _by_family(trials)
    asked = {name: family for name, family in coverage.items() if own[name] or not family.covered}
    families = hold_to_limits({name: _rates(own[name], family) for name, family in asked.items()}, limits)
    verdict = gate_verdict(list(families.values()))
    return Audit(
        **dict(judge),
        verdict=verdict,
        unscored=sum(family.unscored for family in families.values()),
        not_shown=[name for name, family in families.items() if family.standing == "not shown"],
        further_probes=probes_to_settle(list(families.values()), limits) if verdict == "inconclusive" else None,
        families={name: family for name, family in families.items() if own[name] or family.standing != "not shown"},
    )


def _rates(trials: Sequence[Trial], family: Coverage) -> FamilyRates:
    observations = [trial.observation for trial in trials]
    return FamilyRates(
        expect=family.expect,
        accepted=question_rate(observations),
        categories=category_rates(observations),
        errors_at_worst=question_rate((trial.probe.question, trial.errors_at_worst) for trial in trials),
        unscored=sum(not trial.ruling.complete for trial in trials),
        in_key=family.in_key,
        made_by=sorted({trial.probe.made_by for trial in trials}),
    )


def _compare(trials: Trials, families: Sequence[str], seed: int) -> list[Comparison]:
    means = {
        (judge, family): question_means(trial.observation for trial in members)
        for judge, own in trials.items()
        for family, members in _by_family(own).items()
    }
    tests = {}
    for a, b in combinations(trials, 2):
        for family in families:
            first, second = means.get((a, family), {}), means.get((b, family), {})
            if shared := [id_ for id_ in first if id_ in second]:
                tests[a.label, b.label, family] = paired(
                    [first[id_][1] for id_ in shared],
                    [second[id_][1] for id_ in shared],
                    [first[id_][0].group for id_ in shared],
                    seed,
                )
    adjusted = holm([test.p for test in tests.values()])
    return [
        Comparison(**dict(test), a=a, b=b, family=family, p_adjusted=p)
        for ((a, b, family), test), p in zip(tests.items(), adjusted, strict=True)
    ]
