"""The report of `estimate`."""

from collections.abc import Iterator, Sequence

from judgeaudit.commands.estimate.samples import Sample
from judgeaudit.commands.estimate.summary import CorrectedPair, EstimateSummary, SystemEstimate
from judgeaudit.commands.label import TERMS, WORDS, Kind, Unit, judges_of, label_of, slips_told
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
_ERRORS: dict[Kind, list[str]] = {
    "answer": ["Wrong answers accepted", "Right answers rejected"],
    "criterion": ["Unmet criteria accepted", "Met criteria rejected"],
    "pair": [],
}


def estimate_report(summary: EstimateSummary, samples: Sequence[Sample]) -> Report:
    kind, terms = samples[0].kind, TERMS[samples[0].kind]
    systems = sorted(summary.systems, key=lambda one: (one.corrected.value is None, -(one.corrected.value or 0)))
    main = Table(
        ["System", "Corrected [95% interval]", "By the judge", "Labels"],
        [[one.name, _corrected(one.corrected), short_figure(one.judged), f"{one.labels:,}"] for one in systems],
    )
    sections = [
        _scores(systems, terms.score.capitalize()),
        *([_pairs(summary.pairs, kind)] if summary.pairs else []),
        *([] if kind == "pair" else [_errors(systems, kind)]),
        _margins(systems),
    ]
    sections += [_categories(system, kind, len(systems) == 1) for system in systems if len(system.categories) > 1]
    cards = sorted(_cards(samples), key=lambda card: not card.facets["The judge"].startswith("wrongly"))
    sections.append(Section(f"The labelled {terms.plural}", [Browser(cards)]))
    step = NextStep("To write the page to publish", ["judgeaudit", "card", "GRADED", "AUDIT", THIS_RUN])
    return Report(
        f"The {terms.score}, corrected by labels",
        [*_answers(summary, systems, kind), *_caveats(summary, samples)],
        sections,
        main=main,
        next_step=None if summary.waiting or any(system.corrected.value is None for system in systems) else step,
        judge=judges_of(system.grading for system in systems),
        notes=list(_notes(summary, kind)),
    )


def _answers(summary: EstimateSummary, ranked: Sequence[SystemEstimate], kind: Kind) -> Iterator[tuple[Tone, str]]:
    scored = [system for system in ranked if system.corrected.value is not None]
    figures, verb = ("win rates", "wins") if kind == "pair" else ("scores", "scores")
    if len(scored) > _MOST_TOLD:
        best, worst = scored[0], scored[-1]
        yield (
            "neutral",
            f"{best.name} has the highest of {len(scored)} corrected {figures}, {with_interval(best.corrected)}. "
            f"{worst.name} has the lowest, {with_interval(worst.corrected)}.",
        )
    else:
        for system in scored:
            yield (
                "neutral",
                f"{system.name} {verb} {with_interval(system.corrected)}, corrected by "
                f"{count(system.labels, 'label')}. The judge alone gives {figure(system.judged)}.",
            )
    for system in ranked[len(scored) :]:
        if system.too_few:
            yield (
                "unsure",
                f"{system.name} has {count(system.labels, 'decided label')}, which is too few to correct its score. It "
                f"takes at least {FEWEST_LABELS}, and about 200 for a useful margin.",
            )
        else:
            yield (
                "unsure",
                f"{system.name} gets no single score, since its blank labels may be no random few. Depending on "
                f"those, it is {with_interval(system.corrected)}.",
            )
    if len(ranked) > 1:
        yield _order(summary.pairs)


def _order(pairs: Sequence[CorrectedPair]) -> tuple[Tone, str]:
    if not pairs:
        return (
            "unsure",
            "The systems are not compared, since they lack usable labels on the questions that they share.",
        )
    shown = [pair for pair in pairs if pair.better]
    overturned = [f"{pair.a} and {pair.b}" for pair in pairs if pair.order == "reversed"]
    said = f"The labels show an order for {len(shown)} of {count(len(pairs), 'pair')} of systems."
    if len(pairs) == 1:
        [pair] = pairs
        said = f"{pair.a} minus {pair.b} is {with_interval(pair.delta, points)} points: {_reading(pair)}."
    if overturned:
        return "bad", f"{said} The judge's firm verdicts alone do not give that order for {'; '.join(overturned)}."
    return "good" if len(shown) == len(pairs) else "unsure", said


def _reading(pair: CorrectedPair) -> str:
    if pair.these_groups_only:
        return f"{pair.a if (pair.delta.value or 0) > 0 else pair.b} leads in these conversations only"
    return f"{pair.better} is better" if pair.better else "not shown to differ"


