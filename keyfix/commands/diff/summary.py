"""What `diff` reports."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter

from judgeaudit.judges import JudgeId
from judgeaudit.records import Grading, Record
from judgeaudit.runs.provenance import as_given_now, judging_difference, known_differences
from judgeaudit.scoring.comparison import Place
from judgeaudit.stats import Rate, paired, question_rate
from keyfix.commands.diff.changes import Change
from keyfix.commands.diff.ranking import Ranking, rank_under_both, rank_with_removed
from keyfix.commands.diff.regrades import Regraded


class Movement(Record):
    original: Rate
    corrected: Rate
    delta: Rate  # corrected minus original
    gained: int
    lost: int
    fixed: int  # the questions whose fix is counted


class SystemDiff(Movement):
    name: str
    published: Rate
    after_removals: Rate  # `original` differs from it where our judge replaced recorded verdicts
    gained_ids: list[str]
    lost_ids: list[str]
    categories: dict[str, Movement]
    error_types: dict[str, Movement]  # the whole score, with the fixes of one type alone
    found_by: dict[str, Movement]  # likewise
    judged: int
    kept: int  # the answers that keep their recorded verdicts
    unscored: int
    grading: Grading  # behind those
    mixed: bool  # its scores rest on more than one judge, or may


class Removed(Record):
    id: str
    kind: str
    question: str
    corrected_question: str | None
    error_type: str


class DiffSummary(Record):
    systems: list[SystemDiff]  # in the order given
    fixed: int
    removed: list[Removed]
    found_by: dict[str, int]  # of the fixed and the removed
    ranking: Ranking | None
    ranking_with_removed: list[Place] | None  # under the original key, where every system was judged on the removed too
    not_ranked: str | None  # why not, where there are several systems


def summarise_diff(
    regraded: Mapping[str, Sequence[Regraded]], gradings: Mapping[str, Grading], judge: JudgeId, seed: int
) -> DiffSummary:
    changes = {item.change.original.id: item.change for own in regraded.values() for item in own if item.change}
    systems = [_system(name, own, gradings[name], judge, seed) for name, own in regraded.items()]
    obstacle = _obstacle(systems, regraded, judge) if len(systems) > 1 else None
    return DiffSummary(
        systems=systems,
        fixed=sum(not change.removes for change in changes.values()),
        removed=[_removed(change) for change in changes.values() if change.removes],
        found_by=dict(sorted(Counter(change.found_by for change in changes.values()).items())),
        ranking=rank_under_both(regraded, seed) if len(systems) > 1 and not obstacle else None,
        ranking_with_removed=rank_with_removed(regraded, seed) if len(systems) > 1 and not obstacle else None,
        not_ranked=obstacle,
    )


def _system(name: str, items: Sequence[Regraded], grading: Grading, judge: JudgeId, seed: int) -> SystemDiff:
    staying = [item for item in items if not item.removed]
    answered = [item for item in staying if item.original.answer]
    judged = sum(item.judged for item in answered)
    return SystemDiff(
        **dict(_movement(staying, seed)),
        name=name,
        published=_published(items),
        after_removals=_published(staying),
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
    )


def _published(items: Sequence[Regraded]) -> Rate:
    return question_rate((item.published.question, item.published.ruling.share) for item in items)


def _apart(items: Sequence[Regraded], label: Callable[[Change], str], seed: int) -> dict[str, Movement]:
    fixes = {item.change.original.id: label(item.change) for item in items if item.change}
    return {
        name: _movement(items, seed, only={id_ for id_, own in fixes.items() if own == name})
        for name in sorted(set(fixes.values()))
    }


def _movement(items: Sequence[Regraded], seed: int, only: set[str] | None = None) -> Movement:
    """The scores before and after the fixes, or after those to the questions in `only`."""
    questions, before, after, fixed = [], [], [], 0
    for item in items:
        if shares := item.shares:
            counts = item.change is not None and (only is None or item.original.question.id in only)
            questions.append(item.original.question)
            before.append(shares[0])
            after.append(shares[1] if counts else shares[0])
            fixed += counts
    test = paired(after, before, seed=seed)
    # With nothing fixed the two keys are one, so the difference is no estimate.
    delta = test.delta if fixed or not questions else Rate(value=0, low=0, high=0, n=len(questions))
    return Movement(
        original=question_rate(zip(questions, before, strict=True)),
        corrected=question_rate(zip(questions, after, strict=True)),
        delta=delta,
        gained=test.only_a,
        lost=test.only_b,
        fixed=fixed,
    )


def _removed(change: Change) -> Removed:
    return Removed(
        id=change.original.id,
        kind=change.kind,
        question=change.original.text,
        corrected_question=change.corrected.text_with_choices if change.kind == "reworded" else None,
        error_type=change.error_type,
    )


def _obstacle(systems: Sequence[SystemDiff], regraded: Mapping[str, Sequence[Regraded]], judge: JudgeId) -> str | None:
    """Why the systems cannot be ranked, if they cannot."""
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
    scored = [{item.original.question.id for item in own if item.shares} for own in regraded.values()]
    return None if set.intersection(*scored) else "No question has a verdict for every system."
