"""The score that labels on every unit would give, and the difference of two, from labels on a random few.

A unit is whatever gets one label from 0 to 1, such as an answer, a criterion or a pair.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import NormalDist
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.stats.intervals import Clustered, Rate, Z, cluster_variance, t_critical, wilson
from judgeaudit.stats.paired import paired
from judgeaudit.stats.stratified import Bracket, StratumCount, difference, stratified_count, stratified_share

FEWEST_LABELS = 20

_BANDS = 4  # A judge's scores from 0 to 1 are rounded to quarters, which makes five strata.


@dataclass(frozen=True)
class StratifiedSample:
    """Every unit of one system by id, with the labels of those that were drawn at random within each stratum."""

    strata: Mapping[str, Hashable]
    labels: Mapping[str, float | None]  # None is a unit that was drawn and is undecided.
    groups: Mapping[str, str | None] = field(default_factory=dict)
    weights: Mapping[str, float] = field(default_factory=dict)  # A unit weighs 1 unless it is listed.
    guesses: Mapping[Hashable, float] = field(default_factory=dict)  # These stand in for strata with no label.
    questions: Mapping[str, str] = field(default_factory=dict)  # These are given where a question has several units.

    def weight(self, id_: str) -> float:
        return self.weights.get(id_, 1.0)

    def counts(self, ids: Iterable[str]) -> list[StratumCount]:
        """Count the strata of some of the units, such as those of one category."""
        return [self._count(members, self._means[name]) for name, members in self._members(ids).items()]

    def expected(self, id_: str) -> float:
        """Return a unit's label or, where it has none, the mean of its stratum."""
        label = self.labels.get(id_)
        return self._means[self.strata[id_]] if label is None else label

    def influences(self, ids: Iterable[str]) -> dict[str, float]:
        """Give each unit its stratum's mean, and add to a labelled one its error for all the units it stands for.

        How these values vary between groups holds both the labels' chance and the groups' own differences.
        """
        values = {}
        for name, members in self._members(ids).items():
            count = self._count(members, self._means[name])
            for id_ in members:
                label = self.labels.get(id_)
                error = 0 if label is None else (label - count.share) * count.size / (count.hits + count.misses)
                values[id_] = count.share + error
        return values

    def noise(self, ids: Collection[str]) -> float:
        """Return the part of the influences' variance of the mean that comes from labelling only some units."""
        squares = 0.0
        for name, members in self._members(ids).items():
            count = self._count(members, self._means[name])
            labels = ((self.weight(id_), label) for id_ in members if (label := self.labels.get(id_)) is not None)
            stands_for = count.size / (count.hits + count.misses or 1)
            squares += stands_for * (stands_for - 1) * sum((w * (label - count.share)) ** 2 for w, label in labels)
        return max(0, squares) / math.fsum(map(self.weight, ids)) ** 2

    @cached_property
    def _means(self) -> dict[Hashable, float]:
        members = self._members(self.strata)
        return {name: self._count(ids, self.guesses.get(name, 0.5)).share for name, ids in members.items()}

    def _members(self, ids: Iterable[str]) -> dict[Hashable, list[str]]:
        members = defaultdict(list)
        for id_ in ids:
            members[self.strata[id_]].append(id_)
        return members

    def _count(self, ids: Collection[str], guess: float) -> StratumCount:
        """Units of unequal weight count as Kish's effective number of equal ones."""
        drawn = [(self.weight(id_), self.labels[id_]) for id_ in ids if id_ in self.labels]
        each = sum(weight**2 for weight, _ in drawn) / sum(weight for weight, _ in drawn) if drawn else 1
        return StratumCount(
            size=math.fsum(map(self.weight, ids)) / each,
            hits=math.fsum(weight * label for weight, label in drawn if label is not None) / each,
            misses=math.fsum(weight * (1 - label) for weight, label in drawn if label is not None) / each,
            undecided=math.fsum(weight for weight, label in drawn if label is None) / each,
            guess=guess,
            weight=each,
        )


@dataclass(frozen=True)
class ScoreEstimate:
    score: Rate  # Its interval joins the next two.
    labels_only: Rate  # This is where the score lies that labels on all of these units would give.
    benchmark_only: Rate  # This is the margin that the number of units leaves, whatever the labels.


@dataclass(frozen=True)
class DifferenceEstimate:
    delta: Rate
    labels_only: Rate
    p: float
    p_clustered: float | None


