"""The report of `grade`."""

from collections import Counter
from collections.abc import Sequence
from textwrap import shorten

from judgeaudit.commands.grade.agreement import Agreement, Stability
from judgeaudit.commands.grade.summary import GradeSummary
from judgeaudit.pages.accuracy import TO_LABEL, accuracy_findings, accuracy_section, answers_section
from judgeaudit.pages.document import Block, Report, Section, Table, Text
from judgeaudit.pages.figures import decimal, with_interval
from judgeaudit.pages.rate_charts import Interval, IntervalPlot
from judgeaudit.records import Outcome
from judgeaudit.scoring.grades import Graded


def grade_report(summary: GradeSummary, judge: str, graded: Sequence[Graded]) -> Report:
    sections = [accuracy_section(summary)]
    beside = [
        Text(f"{name}: {with_interval(rate)}.")
        for name, rate in {
            "Share of the golds' facts supported": summary.facts_supported,
            "Accuracy by the file's recorded verdicts": summary.recorded,
        }.items()
        if rate
    ]
    if beside:
        sections.append(Section("Beside the score", beside, terminal=True))
    if summary.agreement:
        sections.append(_agreement(summary.agreement))
    if summary.stability:
        sections.append(_stability(summary.stability))
    sections.append(answers_section(graded))
    findings = accuracy_findings(summary.system, summary)
    if causes := Counter(one.ruling.typical.reason for one in graded if one.ruling.outcome is Outcome.UNSCORED):
        findings.append(("unsure", f"The commonest cause: {shorten(causes.most_common(1)[0][0], 300)}"))
    step = TO_LABEL if summary.accuracy.n else None
    return Report(f"{summary.system}, graded by {judge}", findings, sections, next_step=step)


def _agreement(agreement: Agreement) -> Section:
    leniency = [
        Interval(member, rate, note=f"{failed:,} failed" if (failed := agreement.failures[member]) else "")
        for member, rate in agreement.leniency.items()
    ]
    kappas = [[pair.a, pair.b, decimal(pair.kappa), f"{pair.n:,}"] for pair in agreement.pairs]
    splits = [Interval("all", agreement.splits), *(Interval(*row) for row in agreement.splits_by_category.items())]
    blocks: list[Block] = [
        IntervalPlot("Member", "Accepts", leniency),
        Table(["Member", "Member", "Cohen's kappa", "n"], kappas, labels=2),
        Text(f"Fleiss' kappa: {decimal(agreement.fleiss_kappa)}."),
        IntervalPlot("Category", "Split", splits),
    ]
    return Section("The panel", blocks, terminal=True)


def _stability(stability: Stability) -> Section:
    whole = Interval("the panel" if stability.members else "the judge", stability.self_disagreement)
    rows = [whole, *(Interval(*member) for member in stability.members.items())]
    plot = IntervalPlot("Judge", "Disagrees with itself", rows)
    return Section(f"Over {stability.runs} runs", [plot], terminal=True)
