"""The tokens, time and money that a system's answers took, where its rows say."""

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
    """The cost in US dollars of the rows that have one."""

    total: float
    per_question: Rate
    per_correct: float | None  # Only the rows that were scored count here.


class Spending(Record):
    tokens: Rate | None  # This is the mean for a question.
    latency_ms: Latency | None
    cost: Cost | None


def measure_spending(graded: Sequence[Graded], seed: int) -> Spending:
    answers = [item.answer for item in graded if item.answer]
    tokens = [(item, item.answer.tokens) for item in graded if item.answer and item.answer.tokens is not None]
    return Spending(
        tokens=_mean(tokens, seed) if tokens else None,
        latency_ms=_latency([answer.latency_ms for answer in answers if answer.latency_ms is not None]),
        cost=_cost(graded, seed),
    )


def _mean(amounts: Sequence[tuple[Graded, float]], seed: int) -> Rate:
    """Pool amounts that are about as far from the median, since each distinct one slows the bootstrap."""
    values = [amount for _, amount in amounts]
    middle = median(values)
    pools: defaultdict[str, list[float]] = defaultdict(list)
    for value in values:
        pools[f"{value - middle:.1e}"].append(value)
    means = {pool: fmean(members) for pool, members in pools.items()}
    pooled, groups = [means[f"{value - middle:.1e}"] for value in values], [item.question.group for item, _ in amounts]
    return bootstrap_mean(pooled, seed, groups=groups).model_copy(update={"value": fmean(values)})


def _latency(milliseconds: Sequence[float]) -> Latency | None:
    import numpy as np

    if not milliseconds:
        return None
    p50, p95 = np.percentile(milliseconds, [50, 95]).tolist()
    return Latency(p50=p50, p95=p95, n=len(milliseconds))


def _cost(graded: Sequence[Graded], seed: int) -> Cost | None:
    priced = [(item, item.answer.cost) for item in graded if item.answer and item.answer.cost is not None]
    if not priced:
        return None
    scored = [(cost, share) for item, cost in priced if (share := item.ruling.share) is not None]
    correct = fsum(share for _, share in scored)
    return Cost(
        total=fsum(cost for _, cost in priced),
        per_question=_mean(priced, seed),
        per_correct=fsum(cost for cost, _ in scored) / correct if correct else None,
    )
