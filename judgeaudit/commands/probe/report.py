"""The report of `probe`."""

from collections.abc import Mapping, Sequence

from judgeaudit.commands.probe.cases import case_browser, cases_of
from judgeaudit.commands.probe.findings import TONES, verdict_finding
from judgeaudit.commands.probe.gate import FamilyAudit, Limits
from judgeaudit.commands.probe.probe_set import Coverage, ProbeSet
from judgeaudit.commands.probe.summary import Audit, Comparison, ProbeSummary
from judgeaudit.commands.probe.trials import Trials
from judgeaudit.pages import (
    Block,
    HeatMap,
    Interval,
    IntervalPlot,
    NextStep,
    Report,
    Section,
    Table,
    Text,
    p_value,
    percent,
    points,
    with_interval,
)
from judgeaudit.records import Expectation
from judgeaudit.stats import Rate

_CONTROL = " (control)"
_STOPPED = Text("This judge was stopped early, on its errors. These rates are rough and may be too harsh.")


def probe_report(
    subject: str, summary: ProbeSummary, trials: Trials, probe_set: ProbeSet, next_step: NextStep | None
) -> Report:
    audits, alone = summary.audits, len(summary.audits) == 1
    main = _errors(audits[0]) if alone else _verdicts(audits)
    sections = [] if alone else [Section("The judges", [main], terminal=True), _side_by_side(summary)]
    for audit in audits:
        prefix = "" if alone else f"{audit.label}: "
        caveat = [_STOPPED] if audit.stopped_early else []
        sections += [
            Section(f"{prefix}Answers accepted", [*caveat, *_plots(audit, summary.limits)], folded=not alone),
            Section(f"{prefix}Answers accepted, by category", [_heat_map(audit)], terminal=True, folded=not alone),
        ]
    sections.append(Section("The cases", [case_browser({judge.label: own for judge, own in trials.items()})]))
    if summary.comparisons:
        sections.append(_comparisons(summary.comparisons))
    sections.append(_coverage(summary.coverage))
    findings = [verdict_finding(audit, summary.limits, probe_set) for audit in audits]
    return Report(f"Judge audit on {subject}", findings, sections, main=main, next_step=next_step)


def family_label(family: str, expect: Expectation) -> str:
    return family + _CONTROL if expect == "accept" else family


def _errors(audit: Audit) -> Table:
    """The worst first, since a screen may not hold them all."""

    def gravity(family: FamilyAudit) -> tuple[bool, bool, float]:
        return family.standing == "fail", family.standing == "inconclusive", family.errors.value or 0

    rows = [
        [family_label(name, family.expect), family.standing, with_interval(family.errors), f"{family.errors.n:,}"]
        for name, family in sorted(audit.families.items(), key=lambda named: gravity(named[1]), reverse=True)
    ]
    measure = "Misjudged (stopped early)" if audit.stopped_early else "Misjudged"
    return Table(["Family", "Standing", measure, "Questions"], rows, labels=2)


def _verdicts(audits: Sequence[Audit]) -> Table:
    def worst(audit: Audit, name: str | None) -> str:
        if name is None:
            return "not probed"
        errors = audit.families[name].errors
        return f"{name} {with_interval(errors, lambda share: percent(share, 0))}" if errors.value else "no errors seen"

    rows = [
        [_marked(audit), audit.verdict, worst(audit, audit.worst_wrong), worst(audit, audit.worst_control)]
        for audit in audits
    ]
    columns = ["Judge", "Verdict", "Wrong family most accepted", "Control most rejected"]
    return Table(columns, rows, labels=2, links=[cases_of(audit.label) for audit in audits])


def _marked(audit: Audit) -> str:
    return f"{audit.label} (stopped early)" if audit.stopped_early else audit.label


def _side_by_side(summary: ProbeSummary) -> Section:
    names = {family_label(name, family.expect): name for name, family in summary.coverage.items() if family.covered}
    audits = {_marked(audit): audit for audit in summary.audits}
    rows = {
        row: {column: audit.families[name].accepted for column, audit in audits.items() if name in audit.families}
        for row, name in names.items()
    }
    controls = frozenset(row for row, name in names.items() if row != name)
    heat_map = HeatMap("Family", rows, controls, lambda row, column: cases_of(audits[column].label, names[row]))
    return Section("Answers accepted, judge by judge", [heat_map], terminal=True)


def _plots(audit: Audit, limits: Limits) -> list[Block]:
    sides = (("reject", "Wrong answers", limits.max_fpr), ("accept", "Right answers (controls)", 1 - limits.max_fnr))
    plots: list[Block] = []
    for expect, heading, line in sides:
        rows = [
            Interval(name, family.accepted, TONES[family.standing], family.standing, cases_of(audit.label, name))
            for name, family in audit.families.items()
            if family.expect == expect
        ]
        if rows:
            plots.append(IntervalPlot(heading, "Accepted", rows, line))
    return plots


def _heat_map(audit: Audit) -> HeatMap:
    categories = sorted({category for family in audit.families.values() for category in family.categories})
    names = {family_label(name, family.expect): name for name, family in audit.families.items()}
    rows = {
        row: {category: audit.families[name].categories.get(category, Rate()) for category in categories}
        for row, name in names.items()
    }
    controls = frozenset(row for row, name in names.items() if row != name)
    return HeatMap("Accepted", rows, controls, lambda row, column: cases_of(audit.label, names[row], column))


def _comparisons(comparisons: Sequence[Comparison]) -> Section:
    columns = ["A", "B", "Family", "A − B, points", "Only A accepts", "Only B accepts", "p (Holm)"]
    rows = [
        [
            row.a,
            row.b,
            row.family,
            with_interval(row.delta, points),
            f"{row.only_a:,}",
            f"{row.only_b:,}",
            p_value(row.p_adjusted),
        ]
        for row in comparisons
    ]
    method = Text("Every judge saw the same probes. The test is McNemar's exact one, adjusted across this table.")
    return Section("Judges compared, probe by probe", [method, Table(columns, rows, labels=3)], folded=True)


def _coverage(coverage: Mapping[str, Coverage]) -> Section:
    written = any(family.discarded or family.declined or family.failed for family in coverage.values())
    rows = [
        [
            family_label(name, family.expect),
            family.description,
            f"{family.covered:,} of {family.eligible:,}",
            percent(family.covered / family.eligible if family.eligible else None, 0),
            *([f"{lost:,}" for lost in (family.declined, family.discarded, family.failed)] if written else []),
        ]
        for name, family in coverage.items()
    ]
    columns = [
        "Family",
        "What it is",
        "Questions",
        "Coverage",
        *(["Declined", "Discarded", "Failed"] if written else []),
    ]
    skipped = Text("A question is skipped where a probe's truth cannot be made sure of.")
    return Section("The probes", [Table(columns, rows, labels=2), skipped])
