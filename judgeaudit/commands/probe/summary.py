"""What the judges did with the probes, summed up."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from statistics import fmean
from typing import get_args

from judgeaudit.commands.probe.families import load_families
from judgeaudit.commands.probe.gate import (
    Basis,
    Breach,
    FamilyAudit,
    FamilyRates,
    GateVerdict,
    Limits,
    gate_verdict,
    hold_to_limits,
    hold_when_stopped,
    probes_to_settle,
)
from judgeaudit.commands.probe.probe_set import LABELLED, PEOPLE, Coverage, ProbeSet
from judgeaudit.commands.probe.rules import MADE_BY
from judgeaudit.commands.probe.trials import ReplyCounts, Trial, Trials, by_family
from judgeaudit.judges import JudgeId
from judgeaudit.records import Expectation, Question, Record
from judgeaudit.stats import Gap, Rate, adjusted, paired, question_means, question_rate, weighted_rate


class Audit(JudgeId):
    """One judge's verdict, with the figures of each family."""

    verdict: GateVerdict
    basis: Basis
    unscored: int
    not_shown: list[str]  # These families have too few questions to pass.
    not_reached: list[str]  # In these categories, no wrong answer with altered content was judged.
    worst_wrong: str | None  # This wrong family has the most errors.
    worst_control: str | None
    further_probes: int | None  # This many would settle a verdict that is inconclusive.
    probes: int  # This many were put to the judge.
    stopped_early: bool
    breaches: list[Breach]  # These are what stopped it early.
    families: dict[str, FamilyAudit]


class Comparison(Gap):
    """Two judges on the probes of one family."""

    a: str
    b: str
    family: str


class ProbeSummary(Record):
    audits: list[Audit]
    comparisons: list[Comparison]
    limits: Limits
    questions: int
    probes: int
    set_aside: int
    categories: list[str]
    families_left_out: list[str]
    coverage: dict[str, Coverage]


def summarise_audits(
    probe_set: ProbeSet, trials: Trials, breaches: Mapping[JudgeId, Sequence[Breach]], limits: Limits, seed: int
) -> ProbeSummary:
    """A judge that was stopped is compared with no other: its own errors chose its probes."""
    coverage = probe_set.coverage()
    finished = {judge: own for judge, own in trials.items() if not breaches[judge]}
    return ProbeSummary(
        audits=[audit_of(judge, own, probe_set, limits, breaches[judge]) for judge, own in trials.items()],
        comparisons=_compare(finished, list(coverage), seed),
        limits=limits,
        questions=len(probe_set.questions),
        probes=len(probe_set.probes),
        set_aside=probe_set.set_aside,
        categories=sorted({question.category for question in probe_set.questions}),
        families_left_out=list(probe_set.left_out),
        coverage=coverage,
    )


def audit_of(
    judge: JudgeId, trials: Sequence[Trial], probe_set: ProbeSet, limits: Limits, breaches: Sequence[Breach] = ()
) -> Audit:
    """Hold one judge's trials to the limits. `breaches` are what stopped it early, if anything did."""
    own = by_family(trials)
    heaviest = max((trial.probe.weight or 0.0 for trial in trials), default=0.0)
    own_discards = probe_set.discarded if probe_set.was_verified_by(judge) else {}
    rates = {
        name: _family_rates(name, own[name], family, heaviest, own_discards.get(name, ()))
        for name, family in probe_set.coverage().items()
        if own[name] or not family.covered
    }
    families = hold_when_stopped(rates, breaches) if breaches else hold_to_limits(rates, limits)
    verdict = gate_verdict(list(families.values()))
    altering = [family for family in families.values() if family.alters_content]
    reached = {category for family in altering for category, rate in family.categories.items() if rate.n}
    return Audit(
        **dict(judge),
        verdict=verdict,
        basis=_basis(list(families.values()), verdict),
        unscored=sum(family.unscored for family in families.values()),
        not_shown=[name for name, family in families.items() if family.standing == "not shown"],
        not_reached=[category for category in probe_set.categories if category not in reached],
        worst_wrong=_worst(families, "reject"),
        worst_control=_worst(families, "accept"),
        further_probes=probes_to_settle(list(families.values()), limits) if verdict == "inconclusive" else None,
        probes=len(trials),
        stopped_early=bool(breaches),
        breaches=list(breaches),
        families={name: family for name, family in families.items() if own[name] or family.standing != "not shown"},
    )


