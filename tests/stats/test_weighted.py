import numpy as np
import pytest

from judgeaudit.stats import cohens_kappa, rate, weighted_rate


def test_equal_weights_give_the_plain_rate():
    values, groups = [1, 0, 0, 1, 0, 0], list("aabbcc")
    assert weighted_rate(values, [5] * 6, groups) == rate(values, groups)


def test_an_observation_counts_as_many_as_it_stands_for():
    assert weighted_rate([1, 0, 0], [8, 1, 1]).value == pytest.approx(0.8)
    assert cohens_kappa([1, 0, 0], [1, 0, 1], [2, 3, 1]) == cohens_kappa([1, 1, 0, 0, 0, 0], [1, 1, 0, 0, 0, 1])


@pytest.mark.parametrize("wrong_among_accepted", [0.005, 0.03, 0.06, 0.3])
def test_a_false_positive_rate_is_covered_where_accepted_answers_are_seldom_drawn(wrong_among_accepted):
    truth = 800 * wrong_among_accepted / (800 * wrong_among_accepted + 200 * 0.7)
    generator, held = np.random.default_rng(0), 0
    for _ in range(400):
        accepted, rejected = generator.binomial(40, wrong_among_accepted), generator.binomial(100, 0.7)
        found = weighted_rate([1] * accepted + [0] * rejected, [20] * accepted + [2] * rejected, heaviest=20)
        held += found.low <= truth <= found.high
    assert held >= 380
