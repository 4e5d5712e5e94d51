"""What `diagnose` reports."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from statistics import fmean, median
from typing import get_args

from judgeaudit.commands.diagnose.measures import (
    Composite,
    Curve,
    Retrieval,
    Systems,
    banded_curves,
    by_category,
    combine,
    keyword_curves,
    measure_retrieval,
    tier_curves,
)
from judgeaudit.commands.diagnose.stages import Apart, Diagnosis, Stage
from judgeaudit.commands.diagnose.traces import Found, Method
from judgeaudit.records import Grading, Record
from judgeaudit.scoring.overlap import measure_abstention
from judgeaudit.stats import Bounds, Rate, question_rate


class Curves(Record):
    """Accuracy along each axis of difficulty that is known."""

    tiers: Curve
    source_tokens: Curve
    age_days: Curve
    age_passages: Curve  # only where the source has no dates
    shared_words: Curve


class SystemDiagnosis(Retrieval, Curves):
    """One system's figures. With nothing --stored, the stage `retrieve` stands for `store` too."""

    name: str
    grading: Grading
    accuracy: Rate
    stages: dict[Stage, int]  # of the proven misses
    open_stages: dict[Stage, int]  # where the uncertain and unscored answers would fall, if they are wrong
    points_lost: dict[Stage, Rate]  # the misses as shares of the questions, and as ranges where many answers are open
    misses_apart: int  # those that got no stage
    apart: dict[Apart, int]  # the questions of whose evidence nothing can be said, by cause
    found: dict[Found, int]
    matched_by: dict[Method, int]
    right_without_evidence: list[str]
    categories: dict[str, Retrieval]
    memories: float | None  # the median number retrieved
    share_of_source: float | None  # the mean
    composite: Composite


class DiagnoseSummary(Record):
    systems: list[SystemDiagnosis]
    bm25: Retrieval | None  # of the source's passages, with the question as the query


def summarise_diagnosis(
    systems: Systems,
    gradings: Mapping[str, Grading],
    with_store: Collection[str],
    depths: Sequence[int],
    weights: dict[str, float],
    seed: int,
) -> DiagnoseSummary:
    curves = _all_curves(systems)
    searched = {one.graded.question: one.profile.bm25 for own in systems.values() for one in own if one.profile.bm25}
    return DiagnoseSummary(
        systems=[
            _system(name, own, gradings[name], curves[name], name in with_store, depths, weights, seed)
            for name, own in systems.items()
        ],
        bm25=measure_retrieval(list(searched.items()), depths, seed) if searched else None,
    )


def _all_curves(systems: Systems) -> dict[str, Curves]:
    by_days = banded_curves(systems, lambda one: one.profile.age_days)
    is_dated = any(by_days.values())
    axes = {
        "tiers": tier_curves(systems),
        "source_tokens": banded_curves(systems, lambda one: one.profile.source_tokens),
        "age_days": by_days,
        "age_passages": banded_curves(systems, lambda one: None if is_dated else one.profile.age_passages),
        "shared_words": keyword_curves(systems),
    }
    return {name: Curves(**{axis: curves[name] for axis, curves in axes.items()}) for name in systems}


def _system(
    name: str,
    diagnoses: Sequence[Diagnosis],
    grading: Grading,
    curves: Curves,
    has_store: bool,
    depths: Sequence[int],
    weights: dict[str, float],
    seed: int,
) -> SystemDiagnosis:
    traced = [(one.graded.question, one.retrieved) for one in diagnoses if one.retrieved]
    stages = [stage for stage in get_args(Stage) if traced and (has_store or stage != "store")]
    accuracy = question_rate((one.graded.question, one.graded.bounds) for one in diagnoses)
    sizes = [len(one.memories) for one in diagnoses if one.memories is not None]
    shares = [one.share_of_source for one in diagnoses if one.share_of_source is not None]
    return SystemDiagnosis(
        **dict(measure_retrieval(traced, depths, seed)),
        **dict(curves),
        name=name,
        grading=grading,
        accuracy=accuracy,
        stages={stage: sum(one.stage == stage for one in diagnoses) for stage in stages},
        open_stages={stage: sum(one.is_open and one.stage_if_wrong == stage for one in diagnoses) for stage in stages},
        points_lost={stage: _points_lost(diagnoses, stage) for stage in stages},
        misses_apart=sum(one.is_miss and one.stage is None for one in diagnoses),
        apart=Counter(one.apart for one in diagnoses if one.apart),
        found={"all": 0, "some": 0, "none": 0} | Counter(trace.found() for _, trace in traced),
        matched_by=Counter(one.retrieved.method for one in diagnoses if one.retrieved and one.memories),
        right_without_evidence=[one.graded.question.id for one in diagnoses if one.is_unfounded],
        categories=by_category(traced, depths, seed),
        memories=median(sizes) if sizes else None,
        share_of_source=fmean(shares) if shares else None,
        composite=combine(
            weights,
            memory=question_rate((question, not trace.lacking) for question, trace in traced),
            reasoning=accuracy,
            safety=measure_abstention([one.graded for one in diagnoses]).f1,
        ),
    )


def _points_lost(diagnoses: Sequence[Diagnosis], stage: Stage) -> Rate:
    return question_rate(
        (one.graded.question, Bounds(one.stage == stage, one.stage_if_wrong == stage, bool(one.graded.ruling.scored)))
        for one in diagnoses
    )
