"""The figures of `diff`: how each system's score moves, and the ranking under both keys."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

from judgeaudit.commands.estimate import KeyScores, scores_under_keys
from judgeaudit.judges import JudgeId
from judgeaudit.records import Grading, Record
from judgeaudit.runs.provenance import as_given_now, judging_difference, known_differences
from judgeaudit.scoring.comparison import LeaderboardPlace, SystemGap, rank_systems
from judgeaudit.scoring.grades import Graded
from judgeaudit.stats import Bounds, Observation, Rate, bootstrap_mean, question_rate
from judgeaudit.stats.questions import with_range
from keyfix.commands.diff.changes import Change
from keyfix.commands.diff.regrades import Regraded

Systems = Mapping[str, Sequence[Regraded]]


class Movement(Record):
    """A score under both keys. `gained` and `lost` take `correct` alone as right, and their ranges do not."""

    original: Rate
    corrected: Rate
    delta: Rate  # This is corrected minus original.
    gained: int
    lost: int
    gained_range: tuple[int, int]  # These are the least and the most, however uncertain verdicts fall.
    lost_range: tuple[int, int]
    fixed: int  # This many fixes are counted.


class SystemDiff(Movement):
    name: str
    published: Rate
    after_removals: Rate  # `original` differs from this where our judge replaced recorded verdicts.
    gained_ids: list[str]
    lost_ids: list[str]
    categories: dict[str, Movement]
    error_types: dict[str, Movement]  # Each is the whole score, with the fixes of one type alone.
    found_by: dict[str, Movement]  # Each is the whole score, with one finder's fixes alone.
    judged: int
    kept: int  # This many answers keep their recorded verdicts.
    unscored: int
    grading: Grading  # This stands behind the recorded verdicts.
    mixed: bool  # Its scores rest on more than one judge, or may.
    people: KeyScores | None  # With labels, this has the score that people would give under each key.


class Removed(Record):
    id: str
    kind: str
    question: str
    corrected_question: str | None
    error_type: str


class PairChange(Record):
    a: str
    b: str
    original: SystemGap
    corrected: SystemGap
    order_changed: bool
    significance_changed: bool


class Ranking(Record):
    original: list[LeaderboardPlace]
    corrected: list[LeaderboardPlace]
    changed_pairs: list[PairChange]


class DiffSummary(Record):
    systems: list[SystemDiff]  # These are in the order given.
    fixed: int
    removed: list[Removed]
    found_by: dict[str, int]  # This counts the fixed and the removed.
    ranking: Ranking | None
    ranking_with_removed: list[LeaderboardPlace] | None  # This is on every question of the original key.
    not_ranked: str | None  # This says why several systems could not be ranked.


def summarise_diff(
    regraded: Systems, gradings: Mapping[str, Grading], judge: JudgeId, labels: Path | None, seed: int
) -> DiffSummary:
    changes = {item.change.original.id: item.change for own in regraded.values() for item in own if item.change}
    systems = [_system(name, own, gradings[name], judge, labels, seed) for name, own in regraded.items()]
    obstacle = _obstacle(systems, regraded, judge) if len(systems) > 1 else None
    is_ranked = len(systems) > 1 and not obstacle
    return DiffSummary(
        systems=systems,
        fixed=sum(not change.removes for change in changes.values()),
        removed=[_removed(change) for change in changes.values() if change.removes],
        found_by=dict(sorted(Counter(change.found_by for change in changes.values()).items())),
        ranking=_rank_under_both(regraded, seed) if is_ranked else None,
        ranking_with_removed=_rank_with_removed(regraded, seed) if is_ranked else None,
        not_ranked=obstacle,
    )


def _system(
    name: str, items: Sequence[Regraded], grading: Grading, judge: JudgeId, labels: Path | None, seed: int
) -> SystemDiff:
    staying = [item for item in items if not item.removed]
    answered = [item for item in staying if item.original.answer]
    judged = sum(item.judged for item in answered)
    return SystemDiff(
        **dict(_movement(staying, seed)),
        name=name,
        published=question_rate(_observed(item.published for item in items)),
        after_removals=question_rate(_observed(item.published for item in staying)),
        gained_ids=[item.original.question.id for item in staying if item.effect == "gained"],
        lost_ids=[item.original.question.id for item in staying if item.effect == "lost"],
        categories={
            category: _movement([item for item in staying if item.original.question.category == category], seed)
            for category in sorted({item.original.question.category for item in staying})
        },
        error_types=_apart(staying, attrgetter("error_type"), seed),
        found_by=_apart(staying, attrgetter("found_by"), seed),
        judged=judged,
        kept=len(answered) - judged,
        unscored=sum(item.effect == "unscored" for item in staying),
        grading=grading,
        mixed=0 < judged < len(answered) and judging_difference(grading, as_given_now(judge)) is not None,
        people=_people(labels, staying) if labels and staying else None,
    )


def _people(labels: Path, items: Sequence[Regraded]) -> KeyScores | None:
    """Give people's scores. While changed questions lack labels, a point would be a guess, so intervals stand alone."""
    before = [(item.original.question, item.original.answer) for item in items]
    after = [(item.corrected.question, item.corrected.answer) for item in items]
    scores = scores_under_keys(labels, before, after)
    if scores is None or not scores.unlabelled:
        return scores
    rates = {name: rate.model_copy(update={"value": None}) for name, rate in scores if isinstance(rate, Rate)}
    return scores.model_copy(update=rates)


