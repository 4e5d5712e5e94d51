"""The report of `calibrate`."""

from collections.abc import Mapping, Sequence

from judgeaudit.commands.calibrate.labelled import Labelled
from judgeaudit.commands.calibrate.summary import CalibrateSummary, Calibration, Concordance
from judgeaudit.judges import JudgeId
from judgeaudit.pages.cases import case_card
from judgeaudit.pages.charts import Interval, IntervalPlot
from judgeaudit.pages.document import Browser, Card, Report, Section, Table, Tone
from judgeaudit.pages.figures import count, decimal, with_interval

_AGREED = "agreed"


def calibrate_report(subject: str, summary: CalibrateSummary, labelled: Mapping[JudgeId, Sequence[Labelled]]) -> Report:
    judges = summary.judges
    sections = [
        Section("Against the labels", [_table("Judge", {judge.label: judge for judge in judges})], terminal=True),
        Section(
            "Agreement and errors",
            [
                IntervalPlot("Judge", "Agrees", [Interval(judge.label, judge.accuracy) for judge in judges]),
                IntervalPlot("Judge", "Accepts a wrong answer", [Interval(judge.label, judge.fpr) for judge in judges]),
                IntervalPlot("Judge", "Rejects a right answer", [Interval(judge.label, judge.fnr) for judge in judges]),
            ],
        ),
    ]
    sections += [
        Section(f"{judge.label}: by category", [_table("Category", judge.categories, Judge=judge.label)], terminal=True)
        for judge in judges
        if len(judge.categories) > 1
    ]
    cards = [_card(judge, item) for judge, items in labelled.items() for item in items]
    sections.append(Section("The answers", [Browser(sorted(cards, key=lambda card: card.facets["Result"] == _AGREED))]))
    findings = [_finding(judge) for judge in judges]
    if summary.weighted:
        findings.append(("neutral", "Each answer is weighted by its chance of being drawn."))
    if summary.model_labelled:
        findings.append(("unsure", "The labels are a model's, not people's."))
    return Report(f"Judges against the labels of {subject}", findings, sections)


def _finding(judge: Calibration) -> tuple[Tone, str]:
    sentence = (
        f"{judge.label} agrees with the labels on {with_interval(judge.accuracy)} of "
        f"{count(judge.accuracy.n, 'answer')}; kappa is {decimal(judge.kappa)}."
    )
    if judge.weighted_kappa is not None:
        sentence += f" On the marks themselves, weighted kappa is {decimal(judge.weighted_kappa)}."
    if best := judge.best_pass_mark:
        sentence += (
            f" The best pass mark on half of the answers is {best.mark:g}. On the other half it agrees on "
            f"{with_interval(best.accuracy)}, and the given one on {with_interval(best.accuracy_as_given)}."
        )
    if judge.uncertain:
        sentence += f" {judge.uncertain:,} ended uncertain, which counts as not accepted."
    if judge.unscored:
        return "unsure", f"{sentence} {judge.unscored:,} more had no verdict."
    return "neutral", sentence


def _table(heading: str, rows: Mapping[str, Concordance], **within: str) -> Table:
    cells = [
        [name, *map(with_interval, (row.accuracy, row.fpr, row.fnr)), decimal(row.kappa), f"{row.accuracy.n:,}"]
        for name, row in rows.items()
    ]
    return Table(
        [heading, "Accuracy", "False positives", "False negatives", "Kappa", "n"],
        cells,
        links=[{**within, heading: name} for name in rows],
    )


def _card(judge: JudgeId, item: Labelled) -> Card:
    error = "false negative" if item.human else "false positive"
    result = error if item.disagrees else _AGREED if item.scored else "no verdict"
    return case_card(
        item.question, item.answer.text, item.ruling.typical, facets={"Result": result, "Judge": judge.label}
    )
