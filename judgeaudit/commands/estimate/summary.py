"""The figures of `estimate`: each system's corrected score, its judge's real errors, and the systems' differences."""

import math
from collections.abc import Callable, Sequence
from itertools import combinations
from statistics import fmean
from typing import Literal

from judgeaudit.commands.estimate.samples import Sample
from judgeaudit.commands.label import Tally, Unit
from judgeaudit.records import Grading, Outcome, Question, Record
from judgeaudit.stats import ALPHA, Bounds, Rate, holm, question_rate
from judgeaudit.stats.estimators import DifferenceEstimate, estimate_difference, estimate_score
from judgeaudit.stats.stratified import Bracket, more_to_halve, share_of_both, stratified_count

Fate = Literal["survives", "reversed", "not shown"]


class CorrectedScore(Record):
    """The figures of a system or one of its categories. Where labels are too few, those that rest on them are empty."""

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
    names = sorted({unit.category for unit in sample.units})
    parts = {name: [unit for unit in sample.units if unit.category == name] for name in names}
    return SystemEstimate(
        **dict(whole),
        name=sample.name,
        sha256=sample.sha256,
        grading=sample.grading,
        answers=len(sample.units),
        drawn=len(sample.labels),
        more_labels_to_halve=None if whole.too_few else more_to_halve(sample.strata.counts(sample.strata.strata)),
        categories={name: corrected(sample, units) if len(parts) > 1 else whole for name, units in parts.items()},
    )


def corrected(sample: Sample, units: Sequence[Unit]) -> CorrectedScore:
    """Correct the judge's score on some of a system's answers."""
    judged, labels = _judged(units), sample.decided(units)
    undecided = sum(unit.id in sample.labels for unit in units) - labels
    if sample.has_too_few(units):
        return CorrectedScore(judged=judged, labels=labels, undecided=undecided, too_few=True)
    estimate = estimate_score(sample.strata, [unit.id for unit in units])
    ruled = [unit for unit in units if unit.accepted is not None]
    return CorrectedScore(
        judged=judged,
        corrected=estimate.score,
        labels_only=estimate.labels_only,
        benchmark_only=estimate.benchmark_only,
        fpr=_error_rate(sample, ruled, False, lambda unit: unit.outcome is Outcome.CORRECT),
        fnr=_error_rate(sample, ruled, True, lambda unit: unit.outcome is not Outcome.CORRECT),
        firm_fnr=_error_rate(sample, ruled, True, lambda unit: unit.outcome in (Outcome.WRONG, Outcome.ABSTAINED)),
        labels=labels,
        undecided=undecided,
        too_few=False,
    )


def compare_samples(samples: Sequence[Sample]) -> list[CorrectedPair]:
    """Compare every two systems that have enough labels on the questions that they share."""
    found = [(a, b, gap) for a, b in combinations(samples, 2) if (gap := corrected_gap(a, b))]
    plain = holm([gap.p for *_, gap in found])
    deciding = holm([max(gap.p, gap.p_clustered or 0) for *_, gap in found])
    return [_pair(*one, p, p_deciding) for one, p, p_deciding in zip(found, plain, deciding, strict=True)]


def corrected_gap(a: Sample, b: Sample) -> DifferenceEstimate | None:
    """Estimate a minus b, or return None if they have too few labels. Each is corrected by its own labels alone."""
    shared = _shared(a, b)
    # Where a file holds verdicts alone, nothing says that two answers are the same, unless the files are.
    is_comparable = a.sha256 == b.sha256 or (a.has_text and b.has_text)
    differing = [x.id for x, y in shared if x.record != y.record or not is_comparable]
    is_settled = all(own.strata.labels.get(id_) is not None for own in (a, b) for id_ in differing)
    ours, theirs = [x for x, _ in shared], [y for _, y in shared]
    if not shared or (not is_settled and (a.has_too_few(ours) or b.has_too_few(theirs))):
        return None
    return estimate_difference(a.strata, b.strata, [unit.id for unit in ours], differing)


def _shared(a: Sample, b: Sample) -> list[tuple[Unit, Unit]]:
    theirs = {unit.id: unit for unit in b.units}
    return [(unit, theirs[unit.id]) for unit in a.units if unit.id in theirs]


def _pair(a: Sample, b: Sample, gap: DifferenceEstimate, p: float, p_deciding: float) -> CorrectedPair:
    gaps = [x.share - y.share for x, y in _shared(a, b) if x.share is not None and y.share is not None]
    judged, value, is_shown = fmean(gaps) if gaps else 0.0, gap.delta.value or 0, p_deciding < ALPHA
    return CorrectedPair(
        a=a.name,
        b=b.name,
        delta=gap.delta,
        labels_only=gap.labels_only,
        differing=gap.labels_only.n,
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


def _judged(units: Sequence[Unit]) -> Rate:
    """Give the judge's own score, which is a range where it left many answers open."""
    return question_rate(
        (Question(id=unit.id, text="", golds=("",), group=unit.group), _bounds(unit)) for unit in units
    )


def _bounds(unit: Unit) -> Bounds:
    if unit.share is None:
        return Bounds(0, 1, scored=False)
    return Bounds(unit.share, unit.share + unit.open_share)


def _error_rate(sample: Sample, units: Sequence[Unit], truth: bool, errs: Callable[[Unit], bool]) -> Rate:
    """Estimate the share on which the judge `errs`, of the answers that people would label `truth`."""

    def size(erring: bool) -> Bracket:
        strata = sample.strata.counts(unit.id for unit in units if errs(unit) is erring)
        return stratified_count([stratum if truth else stratum.flipped() for stratum in strata])

    n = sum(sample.labels.get(unit.id) is truth for unit in units)
    if not n:
        return Rate()
    value, low, high = share_of_both(size(True), size(False))
    return Rate(value=value, low=low, high=high, n=n)
