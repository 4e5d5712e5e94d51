"""The report of `estimate`."""

from collections.abc import Iterator, Sequence
from functools import partial

from judgeaudit.commands.estimate.pairs import CorrectedPair
from judgeaudit.commands.estimate.samples import Sample, accepted
from judgeaudit.commands.estimate.scores import FEWEST_LABELS, SystemEstimate
from judgeaudit.commands.estimate.summary import EstimateSummary
from judgeaudit.pages import (
    THIS_RUN,
    Browser,
    Card,
    Interval,
    IntervalPlot,
    NextStep,
    Report,
    Section,
    Table,
    Text,
    Tone,
    count,
    p_value,
    percent,
    points,
    with_interval,
)
from judgeaudit.pages.figures import NONE
from judgeaudit.stats import Rate

_RESULTS = {
    (True, False): "wrongly accepted",
    (False, True): "wrongly rejected",
    (True, True): "agreed",
    (False, False): "agreed",
}
_MOST_TOLD = 3  # systems that get a sentence each


def estimate_report(summary: EstimateSummary, samples: Sequence[Sample]) -> Report:
    systems = summary.systems
    main = Table(
        ["System", "By the judge", "Corrected [95% interval]", "Labels"],
        [[one.name, percent(one.judged.value), with_interval(one.corrected), f"{one.labels:,}"] for one in systems],
    )
    sections = [_scores(systems), _errors(systems), _margins(systems)]
    if summary.pairs:
        sections.append(_pairs(summary.pairs))
    sections += [_categories(system) for system in systems if len(system.categories) > 1]
    cards = sorted(_cards(samples), key=lambda card: card.facets["The judge"] == "agreed")
    sections.append(Section("The labelled answers", [Browser(cards)]))
    step = NextStep("To write the page to publish", ["judgeaudit", "card", "GRADED", "AUDIT", THIS_RUN])
    is_ready = not any(system.too_few for system in systems)
    findings = list(_findings(summary))
    return Report("The score, corrected by labels", findings, sections, main=main, next_step=step if is_ready else None)


def _findings(summary: EstimateSummary) -> Iterator[tuple[Tone, str]]:
    for system in summary.systems:
        if system.too_few:
            yield (
                "unsure",
                f"{system.name} has {count(system.labels, 'label')} of right or wrong, which is too few to correct its "
                f"score. It takes at least {FEWEST_LABELS}, and about 200 for a useful margin.",
            )
        elif len(summary.systems) <= _MOST_TOLD:
            yield "neutral", _headline(system)
    if len(summary.systems) > 1:
        yield _ranking(summary)
    if undecided := sum(system.undecided for system in summary.systems):
        yield (
            "unsure",
            f"{count(undecided, 'drawn answer')} had no label of right or wrong. The intervals allow for all of those "
            "going either way.",
        )
    if summary.sample != "drawn":
        yield "unsure", "This assumes that the labelled rows are a random sample of each system's answers."
    if summary.model_labelled:
        yield "unsure", "The labels are a model's, so this is the score that it would give, not people."


def _headline(system: SystemEstimate) -> str:
    sides = {"accepted {} of the wrong answers": system.fpr, "rejected {} of the right ones": system.fnr}
    errors = " and ".join(
        words.format(with_interval(rate, partial(percent, digits=0))) for words, rate in sides.items() if rate.n
    )
    return (
        f"{system.name} scores {with_interval(system.corrected)}, corrected by {count(system.labels, 'label')}. "
        f"The judge alone gives {percent(system.judged.value)}{f': it {errors}' if errors else ''}."
    )


