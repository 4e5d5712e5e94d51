"""The report of `diff`."""

from collections.abc import Iterator, Mapping, Sequence

from judgeaudit.judges import JudgeId
from judgeaudit.pages import (
    Block,
    Interval,
    IntervalPlot,
    Report,
    Section,
    Table,
    Text,
    Tone,
    count,
    figure,
    order_in_words,
    p_value,
    percent,
    points,
    with_interval,
)
from judgeaudit.pages.charts import Slope, SlopeChart
from judgeaudit.pages.figures import Writer, short_figure
from judgeaudit.runs.provenance import as_given_now, judge_behind, judging_difference
from judgeaudit.scoring.comparison import LeaderboardPlace
from judgeaudit.stats import Rate
from keyfix.commands.diff.cases import answer_browser, question_browser
from keyfix.commands.diff.changes import UNSPECIFIED
from keyfix.commands.diff.summary import DiffSummary, Movement, Ranking, SystemDiff, Systems

_FINDERS = {
    "audit": "the random sample",
    "screen": "the key's own signals",
    "systems": "systems' failures",
    "reports": "users' reports",
}
_FIGURES = ["Old key", "New key", "Points [95% interval]", "Gained", "Lost"]


def diff_report(key: str, summary: DiffSummary, judge: JudgeId, regraded: Systems) -> Report:
    systems = summary.systems
    people = _peoples_scores(systems)
    sections = [_differences(systems), _steps(systems, judge)]
    if people.rows:
        sections.insert(0, Section("The score that people would give", [people], terminal=True))
    if summary.ranking:
        sections.append(_ranking(summary.ranking))
    if summary.ranking and summary.ranking_with_removed:
        sections.append(_ranking_by_removals(summary.ranking_with_removed, summary.ranking))
    if summary.fixed:
        if set(summary.found_by) != {UNSPECIFIED}:
            sections.append(_by_finder(systems))
        types, categories = {s.name: s.error_types for s in systems}, {s.name: s.categories for s in systems}
        alone = Text("Each row is the whole score, with the fixes of one type alone.")
        sections.append(Section("By category", [_movements("Category", categories)], folded=len(systems) > 3))
        sections.append(Section("By error type", [_movements("Error type", types), alone], folded=len(systems) > 3))
    sections += [
        Section("The changed questions, across systems", [question_browser(regraded)]),
        Section("The answers, one by one", [answer_browser(regraded)], folded=True),
    ]
    kept = ", with recorded verdicts on the unchanged questions" * any(system.kept for system in systems)
    return Report(
        f"Scores under two versions of {key}",
        list(_findings(summary, judge)),
        sections,
        main=people if people.rows else _scores(systems),
        judge=judge.label + kept,
    )


def _findings(summary: DiffSummary, judge: JudgeId) -> Iterator[tuple[Tone, str]]:
    systems = summary.systems
    yield from (("neutral", sentence) for sentence in _peoples_headline(systems))
    yield "neutral", _headline(summary)
    if rejudging := _rejudging(systems, judge):
        yield "unsure", rejudging
    if uncertain := sum(system.delta.range.uncertain for system in systems if system.delta.range):
        yield (
            "unsure",
            f"The judge is uncertain of {count(uncertain, 'answer')} to the fixed questions, so the moves are ranges. "
            "A second judge (--fallback) or people's labels (--labels) can settle them.",
        )
    if summary.ranking:
        yield "neutral", _ranking_sentence(summary.ranking)
    if summary.ranking and summary.ranking_with_removed:
        orders = zip(summary.ranking_with_removed, summary.ranking.original, strict=True)
        if moved := sum(old.name != new.name for old, new in orders):
            yield "neutral", f"The removals change the place of {count(moved, 'system')}{_basis(summary.ranking)}."
    if summary.not_ranked:
        yield "unsure", f"The systems are not ranked. {summary.not_ranked}"
    elif mixed := ", ".join(system.name for system in systems if system.mixed):
        yield "unsure", f"Judges are mixed for {mixed}: {judge.label} judged the fixed questions, under both keys."
    for system in summary.systems:
        if system.unscored:
            answers = count(system.unscored, "answer")
            yield "unsure", f"Incomplete: {answers} of {system.name} had no verdict, and stayed out of both scores."


