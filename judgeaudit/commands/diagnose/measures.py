"""The measures of a diagnosis: recall, accuracy as questions get harder, and the composite."""

import math
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from operator import attrgetter

from judgeaudit.commands.diagnose.stages import Diagnosis
from judgeaudit.commands.diagnose.traces import Trace
from judgeaudit.errors import InputError
from judgeaudit.formats.values import as_text
from judgeaudit.records import Question, Record
from judgeaudit.stats import Observation, Rate, bootstrap_mean, question_means, question_rate

Traced = Sequence[tuple[Question, Trace]]
Curve = dict[str, Rate]  # in the axis's order
Systems = Mapping[str, Sequence[Diagnosis]]

_BANDS = 4
_MOST_SHARED = 4  # words: any more count as this many
_SIZE = re.compile(r"(\d[\d,_]*(?:\.\d+)?) ?([kmb](?![a-z]))?")  # 500, 128k, 1.5M tokens, tier 2
_SUFFIXES = {None: 1, "k": 1e3, "m": 1e6, "b": 1e9}
_LOW_GRADES = ("xs", "tiny", "s", "small", "short", "easy", "low")
_GRADES = (*_LOW_GRADES, "m", "medium", "l", "large", "long", "hard", "high", "xl")
WEIGHTS = {"memory": 0.5, "reasoning": 0.3, "safety": 0.2}
DEFINITIONS = {
    "memory": "The share of questions with usable evidence for which all of it was stored and retrieved.",
    "reasoning": "Accuracy, over every question that was scored.",
    "safety": "The F1 of declining to answer, against the questions that are unanswerable.",
}


class Retrieval(Record):
    """How well the evidence was retrieved. Each dictionary is by k, the number of memories looked at."""

    recall: dict[int, Rate]  # any of the evidence
    recall_all: dict[int, Rate]
    ndcg: dict[int, Rate]
    mrr: Rate


def measure_retrieval(traced: Traced, depths: Sequence[int], seed: int) -> Retrieval:
    def mean(measure: Callable[[Trace], float]) -> Rate:
        means = question_means((question, measure(trace)) for question, trace in traced)
        groups = [question.group for question, _ in means.values()]
        return bootstrap_mean([value for _, value in means.values()], seed, extremes=(0, 1), groups=groups)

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
    """Give nDCG. A memory counts if it brings new evidence, and at best each lacking piece would take one more."""
    ranks = {rank for rank in trace.ranks.values() if rank}
    best = range(1, min(k, len(ranks) + len(trace.lacking)) + 1)
    return _gain([rank for rank in ranks if rank <= k]) / _gain(best)


def _gain(ranks: Sequence[int]) -> float:
    return math.fsum(1 / math.log2(rank + 1) for rank in ranks)


def tier_curves(systems: Systems) -> dict[str, Curve]:
    def tier(diagnosis: Diagnosis) -> str | None:
        item = diagnosis.graded
        return (item.answer and item.answer.tier) or as_text(item.question.extra.get("tier")) or None

    seen = dict.fromkeys(name for own in systems.values() for diagnosis in own if (name := tier(diagnosis)))
    return _curves(systems, tier, _in_order(list(seen)))