def _observed(grades: Iterable[Graded]) -> list[Observation]:
    return [(graded.question, graded.bounds) for graded in grades]


def _apart(items: Sequence[Regraded], label: Callable[[Change], str], seed: int) -> dict[str, Movement]:
    """Give the whole score's movement for each label, with the fixes of every other label undone."""

    def alone(item: Regraded, name: str) -> Regraded:
        return (
            replace(item, change=None, corrected=item.original) if item.change and label(item.change) != name else item
        )

    names = sorted({label(item.change) for item in items if item.change})
    return {name: _movement([alone(item, name) for item in items if item.counts], seed) for name in names}


def _movement(items: Sequence[Regraded], seed: int) -> Movement:
    items = [item for item in items if item.counts]
    possible = [item.possible_effects for item in items if item.change]
    return Movement(
        original=question_rate(_observed(item.original for item in items)),
        corrected=question_rate(_observed(item.corrected for item in items)),
        delta=_delta(items, seed),
        gained=sum(item.effect == "gained" for item in items),
        lost=sum(item.effect == "lost" for item in items),
        gained_range=(possible.count({"gained"}), sum("gained" in effects for effects in possible)),
        lost_range=(possible.count({"lost"}), sum("lost" in effects for effects in possible)),
        fixed=len(possible),
    )


def _delta(items: Sequence[Regraded], seed: int) -> Rate:
    """Give the mean change. One uncertain verdict on a fixed question makes it a range, since fixes are few."""

    def mean(changes: Sequence[float]) -> Rate:
        return bootstrap_mean(changes, seed, (-1, 1), [item.original.question.group for item in items])

    if items and not any(item.change for item in items):  # The two keys are one, so the difference is no estimate.
        return Rate(value=0, low=0, high=0, n=len(items))
    unmoved = Bounds(0, 0), Bounds(0, 0)
    pairs = [(item.original.bounds, item.corrected.bounds) if item.change else unmoved for item in items]
    proven = mean([new.least - old.least for old, new in pairs])
    spans = [Bounds(new.least - old.most, new.most - old.least) for old, new in pairs]
    if all(span.least == span.most for span in spans):
        return proven
    return with_range(proven, mean([span.least for span in spans]), mean([span.most for span in spans]), spans)


def _removed(change: Change) -> Removed:
    return Removed(
        id=change.original.id,
        kind=change.kind,
        question=change.original.text,
        corrected_question=change.corrected.text_with_choices if change.kind == "reworded" else None,
        error_type=change.error_type,
    )


def _obstacle(systems: Sequence[SystemDiff], regraded: Systems, judge: JudgeId) -> str | None:
    """Say why the systems cannot be ranked, or return None if they can."""
    remedy = "--regrade-all puts one judge and rubric behind every verdict."
    recorders = {system.name: system.grading for system in systems if system.kept}
    if unknown := [name for name, recorder in recorders.items() if not recorder.judge]:
        return f"The judge behind the recorded verdicts of {', '.join(unknown)} is unknown. {remedy}"
    gradings = [*recorders.values(), *[as_given_now(judge)] * any(system.judged for system in systems)]
    for other in gradings:
        if difference := judging_difference(gradings[0], other):
            part, first, second = difference
            return f"The verdicts come from several judges or rubrics: the {part} is {first} or {second}. {remedy}"
    if tracks := known_differences({system.name: system.grading for system in systems}).get("track"):
        return f"The track differs ({tracks}). Run diff on one track at a time."
    scored = [{item.original.question.id for item in own if item.counts} for own in regraded.values()]
    return None if set.intersection(*scored) else "No question has a verdict for every system."


def _rank_under_both(systems: Systems, seed: int) -> Ranking:
    counted = {name: [item for item in own if item.counts] for name, own in systems.items()}
    before = rank_systems({name: _observed(item.original for item in own) for name, own in counted.items()}, seed)
    after = rank_systems({name: _observed(item.corrected for item in own) for name, own in counted.items()}, seed)
    pairs = [
        PairChange(
            a=old.a,
            b=old.b,
            original=old,
            corrected=new,
            order_changed=old.leader != new.leader,
            significance_changed=old.winner != new.winner,
        )
        for old, new in zip(before.pairs, after.pairs, strict=True)
    ]
    changed = [pair for pair in pairs if pair.order_changed or pair.significance_changed]
    return Ranking(original=before.places, corrected=after.places, changed_pairs=changed)


def _rank_with_removed(systems: Systems, seed: int) -> list[LeaderboardPlace] | None:
    """Rank on every question of the original, if some were removed and one judge stands behind them all."""
    removed = [item for own in systems.values() for item in own if item.removed and item.original.answer]
    kept = {item.judged for own in systems.values() for item in own if not item.change and item.original.answer}
    if not removed or {item.judged for item in removed} != kept:
        return None
    return rank_systems({name: _observed(item.original for item in own) for name, own in systems.items()}, seed).places
