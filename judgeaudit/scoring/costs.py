"""What a system's answers took, where its rows say."""

from collections import defaultdict
from collections.abc import Sequence
from math import fsum
from statistics import fmean, median

from judgeaudit.records import Record
from judgeaudit.scoring.grades import Graded
from judgeaudit.stats import Rate, bootstrap_mean


class Latency(Record):
    p50: float
    p95: float
    n: int


class Cost(Record):
    """In US dollars, over the rows that have a cost."""

    total: float
    per_question: Rate
    per_correct: float | None  # over those rows that were also scored


class Spending(Record):
    tokens: Rate | None  # a question
    latency_ms: Latency | None
    cost: Cost | None


def measure_spending(graded: Sequence[Graded], seed: int) -> Spending:
    answers = [item.answer for item in graded if item.answer]
    tokens = [answer.tokens for answer in answers if answer.tokens is not None]
    return Spending(
        tokens=_mean(tokens, seed) if tokens else None,
        latency_ms=_latency([answer.latency_ms for answer in answers if answer.latency_ms is not None]),
        cost=_cost(graded, seed),
    )


def _mean(values: Sequence[float], seed: int) -> Rate:
    """Values are pooled by two digits of their distance from the median: each distinct one slows the bootstrap."""
    middle = median(values)
    pools: defaultdict[str, list[float]] = defaultdict(list)
    for value in values:
        pools[f"{value - middle:.1e}"].append(value)
    pooled = [mean for pool in pools.values() for mean in [fmean(pool)] * len(pool)]
    return bootstrap_mean(pooled, seed).model_copy(update={"value": fmean(values)})


def _latency(milliseconds: Sequence[float]) -> Latency | None:
    import numpy as np

    if not milliseconds:
        return None
    p50, p95 = np.percentile(milliseconds, [50, 95]).tolist()
    return Latency(p50=p50, p95=p95, n=len(milliseconds))


def _cost(graded: Sequence[Graded], seed: int) -> Cost | None:
    priced = [(item.answer.cost, item.ruling.share) for item in graded if item.answer and item.answer.cost is not None]
    if not priced:
        return None
    costs = [cost for cost, _ in priced]
    scored = [(cost, share) for cost, share in priced if share is not None]
    correct = fsum(share for _, share in scored)
    return Cost(
        total=fsum(costs),
        per_question=_mean(costs, seed),
        per_correct=fsum(cost for cost, _ in scored) / correct if correct else None,
    )