def _headline(summary: DiffSummary) -> str:
    left_out = count(len(summary.removed), "dropped or reworded question")
    removed = f" Both scores leave out {left_out}." if summary.removed else ""
    if not summary.fixed:
        return f"No gold of the scored questions changed, so every difference is exactly zero.{removed}"
    fixed = f"With {count(summary.fixed, 'gold')} fixed"
    ends = sorted(round(end, 12) for system in summary.systems for end in system.delta.ends)
    if not any(ends):
        return f"{fixed}, no score moves.{removed}"
    moved, *others = summary.systems
    if others:  # Which system moves most would be an order, and the uncertain could overturn it.
        return f"{fixed}, the judge's scores move by {points(ends[0])} to {points(ends[-1])} points.{removed}"
    return (
        f"{fixed}, the judge's score for {moved.name} moves by {with_interval(moved.delta, points)} points: "
        f"{_span(moved.gained_range)} gained and {_span(moved.lost_range)} lost.{removed}"
    )


def _peoples_headline(systems: Sequence[SystemDiff]) -> Iterator[str]:
    labelled = {system.name: system.people for system in systems if system.people and system.people.delta.known}
    if moves := "; ".join(f"{name} {_by_labels(people.delta, points)}" for name, people in labelled.items()):
        whose = "a model's labels" if any(people.model_labelled for people in labelled.values()) else "people's labels"
        is_unchecked = any(people.unchecked for people in labelled.values())
        caveat = " Those labels still want controls or second looks." * is_unchecked
        yield f"By {whose}, the new key moves the scores by these points: {moves}.{caveat}"


def _by_labels(rate: Rate, write: Writer = percent) -> str:
    return " to ".join(map(write, rate.interval)) if rate.known and rate.value is None else with_interval(rate, write)


def _rejudging(systems: Sequence[SystemDiff], judge: JudgeId) -> str | None:
    """Say why a score under the old key is not the one that its recorded verdicts give."""
    for system in filter(_was_rejudged, systems):
        scores = f"{system.name} gets {figure(system.original)} here, and {figure(system.after_removals)} as recorded"
        if judging_difference(system.grading, as_given_now(judge)) is None:
            return f"Under the old key, {scores}. The judge is the same: it saw other golds then, or its verdicts vary."
        if not system.kept:
            return f"The judge has changed: these scores are by {judge.label}. Under the old key, {scores}."
    return None


def _was_rejudged(system: SystemDiff) -> bool:
    return system.after_removals.ends != system.original.ends


def _span(ends: tuple[int, int]) -> str:
    return " to ".join(f"{end:,}" for end in dict.fromkeys(ends))


def _basis(ranking: Ranking) -> str:
    is_open = any(place.in_common.range for place in (*ranking.original, *ranking.corrected))
    return ", on proven answers alone" * is_open


def _ranking_sentence(ranking: Ranking) -> str:
    order = sum(pair.order_changed for pair in ranking.changed_pairs)
    significance = sum(pair.significance_changed for pair in ranking.changed_pairs)
    changed = {"order": order, "significance": significance}
    parts = [f"the {what} of {count(pairs, 'pair')}" for what, pairs in changed.items() if pairs]
    what = " and ".join(parts) or "neither the order nor the significance of any pair"
    return f"The fixes change {what}{_basis(ranking)}."


def _figures(move: Movement) -> list[str]:
    scores = [short_figure(rate) if rate.range else figure(rate) for rate in (move.original, move.corrected)]
    return [*scores, with_interval(move.delta, points), _span(move.gained_range), _span(move.lost_range)]


def _scores(systems: Sequence[SystemDiff]) -> Table:
    if not any(map(_was_rejudged, systems)):
        return Table(["System", *_FIGURES], [[system.name, *_figures(system)] for system in systems])
    rows = [[system.name, figure(system.published), *_figures(system)] for system in systems]
    return Table(["System", "Published", *_FIGURES], rows)


def _peoples_scores(systems: Sequence[SystemDiff]) -> Table:
    rows = [
        [s.name, _by_labels(p.original), _by_labels(p.corrected), _by_labels(p.delta, points), f"{p.labels:,}"]
        for s in systems
        if (p := s.people)
    ]
    return Table(["System", "By labels, old key", "By labels, new key", "Points [95% interval]", "Labels"], rows)


