"""The report of `diff`."""

from collections.abc import Iterator, Mapping, Sequence

from judgeaudit.commands.compare import reading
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
    p_value,
    percent,
    points,
    with_interval,
)
from judgeaudit.pages.system_charts import Slope, SlopeChart
from judgeaudit.runs.provenance import judge_behind
from judgeaudit.scoring.comparison import Place
from keyfix.commands.diff.cases import answer_browser, question_browser
from keyfix.commands.diff.changes import UNSPECIFIED
from keyfix.commands.diff.ranking import Ranking
from keyfix.commands.diff.regrades import Regraded
from keyfix.commands.diff.summary import DiffSummary, Movement, SystemDiff

_FINDERS = {"audit": "the random sample", "screen": "the key's own signals", "systems": "systems' failures"}

_MOST_TIES_NAMED = 3


def diff_report(key: str, summary: DiffSummary, judge: JudgeId, regraded: Mapping[str, Sequence[Regraded]]) -> Report:
    systems = summary.systems
    sections = [_differences(systems), _steps(systems, judge)]
    if summary.ranking:
        sections.append(_ranking(summary.ranking))
    if summary.ranking_with_removed:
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
    return Report(f"Scores under the corrected {key}", list(_findings(summary, judge)), sections, main=_scores(systems))


def bias_warnings(summary: DiffSummary) -> list[str]:
    warnings = []
    if through_systems := summary.found_by.get("systems"):
        warnings.append(
            f"Systems' failures led to {count(through_systems, 'correction')}. Such corrections favour those systems: "
            "a wrong gold that they happened to match is never found that way."
        )
    if unspecified := summary.found_by.get(UNSPECIFIED):
        warnings.append(
            f"There is no found_by on {count(unspecified, 'correction')}. "
            "Corrections that were found through systems' failures favour those systems."
        )
    return warnings


def _findings(summary: DiffSummary, judge: JudgeId) -> Iterator[tuple[Tone, str]]:
    yield "neutral", _headline(summary)
    if summary.ranking:
        yield "neutral", _ranking_sentence(summary.ranking)
    if summary.ranking and summary.ranking_with_removed:
        orders = zip(summary.ranking_with_removed, summary.ranking.original, strict=True)
        moved = sum(old.name != new.name for old, new in orders)
        yield "neutral", f"Leaving out the removed questions changes the place of {count(moved, 'system')}."
    if mixed := [system.name for system in summary.systems if system.mixed]:
        yield (
            "unsure",
            f"Judges are mixed for {', '.join(mixed)}: {judge.label} judged the fixed questions under both keys, and "
            "the rest keep their recorded verdicts. The differences come from the key alone.",
        )
    if summary.not_ranked:
        yield "unsure", f"The systems are not ranked. {summary.not_ranked}"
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
    moves = {system.name: round(abs(system.delta.value or 0), 12) for system in summary.systems}
    moved, *level = [system for system in summary.systems if moves[system.name] == max(moves.values())]
    if not moves[moved.name]:
        return f"{fixed}, no score moves.{removed}"
    if len(level) >= _MOST_TIES_NAMED:
        size = f"{100 * moves[moved.name]:.2f} points"
        return f"{fixed}, {len(level) + 1} systems share the largest move, of {size}.{removed}"
    if level:
        ties = ", ".join(f"{system.name} by {with_interval(system.delta, points)}" for system in (moved, *level))
        return f"{fixed}, the largest moves are equal, in points: {ties}.{removed}"
    most = " most," if len(summary.systems) > 1 else ""
    return (
        f"{fixed}, {moved.name} moves{most} by {with_interval(moved.delta, points)} "
        f"points: {moved.gained:,} gained and {moved.lost:,} lost.{removed}"
    )


def _ranking_sentence(ranking: Ranking) -> str:
    order = sum(pair.order_changed for pair in ranking.changed_pairs)
    significance = sum(pair.significance_changed for pair in ranking.changed_pairs)
    changed = {"order": order, "significance": significance}
    parts = [f"the {what} of {count(pairs, 'pair')}" for what, pairs in changed.items() if pairs]
    return f"The fixes change {' and '.join(parts) or 'neither the order nor the significance of any pair'}."


def _scores(systems: Sequence[SystemDiff]) -> Table:
    rows = [
        [
            s.name,
            percent(s.original.value),
            percent(s.corrected.value),
            with_interval(s.delta, points),
            f"{s.gained:,}",
            f"{s.lost:,}",
        ]
        for s in systems
    ]
    return Table(["System", "Original", "Corrected", "Points [95% interval]", "Gained", "Lost"], rows)


