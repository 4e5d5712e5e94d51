"""Corrected differences between systems, and what becomes of the judge's ranking."""

import math
from collections.abc import Sequence
from itertools import combinations
from statistics import NormalDist, fmean
from typing import Literal

from judgeaudit.commands.estimate.samples import Sample
from judgeaudit.commands.estimate.scores import FEWEST_LABELS, SystemEstimate, as_rate
from judgeaudit.records import Record
from judgeaudit.stats import ALPHA, Rate, holm
from judgeaudit.stats.intervals import Z
from judgeaudit.stats.stratified import Bracket, difference, stratified_share

Fate = Literal["survives", "reversed", "not shown"]


class CorrectedPair(Record):
    a: str
    b: str
    delta: Rate  # a minus b, corrected, on the questions that both have
    judged_delta: float
    p_adjusted: float
    order: Fate  # of the judge's


class CorrectedRanking(Record):
    judged: list[str]  # best first
    corrected: list[str]
    order: Fate


def compare_samples(samples: Sequence[Sample]) -> list[CorrectedPair]:
    """Each system is corrected by its own labels alone. A pair with too few labels in common is left out."""
    gaps = {(a.name, b.name): gap for a, b in combinations(samples, 2) if (gap := _gap(a, b))}
    adjusted = holm([_p_value(corrected) for corrected, _, _ in gaps.values()])
    return [
        CorrectedPair(
            a=a,
            b=b,
            delta=as_rate(corrected, n, lowest=-1),
            judged_delta=judged,
            p_adjusted=p,
            order="not shown" if p >= ALPHA else "survives" if corrected.value * judged > 0 else "reversed",
        )
        for ((a, b), (corrected, judged, n)), p in zip(gaps.items(), adjusted, strict=True)
    ]


def rank(systems: Sequence[SystemEstimate], pairs: Sequence[CorrectedPair]) -> CorrectedRanking | None:
    if len(systems) < 2 or len(pairs) < math.comb(len(systems), 2):
        return None
    fates = {pair.order for pair in pairs}
    return CorrectedRanking(
        judged=[one.name for one in sorted(systems, key=lambda one: -(one.judged.value or 0))],
        corrected=[one.name for one in sorted(systems, key=lambda one: -(one.corrected.value or 0))],
        order="reversed" if "reversed" in fates else "not shown" if "not shown" in fates else "survives",
    )


def _gap(a: Sample, b: Sample) -> tuple[Bracket, float, int] | None:
    """The labels' errors are taken as independent. They tend to go together, which makes that the cautious side."""
    theirs = {unit.id: unit for unit in b.units}
    shared = [(unit, theirs[unit.id]) for unit in a.units if unit.id in theirs]
    ids = {unit.id for unit, _ in shared}
    labelled = (sum(own.labels.get(id_) is not None for id_ in ids) for own in (a, b))
    if not ids or min(labelled) < min(FEWEST_LABELS, len(ids)):
        return None
    first, second = (stratified_share(own.counts(lambda unit: unit.id in ids)) for own in (a, b))
    gap = difference(first, second)
    chances = [(_chance(a, x.id, x.stratum), _chance(b, y.id, y.stratum)) for x, y in shared if x.record != y.record]
    discordant = (math.fsum(p * (1 - q) + q * (1 - p) for p, q in chances) + 1) / (len(ids) + 2)
    margin = Z * math.sqrt(max(discordant - gap.value**2, 1 / len(ids)) / len(ids))
    judged = [x.share - y.share for x, y in shared if x.share is not None and y.share is not None]
    return gap.widened(margin, margin), fmean(judged) if judged else 0.0, len(ids)


def _chance(sample: Sample, id_: str, stratum: str) -> float:
    """That people call an answer right."""
    label = sample.labels.get(id_)
    return sample.shares[stratum] if label is None else float(label)


def _p_value(gap: Bracket) -> float:
    """With the undecided answers all going against the gap."""
    nearest, margin = (gap.least, gap.least - gap.low) if gap.value > 0 else (-gap.most, gap.high - gap.most)
    return 1.0 if nearest <= 0 else 2 * NormalDist().cdf(-Z * nearest / margin)
