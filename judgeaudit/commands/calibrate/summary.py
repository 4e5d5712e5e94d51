"""Judges held against people's labels."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from judgeaudit.judges import JudgeId, Ruling
from judgeaudit.records import Outcome, Question, Record
from judgeaudit.stats import Rate, cohens_kappa, rate


@dataclass(frozen=True, slots=True)
class Labelled:
    """An answer with a person's label and a judge's ruling."""

    id: str
    question: Question
    answer: str
    human: bool
    ruling: Ruling

    @property
    def scored(self) -> bool:
        return self.ruling.outcome is not Outcome.UNSCORED

    @property
    def accepted(self) -> bool:
        return self.ruling.outcome is Outcome.CORRECT

    @property
    def disagrees(self) -> bool:
        return self.scored and self.accepted != self.human

    def row(self, judge: JudgeId) -> dict[str, Any]:
        return {
            "id": self.id,
            **self.question.columns(),
            "answer": self.answer,
            "human": self.human,
            "judge": judge.judge,
            "rubric": judge.rubric,
            **self.ruling.columns(),
            "disagrees": self.disagrees,
        }


class Concordance(Record):
    accuracy: Rate
    fpr: Rate  # accepted, of the answers labelled wrong
    fnr: Rate  # not accepted, of the answers labelled right
    kappa: float | None


class Calibration(Concordance, JudgeId):
    unscored: int
    uncertain: int
    categories: dict[str, Concordance]


class CalibrateSummary(Record):
    judges: list[Calibration]
    unlabelled: int


def calibration_of(judge: JudgeId, labelled: Sequence[Labelled]) -> Calibration:
    categories = defaultdict(list)
    for item in labelled:
        categories[item.question.category].append(item)
    return Calibration(
        **dict(judge),
        **dict(_concordance(labelled)),
        unscored=sum(not item.scored for item in labelled),
        uncertain=sum(item.ruling.outcome is Outcome.UNCERTAIN for item in labelled),
        categories={name: _concordance(categories[name]) for name in sorted(categories)},
    )


def _concordance(labelled: Sequence[Labelled]) -> Concordance:
    scored = [item for item in labelled if item.scored]
    return Concordance(
        accuracy=_rate(scored, agreeing=True),
        fpr=_rate([item for item in scored if not item.human], agreeing=False),
        fnr=_rate([item for item in scored if item.human], agreeing=False),
        kappa=cohens_kappa([item.human for item in scored], [item.accepted for item in scored]),
    )


def _rate(scored: Sequence[Labelled], agreeing: bool) -> Rate:
    """Each labelled answer is an observation. Answers to one question are alike, so they form a cluster."""
    accepting = [(item.ruling.share or 0.0, item.human == agreeing) for item in scored]
    values = [share if counts_acceptance else 1 - share for share, counts_acceptance in accepting]
    return rate(values, [item.question.group or item.question.text for item in scored])
