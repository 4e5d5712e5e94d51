"""A judge's biases: for an order, a position, a length or its own answers, and for calling everything a tie."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from statistics import fmean
from typing import Literal, NamedTuple

from judgeaudit.commands.pairwise.rates import cluster_of, pooled_rate
from judgeaudit.formats.pairs import SHARES, Pair
from judgeaudit.records import Record
from judgeaudit.stats import Rate, bootstrap_mean, rate, wilson
from judgeaudit.stats.intervals import Z, cluster_variance, t_critical

MOST_FLIPS = 0.10
EVEN = 0.5
_NEARLY_ALL = 0.95
MEASURES = {  # This says what each bias's rate counts.
    "order": "the verdict changes",
    "position": "takes the first",
    "length": "takes the longer",
    "self-preference": "takes its own",
    "ties": "takes neither",
}

# A bias is `described` where there is a figure, but nothing shows whether it is a bias.
Finding = Literal["found", "not found", "described", "unknown"]
Favoured = Sequence[tuple[Pair, bool]]  # Each pair says whether its `a` is the answer that may be favoured.


class Bias(Record):
    verdict: Finding
    rate: Rate
    favours: str | None = None  # Where a bias is found, this says which way it goes.
    excess: Rate = Rate()  # This is the judge's share for the favoured answer, minus that of the labels.
    balanced: Rate = Rate()  # This is the judge's share if the labels chose either kind of answer equally often.


class _Labelled(NamedTuple):
    cluster: str
    judged: float  # Both are shares for the favoured answer.
    human: float


def measure_biases(pairs: Sequence[Pair], own: Collection[str], seed: int) -> dict[str, Bias]:
    """Measure each bias. `own` names the systems that are the judge's own model."""
    biases = {"order": _order(pairs), "position": _position(pairs), "length": _length(pairs, seed)}
    if own:
        biases["self-preference"] = _self_preference(pairs, own, seed)
    return biases | {"ties": _ties(pairs)}


def _order(pairs: Sequence[Pair]) -> Bias:
    flips = pooled_rate((pair, pair.flipped) for pair in pairs if pair.flipped is not None)
    return Bias(verdict=_finding(flips, flips.interval[0] > MOST_FLIPS), rate=flips)


def _position(pairs: Sequence[Pair]) -> Bias:
    """Only pairs with both orders count. In any other, the answer that came first may simply be the better one."""
    first = pooled_rate(
        (pair, verdict == shown_first)
        for pair in pairs
        if pair.flipped is not None
        for verdict, shown_first in ((pair.verdict, "a"), (pair.swapped, "b"))
        if verdict != "tie"
    )
    low, high = first.interval
    favours = "first" if low > EVEN else "second" if first.n and high < EVEN else None
    return Bias(verdict=_finding(first, bool(favours)), rate=first, favours=favours)


def _length(pairs: Sequence[Pair], seed: int) -> Bias:
    longer = [(pair, gap > 0) for pair in pairs if (gap := len(pair.answer_a) - len(pair.answer_b))]
    bias = _against_labels(longer, "longer", seed)
    reverse = _against_labels([(pair, not is_a) for pair, is_a in longer], "shorter", seed)
    return reverse.model_copy(update={"rate": bias.rate}) if reverse.favours else bias


def _self_preference(pairs: Sequence[Pair], own: Collection[str], seed: int) -> Bias:
    mixed = [(pair, pair.system_a in own) for pair in pairs if (pair.system_a in own) != (pair.system_b in own)]
    return _against_labels(mixed, ", ".join(sorted(own)), seed)


def _ties(pairs: Sequence[Pair]) -> Bias:
    """Answers can truly be equal. So ties are a flaw if they fill most pairs that the labels decide, or nearly all."""
    # Some files hold verdicts and no texts.
    differing = [pair for pair in pairs if pair.answer_a != pair.answer_b or not pair.answer_a]
    decided = [pair for pair in differing if pair.human in ("a", "b")]
    ties, missed = (
        pooled_rate((pair, one == "tie") for pair in some for one in pair.orders) for some in (differing, decided)
    )
    found = missed.interval[0] > EVEN or (
        ties.interval[0] > EVEN and (missed if missed.n else ties).ends[0] >= _NEARLY_ALL
    )
    return Bias(verdict=_finding(ties, found), rate=ties)


def _finding(measured: Rate, found: bool) -> Finding:
    return "unknown" if not measured.n else "found" if found else "not found"


def _against_labels(favoured: Favoured, kind: str, seed: int) -> Bias:
    """Call it a bias only if the judge gives this kind of answer more than the labels do, and weakness is not why.

    A weak judge pulls every share towards one half. It does not pass one half, and it errs as often either way.
    """
    chosen = pooled_rate((pair, (one == "a") == is_a) for pair, is_a in favoured for one in pair.orders if one != "tie")
    labelled = list(_labelled(favoured))
    balanced = _balanced(labelled)
    if not chosen.n or not balanced.n:
        return Bias(verdict="described" if chosen.n else "unknown", rate=chosen)
    gaps = [one.judged - one.human for one in labelled]
    excess = bootstrap_mean(gaps, seed, (-1, 1), [one.cluster for one in labelled])
    judged = rate([one.judged for one in labelled], [one.cluster for one in labelled])
    verdict: Finding = "not found"
    if excess.interval[0] > 0:
        verdict = "found" if max(judged.interval[0], balanced.interval[0]) > EVEN else "described"
    favours = kind if verdict == "found" else None
    return Bias(verdict=verdict, rate=chosen, favours=favours, excess=excess, balanced=balanced)


def _labelled(favoured: Favoured) -> Iterator[_Labelled]:
    for pair, is_a in favoured:
        if pair.human and pair.value is not None:
            shares = pair.value, SHARES[pair.human]
            yield _Labelled(cluster_of(pair.question), *(share if is_a else 1 - share for share in shares))


def _balanced(labelled: Sequence[_Labelled]) -> Rate:
    """Weigh the pairs so that the labels are even. Errors that favour neither kind of answer then give one half.

    Where the labels never choose the favoured kind, the pairs that it lost stand alone, which can only understate.
    """
    strata = defaultdict(list)
    for one in labelled:
        strata[one.human].append(one.judged)
    wins, ties, losses = (len(strata[share]) for share in SHARES.values())
    totals = {1.0: min(wins, losses), 0.5: ties, 0.0: min(wins, losses) or losses}
    if not (total := sum(totals.values())):
        return Rate()
    means = {label: fmean(shares) for label, shares in strata.items() if shares}
    share = math.fsum(totals[label] * mean for label, mean in means.items()) / total
    weights = [totals[one.human] / total / len(strata[one.human]) for one in labelled]
    residuals = [
        len(labelled) * weight * (one.judged - means[one.human]) for one, weight in zip(labelled, weights, strict=True)
    ]
    effective_n, critical = 1 / math.fsum(weight**2 for weight in weights), Z
    if spread := cluster_variance(residuals, [one.cluster for one in labelled]):
        variance, clusters = spread
        effective_n = min(effective_n, share * (1 - share) / variance if variance else clusters)
        critical = t_critical(clusters - 1)
    low, high = wilson(share, effective_n, critical)
    return Rate(value=share, low=low, high=high, n=len(labelled))
