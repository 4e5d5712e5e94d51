"""Rates over questions. Several observations of one question count once, as their mean."""

import math
from collections import defaultdict
from collections.abc import Iterable

from judgeaudit.records import Question
from judgeaudit.stats.intervals import Rate, rate

Observation = tuple[Question, float | None]  # None is unscored, and stays out of n


def question_means(observations: Iterable[Observation]) -> dict[str, tuple[Question, float]]:
    questions: dict[str, Question] = {}
    values: defaultdict[str, list[float]] = defaultdict(list)
    for question, value in observations:
        if value is not None:
            questions[question.id] = question
            values[question.id].append(value)
    return {id_: (question, math.fsum(values[id_]) / len(values[id_])) for id_, question in questions.items()}


def question_rate(observations: Iterable[Observation]) -> Rate:
    means = question_means(observations).values()
    return rate([mean for _, mean in means], [question.group for question, _ in means])


def category_rates(observations: Iterable[Observation]) -> dict[str, Rate]:
    categories: defaultdict[str, list[Observation]] = defaultdict(list)
    for question, value in observations:
        categories[question.category].append((question, value))
    return {name: question_rate(categories[name]) for name in sorted(categories)}