def estimate_score(sample: StratifiedSample, ids: Collection[str]) -> ScoreEstimate:
    """Estimate the weighted mean label of these units."""
    by_labels = stratified_share(sample.counts(ids))
    value, n, critical = min(1, max(0, by_labels.value)), _effective_number(sample, ids), Z
    influences = sample.influences(ids)
    if sample.questions and (questions := len({sample.questions[id_] for id_ in ids})) < len(ids):
        # The units of a question are alike. They count for no less than one, and no more than if they were not.
        spread = _spread(sample, influences, value, sample.questions)
        between = spread[0] - sample.noise(ids) if spread and 0 < value < 1 else math.inf
        n = min(n, max(questions, value * (1 - value) / between)) if between > 0 else n
        critical = t_critical(questions - 1) if spread else Z
    low, high = wilson(value, n, critical)
    whole, clustered = by_labels.widened(value - low, high - value), None
    if spread := _spread(sample, influences, value, sample.groups):
        variance, groups = spread
        effective_n = min(n, value * (1 - value) / variance) if variance and 0 < value < 1 else n
        wide_low, wide_high = wilson(value, effective_n, t_critical(groups - 1))
        clustered = _clustered(whole, value - wide_low, wide_high - value, groups, lowest=0)
    return ScoreEstimate(
        score=_as_rate(whole, len(ids), 0, clustered),
        labels_only=_as_rate(by_labels, sum(sample.labels.get(id_) is not None for id_ in ids), 0),
        benchmark_only=Rate(value=value, low=low, high=high, n=len(ids)),
    )


def estimate_difference(
    a: StratifiedSample, b: StratifiedSample, ids: Collection[str], differing: Collection[str]
) -> DifferenceEstimate:
    """Estimate a − b over `ids`. Only the `differing` ones count, since a unit that both share cancels exactly.

    The two systems' label errors are taken as independent. They tend to go together, so that is the cautious side.
    """
    total, n = math.fsum(map(a.weight, ids)), _effective_number(a, ids)
    by_labels = difference(*(stratified_count(own.counts(differing)).over(total) for own in (a, b)))
    if not a.weights and all(own.labels.get(id_) in (0, 1) for own in (a, b) for id_ in differing):
        # Every differing unit has its label, so this is the comparison that true verdicts would give.
        unshared = set(differing)
        first, second = ([own.expected(id_) if id_ in unshared else 0 for id_ in ids] for own in (a, b))
        exact = paired(first, second)
        assert exact.delta.low is not None and exact.delta.high is not None
        value = by_labels.value
        whole, p = by_labels.widened(value - exact.delta.low, exact.delta.high - value), exact.p
    else:
        squares = math.fsum(a.weight(id_) * _expected_square(a, b, id_) for id_ in differing)
        margin = Z * math.sqrt(max((squares / total * n + 1) / (n + 2) - by_labels.value**2, 1 / n) / n)
        whole = by_labels.widened(margin, margin)
        p = _p_value(whole)
    ours, theirs = a.influences(differing), b.influences(differing)
    gaps = {id_: ours.get(id_, 0) - theirs.get(id_, 0) for id_ in ids}
    if spread := _spread(a, gaps, whole.value, a.questions):
        error, questions = math.sqrt(spread[0]), spread[1]
        margin = t_critical(questions - 1) * error
        wide = _clustered(whole, margin, margin, questions, lowest=-1)
        whole, p = replace(whole, low=wide.low, high=wide.high), max(p, _t_test(whole, error, questions))
    clustered, p_clustered = None, None
    if spread := _spread(a, gaps, whole.value, a.groups):
        error, groups = math.sqrt(spread[0]), spread[1]
        margin = t_critical(groups - 1) * error
        clustered, p_clustered = _clustered(whole, margin, margin, groups, lowest=-1), _t_test(whole, error, groups)
    return DifferenceEstimate(
        _as_rate(whole, len(ids), -1, clustered), _as_rate(by_labels, len(differing), -1), p, p_clustered
    )


def estimate_lead(sample: StratifiedSample) -> DifferenceEstimate:
    """Estimate a − b from one sample, in which a label of 1 speaks wholly for a, and one of 0 for b."""
    estimate = estimate_score(sample, sample.strata)
    delta = stretched(estimate.score, -1, 1)
    value = delta.value or 0

    def p_of(low: float | None, high: float | None) -> float:
        return _p_value(Bracket(value, value, value, low or 0, high or 0))

    p_clustered = p_of(delta.clustered.low, delta.clustered.high) if delta.clustered else None
    return DifferenceEstimate(delta, stretched(estimate.labels_only, -1, 1), p_of(delta.low, delta.high), p_clustered)


