"""The figures of `estimate`: each system's corrected score, its judge's real errors, and the systems' differences."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Literal

from judgeaudit.commands.estimate.samples import Sample
from judgeaudit.commands.label import TERMS, Metric, Tally, Unit, as_score, lowest_score, stratified
from judgeaudit.commands.pairwise import win_rates
from judgeaudit.formats.pairs import Pair
from judgeaudit.records import Grading, Outcome, Question, Record
from judgeaudit.stats import ALPHA, SEED, Bounds, Rate, holm, question_rate
from judgeaudit.stats.estimators import (
    DifferenceEstimate,
    estimate_difference,
    estimate_lead,
    estimate_score,
    stretched,
)
from judgeaudit.stats.intervals import Range, wilson
from judgeaudit.stats.questions import clipped_mean
from judgeaudit.stats.stratified import Bracket, more_to_halve, share_of_both, stratified_count, stratified_share

Fate = Literal["survives", "reversed", "not shown"]


class CorrectedScore(Record):
    """The figures of a system or one of its categories. Where labels are too few, those that rest on them are empty.

    The judge's error rates are of single marks for criteria, and empty for pairs.
    """

    judged: Rate
    corrected: Rate = Rate()
    labels_only: Rate = Rate()  # This is where the score lies that labels on all these answers would give.
    benchmark_only: Rate = Rate()  # This is the margin that the number of questions leaves, whatever the labels.
    fpr: Rate = Rate()  # This is the share that the judge accepted, of the answers that people would call wrong.
    fnr: Rate = Rate()  # This is the share that it did not accept, of those that they would call right.
    firm_fnr: Rate = Rate()  # This leaves out the right answers that the judge left open.
    labels: int  # This counts the labels of right or wrong.
    undecided: int  # This counts the drawn answers that have no such label.
    too_few: bool


class SystemEstimate(CorrectedScore):
    name: str
    sha256: str
    grading: Grading
    answers: int
    drawn: int
    more_labels_to_halve: int | None  # This many would halve the labels' margin. It is None where no number would.
    categories: dict[str, CorrectedScore]


class CorrectedPair(Record):
    a: str
    b: str
    delta: Rate  # This is a minus b, corrected, on the questions that both have.
    labels_only: Rate  # This is the part of its interval that further labels would close.
    differing: int  # The two gave different answers to this many questions. The others cancel.
    judged_delta: float  # This counts the answers that the judge accepted.
    p_adjusted: float
    p_deciding: float  # This is the larger of that and the same for a test with groups as its units.
    these_groups_only: bool  # The difference holds for these questions, but not with groups as the units.
    better: str | None  # This names the system that is shown to be better, if one is.
    order: Fate  # This is what becomes of the judge's order.


class CorrectedRanking(Record):
    judged: list[str]  # Both lists have the best system first.
    corrected: list[str]
    order: Fate


class EstimateSummary(Record):
    metric: Metric  # This is what `judged` and `corrected` are.
    systems: list[SystemEstimate]
    pairs: list[CorrectedPair]
    ranking: CorrectedRanking | None
    sample: Literal["drawn", "assumed random"]
    model_labelled: bool
    unchecked: bool = False  # Controls or second looks are still wanted.
    waiting: int = 0  # This many votes are still wanted.
    slip_rate: Rate = Rate()
    left_out: tuple[str, ...] = ()


def summarise_estimate(samples: Sequence[Sample], tally: Tally | None, model_labelled: bool) -> EstimateSummary:
    """Work out every figure. There is a `tally` where the labels come from a draw."""
    systems, pairs = list(map(estimate_system, samples)), compare_samples(samples)
    summary = EstimateSummary(
        metric=TERMS[samples[0].kind].metric,
        systems=systems,
        pairs=pairs,
        ranking=_ranking(systems, pairs),
        sample="drawn" if tally else "assumed random",
        model_labelled=model_labelled,
    )
    if tally is None:
        return summary
    checks = {"unchecked": tally.unchecked, "waiting": tally.waiting, "slip_rate": tally.slip_rate()}
    return summary.model_copy(update=checks | {"left_out": tuple(tally.left_out)})


def estimate_system(sample: Sample) -> SystemEstimate:
    whole = corrected(sample, sample.units)
    is_plain = whole.corrected.value is not None and not sample.by_question
    names = sorted({unit.category for unit in sample.units})
    parts = {name: [unit for unit in sample.units if unit.category == name] for name in names}
    return SystemEstimate(
        **dict(whole),
        name=sample.name,
        sha256=sample.sha256,
        grading=sample.grading,
        answers=len(sample.units),
        drawn=len(sample.labels),
        more_labels_to_halve=more_to_halve(sample.strata.counts(sample.strata.strata)) if is_plain else None,
        categories={name: corrected(sample, units) if len(parts) > 1 else whole for name, units in parts.items()},
    )


def corrected(sample: Sample, units: Sequence[Unit]) -> CorrectedScore:
    """Correct the judge's score on some of a system's answers."""
    judged, labels = _judged(sample, units), sample.decided(units)
    undecided = sum(unit.id in sample.labels for unit in units) - labels
    if sample.has_too_few(units):
        return CorrectedScore(judged=judged, labels=labels, undecided=undecided, too_few=True)
    estimate = estimate_score(sample.strata, [unit.id for unit in units])
    counted = {"n": len({unit.question for unit in units})} if sample.kind == "criterion" else {}  # As `points` does.
    score, by_size = (
        as_score(one, units).model_copy(update=counted) for one in (estimate.score, estimate.benchmark_only)
    )
    if sample.has_blanks:
        return CorrectedScore(
            judged=judged,
            corrected=_range_alone(sample, units, score),
            labels=labels,
            undecided=undecided,
            too_few=False,
        )
    ruled = [unit for unit in units if unit.accepted is not None and not unit.systems]
    return CorrectedScore(
        judged=judged,
        corrected=score,
        # Where whole questions were labelled, the labels' own margin cannot be told from that of the questions.
        labels_only=score if sample.by_question else as_score(estimate.labels_only, units),
        benchmark_only=by_size,
        fpr=_error_rate(sample, ruled, False, lambda unit: unit.outcome is Outcome.CORRECT),
        fnr=_error_rate(sample, ruled, True, lambda unit: unit.outcome is not Outcome.CORRECT),
        firm_fnr=_error_rate(sample, ruled, True, lambda unit: unit.outcome in (Outcome.WRONG, Outcome.ABSTAINED)),
        labels=labels,
        undecided=undecided,
        too_few=False,
    )


def _range_alone(sample: Sample, units: Sequence[Unit], score: Rate) -> Rate:
    """Give up a score's value for the range from all its undecided units going one way to all going the other."""
    share = stratified_share(sample.strata.counts(unit.id for unit in units))
    least, most = as_score(Rate(value=share.value, low=share.least, high=share.most), units).interval
    low, high = score.interval
    blank = sum(sample.labels.get(unit.id, 0) is None for unit in units)
    span = Range(least=least, most=most, low=low, high=high, n=score.n, uncertain=blank, unscored=0)
    return score.model_copy(update={"value": None, "range": span})