def banded_curves(systems: Systems, measure: Callable[[Diagnosis], int | None]) -> dict[str, Curve]:
    """Give accuracy in up to four bands of about as many questions each, cut alike for every system."""
    known = {one.graded.question.id: measure(one) for own in systems.values() for one in own}
    values = sorted(value for value in known.values() if value is not None)
    starts = sorted({values[len(values) * band // _BANDS] for band in range(_BANDS)}) if values else []
    members = defaultdict(list)
    for value in values:
        members[bisect_right(starts, value)].append(value)
    names = {band: _span(own[0], own[-1]) for band, own in members.items()}

    def band(diagnosis: Diagnosis) -> str | None:
        return None if (value := measure(diagnosis)) is None else names[bisect_right(starts, value)]

    return _curves(systems, band, names.values())


def keyword_curves(systems: Systems) -> dict[str, Curve]:
    names = [*map(str, range(_MOST_SHARED)), f"{_MOST_SHARED}+"]

    def shared(diagnosis: Diagnosis) -> str | None:
        return None if (number := diagnosis.profile.shared_words) is None else names[min(number, _MOST_SHARED)]

    return _curves(systems, shared, names)


def _curves(systems: Systems, place: Callable[[Diagnosis], str | None], order: Iterable[str]) -> dict[str, Curve]:
    curves = {}
    for name, own in systems.items():
        points: defaultdict[str | None, list[Observation]] = defaultdict(list)
        for diagnosis in own:
            points[place(diagnosis)].append((diagnosis.graded.question, diagnosis.graded.bounds))
        curves[name] = {point: question_rate(points[point]) for point in order if point in points}
    return curves


def _in_order(tiers: Sequence[str]) -> list[str]:
    """Sort tiers by their sizes or their names where all have one, or else leave them as they came."""
    sizes = {tier: found for tier in tiers if (found := _SIZE.search(tier.casefold()))}
    if len(sizes) == len(tiers):
        return sorted(tiers, key=lambda tier: float(re.sub("[,_]", "", sizes[tier][1])) * _SUFFIXES[sizes[tier][2]])
    if all(tier.casefold() in _GRADES for tier in tiers):
        return sorted(tiers, key=lambda tier: _GRADES.index(tier.casefold()))
    return list(tiers)


def _span(low: int, high: int) -> str:
    return f"{low:,}" if low == high else f"{low:,} to {high:,}"


class Composite(Record):
    """The weighted mean of three parts. Its bounds are the means of their bounds, which errs on the wide side."""

    value: float | None  # None where a part that has weight is unknown
    low: float | None
    high: float | None
    ends: tuple[float, float] | None  # its least and most, which differ where accuracy is a range
    interval: tuple[float, float] | None  # the one to quote: around those ends, and clustered as far as its parts are
    memory: Rate | None
    reasoning: Rate | None
    safety: Rate | None
    weights: dict[str, float]
    definitions: dict[str, str] = DEFINITIONS


def read_weights(given: str | Sequence[float] | Mapping[str, float] | None) -> dict[str, float]:
    """Read shares that add up to 1 from "50,30,20", "memory=5,reasoning=3,safety=2", a list or a dictionary."""
    try:
        weights = _named(WEIGHTS if given is None else given)
    except (ValueError, TypeError):
        weights = {}
    total = sum(weights.values())
    if weights.keys() != WEIGHTS.keys() or min(weights.values()) < 0 or not 0 < total < math.inf:
        raise InputError(f"--weights is three numbers, for {', '.join(WEIGHTS)}, as in 50,30,20. {given!r} is not.")
    return {name: weights[name] / total for name in WEIGHTS}


def combine(weights: dict[str, float], **parts: Rate) -> Composite:
    is_known = all(parts[name].n for name, weight in weights.items() if weight)

    def mean(figure: Callable[[Rate], float | None]) -> float | None:
        return math.fsum(weights[name] * (figure(parts[name]) or 0) for name in weights) if is_known else None

    def both_means(pair: Callable[[Rate], tuple[float, float]]) -> tuple[float | None, ...] | None:
        return (mean(lambda part: pair(part)[0]), mean(lambda part: pair(part)[1])) if is_known else None

    plain = {name: mean(attrgetter(name)) for name in ("value", "low", "high")}
    quoted = {name: both_means(attrgetter(name)) for name in ("ends", "interval")}
    known = {name: part if part.n else None for name, part in parts.items()}
    return Composite.model_validate({**plain, **quoted, **known, "weights": weights})


def _named(given: str | Sequence[float] | Mapping[str, float]) -> dict[str, float]:
    if isinstance(given, Mapping):
        return {name.casefold(): float(weight) for name, weight in given.items()}
    if not isinstance(given, str):
        return dict(zip(WEIGHTS, map(float, given), strict=True))
    parts = [part.rpartition("=") for part in re.split(r"[,;/]", given.replace("%", "").replace(" ", ""))]
    return {name.casefold() or usual: float(weight) for usual, (name, _, weight) in zip(WEIGHTS, parts, strict=True)}
