"""The page that `card` writes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from judgeaudit.commands.card.evidence import Evidence
from judgeaudit.commands.card.labels import EstimateEvidence, correction_of
from judgeaudit.commands.card.summary import BLOCKING, CardItem, CardSummary
from judgeaudit.pages.charts import Interval, IntervalPlot
from judgeaudit.pages.document import Plot, Report, Section, Table, Tone
from judgeaudit.pages.figures import count, with_interval

_MOST_NAMED = 6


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


def card_report(summary: CardSummary, items: Mapping[str, Sequence[CardItem]], evidence: Evidence) -> Report:
    findings: list[tuple[Tone, str]] = [
        *_headline(summary, correction_of(evidence)),
        _standing(summary),
        *(("unsure", note) for note in summary.notes),
    ]
    sections = [Section(title, [Checklist(own)], terminal=True) for title, own in items.items()]
    benchmark = ""
    if score := evidence.score:
        rows = [Interval("all", score.accuracy), *(Interval(*category) for category in score.categories.items())]
        sections.append(Section("Accuracy, by the judge", [IntervalPlot("Category", "Correct", rows)]))
        benchmark = f" on {score.setup.key.name}" if score.setup.key and score.setup.key.name else ""
    uses = [[use.folder, use.command, "yes" if use.counts else "no", use.why] for use in summary.runs]
    sections.append(Section("The runs given", [Table(["Run", "Command", "Counts", "Why"], uses, labels=4)]))
    return Report(f"{summary.system}{benchmark}" if summary.system else "A card with no score", findings, sections)


def _headline(summary: CardSummary, correction: EstimateEvidence | None) -> list[tuple[Tone, str]]:
    if summary.accuracy is None:
        return []
    judged = f"{with_interval(summary.accuracy)} on {count(summary.accuracy.n, 'question')}"
    if summary.corrected is None or correction is None:
        return [("neutral", f"{summary.system} scores {judged}, by its judge. No labels correct that score.")]
    corrected = f"{with_interval(summary.corrected)}, corrected by {correction.labels}"
    return [("neutral", f"{summary.system} scores {corrected}. Its judge alone gives {judged}.")]


def _standing(summary: CardSummary) -> tuple[Tone, str]:
    counts = Counter(item.status for item in summary.items)
    tally = f"{counts['measured']} measured and {counts['declared']} declared by the publisher"
    if summary.complete and not counts["partial"]:
        return "good", f"No item is missing: {tally}."
    if summary.complete:
        return "unsure", f"No item is missing: {tally}. {_named(summary, 'partial')}"
    faults = " ".join(_named(summary, status) for status in BLOCKING if counts[status])
    return "bad", f"Not ready to publish, with {tally}. {faults}"


def _named(summary: CardSummary, status: str) -> str:
    names = [item.name for item in summary.items if item.status == status]
    return f"{status.capitalize()}: {'; '.join(names) if len(names) <= _MOST_NAMED else count(len(names), 'item')}."
