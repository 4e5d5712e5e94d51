"""Partial credit: the share of the points on offer that a system's answers earn."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from pydantic import Field

from judgeaudit.formats.criteria import is_met
from judgeaudit.records import Outcome, Record
from judgeaudit.scoring.accuracy import Accuracy, measure_accuracy
from judgeaudit.scoring.grades import Graded, bounds_of
from judgeaudit.stats import Bounds, Observation, Rate
from judgeaudit.stats.questions import clipped_mean

_MOST_MISSED = 10


class Miss(Record):
    """A criterion that cost points: it was not met or, if it is a penalty, it was."""

    text: str
    points: float
    missed: int
    asked: int  # This many questions have the criterion.


class CriteriaSummary(Record):
    headline: bool  # Some of the questions have no gold, so `points` is the score to quote.
    categories: dict[str, Rate]
    tags: dict[str, Rate]
    outcomes: dict[Outcome, int]  # These count criteria, and `correct` means met.
    most_missed: list[Miss]


class Score(Accuracy):
    """A system's accuracy and, where criteria were marked, its points."""

    points: Rate | None = Field(default=None, exclude_if=lambda points: points is None)
    criteria: CriteriaSummary | None = Field(default=None, exclude_if=lambda criteria: criteria is None)

    @property
    def led_by_points(self) -> bool:
        return bool(self.criteria and self.criteria.headline)

    @property
    def score(self) -> Rate:
        """The figure to quote."""
        return self.points if self.points and self.led_by_points else self.accuracy

    @property
    def score_by_category(self) -> dict[str, Rate]:
        return self.criteria.categories if self.criteria and self.led_by_points else self.categories


def points_of(item: Graded, tag: str | None = None) -> Bounds | None:
    """Give the share of its positive points that an answer earns, at least and at most. It can be negative.

    An open criterion is missed at the low end and met at the high end, and an open penalty the other way round.
    With a tag, only the criteria that have it count. Where no points are on offer there is no share.
    """
    marks = [
        (criterion.points, bounds_of(part.ruling.scored))
        for part in item.parts
        if (criterion := part.question.criterion) and (tag is None or tag in criterion.tags)
    ]
    if not (on_offer := math.fsum(points for points, _ in marks if points > 0)):
        return None
    ends = [sorted([points * met.least, points * met.most]) for points, met in marks]
    least, most = (math.fsum(side) / on_offer for side in zip(*ends, strict=True))
    subject = item.bounds.subject and (item.bounds.subject, item.question.criteria)
    return Bounds(least, most, all(met.scored for _, met in marks), subject)


def point_shares(graded: Iterable[Graded], tag: str | None = None) -> list[Observation]:
    return [(item.question, share) for item in graded if (share := points_of(item, tag))]


def led_by_points(graded: Iterable[Graded]) -> bool:
    return any(item.parts and item.question.has_criteria_alone for item in graded)


def measure_points(graded: Sequence[Graded], seed: int) -> Score:
    """Measure a system's accuracy, with its points if it has any."""
    accuracy = dict(measure_accuracy(graded, seed))
    if not (marked := [item for item in graded if item.parts]):
        return Score(**accuracy)
    categories = defaultdict(list)
    tags: defaultdict[str, list[Observation]] = defaultdict(list)
    for item in marked:
        categories[item.question.category].append(item)
        for tag in {tag for criterion in item.question.criteria for tag in criterion.tags}:
            tags[tag] += point_shares([item], tag)
    outcomes = [part.ruling.outcome for item in marked for part in item.parts]
    return Score(
        **accuracy,
        points=clipped_mean(point_shares(marked), seed),
        criteria=CriteriaSummary(
            headline=led_by_points(marked),
            categories={name: clipped_mean(point_shares(categories[name]), seed) for name in sorted(categories)},
            tags={tag: clipped_mean(tags[tag], seed) for tag in sorted(tags) if tags[tag]},
            outcomes={outcome: outcomes.count(outcome) for outcome in Outcome},
            most_missed=_most_missed(marked),
        ),
    )


def _most_missed(graded: Sequence[Graded]) -> list[Miss]:
    """Rank criteria by how often they are missed, and then by their points. An open one is no miss."""
    marks = defaultdict(list)
    for item in graded:
        for criterion, part in zip(item.question.criteria, item.parts, strict=True):
            if item.answer and criterion.points:
                marks[criterion.text, criterion.points].append(is_met(part.ruling.outcome))
    misses = [
        Miss(text=text, points=points, missed=missed, asked=len(met))
        for (text, points), met in marks.items()
        if (missed := met.count(points < 0))
    ]
    return sorted(misses, key=lambda miss: (-miss.missed, -abs(miss.points), miss.text))[:_MOST_MISSED]
