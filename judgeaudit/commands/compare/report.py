"""The report of `compare`."""

from collections.abc import Iterator, Mapping, Sequence

from judgeaudit.commands.compare.routing import Routing
from judgeaudit.commands.compare.summary import CompareSummary, RankedSystem
from judgeaudit.commands.grade import answer_card, judge_in_words
from judgeaudit.pages.charts import Frontier, HeatMap, Interval, IntervalPlot, Priced
from judgeaudit.pages.document import Block, Browser, Report, Section, Table, Text, Tone
from judgeaudit.pages.figures import NONE, count, order_in_words, p_value, percent, points, why_a_range, with_interval
from judgeaudit.records import Outcome
from judgeaudit.scoring.comparison import FEWEST_DISAGREEMENTS, POWER, Resolution, SystemGap
from judgeaudit.scoring.grades import Graded
from judgeaudit.stats import ALPHA, Gap, Rate

_MOST_NAMED = 3
_MOST_PAIRS_PRINTED = 21  # Seven systems make this many.


def compare_report(summary: CompareSummary, graded: Mapping[str, Sequence[Graded]]) -> Report:
    sections = [_leaderboard(summary), _pairs(summary.pairs), _resolution(summary)]
    if summary.frontier:
        sections.append(_frontier(summary))
    if len(summary.categories) > 1:
        rates = {system.name: _own_scores(system, summary)[1] for system in summary.systems}
        heat = HeatMap("System", rates, frozenset(rates), lambda row, column: {"System": row, "Category": column})
        sections += [Section(f"{summary.measure.capitalize()} by category", [heat]), _categories(summary)]
    if summary.routing:
        sections.append(_routing(summary.routing))
    cards = [answer_card(item, {"System": name}) for name, own in graded.items() for item in own]
    return Report(
        f"{count(len(summary.systems), 'system')} compared",
        list(_findings(summary)),
        [*sections, Section("The answers", [Browser(cards)], folded=True)],
        judge="; ".join(dict.fromkeys(judge_in_words(system.grading) for system in summary.systems)),
        notes=list(_unknown_set_up(summary)),
    )


def _own_scores(system: RankedSystem, summary: CompareSummary) -> tuple[Rate, dict[str, Rate]]:
    """Give what the systems are compared by, on all of this one's questions and in each category."""
    if summary.measure == "points" and system.points and system.criteria:
        return system.points, system.criteria.categories
    return system.accuracy, system.categories


def _findings(summary: CompareSummary) -> Iterator[tuple[Tone, str]]:
    for part, who in summary.mixed.items():
        yield "bad", f"Mixed: the {part} differs ({who}). A gap may come from that, and not from the systems."
    overall = summary.overall
    ordered = f"{overall.comparisons - overall.ties:,} of {count(overall.comparisons, 'pair')}"
    yield "neutral", f"{_first_place(summary)} The tests show an order for {ordered}."
    if proven := [_lead(pair) for pair in summary.pairs if pair.proven_only]:
        yield "unsure", f"On proven answers alone, {_some(proven, 'pairs differ')}. The open answers could undo that."
    if grouped := [_lead(pair) for pair in summary.pairs if pair.these_groups_only and not pair.proven_only]:
        leads = _some(grouped, "pairs")
        yield "unsure", f"Shown for these conversations only, as the clustered test disagrees: {leads}."
    if why := why_a_range(*(_own_scores(system, summary)[0] for system in summary.systems)):
        yield "unsure", why
    for system in summary.systems:
        if unscored := system.outcomes[Outcome.UNSCORED]:
            yield "unsure", f"Incomplete: {system.name} has no verdict on {count(unscored, 'answer')}."
    if unnamed := [system.name for system in summary.systems if not system.grading.judge]:
        whose = "these systems" if len(unnamed) == len(summary.systems) else _some(unnamed, "systems")
        yield "unsure", f"Nothing says who judged {whose}. The ranking holds only if all had the same judge and key."


def _first_place(summary: CompareSummary) -> str:
    best = summary.systems[0]
    score = with_interval(best.in_common) + " of the points" * (summary.measure == "points")
    if best.rank == 1 and not best.tied_with:
        return f"{best.name} is better than every other system, and scores {score}."
    if best.tied_with:
        return f"{best.name} scores {score}, and is not shown to be better than {_some(best.tied_with, 'others')}."
    return f"{best.name} scores highest on the questions that all have, {score}."


def _lead(pair: SystemGap) -> str:
    return f"{pair.a} leads {pair.b}" if pair.a_leads else f"{pair.b} leads {pair.a}"


def _unknown_set_up(summary: CompareSummary) -> Iterator[str]:
    parts = [
        f"the {part} ({'all systems' if len(names) == len(summary.systems) else ', '.join(names)})"
        for part, names in summary.unknown.items()
    ]
    if parts:
        yield f"The set-up is unknown: {'; '.join(parts)}. The ranking holds only if it was the same for all."


