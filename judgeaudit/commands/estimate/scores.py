"""One system's corrected score, and its judge's real error rates."""

from collections.abc import Sequence

from judgeaudit.commands.estimate.samples import Sample, accepted
from judgeaudit.commands.label import MISSING, Unit
from judgeaudit.records import Grading, Record
from judgeaudit.stats import Rate, rate, wilson
from judgeaudit.stats.intervals import Clustered, cluster_variance, t_critical
from judgeaudit.stats.stratified import Bracket, more_to_halve, share_of_both, stratified_count, stratified_share

FEWEST_LABELS = 20


class CorrectedScore(Record):
    """Where the labels are too few, the rates that rest on them are empty."""

    judged: Rate
    corrected: Rate = Rate()
    labels_only: Rate = Rate()  # where the score lies that labels of all these answers would give
    benchmark_only: Rate = Rate()  # the margin that the number of questions leaves, whatever the labels
    fpr: Rate = Rate()  # accepted, of the answers that people would call wrong
    fnr: Rate = Rate()
    labels: int  # right or wrong
    undecided: int  # drawn, with no such label
    too_few: bool


class SystemEstimate(CorrectedScore):
    name: str
    sha256: str
    grading: Grading
    answers: int
    drawn: int
    more_labels_to_halve: int | None  # the labels' margin. None where no number would
    categories: dict[str, CorrectedScore]


def estimate_system(sample: Sample) -> SystemEstimate:
    whole = _corrected(sample, sample.units)
    names = sorted({unit.category for unit in sample.units})
    return SystemEstimate(
        **dict(whole),
        name=sample.name,
        sha256=sample.sha256,
        grading=sample.grading,
        answers=len(sample.units),
        drawn=len(sample.labels),
        more_labels_to_halve=None if whole.too_few else more_to_halve(sample.counts()),
        categories={name: _corrected(sample, [one for one in sample.units if one.category == name]) for name in names},
    )


def as_rate(bracket: Bracket, n: int, lowest: float = 0) -> Rate:
    return Rate(value=bracket.value, low=max(lowest, bracket.low), high=min(1, bracket.high), n=n)


def _corrected(sample: Sample, units: Sequence[Unit]) -> CorrectedScore:
    ids = {unit.id for unit in units}
    given = [label for id_, label in sample.labels.items() if id_ in ids]
    decided = len(given) - given.count(None)
    scored = [(unit.share, unit.group) for unit in units if unit.share is not None]
    counted = {
        "judged": rate([share for share, _ in scored], [group for _, group in scored]),
        "labels": decided,
        "undecided": given.count(None),
    }
    if decided < min(FEWEST_LABELS, sum(unit.stratum != MISSING for unit in units)):
        return CorrectedScore.model_validate({**counted, "too_few": True})
    by_labels = stratified_share(sample.counts(lambda unit: unit.id in ids))
    low, high = wilson(min(1, max(0, by_labels.value)), len(units))
    corrected = as_rate(by_labels.widened(by_labels.value - low, high - by_labels.value), len(units))
    return CorrectedScore.model_validate(
        {
            **counted,
            "too_few": False,
            "corrected": corrected.model_copy(update={"clustered": _clustered(sample, units, by_labels, corrected)}),
            "labels_only": as_rate(by_labels, decided),
            "benchmark_only": Rate(value=by_labels.value, low=low, high=high, n=len(units)),
            "fpr": _error_rate(sample, ids, truth=False),
            "fnr": _error_rate(sample, ids, truth=True),
        }
    )


def _error_rate(sample: Sample, ids: set[str], truth: bool) -> Rate:
    """Of the judged answers that people would label `truth`, the share on which the judge said otherwise."""

    def size(verdict: bool) -> Bracket:
        strata = sample.counts(lambda unit: unit.id in ids and accepted(unit) is verdict)
        return stratified_count([stratum if truth else stratum.flipped() for stratum in strata])

    n = sum(
        sample.labels.get(unit.id) is truth for unit in sample.units if unit.id in ids and accepted(unit) is not None
    )
    if not n:
        return Rate()
    value, low, high = share_of_both(size(not truth), size(truth))
    return Rate(value=value, low=low, high=high, n=n)


def _clustered(sample: Sample, units: Sequence[Unit], by_labels: Bracket, plain: Rate) -> Clustered | None:
    """Each answer counts as its stratum's share, and a labelled one adds its error for all that it stands for.

    How those values vary between groups holds both the labels' chance and the groups' own differences.
    """
    weights = {}
    for stratum in {unit.stratum for unit in units}:
        members = [unit.id for unit in sample.units if unit.stratum == stratum]
        weights[stratum] = len(members) / max(1, sum(sample.labels.get(id_) is not None for id_ in members))
    values = [
        share if (label := sample.labels.get(unit.id)) is None else share + (label - share) * weights[unit.stratum]
        for unit in units
        for share in [sample.shares[unit.stratum]]
    ]
    spread = cluster_variance(values, [unit.group for unit in units])
    if spread is None or plain.low is None or plain.high is None:
        return None
    (variance, groups), score = spread, by_labels.value
    effective_n = min(len(units), score * (1 - score) / variance) if variance and 0 < score < 1 else len(units)
    low, high = wilson(min(1, max(0, score)), effective_n, t_critical(groups - 1))
    low, high = low - (score - by_labels.least), high + (by_labels.most - score)
    return Clustered(low=max(0, min(low, plain.low)), high=min(1, max(high, plain.high)), groups=groups)