def _ranking(summary: EstimateSummary) -> tuple[Tone, str]:
    if summary.ranking is None:
        return "unsure", "The systems are not ranked, since some have too few labels on the questions that they share."
    if overturned := [f"{pair.a} and {pair.b}" for pair in summary.pairs if pair.order == "reversed"]:
        return "bad", f"The judge's ranking does not survive: the labels overturn it for {'; '.join(overturned)}."
    if summary.ranking.order == "survives":
        return "good", f"The judge's ranking survives: {', then '.join(summary.ranking.judged)}."
    held = sum(pair.order == "survives" for pair in summary.pairs)
    return (
        "unsure",
        f"The labels confirm the judge's order for {held} of {count(len(summary.pairs), 'pair')}, and overturn it for "
        "none. The other gaps could be noise.",
    )


def _scores(systems: Sequence[SystemEstimate]) -> Section:
    rows = [
        row
        for one in systems
        for row in (
            Interval(f"{one.name}, corrected", one.corrected, "good", count(one.labels, "label"), {"System": one.name}),
            Interval(f"{one.name}, by the judge", one.judged),
        )
    ]
    return Section("Scores", [IntervalPlot("System", "Correct", rows)])


def _errors(systems: Sequence[SystemEstimate]) -> Section:
    rows = [[one.name, with_interval(one.fpr), with_interval(one.fnr)] for one in systems]
    links = [{"System": one.name} for one in systems]
    table = Table(["System", "Wrong answers accepted", "Right answers rejected"], rows, links=links)
    scope = Text("Each system's rates come from its own labels. They do not carry over to another system.")
    return Section("The judge's real errors", [table, scope], terminal=True)


def _margins(systems: Sequence[SystemEstimate]) -> Section:
    rows = [
        [one.name, *map(_margin, (one.labels_only, one.benchmark_only, one.corrected)), _further(one)]
        for one in systems
    ]
    table = Table(["System", "Labels", "Benchmark's size", "Both", "Further labels to halve the first"], rows)
    method = Text(
        "The labels' margin comes from labelling only some answers. The benchmark's comes from its having only so many "
        "questions, and no labels reduce it. The two add in quadrature."
    )
    return Section("Margins, in points", [table, method], terminal=True)


def _further(system: SystemEstimate) -> str:
    if system.more_labels_to_halve:
        return f"{system.more_labels_to_halve:,}"
    return "settle the undecided first" if system.undecided and not system.too_few else NONE


def _margin(rate: Rate) -> str:
    return NONE if rate.low is None or rate.high is None else f"±{(rate.high - rate.low) * 50:.1f}"


def _pairs(pairs: Sequence[CorrectedPair]) -> Section:
    rows = [
        [
            pair.a,
            pair.b,
            pair.order,
            with_interval(pair.delta, points),
            points(pair.judged_delta),
            p_value(pair.p_adjusted),
        ]
        for pair in pairs
    ]
    columns = ["A", "B", "The judge's order", "Corrected [95% interval]", "By the judge", "p (Holm)"]
    return Section("A minus B, in points", [Table(columns, rows, labels=3)], terminal=True)


def _categories(system: SystemEstimate) -> Section:
    rows = [
        [
            name,
            percent(own.judged.value),
            "too few labels" if own.too_few else with_interval(own.corrected),
            *(with_interval(own.fpr), with_interval(own.fnr), f"{own.labels:,}"),
        ]
        for name, own in system.categories.items()
    ]
    columns = ["Category", "By the judge", "Corrected [95% interval]", "Wrong accepted", "Right rejected", "Labels"]
    links = [{"System": system.name, "Category": name} for name in system.categories]
    return Section(f"{system.name}, by category", [Table(columns, rows, links=links)], terminal=True)


def _cards(samples: Sequence[Sample]) -> Iterator[Card]:
    for sample in samples:
        for unit in sample.units:
            if unit.id in sample.labels:
                question, gold, answer = sample.shown[unit.id]
                verdict, label = accepted(unit), sample.labels[unit.id]
                result = "undecided" if verdict is None or label is None else _RESULTS[verdict, label]
                facets = {"System": sample.name, "The judge": result, "Category": unit.category}
                yield Card(question or unit.id, {"Gold": gold, "Answer": answer}, facets=facets, id=unit.id)
