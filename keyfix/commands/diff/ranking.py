"""The ranking under both keys, and the pairs of systems that it treats differently."""

from collections.abc import Mapping, Sequence

from judgeaudit.records import Record
from judgeaudit.scoring.comparison import Leaderboard, Pair, Place, rank_systems
from keyfix.commands.diff.regrades import Regraded


class PairChange(Record):
    a: str
    b: str
    original: Pair
    corrected: Pair
    order_changed: bool
    significance_changed: bool


class Ranking(Record):
    original: list[Place]
    corrected: list[Place]
    changed_pairs: list[PairChange]


def rank_under_both(systems: Mapping[str, Sequence[Regraded]], seed: int) -> Ranking:
    before, after = (_leaderboard(systems, side, seed) for side in (0, 1))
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


def rank_with_removed(systems: Mapping[str, Sequence[Regraded]], seed: int) -> list[Place] | None:
    """None where nothing was removed, or where the removed have verdicts from another judge than the rest."""
    removed = [item for own in systems.values() for item in own if item.removed and item.original.answer]
    kept = {item.judged for own in systems.values() for item in own if not item.change and item.original.answer}
    if not removed or {item.judged for item in removed} != kept:
        return None
    observations = {
        name: [(item.original.question, item.original.ruling.share) for item in own] for name, own in systems.items()
    }
    return rank_systems(observations, seed).places


def _leaderboard(systems: Mapping[str, Sequence[Regraded]], side: int, seed: int) -> Leaderboard:
    observations = {
        name: [(item.original.question, shares[side]) for item in own if (shares := item.shares)]
        for name, own in systems.items()
    }
    return rank_systems(observations, seed)