def stretched(rate: Rate, start: float, end: float, floor: float = -math.inf) -> Rate:
    """Move a rate to the scale on which 0 is `start` and 1 is `end`, and keep it from going under `floor`."""

    def moved(figure: Rate | Clustered, *names: str) -> dict[str, Any]:
        return {name: max(floor, start + (end - start) * getattr(figure, name)) for name in names}

    clustered = rate.clustered and rate.clustered.model_copy(update=moved(rate.clustered, "low", "high"))
    return rate.model_copy(update=moved(rate, "value", "low", "high") | {"clustered": clustered})


def corrected_score(
    verdicts: Iterable[Any],
    labels: Iterable[Any],
    *,
    strata: Iterable[Hashable] | None = None,
    groups: Iterable[Hashable] | None = None,
    weights: Iterable[float] | None = None,
) -> Rate:
    """Estimate the score that people would give, from a judge's verdict on every answer and labels on a few.

    The method is the post-stratified mean (Cochran, Sampling Techniques), with Wilson's interval extended to strata.

    Args:
        verdicts: The judge's verdict on each answer: true or false, or a score from 0 to 1.
        labels: People's label of each answer, from 0 to 1, and None or NaN where there is none. Within each stratum,
            the labelled answers must be a random sample.
        strata: Each answer's stratum. By default, answers of the same verdict form one.
        groups: Each answer's group, such as its conversation. With groups, quote the rate's `clustered` interval.
        weights: How much each answer counts. By default, all count the same.

    Returns:
        A rate with `value`, `low`, `high` and `n`. Its 95% interval allows for the labels and the benchmark's size.

    Example:
        judgeaudit.corrected_score([1, 1, 1, 0] * 50, [1, 1, 0, 0] * 10 + [None] * 160).value
    """
    sample = _from_arrays(verdicts, labels, strata, groups, weights)
    _require_labels(sample, sample.strata)
    return estimate_score(sample, sample.strata).score


def corrected_difference(
    verdicts_a: Iterable[Any],
    labels_a: Iterable[Any],
    verdicts_b: Iterable[Any],
    labels_b: Iterable[Any],
    *,
    same: Iterable[bool] | None = None,
    strata_a: Iterable[Hashable] | None = None,
    strata_b: Iterable[Hashable] | None = None,
    groups: Iterable[Hashable] | None = None,
    weights: Iterable[float] | None = None,
) -> Rate:
    """Estimate how far people would score system A above system B on the same questions, in the same order.

    The method is Newcombe's interval for the difference of two post-stratified means, over the questions whose answers
    differ. Where all of those are labelled, it is the paired bootstrap.

    Args:
        verdicts_a: The judge's verdict on each of A's answers, as for `corrected_score`.
        labels_a: People's label of each of A's answers, and None or NaN where there is none.
        verdicts_b: The judge's verdict on each of B's answers.
        labels_b: People's label of each of B's answers.
        same: Whether the two systems gave the same answer to each question. Such answers cancel, and need no label.
        strata_a: Each of A's answers' strata. By default, answers of the same verdict form one.
        strata_b: The same for B.
        groups: Each question's group, such as its conversation.
        weights: How much each question counts. By default, all count the same.

    Returns:
        A rate of A minus B, with `value`, `low`, `high` and `n`.

    Example:
        judgeaudit.corrected_difference([1] * 3, [1, 1, None], [1] * 3, [0, 1, None], same=[False, False, True]).value
    """
    groups, weights = (None if groups is None else list(groups)), (None if weights is None else list(weights))
    a = _from_arrays(verdicts_a, labels_a, strata_a, groups, weights)
    b = _from_arrays(verdicts_b, labels_b, strata_b, groups, weights)
    _by_position("verdicts_b", b.strata, len(a.strata))
    shared = _by_position("same", same, len(a.strata))
    differing = [id_ for id_ in a.strata if not shared.get(id_)]
    for sample in (a, b):
        if any(sample.labels.get(id_) is None for id_ in differing):
            _require_labels(sample, sample.strata)
    return estimate_difference(a, b, a.strata, differing).delta


