"""The part of a report that `grade` and `score` share."""

from judgeaudit.pages.document import Section, Table, Text, Tone
from judgeaudit.pages.figures import count, decimal, percent, with_interval
from judgeaudit.pages.rate_charts import Interval, IntervalPlot
from judgeaudit.records import Outcome
from judgeaudit.scoring.accuracy import Accuracy


def accuracy_findings(system: str, figures: Accuracy) -> list[tuple[Tone, str]]:
    findings: list[tuple[Tone, str]] = []
    if n := figures.accuracy.n:
        sentence = f"{system} scores {with_interval(figures.accuracy)} on {count(n, 'question')}."
        if figures.accuracy_with_uncertain.value != figures.accuracy.value:
            sentence += f" With the uncertain answers it would score {percent(figures.accuracy_with_uncertain.value)}."
        findings.append(("neutral", sentence))
    if unscored := figures.outcomes[Outcome.UNSCORED]:
        findings.append(("unsure", f"Incomplete: {count(unscored, 'answer')} had no verdict and stayed out of n."))
    return findings


def accuracy_section(figures: Accuracy) -> Section:
    rows = [Interval("all", figures.accuracy), *(Interval(*category) for category in figures.categories.items())]
    outcomes = Table(list(figures.outcomes), [[f"{number:,}" for number in figures.outcomes.values()]], labels=0)
    credit = Text(f"Credit, where an abstention earns 0.10: {with_interval(figures.credit_interval, decimal)}.")
    plots = [IntervalPlot("Category", "Correct", rows)]
    if len(figures.lengths) > 1:
        plots.append(IntervalPlot("Answer length", "Correct", [Interval(*band) for band in figures.lengths.items()]))
    return Section("Accuracy", [*plots, outcomes, credit], terminal=True)
