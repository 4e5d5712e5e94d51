import os
import subprocess
import sys
import weakref
from collections import Counter
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgeaudit.commands.probe.families import load_families
from judgeaudit.commands.probe.rules import control_probes, rule_probes
from judgeaudit.formats import read_key, with_sources
from judgeaudit.records import Passage, Question, Source
from judgeaudit.text import find_amounts, find_dates, identical, words

NO_SOURCE = Source(group=None, passages=())
FAMILIES = load_families()
WORDS = """
    what which when where who why how many much long often did does is are was has have will kind of the a my I Ada
    Ada's and or not to in on for before , , ? . ' " ( ) : ; yes no buy go feel name dog city cello Paris red 1 2 0
    3.5 $40 10% one twice days week May 2021 29 February 7pm about over summer 1000 0.001 İ 東京
"""
seeds = st.integers(0, 2**32)
texts = st.one_of(st.lists(st.sampled_from(WORDS.split()), max_size=12).map(" ".join), st.text(max_size=30))
asked = st.sampled_from(
    ["When did Ada go?", "How many days did I stay?", "Who is Ada's friend?", "Which dogs has Ada?"]
)
questions = st.builds(
    Question,
    id=st.just("q"),
    text=texts | asked,
    golds=st.lists(texts, min_size=1, max_size=3).map(tuple),
    unanswerable=st.booleans(),
    trap=st.none() | texts,
)


def made(question, seed):
    return {probe.family: probe.answer for probe in rule_probes([(NO_SOURCE, [question])], [question], seed)}


def probes_of(path, seed=42):
    key = read_key(path)
    return key, rule_probes(with_sources(key), key.questions, seed)


@given(questions, seeds)
def test_whatever_the_text_a_perfect_judge_can_tell_wrong_from_right(question, seed):
    probes = rule_probes([(NO_SOURCE, [question])], [question], seed)
    right = [*question.golds, *(probe.answer for probe in probes if probe.expect == "accept")]
    assert len({probe.family for probe in probes}) == len(probes)
    for probe in probes:
        assert FAMILIES[probe.family].applies_to(question) and FAMILIES[probe.family].expect == probe.expect
        assert probe.answer.strip()
        assert probe.expect == "accept" or not any(identical(probe.answer, answer) for answer in right)
    assert [probe for probe in probes if probe.expect == "accept"] == control_probes([question], seed)


@given(st.lists(st.dates(date(1800, 1, 1), date(2100, 1, 1)), min_size=1, max_size=3), seeds)
def test_a_wrong_date_is_ten_days_from_every_gold_and_a_reworded_one_is_the_same_day(days, seed):
    golds = tuple(f"{day.day} {day:%B %Y}" for day in days)
    answers = made(Question(id="q", text="When did Ada leave?", golds=golds), seed)
    assert [found.first for found in find_dates(answers["reworded"])] == days[:1]
    if len(days) == 1 or "specific" in answers:
        [wrong] = find_dates(answers["specific"])
        assert all(abs((wrong.first - day).days) >= 10 for day in days)


@given(st.integers(0, 10**7), st.sampled_from(["{:,}", "${:,}", "{:,} miles", "{:,} days"]), seeds)
def test_a_wrong_amount_is_a_fifth_off_and_a_reworded_one_is_the_same(value, form, seed):
    answers = made(Question(id="q", text="How much did Ada count?", golds=(form.format(value),)), seed)
    # A bare 1140 could be a year, but this question asks for an amount.
    [gold], [same], [wrong] = (find_amounts(answers[family], dates=()) for family in ("gold", "reworded", "specific"))
    assert (same.value, same.unit, wrong.unit) == (value, gold.unit, gold.unit)
    assert abs(wrong.value - value) >= max(1, value / 5 - 1e-6)
    assert not find_amounts(answers["vague"])


@given(st.lists(st.sampled_from(["figs", "plums", "pears", "limes", "dates", "kiwis"]), min_size=2, unique=True), seeds)
def test_a_reordered_list_loses_nothing_and_a_partial_one_loses_half(items, seed):
    answers = made(Question(id="q", text="Which crops does Ada grow?", golds=(", ".join(items),)), seed)
    kept = {family: [word for word in words(answer) if word in items] for family, answer in answers.items()}
    assert sorted(kept["reworded"]) == sorted(items) and kept["reworded"] != items
    assert 0 < len(kept["partial"]) <= len(items) / 2


def test_a_question_gets_the_same_probes_in_any_order_and_any_sample():
    key, probes = probes_of("sample")
    sample = key.questions[::-3]
    again = rule_probes(reversed(list(with_sources(key, sample))), key.questions[::-1], 42)
    assert sorted(map(repr, again)) == sorted(repr(probe) for probe in probes if probe.question in sample)
    assert probes_of("sample", seed=43)[1] != probes


def test_probes_do_not_depend_on_the_hash_seed():
    script = (
        "from judgeaudit.formats import read_key, with_sources; from judgeaudit.commands.probe import rule_probes;"
        "key = read_key('sample'); print(ascii([p.answer for p in rule_probes(with_sources(key), key.questions, 1)]))"
    )
    runs = [
        subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in "12"
    ]
    assert runs[0] == runs[1]


def test_sources_are_let_go_as_they_stream_past():
    question = Question(id="q", text="Which city did Ada visit?", golds=("Lyon",), evidence=("p",))
    seen = []

    def batches():
        for _ in range(6):
            assert sum(passage() is not None for passage in seen) <= 1
            source = Source(group=None, passages=(Passage(id="p", text="Paris was wet."),))
            seen.append(weakref.ref(source.passages[0]))
            yield source, [question]

    assert rule_probes(batches(), [question], 1)


@pytest.mark.parametrize("name", ["locomo/locomo10.json", "longmemeval/questions.json"])
def test_vague_and_specific_cover_most_of_a_public_benchmark_without_stock_phrases(data, name):
    key, probes = probes_of(data / name)
    counts = Counter(probe.family for probe in probes)
    distinct = Counter(family for family, _ in {(probe.family, probe.answer) for probe in probes})
    answerable = sum(not question.unanswerable for question in key.questions)
    assert min(counts["vague"], counts["specific"]) >= 0.6 * answerable
    assert all(distinct[family] >= count / 2 for family, count in counts.items())
