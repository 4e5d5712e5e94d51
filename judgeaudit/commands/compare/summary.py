"""The figures of `compare`."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Literal

from judgeaudit.commands.compare.routing import Routing, measure_routing
from judgeaudit.errors import InputError
from judgeaudit.records import Grading, Record
from judgeaudit.runs.provenance import known_differences, unknown_parts
from judgeaudit.scoring.comparison import LeaderboardPlace, Resolution, SystemGap, rank_systems
from judgeaudit.scoring.grades import Graded
from judgeaudit.scoring.points import Score, led_by_points, measure_points, point_shares


class RankedSystem(Score, LeaderboardPlace):
    grading: Grading
    cost_per_question: float | None


class CompareSummary(Record):
    measure: Literal["accuracy", "points"]  # The systems are ranked and tested by this.
    systems: list[RankedSystem]  # The best comes first.
    pairs: list[SystemGap]
    overall: Resolution
    by_category: Resolution  # This takes the comparisons of every category together.
    categories: dict[str, Resolution]
    frontier: list[str]  # No other system beats these in both accuracy and cost. The cheapest comes first.
    routing: Routing | None  # It is given for accuracy, where there are several categories.
    mixed: dict[str, str]  # These parts of the set-ups are known to differ.
    unknown: dict[str, list[str]]  # These parts are unknown for some systems.


def summarise_comparison(
    graded: Mapping[str, Sequence[Graded]], gradings: Mapping[str, Grading], seed: int
) -> CompareSummary:
    by_points = _by_points(graded)
    shares = {
        name: point_shares(own) if by_points else [(item.question, item.bounds) for item in own]
        for name, own in graded.items()
    }
    board = rank_systems(shares, seed, partial_credit=by_points)
    systems = [
        RankedSystem(
            **dict(place),
            **dict(measure_points(graded[place.name], seed)),
            grading=gradings[place.name],
            cost_per_question=_mean_cost(graded[place.name]),
        )
        for place in board.places
    ]
    gaps = [(category, gap) for pair in board.pairs for category, gap in pair.categories.items()]
    return CompareSummary(
        measure="points" if by_points else "accuracy",
        systems=systems,
        pairs=board.pairs,
        overall=Resolution.of(board.pairs),
        by_category=Resolution.of([gap for _, gap in gaps]),
        categories={
            name: Resolution.of([gap for category, gap in gaps if category == name]) for name in sorted(dict(gaps))
        },
        frontier=_frontier(systems),
        routing=None if by_points else measure_routing(shares, seed),
        mixed=known_differences(gradings),
        unknown=unknown_parts(gradings),
    )


def _by_points(graded: Mapping[str, Sequence[Graded]]) -> bool:
    """Tell whether to compare points: where there is no gold, or where every answer's criteria were marked."""
    if not any(map(led_by_points, graded.values())):
        return all(item.parts for own in graded.values() for item in own)
    if unmarked := [name for name, own in graded.items() if not any(item.parts for item in own)]:
        raise InputError(f"{unmarked[0]} has no marks on criteria, so it has no points to compare. Grade it first.")
    return True


def _mean_cost(graded: Sequence[Graded]) -> float | None:
    costs = [item.answer.cost for item in graded if item.answer and item.answer.cost is not None]
    return fmean(costs) if costs else None


def _frontier(systems: Sequence[RankedSystem]) -> list[str]:
    """Leave out each system that another matches or beats for no more money, however its open answers turn out."""
    priced = {
        one.name: (one.cost_per_question, *one.in_common.ends) for one in systems if one.cost_per_question is not None
    }
    unbeaten = [
        name
        for name, (cost, _, most) in priced.items()
        if not any(other != priced[name] and other[0] <= cost and other[1] >= most for other in priced.values())
    ]
    return sorted(unbeaten, key=priced.__getitem__) if len(priced) > 1 else []
