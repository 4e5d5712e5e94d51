"""The report of `estimate`."""

from collections.abc import Iterator, Sequence

from judgeaudit.commands.estimate.samples import Sample
from judgeaudit.commands.estimate.summary import CorrectedPair, EstimateSummary, SystemEstimate
from judgeaudit.commands.label import Unit, judges_of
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
    figure,
    p_value,
    points,
    with_interval,
)
from judgeaudit.pages.figures import NONE, short_figure
from judgeaudit.records import Outcome
from judgeaudit.stats import Rate
from judgeaudit.stats.estimators import FEWEST_LABELS

_MOST_TOLD = 3  # Up to this many systems get a sentence each.


def estimate_report(summary: EstimateSummary, samples: Sequence[Sample]) -> Report:
    systems = sorted(summary.systems, key=lambda one: (one.too_few, -(one.corrected.value or 0)))
    main = Table(
        ["System", "Corrected [95% interval]", "By the judge", "Labels"],
        [[one.name, _corrected(one.corrected), short_figure(one.judged), f"{one.labels:,}"] for one in systems],
    )
    sections = [
        _scores(systems),
        *([_pairs(summary.pairs)] if summary.pairs else []),
        _errors(systems),
        _margins(systems),
    ]
    sections += [_categories(system, len(systems) == 1) for system in systems if len(system.categories) > 1]
    cards = sorted(_cards(samples), key=lambda card: not card.facets["The judge"].startswith("wrongly"))
    sections.append(Section("The labelled answers", [Browser(cards)]))
    step = NextStep("To write the page to publish", ["judgeaudit", "card", "GRADED", "AUDIT", THIS_RUN])
    return Report(
        "The score, corrected by labels",
        [*_answers(summary, systems), *_caveats(summary)],
        sections,
        main=main,
        next_step=None if summary.waiting or any(system.too_few for system in systems) else step,
        judge=judges_of(system.grading for system in systems),
        notes=list(_notes(summary)),
    )


def _answers(summary: EstimateSummary, ranked: Sequence[SystemEstimate]) -> Iterator[tuple[Tone, str]]:
    scored = [system for system in ranked if not system.too_few]
    if len(scored) > _MOST_TOLD:
        best, worst = scored[0], scored[-1]
        yield (
            "neutral",
            f"{best.name} has the highest of {len(scored)} corrected scores, {with_interval(best.corrected)}. "
            f"{worst.name} has the lowest, {with_interval(worst.corrected)}.",
        )
    else:
        for system in scored:
            yield (
                "neutral",
                f"{system.name} scores {with_interval(system.corrected)}, corrected by "
                f"{count(system.labels, 'label')}. The judge alone gives {figure(system.judged)}.",
            )
    for system in ranked[len(scored) :]:
        yield (
            "unsure",
            f"{system.name} has {count(system.labels, 'label')} of right or wrong, which is too few to correct its "
            f"score. It takes at least {FEWEST_LABELS}, and about 200 for a useful margin.",
        )
    if len(ranked) > 1:
        yield _order(summary.pairs)


def _order(pairs: Sequence[CorrectedPair]) -> tuple[Tone, str]:
    if not pairs:
        return (
            "unsure",
            "The systems are not compared, since they have too few labels on the questions that they share.",
        )
    shown = [pair for pair in pairs if pair.better]
    overturned = [f"{pair.a} and {pair.b}" for pair in pairs if pair.order == "reversed"]
    said = f"The labels show an order for {len(shown)} of {count(len(pairs), 'pair')}."
    if len(pairs) == 1:
        [pair] = pairs
        said = f"{pair.a} minus {pair.b} is {with_interval(pair.delta, points)} points: {_reading(pair)}."
    if overturned:
        return "bad", f"{said} The judge's accepted answers alone do not give that order for {'; '.join(overturned)}."
    return "good" if len(shown) == len(pairs) else "unsure", said


def _reading(pair: CorrectedPair) -> str:
    if pair.these_groups_only:
        return f"{pair.a if (pair.delta.value or 0) > 0 else pair.b} leads in these conversations only"
    return f"{pair.better} is better" if pair.better else "not shown to differ"


def _caveats(summary: EstimateSummary) -> Iterator[tuple[Tone, str]]:
    if summary.left_out:
        yield "unsure", f"The votes of {', '.join(summary.left_out)} are left out, for too many errors on the controls."
    if summary.unchecked:
        yield (
            "unsure",
            "The labels are unchecked: controls or second looks are still wanted. Have next.xlsx, or what waits in "
            "Argilla, filled in, and run `judgeaudit label pull` again.",
        )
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


