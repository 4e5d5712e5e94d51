"""The page that `card` writes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from judgeaudit.commands.card.evidence import ScoreRun
from judgeaudit.commands.card.summary import CardItem, CardSummary
from judgeaudit.pages.document import Plot, Report, Section, Table, Tone
from judgeaudit.pages.figures import count, with_interval
from judgeaudit.pages.rate_charts import Interval, IntervalPlot

_MOST_MISSING_NAMED = 6


@dataclass(frozen=True)
class Checklist(Plot):
    kind = "checklist"
    items: Sequence[CardItem]

    def table(self) -> Table:
        rows = [
            [item.name, item.status, item.value + (f" To fill it: {item.fill}" if item.fill else "")]
            for item in self.items
        ]
        return Table(["Item", "Status", "Detail"], rows, labels=3)


def card_report(summary: CardSummary, items: Mapping[str, Sequence[CardItem]], score: ScoreRun | None) -> Report:
    findings: list[tuple[Tone, str]] = [_standing(summary), *(("unsure", note) for note in summary.notes)]
    sections = [Section(title, [Checklist(own)], terminal=True) for title, own in items.items()]
    if score is None:
        return Report("A card with no score", findings, sections)
    sentence = f"{score.system} scores {with_interval(score.accuracy)} on {count(score.accuracy.n, 'question')}."
    rows = [Interval("all", score.accuracy), *(Interval(*category) for category in score.categories.items())]
    sections.append(Section("Accuracy", [IntervalPlot("Category", "Correct", rows)]))
    benchmark = f" on {score.setup.key.name}" if score.setup.key and score.setup.key.name else ""
    return Report(f"{score.system}{benchmark}", [("neutral", sentence), *findings], sections)


def _standing(summary: CardSummary) -> tuple[Tone, str]:
    counts = Counter(item.status for item in summary.items)
    tally = f"{counts['measured']} measured and {counts['declared']} declared by the publisher"
    if summary.complete:
        return "good", f"No item is missing: {tally}."
    names = [item.name for item in summary.items if item.status == "missing"]
    named = f" Missing: {'; '.join(names)}." if len(names) <= _MOST_MISSING_NAMED else ""
    return "bad", f"Not ready to publish: {count(len(names), 'item')} missing, {tally}.{named}"
