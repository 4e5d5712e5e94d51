"""The part of a report that `grade` and `score` share."""

from collections.abc import Sequence

from judgeaudit.pages.cases import graded_card
from judgeaudit.pages.document import THIS_RUN, Browser, NextStep, Section, Table, Text, Tone
from judgeaudit.pages.figures import count, decimal, percent, with_interval
from judgeaudit.pages.rate_charts import Interval, IntervalPlot
from judgeaudit.records import Outcome
from judgeaudit.scoring.accuracy import Accuracy
from judgeaudit.scoring.grades import Graded
from judgeaudit.scoring.lengths import length_band

TO_LABEL = NextStep("To correct this score with people's labels", ["judgeaudit", "label", "push", THIS_RUN])

_MISSES_FIRST = (Outcome.UNSCORED, Outcome.UNCERTAIN, Outcome.WRONG, Outcome.ABSTAINED, Outcome.CORRECT)


def accuracy_findings(system: str, figures: Accuracy) -> list[tuple[Tone, str]]:
    findings: list[tuple[Tone, str]] = []
    if n := figures.accuracy.n:
        sentence = f"{system} scores {with_interval(figures.accuracy)} on {count(n, 'question')}."
        correct = figures.outcomes[Outcome.CORRECT]
        if percent(correct / n) != percent(figures.accuracy.value):
            sentence += (
                f" That is the mean over the judge's runs. By their majority, {correct:,} answers are correct, "
                f"which is {percent(correct / n)}."
            )
        if figures.accuracy_with_uncertain.value != figures.accuracy.value:
            sentence += f" With the uncertain answers it would score {percent(figures.accuracy_with_uncertain.value)}."
        findings.append(("neutral", sentence))
    if unscored := figures.outcomes[Outcome.UNSCORED]:
        findings.append(("unsure", f"Incomplete: {count(unscored, 'answer')} had no verdict and stayed out of n."))
    return findings


def accuracy_section(figures: Accuracy) -> Section:
    rows = [Interval(name, rate, link={"Category": name}) for name, rate in figures.categories.items()]
    plots = [IntervalPlot("Category", "Correct", [Interval("all", figures.accuracy, link={}), *rows])]
    if len(figures.lengths) > 1:
        bands = [Interval(band, rate, link={"Length": band}) for band, rate in figures.lengths.items()]
        plots.append(IntervalPlot("Answer length", "Correct", bands))
    outcomes = {outcome.value: number for outcome, number in figures.outcomes.items() if number}
    counts = Table(
        ["Outcome", "Answers"],
        [[outcome, f"{number:,}"] for outcome, number in outcomes.items()],
        links=[{"Outcome": outcome} for outcome in outcomes],
    )
    credit = Text(f"Credit, where an abstention earns 0.10: {with_interval(figures.credit_interval, decimal)}.")
    return Section("Accuracy", [*plots, counts, credit], terminal=True)


def answers_section(graded: Sequence[Graded]) -> Section:
    ordered = sorted(graded, key=lambda item: _MISSES_FIRST.index(item.ruling.outcome))
    return Section("The answers", [Browser([graded_card(item, {"Length": length_band(item)}) for item in ordered])])
