"""Bradley and Terry's ranking (1952), with intervals that allow for many games being about one question."""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from judgeaudit.records import Record
from judgeaudit.stats.intervals import ALPHA, t_critical
from judgeaudit.stats.paired import holm

MEAN_RATING = 1000
_POINTS = 400 / math.log(10)  # As on Elo's scale, a lead of 400 points is odds of ten to one.
_MOST_STEPS = 200


class Game(NamedTuple):
    a: str
    b: str
    share: float  # This is what `a` earns, from 0 to 1.
    cluster: str


class Rating(Record):
    name: str
    rating: float
    low: float
    high: float
    best_rank: int  # Only the systems that are shown to be stronger stand above this rank.
    worst_rank: int


def bradley_terry(games: Sequence[Game]) -> list[Rating]:
    """Rate the systems, strongest first. The list is empty where no chain of games links them, or with one cluster.

    Each system is given about one further game, a tie, so that one that never loses has a finite rating. The
    variance is the cluster-robust sandwich, and the ranks allow for every comparison by Holm's method.
    """
    import numpy as np
    from scipy.special import expit, stdtr

    names, sides = np.unique([[game.a, game.b] for game in games], return_inverse=True)
    clusters, cluster = np.unique([game.cluster for game in games], return_inverse=True)
    size, count = len(names), len(clusters)
    a, b = sides.reshape(-1, 2).T
    shares = np.array([game.share for game in games])
    wins = np.zeros((size, size))
    np.add.at(wins, (a, b), shares)
    np.add.at(wins, (b, a), 1 - shares)

    def laplacian(weights: np.ndarray) -> np.ndarray:
        return np.asarray(np.diag(weights.sum(axis=1)) - weights)

    met = (wins + wins.T > 0).astype(float)
    if count < 2 or np.linalg.matrix_rank(laplacian(met)) < size - 1:
        return []
    further = met * size / met.sum()
    wins += further / 2
    played, strengths = wins + wins.T, np.zeros(size)
    for _ in range(_MOST_STEPS):  # This is Newton's method, in steps short enough not to overshoot.
        chances = expit(strengths[:, None] - strengths)
        bread = np.linalg.inv(laplacian(played * chances * chances.T) + 1 / size) - 1 / size
        step = bread @ (wins - played * chances).sum(axis=1)
        strengths += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break

    scores = np.zeros((count, size))
    np.add.at(scores, (cluster, a), shares - chances[a, b])
    np.add.at(scores, (cluster, b), chances[a, b] - shares)
    covariance = bread @ (count / (count - 1) * scores.T @ scores + laplacian(further / 4)) @ bread
    variances = np.diag(covariance)

    order = np.argsort(-strengths, kind="stable").tolist()
    leads = list(combinations(order, 2))
    gaps = [(strengths[i] - strengths[j]) / math.sqrt(variances[[i, j]].sum() - 2 * covariance[i, j]) for i, j in leads]
    p_values = holm([float(2 * stdtr(count - 1, -gap)) for gap in gaps])
    shown = [lead for lead, p in zip(leads, p_values, strict=True) if p < ALPHA]
    ratings, margins = MEAN_RATING + _POINTS * strengths, _POINTS * t_critical(count - 1) * np.sqrt(variances)
    return [
        Rating(
            name=str(names[at]),
            rating=ratings[at],
            low=ratings[at] - margins[at],
            high=ratings[at] + margins[at],
            best_rank=1 + sum(weaker == at for _, weaker in shown),
            worst_rank=size - sum(stronger == at for stronger, _ in shown),
        )
        for at in order
    ]
