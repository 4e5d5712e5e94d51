import math

import numpy as np
import pytest

from keyfix.commands.review.residual import Stratum, errors_left, residual_rate, sample_needed, with_groups

NO_DISPUTES = Stratum(questions=0)


def chance_of_a_clean_sample(size, errors, sent):
    return math.comb(size - errors, sent) / math.comb(size, sent)


def test_the_upper_bound_is_the_most_errors_that_a_clean_sample_does_not_rule_out():
    left = errors_left(Stratum(questions=1000, sound=100))
    assert (left.value, left.low) == (0, 0)
    assert chance_of_a_clean_sample(1000, left.high, 100) > 0.025 >= chance_of_a_clean_sample(1000, left.high + 1, 100)


def test_errors_mended_in_the_sample_speak_for_the_unread_and_are_not_left_themselves():
    assert errors_left(Stratum(questions=1000, sound=90, mended=10)).value == pytest.approx(90)
    census = errors_left(Stratum(questions=100, sound=90, mended=10))
    assert (census.value, census.low, census.high) == (0, 0, 0)


def test_unsettled_disputes_count_in_the_upper_bound_and_agreed_errors_in_the_lower():
    rate = residual_rate(
        Stratum(questions=20, sound=6, mended=4, unmended=2, unknown=8), Stratum(questions=80, sound=80)
    )
    assert (rate.low, rate.value, rate.high) == pytest.approx((0.02, 0.06, 0.10))


def test_dropped_questions_leave_the_denominator():
    disputed = Stratum(questions=21, mended=20, unmended=1)
    assert residual_rate(disputed, Stratum(questions=99, sound=99), dropped=20).high == pytest.approx(1 / 100)


@pytest.mark.parametrize("rest", [Stratum(questions=90), Stratum(questions=90, unknown=30)])
def test_without_a_decided_sample_there_is_no_estimate(rest):
    rate = residual_rate(Stratum(questions=10, mended=10), rest)
    assert (rate.value, rate.high, rate.n) == (None, None, 0)


@pytest.mark.parametrize(
    ("questions", "rest", "errors"), [(1540, 1400, 0), (1540, 1400, 1), (180, 160, 0), (50, 45, 0)]
)
def test_the_size_that_is_advised_is_the_smallest_that_shows_one_percent(questions, rest, errors):
    def high(sent):
        disputed = Stratum(questions=questions - rest, sound=questions - rest)
        return residual_rate(disputed, Stratum(questions=rest, sound=sent - errors, mended=errors)).high

    needed = sample_needed(questions, rest, errors)
    assert high(needed) < 0.01 <= high(needed - 1)


def test_a_sample_that_is_enlarged_after_a_look_has_to_be_larger():
    assert sample_needed(1540, 1400, looks=1) > sample_needed(1540, 1400)


@pytest.mark.parametrize(
    ("rest", "errors", "sent", "stuck"),
    [(1400, 16, 300, 0), (1400, 70, 100, 0), (1400, 70, 300, 0.5), (160, 8, 130, 0), (160, 3, 20, 0.3)],
)
def test_the_interval_covers_the_errors_that_are_really_left(rest, errors, sent, stuck):
    """A share `stuck` of the wrong golds stays unsettled, and a tenth as much of the sound."""
    random = np.random.default_rng(0)
    rates, truths, estimates = {}, [], []
    for _ in range(2000):
        wrong = int(random.hypergeometric(errors, rest - errors, sent))
        hard, doubtful = int(random.binomial(wrong, stuck)), int(random.binomial(sent - wrong, stuck / 10))
        sample = Stratum(questions=rest, sound=sent - wrong - doubtful, mended=wrong - hard, unknown=hard + doubtful)
        if sample not in rates:
            rates[sample] = residual_rate(NO_DISPUTES, sample)
        estimates.append(rates[sample])
        truths.append((errors - sample.mended) / rest)
    pairs = list(zip(estimates, truths, strict=True))
    assert np.mean([rate.low <= truth <= rate.high for rate, truth in pairs]) >= 0.95
    assert np.mean([truth > rate.high for rate, truth in pairs]) <= 0.025
    if not stuck:
        assert np.mean([rate.value for rate in estimates]) == pytest.approx(np.mean(truths), rel=0.05)


def test_the_advised_sample_shows_one_percent_whichever_group_its_one_error_is_in():
    sent = sample_needed(1400, 1400, errors=1)
    plain = residual_rate(NO_DISPUTES, Stratum(questions=1400, sound=sent - 1, mended=1))
    groups = ["short"] * 5 + ["long", "longer"] * sent
    assert with_groups(plain, [True] + [False] * (sent - 1), groups[:sent]).interval[1] < 0.01