def _differences(systems: Sequence[SystemDiff]) -> Section:
    notes = {s.name: f"{_span(s.gained_range)} gained, {_span(s.lost_range)} lost" for s in systems}
    rows = [Interval(s.name, s.delta, note=notes[s.name], link={"System": s.name}) for s in systems]
    scores = [[s.name, with_interval(s.original), with_interval(s.corrected)] for s in systems]
    blocks: list[Block] = [
        IntervalPlot("System", "Points", rows, line=0, differences=True),
        Table(["System", "Old key [95% interval]", "New key [95% interval]"], scores),
    ]
    return Section("The judge's score, new key minus old", blocks, terminal=True)


def _steps(systems: Sequence[SystemDiff], judge: JudgeId) -> Section:
    columns = ["System", "Published", "After removals", "Judged again", "After the fixes"]
    steps = [[s.name, *map(figure, (s.published, s.after_removals, s.original, s.corrected))] for s in systems]
    method = Text(
        f'"Judged again" is still under the old key, with the verdicts of {judge.label} where it was asked. '
        "That step owes nothing to these fixes. The last step, and the difference above, come from them alone."
    )
    recorders = {s.name: recorder.label for s in systems if (recorder := judge_behind(s.grading))}
    verdicts = [[s.name, recorders.get(s.name, "unknown"), f"{s.kept:,}", f"{s.judged:,}"] for s in systems]
    sources = Table(["System", "Recorded by", "Recorded verdicts kept", "Answers judged here"], verdicts, labels=2)
    return Section("Step by step", [Table(columns, steps), method, sources], terminal=True)


def _ranking(ranking: Ranking) -> Section:
    before = {place.name: place for place in ranking.original}
    slopes = [
        Slope.of(new.name, old.in_common, new.in_common, (old.rank, new.rank))
        for new in ranking.corrected
        for old in [before[new.name]]
    ]
    blocks: list[Block] = [SlopeChart(("Old key", "New key"), slopes)]
    rows = [
        [
            pair.a,
            pair.b,
            side,
            order_in_words(test, pair.a, pair.b),
            with_interval(test.delta, points),
            p_value(test.p_deciding),
        ]
        for pair in ranking.changed_pairs
        for side, test in {"old": pair.original, "new": pair.corrected}.items()
    ]
    if rows:
        columns = ["A", "B", "Key", "Reading", "A minus B [95% interval]", "Deciding p"]
        blocks += [Text("The pairs whose order or significance changes:"), Table(columns, rows, labels=4)]
    return Section("Ranking", blocks, terminal=True)


def _ranking_by_removals(before: Sequence[LeaderboardPlace], ranking: Ranking) -> Section:
    after = {place.name: (position, place) for position, place in enumerate(ranking.original, 1)}
    rows = [
        [old.name, figure(old.in_common), figure(new.in_common), f"{was} → {now}", f"{old.rank} → {new.rank}"]
        for was, old in enumerate(before, 1)
        for now, new in [after[old.name]]
    ]
    method = Text(
        "Both scores are under the old golds. A place is the order of the proven answers alone. A rank is one more "
        "than the number of systems shown to be better."
    )
    table = Table(["System", "All questions", "Without the removed", "LeaderboardPlace", "Rank"], rows)
    return Section("What dropping and rewording questions does", [table, method], terminal=True)


def _by_finder(systems: Sequence[SystemDiff]) -> Section:
    moves = {s.name: {_FINDERS.get(finder, finder): move for finder, move in s.found_by.items()} for s in systems}
    alone = Text(
        "Each row is the whole score, with one kind of fix alone. The random sample's fixes favour no system, "
        "but are only a sample of the errors."
    )
    return Section("By how the errors were found", [_movements("Found by", moves), alone], terminal=True)


def _movements(heading: str, systems: Mapping[str, Mapping[str, Movement]]) -> Table:
    columns = [heading, "System", "Fixed", *_FIGURES]
    rows = [
        [label, name, f"{move.fixed:,}", *_figures(move)]
        for name, own in systems.items()
        for label, move in own.items()
    ]
    return Table(columns, sorted(rows, key=lambda row: row[0]), labels=2)
