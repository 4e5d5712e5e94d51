"""The report on a run of `pairwise`."""

from collections import Counter
from collections.abc import Iterator, Sequence

from judgeaudit.commands.pairwise.biases import EVEN, MEASURES, MOST_FLIPS, Bias
from judgeaudit.commands.pairwise.summary import FEWEST_TO_RANK, PairwiseSummary
from judgeaudit.pages import (
    THIS_RUN,
    Block,
    Browser,
    Card,
    HeatMap,
    Interval,
    IntervalPlot,
    NextStep,
    Report,
    Section,
    Table,
    Text,
    Tone,
)
from judgeaudit.pages.figures import count, percent, points, why_incomplete, with_interval
from judgeaudit.runs.run import Row
from judgeaudit.stats import Rate

_TO_LABEL = NextStep("To correct these win rates with people's labels", ["judgeaudit", "label", "push", THIS_RUN])
_WIDE = 0.25  # An interval that is wider than this cannot rule out a large bias.
_MOST_IN_MATRIX = 20  # These are the systems with the highest win rates.
_TONES: dict[str, Tone] = {"found": "bad", "not found": "good", "described": "neutral", "unknown": "unsure"}
_ORDERS = {True: "flipped", False: "agree", None: "not both"}
_PREFERS = {"a": "Prefers A", "b": "Prefers B", "tie": "A tie"}
_NEEDED = {
    "order": "a pair that was judged in both orders",
    "position": "both orders, and a verdict that is no tie",
    "length": "answers of different lengths, and a verdict that is no tie",
    "self-preference": "a verdict between its own answer and another's that is no tie",
    "ties": "a verdict on two answers that differ",
}


def pairwise_report(summary: PairwiseSummary, rows: Sequence[Row], judge: str) -> Report:
    sections = [_win_rates(summary)]
    if len(summary.systems) >= FEWEST_TO_RANK:
        sections += [_matrix(summary), _ranking(summary)]
    cards = [_card(row) for row in sorted(rows, key=lambda row: (row["value"] is not None, not row["flipped"]))]
    sections += [_biases(summary), Section("The pairs", [Browser(cards)])]
    can_label = summary.unscored < len(rows) and any(row["answer_a"] for row in rows)
    return Report(
        "Win rates, and the judge's biases",
        list(_findings(summary, rows)),
        sections,
        next_step=_TO_LABEL if can_label and not all(row["human"] for row in rows) else None,
        judge=judge,
        notes=["Every interval allows for the pairs and orders of one question being alike."],
    )


def _findings(summary: PairwiseSummary, rows: Sequence[Row]) -> Iterator[tuple[Tone, str]]:
    if rated := [one for one in summary.systems if one.win_rate.n and one.name != summary.baseline]:
        best, against = rated[0], f" against {summary.baseline}" if summary.baseline else ""
        wins = f"wins {with_interval(best.win_rate)} of its {count(best.win_rate.asked, 'pair')}{against}"
        yield "neutral", f"{best.name} {wins}, with a tie as half. {_lead(summary, best.name, best.win_rate)}".strip()
    if found := [(name, bias) for name, bias in summary.biases.items() if bias.verdict == "found"]:
        yield from (("bad", _bias_in_words(name, bias, summary)) for name, bias in found)
    else:
        yield from _none_found(summary)
    if summary.one_order:
        lost = "A bias for a position would move the win rates"
        if not summary.consistent.n:
            lost = "Whether the judge changes its verdict with the order, or favours a position, cannot be known"
        yield "unsure", f"Only one order was recorded for {count(summary.one_order, 'pair')}. {lost}."
    if summary.accuracy.n:
        share = f"{with_interval(summary.accuracy)} of {count(summary.accuracy.n, 'verdict')}"
        yield "neutral", f"The judge agrees with {_labels(summary)} in {share}."
    if summary.unscored:
        causes = Counter(cause for row in rows for cause in _failures(row))
        yield "unsure", why_incomplete(count(summary.unscored, "pair"), causes, rated[0].win_rate if rated else Rate())