def _leaderboard(summary: CompareSummary) -> Section:
    systems, measure = summary.systems, "Points" if summary.measure == "points" else "Correct"
    rows = [
        Interval(
            f"{system.rank}. {system.name}",
            system.in_common,
            note=f"no order shown with {_some(system.tied_with, 'others')}" if system.tied_with else "",
            link={"System": system.name},
        )
        for system in systems
    ]
    blocks: list[Block] = [
        IntervalPlot("Rank", measure, rows),
        Text("A rank is one more than the number of systems shown to be better, so several can share one."),
    ]
    scores = [(system, _own_scores(system, summary)[0]) for system in systems]
    if own := [
        [one.name, with_interval(rate), f"{rate.asked:,}"] for one, rate in scores if rate.asked != one.in_common.asked
    ]:
        blocks += [
            Text("These scores are on the questions that every system has. On all of its own questions:"),
            Table(["System", f"{measure} [95% interval]", "n"], own),
        ]
    return Section("Leaderboard", blocks, terminal=True)


def _some(names: Sequence[str], plural: str) -> str:
    if len(names) > _MOST_NAMED:
        return f"{len(names)} {plural}"
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _pairs(pairs: Sequence[SystemGap]) -> Section:
    test = "McNemar's exact test"
    if pairs[0].partial_credit:
        test = "a paired permutation test (Only A counts the questions on which A earns more)"
    method = Text(
        f"Differences are A minus B, in points. An order is shown only where the deciding p is under {ALPHA}. "
        f"p is {test} on proven answers, and the adjusted p allows for the number of pairs by Holm's "
        "method. The deciding p is the largest of that, the clustered test, and both again with every open answer "
        "counted against the leader. An interval is for its pair alone, so it can exclude zero where no order is shown."
    )
    blocks: list[Block] = [_tests([(pair, pair) for pair in pairs]), method]
    return Section("Question by question", blocks, terminal=len(pairs) <= _MOST_PAIRS_PRINTED)


def _categories(summary: CompareSummary) -> Section:
    blocks: list[Block] = []
    for name in summary.categories:
        tests = [(pair, pair.categories[name]) for pair in summary.pairs if name in pair.categories]
        blocks += [Text(name), _tests(tests)]
    return Section("Question by question, in each category", blocks, folded=True)


def _tests(tests: Sequence[tuple[SystemGap, Gap]]) -> Table:
    columns = ["A", "B", "Reading", "Deciding p", "Difference [95% interval]", "Only A", "Only B", "n", "p", "Adjusted"]
    rows = [
        [
            *(pair.a, pair.b, order_in_words(gap, pair.a, pair.b)),
            *(p_value(gap.p_deciding), with_interval(gap.delta, points)),
            *(f"{number:,}" for number in (gap.only_a, gap.only_b, gap.delta.asked)),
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
            NONE if table is summary.by_category else _gap(table),
        ]
        for name, table in tables
    ]
    method = Text(
        f"A smaller gap is found less than {percent(POWER, 0)} of the time by one test at the 5% level, "
        "between systems that disagree as often as the median pair here. "
        "Open answers and groups make it larger."
    )
    table = Table(["Questions", "Pairs with no order shown", "Smallest detectable gap, in points"], rows)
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
    return Section(f"{summary.measure.capitalize()} and cost", blocks, terminal=True)


def _gap(resolution: Resolution) -> str:
    return f"{resolution.detectable_gap * 100:.1f}" if resolution.disagreements >= FEWEST_DISAGREEMENTS else NONE


def _routing(routing: Routing) -> Section:
    units = "groups" if routing.by_group else "questions"
    scores = [
        Interval("Routed, in sample", routing.in_sample, note="flatters: chosen on these questions"),
        Interval("Routed, held out", routing.held_out),
        Interval("Best single system, held out", routing.best_single),
    ]
    table = [[name, system, f"{routing.changes[name]} of {routing.folds}"] for name, system in routing.table.items()]
    return Section(
        "Routing by category",
        [
            Text(
                "Sending each category to its best system flatters the score if the systems are picked on the very "
                f"questions that are reported. For the held-out score, the {units} were dealt into {routing.folds} "
                "folds, and each fold was answered by the systems that were best on the others. Quote that one."
            ),
            IntervalPlot("Score", "Correct", scores),
            Text(
                f"Held out, routing gains {with_interval(routing.gain, points)} points on the best single "
                f"system. In {routing.tables_changed} of the {routing.folds} folds, another table was chosen than this:"
            ),
            Table(["Category", "System", "Folds that chose another"], table, labels=2),
        ],
    )