def has_enough_labels(sample: StratifiedSample, ids: Collection[str]) -> bool:
    """Say whether these units have the fewest labels that a score needs, or else a label each."""
    return sum(sample.labels.get(id_) is not None for id_ in ids) >= min(FEWEST_LABELS, len(ids))


def _require_labels(sample: StratifiedSample, ids: Collection[str]) -> None:
    if not ids or not has_enough_labels(sample, ids):
        raise InputError(f"There are {len(sample.labels)} labels. A corrected score needs at least {FEWEST_LABELS}.")


def _from_arrays(
    verdicts: Iterable[Any],
    labels: Iterable[Any],
    strata: Iterable[Hashable] | None,
    groups: Iterable[Hashable] | None,
    weights: Iterable[float] | None,
) -> StratifiedSample:
    judged = {str(at): _fraction("verdicts", verdict) for at, verdict in enumerate(verdicts)}
    given = {id_: _fraction("labels", label) for id_, label in _by_position("labels", labels, len(judged)).items()}
    bands = {id_: None if verdict is None else round(verdict * _BANDS) for id_, verdict in judged.items()}
    weighed = _by_position("weights", weights, len(judged))
    if not all(0 < weight < math.inf for weight in weighed.values()):
        raise InputError("Every one of `weights` must be a number above 0.")
    return StratifiedSample(
        strata=_by_position("strata", strata, len(judged)) or bands,
        labels={id_: label for id_, label in given.items() if label is not None},
        groups={id_: str(group) for id_, group in _by_position("groups", groups, len(judged)).items()},
        weights=weighed,
    )


def _by_position(name: str, values: Iterable[Any] | None, length: int) -> dict[str, Any]:
    listed = {} if values is None else {str(at): value for at, value in enumerate(values)}
    if values is not None and len(listed) != length:
        raise InputError(f"`{name}` has {len(listed)} values for {length} answers. Give one for each answer.")
    return listed


def _fraction(name: str, value: Any) -> float | None:
    from pandas import isna

    if isna(value):
        return None
    if isinstance(value, str) or not 0 <= value <= 1:
        raise InputError(f"`{name}` holds {value!r}. Give true or false, a number from 0 to 1, or None.")
    return float(value)


def _effective_number(sample: StratifiedSample, ids: Collection[str]) -> float:
    return math.fsum(map(sample.weight, ids)) ** 2 / math.fsum(sample.weight(id_) ** 2 for id_ in ids)


def _expected_square(a: StratifiedSample, b: StratifiedSample, id_: str) -> float:
    """Return the square of a unit's difference. A missing label is taken to be 0 or 1, which is the cautious side."""
    first, second = a.expected(id_), b.expected(id_)
    doubts = (mean * (1 - mean) for own, mean in ((a, first), (b, second)) if own.labels.get(id_) is None)
    return (first - second) ** 2 + sum(doubts)


def _spread(
    sample: StratifiedSample, values: Mapping[str, float], mean: float, clusters: Mapping[str, str | None]
) -> tuple[float, int] | None:
    usual = math.fsum(map(sample.weight, values)) / len(values)
    residuals = [(value - mean) * sample.weight(id_) / usual for id_, value in values.items()]
    return cluster_variance(residuals, [clusters.get(id_) for id_ in values])


def _clustered(plain: Bracket, below: float, above: float, groups: int, lowest: float) -> Clustered:
    """The margins start from the undecided units' extremes, and the result is never narrower than the plain one."""
    low, high = min(plain.low, plain.least - below), max(plain.high, plain.most + above)
    return Clustered(low=max(lowest, low), high=min(1, high), groups=groups)


def _as_rate(bracket: Bracket, n: int, lowest: float, clustered: Clustered | None = None) -> Rate:
    return Rate(value=bracket.value, low=max(lowest, bracket.low), high=min(1, bracket.high), n=n, clustered=clustered)


def _p_value(gap: Bracket) -> float:
    """Test a gap with the undecided units all going against it."""
    nearest, margin = (gap.least, gap.least - gap.low) if gap.value > 0 else (-gap.most, gap.high - gap.most)
    return 1.0 if nearest <= 0 else 2 * NormalDist().cdf(-Z * nearest / margin)


def _t_test(gap: Bracket, error: float, groups: int) -> float:
    from scipy.special import stdtr

    nearest = gap.least if gap.value > 0 else -gap.most
    if nearest <= 0:
        return 1.0
    return float(2 * stdtr(groups - 1, -nearest / error)) if error else 0.0