def _none_found(summary: PairwiseSummary) -> Iterator[tuple[Tone, str]]:
    """Say which biases were looked for. To find none is good news only where the intervals are narrow."""
    biases = {name: bias for name, bias in summary.biases.items() if name != "ties"}
    tested = {
        name: bias.excess if bias.excess.n else bias.rate
        for name, bias in biases.items()
        if bias.verdict == "not found"
    }
    untested = " or ".join(name for name in biases if name not in tested)
    is_wide = any(rate.interval[1] - rate.interval[0] > _WIDE for rate in tested.values())
    doubt = ", but the pairs are too few to rule one out" if is_wide else ""
    rest = f" These pairs cannot settle {untested}." if untested else ""
    if tested:
        yield "unsure" if is_wide else "good", f"No bias was found in {', '.join(tested)}{doubt}.{rest}"


def _lead(summary: PairwiseSummary, name: str, rate: Rate) -> str:
    """Say whether the system with the highest win rate is shown to be the best."""
    if len(summary.systems) < FEWEST_TO_RANK:
        low, high = rate.interval
        return "" if low > EVEN or high < EVEN else "The two are not shown to differ."
    if not summary.ranking or summary.unscored:
        return ""
    if len(first := [one.name for one in summary.ranking if one.best_rank == 1]) > 1:
        return "No one system is shown to rank first."
    return f"{'It' if first == [name] else first[0]} ranks first by this judge."


def _failures(row: Row) -> Iterator[str]:
    for verdict, reason in (("verdict", "reason"), ("swapped", "swapped_reason")) if row["value"] is None else ():
        if row[verdict] is None:
            yield row.get(reason) or "no readable verdict was recorded"


def _labels(summary: PairwiseSummary) -> str:
    return "a model's labels" if summary.labelled_by == "model" else "people's labels"


def _bias_in_words(name: str, bias: Bias, summary: PairwiseSummary) -> str:
    found = bias.verdict == "found"
    share = f"{with_interval(bias.rate)} of {count(bias.rate.n, 'pair' if name == 'order' else 'verdict')}"
    if bias.verdict == "unknown":
        return f"{name.capitalize()} cannot be measured without {_NEEDED[name]}."
    if name == "order":
        limit = f"{'is' if found else 'is not shown to be'} more than {percent(MOST_FLIPS, 0)}"
        return f"The judge changes its verdict with the order in {share}. That {limit}."
    if name == "position":
        opening = f"The judge favours the {bias.favours} position" if found else "No bias for a position was found"
        return f"{opening}. It takes the answer shown first in {share} that are no tie."
    if name == "ties":
        return f"{'The judge hardly tells answers apart. It' if found else 'The judge'} calls a tie in {share}."
    kind = (
        f"the {bias.favours or 'longer'} answer" if name == "length" else f"its own answers ({', '.join(summary.own)})"
    )
    if not bias.excess.n:
        return (
            f"The judge takes {kind} in {share} that are no tie. Such answers may truly be better, so this is no "
            "bias until labels or judgeaudit probe --pairwise show one."
        )
    opening = f"The judge favours {kind}" if found else f"No bias for {kind} was found"
    if bias.verdict == "described":
        opening = f"The judge gives {kind} too much, though a judge that is only weak would do the same"
    return (
        f"{opening}. Against {_labels(summary)} of {count(bias.excess.n, 'pair')}, it moves the win rate "
        f"of such answers by {with_interval(bias.excess, points)} points."
    )


def _win_rates(summary: PairwiseSummary) -> Section:
    rows = [
        Interval(one.name, one.win_rate, note="the baseline" if one.name == summary.baseline else "")
        for one in summary.systems
    ]
    blocks: list[Block] = [IntervalPlot("System", "Win rate", rows, line=EVEN)]
    if by_labels := [Interval(one.name, one.human_win_rate) for one in summary.systems if one.human_win_rate.n]:
        blocks.append(IntervalPlot("System", f"By {_labels(summary)} alone", by_labels, line=EVEN))
    categories = {one.name: one.categories for one in summary.systems[:_MOST_IN_MATRIX]}
    if any(len(rates) > 1 for rates in categories.values()):
        blocks.append(HeatMap("By category", categories, frozenset(categories), unit="pairs"))
    return Section("Win rates", blocks, terminal=True)


