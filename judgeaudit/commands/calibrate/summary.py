"""How far a judge agrees with people's labels, and what its marks say beyond pass and fail."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from judgeaudit.commands.probe import ReplyCounts, Trial
from judgeaudit.judges import JudgeId
from judgeaudit.records import Answer, Record
from judgeaudit.scoring.grades import with_users_columns
from judgeaudit.stats import SEED, Rate, cohens_kappa, weighted_rate
from judgeaudit.stats.agreement import weighted_kappa


@dataclass(frozen=True, slots=True)
class Labelled(Trial):
    """The trial of a real answer, whose truth is its label."""

    answer: Answer

    @property
    def human(self) -> bool:
        return self.probe.expect == "accept"

    @property
    def weight(self) -> float:
        return self.probe.weight or 1.0

    @property
    def cluster(self) -> str:
        """Answers in one group, or else to one question, are alike."""
        question = self.probe.question
        if question.criterion:  # Questions with criteria often share their wording, as in "Summarise the article."
            return question.group or question.id
        return question.group or question.text or question.id

    def row(self, judge: JudgeId) -> dict[str, Any]:
        ours = {"id": self.id, **self.probe.question.columns(), "answer": self.answer.text}
        ours |= {"judge": judge.judge, "rubric": judge.rubric, **self.ruling.columns(), "disagrees": self.misjudged}
        return with_users_columns(ours, self.probe.question, self.answer)


class BestPassMark(Record):
    """A pass mark that was chosen on half of the questions or groups, and measured on the others."""

    mark: float
    chosen_on: int  # It was chosen on this many answers.
    accuracy: Rate
    accuracy_as_given: Rate  # The given pass mark has this on the same held-out answers.


class Concordance(Record):
    accuracy: Rate
    fpr: Rate  # This share of the answers labelled wrong was accepted.
    fnr: Rate  # This share of the answers labelled right was not accepted.
    firm_fnr: Rate  # This share of them was rejected outright, and not merely left open.
    kappa: float | None
    right: ReplyCounts  # These are the judge's replies to the answers labelled right.
    wrong: ReplyCounts


class Calibration(Concordance, JudgeId):
    unscored: int
    uncertain: int
    categories: dict[str, Concordance]
    weighted_kappa: float | None  # This compares its marks with people's.
    best_pass_mark: BestPassMark | None


class CalibrateSummary(Record):
    judges: list[Calibration]
    by_criterion: bool  # Each label is then of one criterion, and right means met.
    unlabelled: int
    weighted: bool  # The rates allow for each answer's chance of being drawn.
    model_labelled: bool


def calibration_of(judge: JudgeId, labelled: Sequence[Labelled]) -> Calibration:
    categories = defaultdict(list)
    for item in labelled:
        categories[item.probe.question.category].append(item)
    heaviest = max(item.weight for item in labelled)
    return Calibration(
        **dict(judge),
        **dict(_concordance(labelled, heaviest)),
        weighted_kappa=_kappa_of_marks(labelled),
        best_pass_mark=_best_pass_mark(labelled),
        unscored=sum(item.reply == "no verdict" for item in labelled),
        uncertain=sum(item.reply == "left open" for item in labelled),
        categories={name: _concordance(categories[name], heaviest) for name in sorted(categories)},
    )


def _concordance(labelled: Sequence[Labelled], heaviest: float) -> Concordance:
    scored = [item for item in labelled if item.errors is not None]
    right, wrong = [item for item in scored if item.human], [item for item in scored if not item.human]
    accepted = [item.reply == "accepted" for item in scored]
    return Concordance(
        accuracy=_rate(scored, [1 - (item.errors or 0.0) for item in scored], heaviest),
        fpr=_rate(wrong, [item.errors or 0.0 for item in wrong], heaviest),
        fnr=_rate(right, [item.errors or 0.0 for item in right], heaviest),
        firm_fnr=_rate(right, [item.firm_errors or 0.0 for item in right], heaviest),
        kappa=cohens_kappa([item.human for item in scored], accepted, [item.weight for item in scored]),
        right=ReplyCounts.of(right),
        wrong=ReplyCounts.of(wrong),
    )


def _rate(items: Sequence[Labelled], values: Sequence[float], heaviest: float = 0) -> Rate:
    """Each labelled answer is an observation, with the weight that its draw gave it."""
    return weighted_rate(values, [item.weight for item in items], [item.cluster for item in items], heaviest)


def _kappa_of_marks(labelled: Sequence[Labelled]) -> float | None:
    """Give the weighted kappa of the marks, or None unless the people gave numbers too."""
    both = [
        (item, mark, own) for item, mark in _marked(labelled) if isinstance(own := item.answer.human_mark, int | float)
    ]
    return weighted_kappa([own for *_, own in both], [mark for _, mark, _ in both], [item.weight for item, *_ in both])


def _best_pass_mark(labelled: Sequence[Labelled]) -> BestPassMark | None:
    marked = _marked(labelled)
    clusters = sorted({item.cluster for item, _ in marked})
    if len(clusters) < 2:
        return None
    chosen_on = set(random.Random(SEED).sample(clusters, len(clusters) // 2))
    tuning = [pair for pair in marked if pair[0].cluster in chosen_on]
    held_out = [pair for pair in marked if pair[0].cluster not in chosen_on]

    def merit(lowest: float) -> tuple[float, int]:
        """Of marks that agree equally, prefer the one that changes the fewest verdicts."""
        agreed = sum(item.weight for item, mark in tuning if (mark >= lowest) == item.human)
        return round(agreed, 9), sum((mark >= lowest) == (item.reply == "accepted") for item, mark in tuning)

    best = max(sorted({mark for _, mark in tuning}), key=merit)
    items = [item for item, _ in held_out]
    return BestPassMark(
        mark=best,
        chosen_on=len(tuning),
        accuracy=_rate(items, [(mark >= best) == item.human for item, mark in held_out]),
        accuracy_as_given=_rate(items, [not item.misjudged for item in items]),
    )


def _marked(labelled: Sequence[Labelled]) -> list[tuple[Labelled, float]]:
    """Pair each answer that got a mark with that mark, or with the mean of several runs."""
    marks = ([run.mark for run in item.ruling.verdicts if isinstance(run.mark, int | float)] for item in labelled)
    return [(item, fmean(own)) for item, own in zip(labelled, marks, strict=True) if own]
