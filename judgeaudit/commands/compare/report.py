"""The report of `compare`."""

import math
from collections.abc import Iterator, Mapping, Sequence

from judgeaudit.commands.compare.routing_report import routing_section
from judgeaudit.commands.compare.summary import CompareSummary, RankedSystem
from judgeaudit.pages.cases import graded_card
from judgeaudit.pages.document import Block, Browser, Report, Section, Table, Text, Tone
from judgeaudit.pages.figures import NONE, count, order_in_words, p_value, percent, points, with_interval
from judgeaudit.pages.rate_charts import HeatMap, Interval, IntervalPlot
from judgeaudit.pages.system_charts import Frontier, Priced
from judgeaudit.records import Outcome
from judgeaudit.scoring.comparison import FEWEST_DISAGREEMENTS, POWER, Pair, Resolution
from judgeaudit.scoring.grades import Graded
from judgeaudit.stats import Gap

_MOST_NAMED = 3
_MOST_PAIRS_PRINTED = 21  # seven systems


def compare_report(summary: CompareSummary, graded: Mapping[str, Sequence[Graded]]) -> Report:
    sections = [_leaderboard(summary.systems), _pairs(summary.pairs), _resolution(summary)]
    if summary.frontier:
        sections.append(_frontier(summary))
    if summary.routing:
        sections.append(routing_section(summary.routing))
    if len(summary.categories) > 1:
        rates = {system.name: system.categories for system in summary.systems}
        sections.append(
            Section(
                "Accuracy by category",
                [HeatMap("System", rates, frozenset(rates), lambda row, column: {"System": row, "Category": column})],
            )
        )
        sections += [_category(name, summary.pairs) for name in summary.categories]
    cards = [graded_card(item, {"System": name}) for name, own in graded.items() for item in own]
    sections.append(Section("The answers", [Browser(cards)], folded=True))
    return Report(f"{count(len(summary.systems), 'system')} compared", list(_findings(summary)), sections)


def reading(pair: Pair, gap: Gap) -> str:
    """What one test of a pair shows."""
    return order_in_words(gap, pair.a, pair.b)


def _findings(summary: CompareSummary) -> Iterator[tuple[Tone, str]]:
    for part, who in summary.mixed.items():
        yield "bad", f"Mixed: the {part} differs ({who}). A gap may come from that, and not from the systems."
    best, overall = summary.systems[0], summary.overall
    lead = f"{best.name} scores highest, {with_interval(best.in_common)}"
    if level := [
        one.name for one in summary.systems[1:] if math.isclose(one.in_common.value or 0, best.in_common.value or 0)
    ]:
        yield "neutral", f"{', '.join([best.name, *level])} share the top score, {with_interval(best.in_common)}."
    elif best.tied_with:
        tied = f"{best.name}, at {with_interval(best.in_common)}, is tied for first with"
        yield "neutral", f"{tied} {', '.join(best.tied_with)}: the gap could be noise."
    else:
        yield "neutral", f"{lead}" + (", and is shown to be better than every other system." if best.rank == 1 else ".")
    yield (
        "neutral",
        f"Noise: {overall.ties:,} of {count(overall.comparisons, 'comparison')} ({percent(overall.noise, 0)}). "
        + (
            f"The smallest gap that these questions can detect is about {_gap(overall)} points."
            if overall.disagreements >= FEWEST_DISAGREEMENTS
            else "The systems disagree on too few questions to say what gap these could detect."
        ),
    )
    if local := [f"{pair.a} and {pair.b}" for pair in summary.pairs if pair.these_groups_only]:
        yield "unsure", f"Shown for these conversations only, as the clustered test disagrees: {'; '.join(local)}."
    for system in summary.systems:
        if unscored := system.outcomes[Outcome.UNSCORED]:
            yield "unsure", f"Incomplete: {system.name} has no verdict on {count(unscored, 'answer')}, left out of n."
    if summary.unknown:
        everyone = len(summary.systems)
        parts = [
            f"the {part} ({'all systems' if len(names) == everyone else ', '.join(names)})"
            for part, names in summary.unknown.items()
        ]
        yield "unsure", f"The set-up is unknown: {'; '.join(parts)}. The ranking holds only if it was the same for all."


