"""The report of `probe`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from judgeaudit.commands.probe.findings import TONES, error_count, gaps_finding, verdict_finding
from judgeaudit.commands.probe.gate import FamilyAudit, Limits
from judgeaudit.commands.probe.pairs import CONTROLS, HOW_PAIRS_COUNT, PairProbe, flaws_finding
from judgeaudit.commands.probe.probe_set import Coverage, ProbeSet
from judgeaudit.commands.probe.summary import Audit, Comparison, ProbeSummary
from judgeaudit.commands.probe.trials import Trial, Trials
from judgeaudit.pages import (
    Block,
    Browser,
    HeatMap,
    Interval,
    IntervalPlot,
    NextStep,
    Report,
    Section,
    Selection,
    Table,
    Text,
    p_value,
    percent,
    points,
    with_interval,
)
from judgeaudit.pages.cases import case_card
from judgeaudit.records import Expectation
from judgeaudit.stats import Rate

_CONTROL = " (control)"
_STOPPED = Text("This judge was stopped early, on its errors. These rates are rough and may be too harsh.")
_MISJUDGED, _LEFT_OPEN, _NO_VERDICT, _SOUND = _RESULTS = ("misjudged", "left open", "no verdict", "judged rightly")
_HOW_IT_IS_READ = (
    "A family fails only on an exact test of its counts, adjusted for all the families and categories that were "
    "looked at. It passes where its plain 95% interval, for these questions, is under the limit."
)
_OPEN_COUNTS = "An answer that the judge leaves open counts as not accepted: a miss on a control, but no firm error."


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
            Section(
                f"{prefix}Answers accepted", [*caveat, *_plots(audit, summary.limits), _errors(audit)], folded=not alone
            ),
            Section(f"{prefix}Answers accepted, by category", [_heat_map(audit)], terminal=True, folded=not alone),
        ]
    sections.append(Section("The cases", [case_browser({judge.label: own for judge, own in trials.items()})]))
    if summary.comparisons:
        sections.append(_comparisons(summary.comparisons))
    sections.append(_coverage(summary.coverage))
    findings = [verdict_finding(audit, summary.limits, probe_set) for audit in audits]
    of_pairs = any(isinstance(probe, PairProbe) for probe in probe_set.probes)
    for audit, own in zip(audits, trials.values(), strict=True):
        findings += flaws_finding(audit, own) if of_pairs else []
        findings += [
            (tone, gaps if alone else f"{audit.label}: {gaps}") for tone, gaps in gaps_finding(audit, probe_set)
        ]
    leaves_open = any(family.counts.left_open for audit in audits for family in audit.families.values())
    notes = [_HOW_IT_IS_READ, _OPEN_COUNTS] if leaves_open else [_HOW_IT_IS_READ]
    if of_pairs:
        findings.append(("neutral", HOW_PAIRS_COUNT))
    return Report(f"Judge audit on {subject}", findings, sections, main=main, next_step=next_step, notes=notes)


def family_label(family: str, expect: Expectation) -> str:
    return family + _CONTROL if expect == "accept" else family


def _errors(audit: Audit) -> Table:
    """List the worst families first, since a screen may not hold them all."""

    def gravity(family: FamilyAudit) -> tuple[bool, bool, float]:
        return family.standing == "fail", family.standing == "inconclusive", family.errors.value or 0

    rows = [
        [
            family_label(name, family.expect),
            family.standing + " (these conversations)" * family.these_groups_only,
            *(f"{number:,}" for _, number in family.counts),
            with_interval(family.errors),
        ]
        for name, family in sorted(audit.families.items(), key=lambda named: gravity(named[1]), reverse=True)
    ]
    measure = "Against the judge" + " (stopped early)" * audit.stopped_early
    return Table(["Family", "Standing", "Accepted", "Rejected", "Left open", measure], rows, labels=2)


def _verdicts(audits: Sequence[Audit]) -> Table:
    def worst(audit: Audit, name: str | None) -> str:
        if name is None:
            return "not probed"
        family = audit.families[name]
        left = (
            f" ({family.counts.left_open:,} left open)" if family.expect == "accept" and family.counts.left_open else ""
        )
        return f"{name}: {error_count(family)}{left}" if family.errors.value else "none"

    rows = [
        [_marked(audit), audit.verdict, worst(audit, audit.worst_wrong), worst(audit, audit.worst_control)]
        for audit in audits
    ]
    columns = ["Judge", "Verdict", "Wrong family most accepted", "Control most missed"]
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
    heat_map = HeatMap("Family", rows, link=lambda row, at: cases_of(audits[at].label, names[row]), controls=controls)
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
    return HeatMap("Accepted", rows, link=lambda row, at: cases_of(audit.label, names[row], at), controls=controls)


def _comparisons(comparisons: Sequence[Comparison]) -> Section:
    columns = ["A", "B", "Family", "A − B, points", "Only A accepts", "Only B accepts", "Deciding p"]
    rows = [
        [
            row.a,
            row.b,
            row.family,
            with_interval(row.delta, points),
            f"{row.only_a:,}",
            f"{row.only_b:,}",
            p_value(row.p_deciding),
        ]
        for row in comparisons
    ]
    method = Text(
        "The deciding p is the larger of McNemar's exact test and the clustered one, adjusted by Holm's method."
    )
    return Section("Judges compared, probe by probe", [method, Table(columns, rows, labels=3)], folded=True)


def _coverage(coverage: Mapping[str, Coverage]) -> Section:
    written = any(family.discarded or family.declined or family.failed for family in coverage.values())
    losses = ("declined", "discarded", "failed") if written else ()
    rows = [
        [
            family_label(name, family.expect),
            family.description or CONTROLS.get(name, ""),
            f"{family.covered:,} of {family.eligible:,}",
            percent(family.covered / family.eligible if family.eligible else None, 0),
            *(f"{getattr(family, loss):,}" for loss in losses),
        ]
        for name, family in coverage.items()
    ]
    columns = ["Family", "What it is", "Questions", "Coverage", *map(str.capitalize, losses)]
    skipped = Text("A question is skipped where a probe's truth cannot be made sure of.")
    return Section("The probes", [Table(columns, rows, labels=2), skipped])


def case_browser(trials: Mapping[str, Sequence[Trial]]) -> Browser:
    """Show the trials, which come by their judges' labels. Errors are first, with the families in turns."""
    seen: Counter[tuple[str, str, str]] = Counter()
    placed = []
    for judge, own in trials.items():
        for trial in own:
            probe, result = trial.probe, _result(trial)
            seen[judge, probe.family, result] += 1
            facets = {"Outcome": trial.reply, "Result": result, **cases_of(judge, probe.family)}
            truth = "a right answer" if probe.expect == "accept" else "a wrong answer"
            card = case_card(probe.question, probe.answer, trial.ruling.typical, truth, facets=facets)
            if isinstance(probe, PairProbe):
                gold, _, *rest = card.fields.items()
                place = f"The probe is {'A' if probe.is_first else 'B'}"
                answers = ("Answer A", probe.case.answer), ("Answer B", probe.case.rival or "")
                card = replace(card, fields=dict([gold, *answers, *rest]), tags=[f"{place}, {truth}"])
            placed.append(((_RESULTS.index(result), seen[judge, probe.family, result]), card))
    cards = [card for _, card in sorted(placed, key=lambda pair: pair[0])]
    return Browser(cards, start={"Result": cards[0].facets["Result"]} if cards else {})


def cases_of(judge: str, family: str | None = None, category: str | None = None) -> Selection:
    facets = {"Judge": judge, "Family": family, "Category": category}
    return {name: value for name, value in facets.items() if value is not None}


def _result(trial: Trial) -> str:
    if trial.reply in (_NO_VERDICT, _LEFT_OPEN):
        return trial.reply
    return _MISJUDGED if trial.misjudged else _SOUND