def _notes(summary: EstimateSummary) -> Iterator[str]:
    if summary.slip_rate.n:
        yield (
            f"Reviewers slip on {with_interval(summary.slip_rate)} of their first votes, going by "
            f"{count(summary.slip_rate.n, 'answer')} that had another look."
        )
    elif not summary.unchecked:
        yield "No label had a second look, so the rate of slips is unknown."
    if any(system.corrected.clustered for system in summary.systems):
        yield "The scores' intervals are clustered: they allow for the questions of one group being alike."


def _corrected(rate: Rate) -> str:
    return with_interval(rate) if rate.n else "too few labels"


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
    columns = ["System", "Wrong answers accepted", "Right answers rejected"]
    rows = [[one.name, with_interval(one.fpr), with_interval(one.firm_fnr)] for one in systems]
    if any(one.fnr != one.firm_fnr for one in systems):
        columns.append("Rejected or left open")
        rows = [[*row, with_interval(one.fnr)] for row, one in zip(rows, systems, strict=True)]
    table = Table(columns, rows, links=[{"System": one.name} for one in systems])
    scope = Text("Each system's rates come from its own labels. They do not carry over to another system.")
    return Section("The judge's real errors", [table, scope], terminal=True)


def _margins(systems: Sequence[SystemEstimate]) -> Section:
    rows = [
        [one.name, *map(_margin, (one.labels_only, one.benchmark_only, one.corrected)), _further(one)]
        for one in systems
    ]
    table = Table(["System", "Labels", "Benchmark's size", "In all", "Further labels to halve the first"], rows)
    method = Text(
        "The labels' margin comes from labelling only some answers. The benchmark's comes from its having only so many "
        "questions, and no labels reduce it. The two add in quadrature, and groups of questions can widen the result."
    )
    return Section("Margins, in points", [table, method], terminal=len(systems) <= _MOST_TOLD)


def _further(system: SystemEstimate) -> str:
    if system.more_labels_to_halve:
        return f"{system.more_labels_to_halve:,}"
    return "settle the undecided first" if system.undecided and not system.too_few else NONE


def _margin(rate: Rate) -> str:
    low, high = rate.interval
    return f"±{(high - low) * 50:.1f}" if rate.n else NONE


def _pairs(pairs: Sequence[CorrectedPair]) -> Section:
    rows = [
        [
            pair.a,
            pair.b,
            _reading(pair),
            with_interval(pair.delta, points),
            f"{pair.differing:,}",
            p_value(pair.p_deciding),
        ]
        for pair in pairs
    ]
    columns = ["A", "B", "Result", "Corrected [95% interval]", "Answers that differ", "p (Holm)"]
    method = Text(
        "An answer that both systems gave cancels. The p decides: it is adjusted for the number of pairs and, where "
        "questions have groups, is the larger of the tests by question and by group."
    )
    return Section("A minus B, in points", [Table(columns, rows, labels=3), method], terminal=True)


def _categories(system: SystemEstimate, terminal: bool) -> Section:
    rows = [
        [
            name,
            _corrected(own.corrected),
            short_figure(own.judged),
            *map(with_interval, (own.fpr, own.firm_fnr)),
            f"{own.labels:,}",
        ]
        for name, own in system.categories.items()
    ]
    columns = ["Category", "Corrected [95% interval]", "By the judge", "Wrong accepted", "Right rejected", "Labels"]
    table = Table(columns, rows, links=[{"System": system.name, "Category": name} for name in system.categories])
    advice = [Text("`judgeaudit label push --by-category` draws enough labels for each category.")]
    is_short = any(own.too_few for own in system.categories.values())
    return Section(f"{system.name}, by category", [table, *advice * is_short], terminal=terminal)


def _cards(samples: Sequence[Sample]) -> Iterator[Card]:
    for sample in samples:
        for unit in sample.units:
            if unit.id in sample.shown:
                question, gold, answer = sample.shown[unit.id]
                label = sample.labels[unit.id]
                facets = {
                    "System": sample.name,
                    "Label": "undecided" if label is None else "right" if label else "wrong",
                    "The judge": _judgement(unit, label),
                    "Category": unit.category,
                }
                yield Card(question or unit.id, {"Gold": gold, "Answer": answer}, facets=facets, id=unit.id)


def _judgement(unit: Unit, label: bool | None) -> str:
    if unit.outcome in (Outcome.UNCERTAIN, Outcome.UNSCORED):
        return "left open"
    verdict = "accepted" if unit.accepted else "rejected"
    return f"wrongly {verdict}" if label is (not unit.accepted) else verdict