def _caveats(summary: EstimateSummary, samples: Sequence[Sample]) -> Iterator[tuple[Tone, str]]:
    if summary.left_out:
        yield "unsure", f"The votes of {', '.join(summary.left_out)} are left out, for too many errors on the controls."
    if summary.unchecked:
        yield (
            "unsure",
            "The labels are unchecked: controls or second looks are still wanted. Have next.xlsx, or what waits in "
            "Argilla, filled in, and run `judgeaudit label pull` again.",
        )
    undecided = {
        (None if unit.systems else one.name, unit.id)  # A pair counts for two systems.
        for one in samples
        for unit in one.units
        if unit.id in one.shown and one.labels[unit.id] is None
    }
    terms = TERMS[samples[0].kind]
    if undecided:
        yield (
            "unsure",
            f"{terms.count(len(undecided), 'drawn')} had no decided label. The intervals allow for all of those going "
            "either way.",
        )
    if summary.sample != "drawn":
        yield "unsure", f"This assumes that the labelled {terms.plural} are a random sample of each system's."
    if summary.model_labelled:
        yield "unsure", "The labels are a model's, so this is the score that it would give, not people."


def _notes(summary: EstimateSummary, kind: Kind) -> Iterator[str]:
    if summary.slip_rate.n:
        yield slips_told(summary.slip_rate, kind)
    elif not summary.unchecked:
        yield "No label had a second look, so the rate of slips is unknown."
    if any(system.corrected.clustered for system in summary.systems):
        yield "The scores' intervals are clustered: they allow for the questions of one group being alike."


def _corrected(rate: Rate) -> str:
    return with_interval(rate) if rate.n else "too few labels"


def _scores(systems: Sequence[SystemEstimate], measure: str) -> Section:
    rows = [
        row
        for one in systems
        for row in (
            Interval(f"{one.name}, corrected", one.corrected, "good", count(one.labels, "label"), {"System": one.name}),
            Interval(f"{one.name}, by the judge", one.judged),
        )
    ]
    return Section("Scores", [IntervalPlot("System", measure, rows)])


def _errors(systems: Sequence[SystemEstimate], kind: Kind) -> Section:
    columns = ["System", *_ERRORS[kind]]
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
        "The labels' margin comes from labelling only a sample. The benchmark's comes from its having only so many "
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


def _pairs(pairs: Sequence[CorrectedPair], kind: Kind) -> Section:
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
    counted, basis = f"{TERMS[kind].plural.capitalize()} that differ", "An answer that both systems gave cancels."
    if kind == "pair":
        counted, basis = "Pairs", "Each is the difference of two win rates, over all the pairs of either system."
    columns = ["A", "B", "Result", "Corrected [95% interval]", counted, "p (Holm)"]
    method = Text(
        f"{basis} The p decides: it is adjusted for the number of pairs and, where "
        "questions have groups, is the larger of the tests by question and by group."
    )
    return Section("A minus B, in points", [Table(columns, rows, labels=3), method], terminal=True)


def _categories(system: SystemEstimate, kind: Kind, terminal: bool) -> Section:
    rows = [
        [
            name,
            _corrected(own.corrected),
            short_figure(own.judged),
            *map(with_interval, (own.fpr, own.firm_fnr) if _ERRORS[kind] else ()),
            f"{own.labels:,}",
        ]
        for name, own in system.categories.items()
    ]
    columns = ["Category", "Corrected [95% interval]", "By the judge", *_ERRORS[kind], "Labels"]
    table = Table(columns, rows, links=[{"System": system.name, "Category": name} for name in system.categories])
    advice = [Text("`judgeaudit label push --by-category` draws enough labels for each category.")]
    is_short = any(own.too_few for own in system.categories.values())
    return Section(f"{system.name}, by category", [table, *advice * is_short], terminal=terminal)


def _cards(samples: Sequence[Sample]) -> Iterator[Card]:
    for sample in samples:
        for unit in sample.units:
            if row := sample.shown.get(unit.id):
                label = sample.labels[unit.id]
                facets = {
                    "System": sample.name,
                    "Label": "undecided" if label is None else WORDS[label_of(label, sample.kind)].lower(),
                    "The judge": _judgement(unit, label),
                    "Category": unit.category,
                }
                fields = {title: row[name] for name, title in TERMS[sample.kind].texts.items()}
                yield Card(row["question"] or unit.id, fields, unit.sides, facets, unit.id)


def _judgement(unit: Unit, label: float | None) -> str:
    if unit.systems and unit.share is not None:
        side = label_of(unit.share, "pair")
        return "calls it a tie" if side == "tie" else f"prefers {WORDS[side]}"
    if unit.outcome in (Outcome.UNCERTAIN, Outcome.UNSCORED):
        return "left open"
    verdict = "accepted" if unit.accepted else "rejected"
    return f"wrongly {verdict}" if label == (not unit.accepted) else verdict