def compare_samples(samples: Sequence[Sample]) -> list[CorrectedPair]:
    """Compare every two systems that have enough labels on the questions that they share."""
    found = [(a, b, gap) for a, b in combinations(samples, 2) if (gap := corrected_gap(a, b))]
    plain = holm([gap.p for *_, gap in found])
    deciding = holm([max(gap.p, gap.p_clustered or 0) for *_, gap in found])
    return [_pair(*one, p, p_deciding) for one, p, p_deciding in zip(found, plain, deciding, strict=True)]


def corrected_gap(a: Sample, b: Sample) -> DifferenceEstimate | None:
    """Estimate a minus b, or return None if they have too few labels. Each is corrected by its own labels alone."""
    if a.has_blanks or b.has_blanks:
        return None
    if a.kind == "pair":
        return None if a.has_too_few(a.units) or b.has_too_few(b.units) else _lead(a, b)
    shared = _shared(a, b)
    # Where a file holds verdicts alone, nothing says that two answers are the same, unless the files are.
    is_comparable = a.sha256 == b.sha256 or (a.has_text and b.has_text)
    differing = [x.id for x, y in shared if x.record != y.record or not is_comparable]
    is_settled = all(own.strata.labels.get(id_) is not None for own in (a, b) for id_ in differing)
    ours, theirs = [x for x, _ in shared], [y for _, y in shared]
    if not shared or (not is_settled and (a.has_too_few(ours) or b.has_too_few(theirs))):
        return None
    gap = estimate_difference(a.strata, b.strata, [unit.id for unit in ours], differing)
    span = 1 - lowest_score(ours)
    return replace(gap, delta=stretched(gap.delta, 0, span), labels_only=stretched(gap.labels_only, 0, span))


def _lead(a: Sample, b: Sample) -> DifferenceEstimate:
    """Estimate the difference of two win rates as one mean over both systems' pairs. Those between them count twice."""
    weights = defaultdict[str, float](float)
    for own, sign in ((a, 1), (b, -1)):
        for unit in own.units:
            weights[unit.id] += sign * unit.weight / len(own.units)
    units = {unit.id: unit.model_copy(update={"weight": weights[unit.id]}) for unit in (*a.units, *b.units)}
    return estimate_lead(stratified(list(units.values()), {**a.labels, **b.labels}))


