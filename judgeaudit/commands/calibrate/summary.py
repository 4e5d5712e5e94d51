"""Judges held against people's labels."""

from collections import defaultdict
from collections.abc import Sequence

from judgeaudit.commands.calibrate.labelled import Labelled, rate_over
from judgeaudit.commands.calibrate.pass_marks import BestPassMark, best_pass_mark, kappa_of_marks
from judgeaudit.judges import JudgeId
from judgeaudit.records import Outcome, Record
from judgeaudit.stats import Rate, cohens_kappa


class Concordance(Record):
    accuracy: Rate
    fpr: Rate  # accepted, of the answers labelled wrong
    fnr: Rate  # not accepted, of the answers labelled right
    kappa: float | None


class Calibration(Concordance, JudgeId):
    unscored: int
    uncertain: int
    categories: dict[str, Concordance]
    weighted_kappa: float | None  # between its marks and the people's
    best_pass_mark: BestPassMark | None


class CalibrateSummary(Record):
    judges: list[Calibration]
    unlabelled: int
    weighted: bool  # by each answer's chance of being drawn
    model_labelled: bool


def calibration_of(judge: JudgeId, labelled: Sequence[Labelled]) -> Calibration:
    categories = defaultdict(list)
    for item in labelled:
        categories[item.question.category].append(item)
    heaviest = max(item.weight for item in labelled)
    return Calibration(
        **dict(judge),
        **dict(_concordance(labelled, heaviest)),
        weighted_kappa=kappa_of_marks(labelled),
        best_pass_mark=best_pass_mark(labelled),
        unscored=sum(not item.scored for item in labelled),
        uncertain=sum(item.ruling.outcome is Outcome.UNCERTAIN for item in labelled),
        categories={name: _concordance(categories[name], heaviest) for name in sorted(categories)},
    )


def _concordance(labelled: Sequence[Labelled], heaviest: float) -> Concordance:
    def rate(items: Sequence[Labelled], agreeing: bool) -> Rate:
        accepting = [(item.ruling.share or 0.0, item.human == agreeing) for item in items]
        return rate_over(items, [share if counts else 1 - share for share, counts in accepting], heaviest)

    scored = [item for item in labelled if item.scored]
    return Concordance(
        accuracy=rate(scored, agreeing=True),
        fpr=rate([item for item in scored if not item.human], agreeing=False),
        fnr=rate([item for item in scored if item.human], agreeing=False),
        kappa=cohens_kappa(
            [item.human for item in scored], [item.accepted for item in scored], [item.weight for item in scored]
        ),
    )
