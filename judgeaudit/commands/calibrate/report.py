"""The report of `calibrate`."""

from collections.abc import Mapping, Sequence

from judgeaudit.commands.calibrate.summary import CalibrateSummary, Calibration, Concordance, Labelled
from judgeaudit.judges import JudgeId
from judgeaudit.pages.cases import case_card
from judgeaudit.pages.document import Cards, Report, Section, Table, Tone
from judgeaudit.pages.figures import count, decimal, with_interval
from judgeaudit.pages.rate_charts import Interval, IntervalPlot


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
        Section(f"{judge.label}: by category", [_table("Category", judge.categories)], terminal=True)
        for judge in judges
        if len(judge.categories) > 1
    ]
    sections += [_disagreements(judge, items) for judge, items in labelled.items()]
    return Report(f"Judges against the labels of {subject}", [_finding(judge) for judge in judges], sections)


def _finding(judge: Calibration) -> tuple[Tone, str]:
    sentence = (
        f"{judge.label} agrees with the labels on {with_interval(judge.accuracy)} of "
        f"{count(judge.accuracy.n, 'answer')}; kappa is {decimal(judge.kappa)}."
    )
    if judge.uncertain:
        sentence += f" {judge.uncertain:,} ended uncertain, which counts as not accepted."
    if judge.unscored:
        return "unsure", f"{sentence} {judge.unscored:,} more had no verdict."
    return "neutral", sentence


def _table(heading: str, rows: Mapping[str, Concordance]) -> Table:
    cells = [
        [name, *map(with_interval, (row.accuracy, row.fpr, row.fnr)), decimal(row.kappa), f"{row.accuracy.n:,}"]
        for name, row in rows.items()
    ]
    return Table([heading, "Accuracy", "False positives", "False negatives", "Kappa", "n"], cells)


def _disagreements(judge: JudgeId, labelled: Sequence[Labelled]) -> Section:
    listed = [item for item in labelled if item.disagrees]
    cards = [
        case_card(item.question, item.answer, item.ruling.typical, "false negative" if item.human else "false positive")
        for item in listed[: Cards.LIMIT]
    ]
    return Section(f"{judge.label}: disagreements ({len(listed):,})", [Cards(cards, len(listed))], folded=True)