def _shared(a: Sample, b: Sample) -> list[tuple[Unit, Unit]]:
    theirs = {unit.id: unit for unit in b.units}
    shared = [(unit, theirs[unit.id]) for unit in a.units if unit.id in theirs]
    # Points can be compared only on questions whose criteria weigh the same for both.
    unlike = {unit.question for unit, other in shared if not math.isclose(unit.weight, other.weight)}
    unlike |= {unit.question for unit in a.units if unit.id not in theirs} - {None}
    return [(unit, other) for unit, other in shared if unit.question not in unlike]


def _judged_gap(a: Sample, b: Sample) -> float:
    shared = [(x, y) for x, y in _shared(a, b) if x.share is not None and y.share is not None]
    ours, theirs = (a.units, b.units) if a.kind == "pair" else ([x for x, _ in shared], [y for _, y in shared])
    return (_judged(a, ours).value or 0) - (_judged(b, theirs).value or 0)


def _pair(a: Sample, b: Sample, gap: DifferenceEstimate, p: float, p_deciding: float) -> CorrectedPair:
    judged, value, is_shown = _judged_gap(a, b), gap.delta.value or 0, p_deciding < ALPHA
    return CorrectedPair(
        a=a.name,
        b=b.name,
        delta=gap.delta,
        labels_only=gap.labels_only,
        differing=gap.delta.n if a.kind == "pair" else gap.labels_only.n,
        judged_delta=judged,
        p_adjusted=p,
        p_deciding=p_deciding,
        these_groups_only=p < ALPHA and not is_shown,
        better=(a.name if value > 0 else b.name) if is_shown else None,
        order="not shown" if not is_shown else "survives" if value * judged > 0 else "reversed",
    )


def _ranking(systems: Sequence[SystemEstimate], pairs: Sequence[CorrectedPair]) -> CorrectedRanking | None:
    if len(systems) < 2 or len(pairs) < math.comb(len(systems), 2) or any(one.too_few for one in systems):
        return None
    fates = {pair.order for pair in pairs}
    return CorrectedRanking(
        judged=[one.name for one in sorted(systems, key=lambda one: -(one.judged.value or 0))],
        corrected=[one.name for one in sorted(systems, key=lambda one: -(one.corrected.value or 0))],
        order="reversed" if "reversed" in fates else "not shown" if "not shown" in fates else "survives",
    )


def _judged(sample: Sample, units: Sequence[Unit]) -> Rate:
    """Give the judge's own score, which is a range where it left many units open."""
    asked = [(Question(id=unit.question or unit.id, text="", golds=("",), group=unit.group), unit) for unit in units]
    if sample.kind == "answer":
        return question_rate((question, _bounds(unit)) for question, unit in asked)
    if sample.kind == "pair":
        return win_rates([_as_pair(*one) for one in asked])[sample.name]
    criteria = defaultdict(list)
    for question, unit in asked:
        criteria[question].append(unit)
    return clipped_mean(((question, _points(own)) for question, own in criteria.items()), SEED)


def _as_pair(question: Question, unit: Unit) -> Pair:
    assert unit.systems
    a, b = unit.systems
    return Pair(id=unit.id, question=question, answer_a="", answer_b="", system_a=a, system_b=b, value=unit.share)


def _points(criteria: Sequence[Unit]) -> Bounds:
    ends = [sorted(unit.weight * end for end in (_bounds(unit).least, _bounds(unit).most)) for unit in criteria]
    least, most = map(math.fsum, zip(*ends, strict=True))
    return Bounds(least, most, all(unit.share is not None for unit in criteria))


def _bounds(unit: Unit) -> Bounds:
    if unit.share is None:
        return Bounds(0, 1, scored=False)
    return Bounds(unit.share, unit.share + unit.open_share)


def _error_rate(sample: Sample, units: Sequence[Unit], truth: bool, errs: Callable[[Unit], bool]) -> Rate:
    """Estimate the share on which the judge `errs`, of the answers that people would label `truth`."""

    def size(erring: bool) -> Bracket:
        strata = sample.marks.counts(unit.id for unit in units if errs(unit) is erring)
        return stratified_count([stratum if truth else stratum.flipped() for stratum in strata])

    n = sum(sample.labels.get(unit.id) == truth for unit in units)
    if not n:
        return Rate()
    erring, others = size(True), size(False)
    value, low, high = share_of_both(erring, others)
    lowest, highest = wilson(value, erring.value + others.value)  # No label narrows the margin of the benchmark's size.
    whole = Bracket(value, value, value, low, high).widened(value - lowest, highest - value)
    return Rate(value=value, low=max(0, whole.low), high=min(1, whole.high), n=n)