def _differences(systems: Sequence[SystemDiff]) -> Section:
    rows = [
        Interval(s.name, s.delta, note=f"{s.gained:,} gained, {s.lost:,} lost", link={"System": s.name})
        for s in systems
    ]
    scores = [[s.name, with_interval(s.original), with_interval(s.corrected)] for s in systems]
    blocks: list[Block] = [
        IntervalPlot("System", "Points", rows, line=0, differences=True),
        Table(["System", "Original key [95% interval]", "Corrected key [95% interval]"], scores),
    ]
    return Section("Corrected key minus original", blocks, terminal=True)


def _steps(systems: Sequence[SystemDiff], judge: JudgeId) -> Section:
    columns = ["System", "Published", "After removals", "Judged again", "After the fixes"]
    steps = [
        [s.name, *(percent(rate.value) for rate in (s.published, s.after_removals, s.original, s.corrected))]
        for s in systems
    ]
    method = Text(
        f'"Judged again" is still under the original key, with the verdicts of {judge.label} where it was asked. '
        "That step is a change of judge. The last step, and the difference above, come from the fixes alone."
    )
    verdicts = [[s.name, _recorder(s), f"{s.kept:,}", f"{s.judged:,}"] for s in systems]
    sources = Table(["System", "Recorded by", "Recorded verdicts kept", "Answers judged here"], verdicts, labels=2)
    return Section("Step by step", [Table(columns, steps), method, sources], terminal=True)


def _recorder(system: SystemDiff) -> str:
    recorder = judge_behind(system.grading)
    return recorder.label if recorder else "unknown"


def _ranking(ranking: Ranking) -> Section:
    before = {place.name: place for place in ranking.original}
    slopes = [
        Slope(new.name, (old.in_common.value or 0, new.in_common.value or 0), (old.rank, new.rank))
        for new in ranking.corrected
        for old in [before[new.name]]
    ]
    blocks: list[Block] = [SlopeChart(("Original key", "Corrected key"), slopes)]
    rows = [
        [pair.a, pair.b, side, reading(test, test), with_interval(test.delta, points), p_value(test.p_adjusted)]
        for pair in ranking.changed_pairs
        for side, test in {"original": pair.original, "corrected": pair.corrected}.items()
    ]
    if rows:
        columns = ["A", "B", "Key", "Reading", "A minus B [95% interval]", "Adjusted p"]
        blocks += [Text("The pairs whose order or significance changes:"), Table(columns, rows, labels=4)]
    return Section("Ranking", blocks, terminal=True)


def _ranking_by_removals(before: Sequence[Place], ranking: Ranking | None) -> Section:
    after = {place.name: (position, place) for position, place in enumerate(ranking.original if ranking else (), 1)}
    rows = [
        [
            old.name,
            percent(old.in_common.value),
            percent(new.in_common.value),
            f"{was} → {now}",
            f"{old.rank} → {new.rank}",
        ]
        for was, old in enumerate(before, 1)
        for now, new in [after[old.name]]
    ]
    method = Text(
        "Both scores are under the original golds. A place is the order of the scores. A rank is one more than the "
        "number of systems shown to be better."
    )
    table = Table(["System", "All questions", "Without the removed", "Place", "Rank"], rows)
    return Section("What dropping and rewording questions does", [table, method], terminal=True)


def _by_finder(systems: Sequence[SystemDiff]) -> Section:
    moves = {s.name: {_FINDERS.get(finder, finder): move for finder, move in s.found_by.items()} for s in systems}
    alone = Text(
        "Each row is the whole score, with one kind of fix alone. The random sample's fixes favour no system, "
        "but are only a sample of the errors."
    )
    return Section("By how the errors were found", [_movements("Found by", moves), alone], terminal=True)


def _movements(heading: str, systems: Mapping[str, Mapping[str, Movement]]) -> Table:
    columns = [heading, "System", "Fixed", "Original", "Corrected", "Difference [95% interval]", "Gained", "Lost"]
    rows = [
        [
            *(label, name, f"{move.fixed:,}", percent(move.original.value), percent(move.corrected.value)),
            *(with_interval(move.delta, points), f"{move.gained:,}", f"{move.lost:,}"),
        ]
        for name, moves in systems.items()
        for label, move in moves.items()
    ]
    return Table(columns, sorted(rows, key=lambda row: row[0]), labels=2)
