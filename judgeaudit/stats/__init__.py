"""Intervals, paired tests and agreement: numbers in, numbers out."""

from judgeaudit.stats.agreement import cohens_kappa, fleiss_kappa
from judgeaudit.stats.intervals import ALPHA, SEED, Rate, bootstrap_mean, exact_lower_bound, rate, size_to_show, wilson
from judgeaudit.stats.paired import Gap, Paired, adjusted, holm, paired
from judgeaudit.stats.questions import Bounds, Observation, category_rates, question_mean, question_means, question_rate
from judgeaudit.stats.weighted import weighted_rate

__all__ = [
    "ALPHA",
    "SEED",
    "Bounds",
    "Gap",
    "Observation",
    "Paired",
    "Rate",
    "adjusted",
    "bootstrap_mean",
    "category_rates",
    "cohens_kappa",
    "exact_lower_bound",
    "fleiss_kappa",
    "holm",
    "paired",
    "question_mean",
    "question_means",
    "question_rate",
    "rate",
    "size_to_show",
    "weighted_rate",
    "wilson",
]