def _matrix(summary: PairwiseSummary) -> Section:
    names = [one.name for one in summary.systems[:_MOST_IN_MATRIX]]
    rates = {(one.a, one.b): one.win_rate for one in summary.matchups}
    cells = {a: {b: rates.get((a, b), Rate()) for b in names} for a in names}
    matrix = HeatMap(
        "Row against column", cells, frozenset(names), lambda a, b: {"Systems": _between(a, b)}, unit="pairs"
    )
    blocks: list[Block] = [matrix]
    if len(names) < len(summary.systems):
        blocks.append(Text(f"These are the first {len(names)} systems. summary.json has them all."))
    return Section("Head to head", blocks, terminal=True)


def _ranking(summary: PairwiseSummary) -> Section:
    if not summary.ranking:
        why = Text("A ranking needs scored pairs on several questions that link all the systems.")
        return Section("Ranking", [why])
    rows = [
        [
            one.name,
            f"{one.rating:,.0f} [{one.low:,.0f}, {one.high:,.0f}]",
            " to ".join(map(str, dict.fromkeys([one.best_rank, one.worst_rank]))),
        ]
        for one in summary.ranking
    ]
    method = Text(
        "Bradley-Terry ratings allow for whom each system met. Their mean is 1,000, and a lead of 400 is odds of ten "
        "to one. Ranks overlap where systems are not shown to differ."
    )
    return Section("Ranking", [Table(["System", "Rating [95% interval]", "Rank"], rows), method], terminal=True)


def _biases(summary: PairwiseSummary) -> Section:
    flipped = {"Orders": _ORDERS[True]}
    rows = [
        Interval(
            f"{name.capitalize()}: {MEASURES[name]}",
            bias.rate,
            _TONES[bias.verdict],
            bias.verdict,
            flipped if name == "order" else None,
        )
        for name, bias in summary.biases.items()
    ]
    words = [_bias_in_words(name, bias, summary) for name, bias in summary.biases.items()]
    if not summary.own:
        words.append("No system has the name of the judge's model. If one is that model, name it with --own.")
    return Section("The judge's biases", [IntervalPlot("Bias", "Rate", rows), *map(Text, words)], terminal=True)


def _between(a: str, b: str) -> str:
    return " and ".join(sorted([a, b]))


def _card(row: Row) -> Card:
    def verdict(name: str, reason: str, caution: str = "") -> str:
        said = f"It said{caution}: {row[reason]}" if row[name] and row.get(reason) else row.get(reason, "")
        return f"{_PREFERS.get(row[name], '')}\n{said}".strip()

    fields = {
        "Gold": row["gold"],
        "Answer A": row["answer_a"] or "(empty)",
        "Answer B": row["answer_b"] or "(empty)",
        "With A first": verdict("verdict", "reason"),
        "With B first": verdict(
            "swapped", "swapped_reason", "" if "swapped_votes" in row else ", with the names exchanged"
        ),
        "Label": _PREFERS.get(row["human"], ""),
    }
    winners = {"a": row["system_a"], "b": row["system_b"], "tie": "tie", None: "unscored"}
    facets = {
        "Orders": _ORDERS[row["flipped"]],
        "Systems": _between(row["system_a"], row["system_b"]),
        "Winner": winners[row["preference"]],
        "Category": row["category"],
    }
    if row["human"] and row["preference"]:
        facets["Against the label"] = "same as the label" if row["human"] == row["preference"] else "not as the label"
    return Card(
        row["question"] or row["id"], fields, [f"A: {row['system_a']}", f"B: {row['system_b']}"], facets, row["id"]
    )
