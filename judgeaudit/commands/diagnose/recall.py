"""How well the evidence was retrieved: recall, MRR and nDCG."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from judgeaudit.commands.diagnose.traces import Trace
from judgeaudit.records import Question, Record
from judgeaudit.stats import Rate, bootstrap_mean, question_means, question_rate

Traced = Sequence[tuple[Question, Trace]]


class Retrieval(Record):
    """Each by k, the number of memories looked at."""

    recall: dict[int, Rate]  # any of the evidence
    recall_all: dict[int, Rate]
    ndcg: dict[int, Rate]
    mrr: Rate


def measure_retrieval(traced: Traced, depths: Sequence[int], seed: int) -> Retrieval:
    def mean(measure: Callable[[Trace], float]) -> Rate:
        means = question_means((question, measure(trace)) for question, trace in traced)
        return bootstrap_mean([value for _, value in means.values()], seed, extremes=(0, 1))

    return Retrieval(
        recall={k: question_rate((question, trace.found(k) != "none") for question, trace in traced) for k in depths},
        recall_all={
            k: question_rate((question, trace.found(k) == "all") for question, trace in traced) for k in depths
        },
        ndcg={k: mean(partial(ndcg, k=k)) for k in depths},
        mrr=mean(reciprocal_rank),
    )


def by_category(traced: Traced, depths: Sequence[int], seed: int) -> dict[str, Retrieval]:
    return {
        name: measure_retrieval([pair for pair in traced if pair[0].category == name], depths, seed)
        for name in sorted({question.category for question, _ in traced})
    }


def reciprocal_rank(trace: Trace) -> float:
    return max((1 / rank for rank in trace.ranks.values() if rank), default=0.0)


def ndcg(trace: Trace, k: int) -> float:
    """A memory is relevant if it brings new evidence. At best, each piece that is lacking would take one more."""
    ranks = {rank for rank in trace.ranks.values() if rank}
    best = range(1, min(k, len(ranks) + len(trace.lacking)) + 1)
    return _gain([rank for rank in ranks if rank <= k]) / _gain(best)


def _gain(ranks: Sequence[int]) -> float:
    return math.fsum(1 / math.log2(rank + 1) for rank in ranks)