def _family_rates(
    name: str, trials: Sequence[Trial], family: Coverage, heaviest: float, own_discards: Sequence[Question]
) -> FamilyRates:
    """Measure one family. `heaviest` is the largest weight of any labelled answer, or 0.

    A model that verifies its own probes discards the very ones that it misjudges. So at worst, it errs on each question
    in `own_discards`.
    """
    weighted = any(trial.probe.weight is not None for trial in trials)

    def rate(members: Sequence[Trial], value: Callable[[Trial], float | None]) -> Rate:
        if weighted:
            return _weighted_rate(members, value, heaviest)
        return question_rate((trial.probe.question, value(trial)) for trial in members)

    def size(members: Sequence[Trial]) -> float:
        scored = [trial.probe for trial in members if trial.ruling.scored]
        questions = len({probe.question.id for probe in scored})
        return min(questions, sum(probe.weight or 1.0 for probe in scored) / heaviest) if weighted else questions

    categories = defaultdict(list)
    for trial in sorted(trials, key=lambda trial: trial.probe.question.category):
        categories[trial.probe.question.category].append(trial)
    makers = sorted({trial.probe.made_by for trial in trials})
    basis: Basis = "people" if makers == [PEOPLE] else "rules" if set(makers) <= {MADE_BY} else "model"
    at_worst = rate(trials, lambda trial: trial.errors_at_worst)
    if doubted := {question.id for question in own_discards}:
        others = [(one.probe.question, one.errors_at_worst) for one in trials if one.probe.question.id not in doubted]
        at_worst = question_rate([*others, *((question, 1.0) for question in own_discards)])
    known = load_families().get(name)
    alters = basis != "rules" or name in LABELLED.values() or bool(known and known.alters_content)
    return FamilyRates(
        expect=family.expect,
        accepted=rate(trials, _accepted),
        categories={category: rate(members, _accepted) for category, members in categories.items()},
        errors_at_worst=at_worst,
        firm_errors=rate(trials, lambda trial: trial.firm_errors),
        counts=ReplyCounts.of(trials),
        category_counts={category: ReplyCounts.of(members) for category, members in categories.items()},
        unscored=sum(not trial.ruling.complete for trial in trials),
        own_discards=len(own_discards),
        in_key=family.in_key,
        made_by=makers,
        written=sum(trial.probe.made_by != MADE_BY for trial in trials),
        basis=basis,
        alters_content=family.expect == "reject" and alters,
        weighted=weighted,
        sizes={category: size(members) for category, members in categories.items()},
    )


def _accepted(trial: Trial) -> float | None:
    return trial.ruling.share


def _weighted_rate(trials: Sequence[Trial], value: Callable[[Trial], float | None], heaviest: float) -> Rate:
    """Several answers to one question are one observation, with all of their weight."""
    questions = defaultdict(list)
    for trial in trials:
        if (observed := value(trial)) is not None:
            questions[trial.probe.question].append((observed, trial.probe.weight or 1.0))
    means = [fmean(*zip(*own, strict=True)) for own in questions.values()]
    weights = [sum(weight for _, weight in own) for own in questions.values()]
    return weighted_rate(means, weights, [question.group for question in questions], heaviest)


def _basis(families: Sequence[FamilyAudit], verdict: GateVerdict) -> Basis:
    """A pass rests on no family that is not shown, and on people only where both sides of their labels are."""
    counted = [family for family in families if family.accepted.n and (verdict != "pass" or family.standing == "pass")]
    sides = defaultdict(set)
    for family in counted:
        sides[family.basis].add(family.expect)
    if verdict == "pass" and len(sides.get("people", ())) == 1 and len(sides) > 1:
        del sides["people"]
    return max(sides, key=get_args(Basis).index, default="rules")


def _worst(families: Mapping[str, FamilyAudit], expect: Expectation) -> str | None:
    scored = {name: family for name, family in families.items() if family.expect == expect and family.accepted.n}
    return max(scored, key=lambda name: (scored[name].errors.value, scored[name].errors.n), default=None)


def _compare(trials: Trials, families: Sequence[str], seed: int) -> list[Comparison]:
    """The paired test counts every probe alike, so answers that were drawn with unequal chances stay out."""
    means = {
        (judge, family): question_means(
            (one.probe.question, one.ruling.share) for one in members if one.probe.weight is None
        )
        for judge, own in trials.items()
        for family, members in by_family(own).items()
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
    gaps = zip(tests, adjusted(list(tests.values())), strict=True)
    return [Comparison(**dict(gap), a=a, b=b, family=family) for (a, b, family), gap in gaps]
