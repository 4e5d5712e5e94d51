"""The report of `probe`."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, islice, zip_longest

from judgeaudit.commands.probe.findings import TONES, verdict_finding
from judgeaudit.commands.probe.gate import Limits
from judgeaudit.commands.probe.probe_set import Coverage
from judgeaudit.commands.probe.summary import Audit, Comparison, ProbeSummary, Trial, Trials
from judgeaudit.pages.cases import case_card
from judgeaudit.pages.document import Block, Cards, Report, Section, Table, Text
from judgeaudit.pages.figures import p_value, percent, points, with_interval
from judgeaudit.pages.rate_charts import HeatMap, Interval, IntervalPlot
from judgeaudit.records import Expectation, Outcome
from judgeaudit.stats import Rate


def probe_report(subject: str, summary: ProbeSummary, trials: Trials) -> Report:
    alone = len(summary.audits) == 1
    sections = [] if alone else [_side_by_side(summary)]
    for audit in summary.audits:
        prefix = "" if alone else f"{audit.label}: "
        sections += [
            Section(f"{prefix}Answers accepted", _plots(audit, summary.limits), terminal=alone),
            Section(f"{prefix}By category", [_heat_map(audit)], terminal=True),
        ]
    for judge, own in trials.items():
        sections += _case_sections("" if alone else f"{judge.label}: ", own)
    if summary.comparisons:
        sections.append(_comparisons(summary.comparisons))
    sections.append(_coverage(summary.coverage))
    findings = [verdict_finding(audit, summary.limits) for audit in summary.audits]
    return Report(f"Judge audit on {subject}", findings, sections)


def _side_by_side(summary: ProbeSummary) -> Section:
    rows = {
        _label(name, family.expect): {
            audit.label: audit.families[name].accepted for audit in summary.audits if name in audit.families
        }
        for name, family in summary.coverage.items()
        if family.covered
    }
    controls = frozenset(_label(name, "accept") for name in summary.coverage)
    return Section("Answers accepted, judge by judge", [HeatMap("Family", rows, controls)], terminal=True)


def _plots(audit: Audit, limits: Limits) -> list[Block]:
    sides = (("reject", "Wrong answers", limits.max_fpr), ("accept", "Right answers (controls)", 1 - limits.max_fnr))
    plots: list[Block] = []
    for expect, heading, line in sides:
        rows = [
            Interval(name, family.accepted, TONES[family.standing], family.standing)
            for name, family in audit.families.items()
            if family.expect == expect
        ]
        if rows:
            plots.append(IntervalPlot(heading, "Accepted", rows, line))
    return plots


def _heat_map(audit: Audit) -> HeatMap:
    categories = sorted({category for family in audit.families.values() for category in family.categories})
    rows = {
        _label(name, family.expect): {category: family.categories.get(category, Rate()) for category in categories}
        for name, family in audit.families.items()
    }
    return HeatMap("Accepted", rows, frozenset(_label(name, "accept") for name in audit.families))


def _label(family: str, expect: Expectation) -> str:
    return f"{family} (control)" if expect == "accept" else family


def _case_sections(prefix: str, trials: Sequence[Trial]) -> list[Section]:
    misjudged = [trial for trial in trials if trial.misjudged]
    lists = {
        "Wrong answers that were accepted": [trial for trial in misjudged if trial.probe.expect == "reject"],
        "Right answers that were not": [trial for trial in misjudged if trial.probe.expect == "accept"],
        "Probes with no verdict": [trial for trial in trials if trial.ruling.outcome is Outcome.UNSCORED],
    }
    return [
        Section(f"{prefix}{title} ({len(listed):,})", [_cards(listed)], folded=bool(prefix or position))
        for position, (title, listed) in enumerate(lists.items())
        if listed
    ]


def _cards(trials: Sequence[Trial]) -> Cards:
    """The families take turns, so that the first screen shows each."""
    families = defaultdict(list)
    for trial in trials:
        families[trial.probe.family].append(trial)
    shown = islice(filter(None, chain.from_iterable(zip_longest(*families.values()))), Cards.LIMIT // 2)
    cards = [
        case_card(trial.probe.question, trial.probe.answer, trial.ruling.typical, trial.probe.family) for trial in shown
    ]
    return Cards(cards, len(trials))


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
            _label(name, family.expect),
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
