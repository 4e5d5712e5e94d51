from random import Random

import numpy as np
import pytest

from judgeaudit import InputError, corrected_difference, corrected_score
from judgeaudit.stats.stratified import StratumCount, stratified_share


@pytest.mark.parametrize(
    "strata", [[(1000, 0.98, 50)], [(900, 0.99, 30), (100, 0.4, 20)], [(300, 0.9, 120), (50, 0.1, 9)]]
)
def test_the_labels_margin_holds_the_score(strata):
    random, held = Random(0), 0
    truth = sum(size * share for size, share, _ in strata) / sum(size for size, _, _ in strata)
    for _ in range(300):
        hits = [sum(at < size * share for at in random.sample(range(size), drawn)) for size, share, drawn in strata]
        score = stratified_share(
            [StratumCount(size, n, drawn - n) for (size, _, drawn), n in zip(strata, hits, strict=True)]
        )
        held += score.low <= truth <= score.high
    assert held >= 0.94 * 300


def test_the_score_weighs_each_verdicts_labels_by_its_size():
    verdicts = [1] * 900 + [0] * 100
    labels = [1] * 18 + [0] * 2 + [None] * 880 + [1] * 10 + [0] * 10 + [np.nan] * 80
    assert corrected_score(verdicts, labels).value == pytest.approx(0.9 * 0.9 + 0.1 * 0.5)


def test_weighted_units_and_half_values_are_held_by_the_interval():
    random = np.random.default_rng(0)
    weights, values = random.integers(1, 10, 400), random.choice([0, 0.5, 1], 400)
    values[weights > 7] = 1
    truth = np.average(values, weights=weights)
    assert corrected_score(values, values, weights=weights).value == pytest.approx(truth)
    draws = (np.where(random.random(400) < 0.15, values, np.nan) for _ in range(40))
    scores = [corrected_score(np.ones(400), labels, weights=weights) for labels in draws]
    assert sum(score.low < truth < score.high for score in scores) >= 38
    assert np.mean([score.value for score in scores]) == pytest.approx(truth, abs=0.025)


def test_shared_answers_cancel_and_need_no_labels():
    unlabelled, same = [None] * 990, [False] * 10 + [True] * 990
    delta = corrected_difference([1] * 1000, [1] * 10 + unlabelled, [1] * 1000, [0] * 10 + unlabelled, same=same)
    assert 0 < delta.low < delta.value == 0.01 < delta.high < 0.02


@pytest.mark.parametrize(
    ("labels", "message"), [([1] * 5, "5 values for 50"), ([2] * 50, "holds 2"), ([1] + [None] * 49, "at least 20")]
)
def test_bad_arrays_are_refused(labels, message):
    with pytest.raises(InputError, match=message):
        corrected_score([1] * 50, labels)