def _leaderboard(systems: Sequence[RankedSystem]) -> Section:
    rows = [
        Interval(
            f"{system.rank}. {system.name}",
            system.in_common,
            note=f"tied with {_some(system.tied_with)}" if system.tied_with else "",
            link={"System": system.name},
        )
        for system in systems
    ]
    blocks: list[Block] = [
        IntervalPlot("Rank", "Correct", rows),
        Text("A rank is one more than the number of systems shown to be better, so ties share one."),
    ]
    if wider := [system for system in systems if system.accuracy.n != system.in_common.n]:
        own = [[system.name, with_interval(system.accuracy), f"{system.accuracy.n:,}"] for system in wider]
        blocks += [
            Text("These scores are on the questions that every system has. On all of its own questions:"),
            Table(["System", "Correct [95% interval]", "n"], own),
        ]
    return Section("Leaderboard", blocks, terminal=True)


def _some(names: Sequence[str]) -> str:
    return ", ".join(names) if len(names) <= _MOST_NAMED else f"{len(names)} others"


def _pairs(pairs: Sequence[Pair]) -> Section:
    method = Text("Differences are A minus B, in points. p is McNemar's exact test, adjusted by Holm's method.")
    blocks: list[Block] = [_tests([(pair, pair) for pair in pairs]), method]
    return Section("Question by question", blocks, terminal=len(pairs) <= _MOST_PAIRS_PRINTED)


def _category(name: str, pairs: Sequence[Pair]) -> Section:
    tests = [(pair, pair.categories[name]) for pair in pairs if name in pair.categories]
    return Section(f"Question by question: {name}", [_tests(tests)], folded=True)


def _tests(tests: Sequence[tuple[Pair, Gap]]) -> Table:
    columns = ["A", "B", "Reading", "Difference [95% interval]", "Only A", "Only B", "n", "p", "Adjusted"]
    rows = [
        [
            *(pair.a, pair.b, reading(pair, gap), with_interval(gap.delta, points)),
            *(f"{number:,}" for number in (gap.only_a, gap.only_b, gap.delta.n)),
            *(p_value(gap.p), p_value(gap.p_adjusted)),
        ]
        for pair, gap in tests
    ]
    return Table(columns, rows, labels=3)


def _resolution(summary: CompareSummary) -> Section:
    tables = [("overall", summary.overall)]
    if len(summary.categories) > 1:
        tables += [*summary.categories.items(), ("all categories", summary.by_category)]
    rows = [
        [
            name,
            f"{table.ties:,} of {table.comparisons:,}",
            percent(table.noise, 0),
            NONE if table is summary.by_category else _gap(table),
        ]
        for name, table in tables
    ]
    method = Text(
        f"A smaller gap is found less than {percent(POWER, 0)} of the time by one test at the 5% level, "
        "between systems that disagree as often as the median pair here."
    )
    table = Table(["Questions", "Ties", "Noise", "Smallest detectable gap, in points"], rows)
    return Section("What the benchmark can tell apart", [table, method])


def _frontier(summary: CompareSummary) -> Section:
    priced = [
        Priced(system.name, system.in_common, system.cost_per_question * 1000, system.name in summary.frontier)
        for system in summary.systems
        if system.cost_per_question is not None
    ]
    blocks: list[Block] = [Frontier(priced)]
    if unpriced := [system.name for system in summary.systems if system.cost_per_question is None]:
        blocks.append(Text(f"Left out, as their rows have no cost: {', '.join(unpriced)}."))
    return Section("Accuracy and cost", blocks, terminal=True)


def _gap(resolution: Resolution) -> str:
    return f"{resolution.detectable_gap * 100:.1f}" if resolution.disagreements >= FEWEST_DISAGREEMENTS else NONE
