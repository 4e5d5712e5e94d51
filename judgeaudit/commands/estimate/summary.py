"""What `estimate` reports."""

from collections.abc import Sequence
from typing import Literal

from judgeaudit.commands.estimate.pairs import CorrectedPair, CorrectedRanking, compare_samples, rank
from judgeaudit.commands.estimate.samples import Sample
from judgeaudit.commands.estimate.scores import SystemEstimate, estimate_system
from judgeaudit.records import Record

Sampling = Literal["drawn", "assumed random"]


class EstimateSummary(Record):
    systems: list[SystemEstimate]
    pairs: list[CorrectedPair]
    ranking: CorrectedRanking | None
    sample: Sampling
    model_labelled: bool


def summarise_estimate(samples: Sequence[Sample], sampling: Sampling, model_labelled: bool) -> EstimateSummary:
    systems, pairs = list(map(estimate_system, samples)), compare_samples(samples)
    return EstimateSummary(
        systems=systems, pairs=pairs, ranking=rank(systems, pairs), sample=sampling, model_labelled=model_labelled
    )
