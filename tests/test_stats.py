import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

from judgeaudit.records import Question
from judgeaudit.stats import (
    Bounds,
    adjusted,
    bootstrap_mean,
    cohens_kappa,
    exact_lower_bound,
    fleiss_kappa,
    holm,
    paired,
    question_rate,
    rate,
    size_to_show,
    wilson,
)


@given(st.integers(1, 5000).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n))))
def test_bounds_are_those_of_statsmodels(counts):
    hits, n = counts
    assert wilson(hits / n, n) == pytest.approx(proportion_confint(hits, n, method="wilson"), abs=1e-12)
    assert exact_lower_bound(hits / n, n, 0.01) == pytest.approx(proportion_confint(hits, n, 0.01, "beta")[0])


def test_no_failure_seen_is_not_a_rate_of_zero():
    found = rate([0] * 100)
    assert (found.value, found.low, found.high) == (0, 0, pytest.approx(0.0370, abs=5e-5))


def test_no_observation_gives_no_rate():
    assert rate([]).model_dump() == {"value": None, "low": None, "high": None, "n": 0, "clustered": None}


@pytest.mark.parametrize(("limit", "share", "size"), [(0.05, 0, 73), (0.01, 0, 381), (0.05, 0.05, None)])
def test_size_to_show(limit, share, size):
    assert size_to_show(limit, share) == size


@pytest.mark.parametrize("share", [0.01, 0.03, 0.08, 0.2])
def test_size_to_show_is_the_first_that_excludes_the_limit(share):
    size = size_to_show(0.05, share)
    (low, high), (smaller_low, smaller_high) = wilson(share, size), wilson(share, size - 1)
    assert not low <= 0.05 <= high
    assert smaller_low <= 0.05 <= smaller_high


def test_groups_that_differ_widen_the_interval():
    groups = [str(group) for group in range(10) for _ in range(20)]
    found = rate([float(int(group) < 5) for group in groups], groups)
    # Every group is all right or all wrong: the variance is 0.25 / 9, so the effective n is 9.
    assert (found.clustered.low, found.clustered.high) == pytest.approx(wilson(0.5, 9, critical=2.262157))
    assert found.clustered.groups == 10


@pytest.mark.parametrize("groups", [[None] * 4, ["a"] * 4, list("abcd")])
def test_nothing_to_cluster(groups):
    assert rate([0, 1, 1, 1], groups).clustered is None


def test_probes_of_one_question_are_one_observation():
    first, second = (Question(id=id_, text="?", golds=("x",)) for id_ in "ab")
    found = question_rate([(first, 1), (first, 1), (first, 0), (first, None), (second, 0)])
    assert (found.value, found.n) == (pytest.approx(1 / 3), 2)


def test_the_bootstrap_ignores_order():
    values = [index % 7 / 7 for index in range(200)]
    assert bootstrap_mean(values) == bootstrap_mean(random.Random(1).sample(values, len(values)))


def test_paired_counts_and_test():
    found = paired([1] * 209 + [0] * 219 + [1] * 1112, [0] * 209 + [1] * 219 + [1] * 1112)
    assert (found.only_a, found.only_b, round(found.p, 3)) == (209, 219, 0.664)
    assert (found.delta.low, found.delta.high) == pytest.approx((-0.0328, 0.0198), abs=0.002)


def test_identical_answers_still_leave_a_margin():
    delta = paired([1] * 30, [1] * 30).delta
    assert delta.low < delta.value == 0 < delta.high


def test_holm():
    assert holm([0.01, 0.04, 0.03]) == pytest.approx([0.03, 0.06, 0.06])


def test_kappas():
    assert cohens_kappa([1, 1, 0, 0], [1, 0, 0, 0]) == pytest.approx(0.5)
    assert fleiss_kappa([[1, 1], [0, 0], [1, 0], [0, 1]]) == pytest.approx(0)
    assert cohens_kappa([1, 1], [1, 1]) is None
    assert fleiss_kappa([[1, 1], [1, 1]]) is None


@settings(max_examples=15)  # statsmodels' Holm collects garbage on every call
@given(st.lists(st.floats(0, 1), min_size=1, max_size=8), st.integers(0, 60), st.integers(0, 60))
def test_holm_and_mcnemar_agree_with_statsmodels(p_values, only_a, only_b):
    assert holm(p_values) == pytest.approx(list(multipletests(p_values, method="holm")[1]))
    ours = paired([1] * only_a + [0] * only_b + [1], [0] * only_a + [1] * only_b + [1]).p
    assert ours == pytest.approx(mcnemar([[0, only_a], [only_b, 0]], exact=True).pvalue)


RIGHT, WRONG, OPEN, FAILED = Bounds(1, 1), Bounds(0, 0), Bounds(0, 1), Bounds(0, 1, scored=False)


def rate_of(bounds):
    return question_rate((Question(id=str(at), text="?", golds=("x",)), one) for at, one in enumerate(bounds))


def test_a_score_is_a_range_only_past_two_percent_open():
    assert rate_of([RIGHT] * 98 + [OPEN] * 2).range is None
    found = rate_of([RIGHT] * 70 + [OPEN] * 24 + [WRONG] * 6)
    assert (found.value, found.ends, found.range.uncertain) == (0.7, (0.7, 0.94), 24)
    assert found.interval == (wilson(0.7, 100)[0], wilson(0.94, 100)[1])


def test_unscored_answers_stay_out_of_n_but_count_in_the_range():
    found = rate_of([RIGHT] * 60 + [FAILED] * 40)
    assert (found.value, found.n, found.ends, found.range.n) == (1, 60, (0.6, 1), 100)


@pytest.mark.parametrize(("rest", "shown"), [(WRONG, True), (OPEN, False), (FAILED, False)])
def test_no_order_is_shown_that_open_answers_could_undo(rest, shown):
    a, b = [RIGHT] * 20 + [WRONG] * 30, [WRONG] * 20 + [rest] * 30
    for gap in (*adjusted([paired(a, b)]), *adjusted([paired(b, a)])):
        assert (gap.significant, gap.shown, gap.proven_only) == (True, shown, not shown)
    assert paired(a, b).delta.ends == ((0.4, 0.4) if shown else (-0.2, 0.4))


def test_an_open_answer_that_both_gave_cancels():
    shared = [Bounds(0, 1, subject="Lyon")] * 30
    [gap] = adjusted([paired([RIGHT] * 20 + shared, [WRONG] * 20 + shared)])
    assert gap.shown
    assert gap.delta.range is None


def test_one_large_group_counts_as_one():
    sizes = {"large": 200, **dict.fromkeys("abcde", 10)}
    groups = [name for name, size in sizes.items() for _ in range(size)]
    [gap] = adjusted([paired([group == "large" for group in groups], [0] * len(groups), groups)])
    assert gap.these_groups_only


def test_a_lead_in_one_conversation_is_no_order():
    groups = [str(group) for group in range(10) for _ in range(20)]
    [gap] = adjusted([paired([group == "0" for group in groups], [0] * 200, groups)])
    assert (gap.significant, gap.these_groups_only, gap.shown) == (True, True, False)
    assert gap.delta.interval[0] < 0 < gap.delta.low
