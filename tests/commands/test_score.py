import math
from statistics import stdev

import pytest
from typer.testing import CliRunner

from judgeaudit import InputError, grade, score
from judgeaudit.cli import main


def marked(right, wrong, **columns):
    return [{"verdict": at < right, **columns} for at in range(right + wrong)]


def repeated(*verdicts):
    judgments = {f"judgment_{number}": verdict for number, verdict in enumerate(verdicts, 1)}
    return {"question": "Which?", "golden_answer": "Oslo", "generated_answer": "Oslo", "llm_judgments": judgments}


def test_verdicts_alone_are_enough(write):
    run = score(write("bare.jsonl", marked(3, 1)))
    assert (run.status, run.summary["accuracy"]["value"], run.summary["credit"]) == (0, 0.75, 0.75)
    assert [run.summary[name] for name in ("token_f1", "abstention", "tokens", "latency_ms", "cost")] == [None] * 5


def test_an_unknown_spelling_is_unscored_and_never_wrong(write):
    spellings = [True, 1, "yes", "Yes", "CORRECT", "PASS", "no", "so-so"]
    run = score(write("spelt.jsonl", [{"verdict": spelling} for spelling in spellings]))
    assert run.summary["accuracy"]["n"] == 7
    assert run.summary["outcomes"] == {"correct": 6, "wrong": 1, "abstained": 0, "uncertain": 0, "unscored": 1}
    assert run.status == 3


def test_answers_with_no_verdicts_are_sent_to_grade(write):
    with pytest.raises(InputError, match="judgeaudit grade"):
        score(write("raw.jsonl", [{"question": "Where?", "gold": "Oslo", "answer": "Oslo"}]))


def test_repeated_runs_give_a_spread_and_pass_k(write):
    rows = [repeated(True, True, True), repeated(True, True, False), repeated(True, False, False)]
    summary = score(write("thrice.jsonl", [*rows, repeated(False, False, False)])).summary
    runs = summary["runs"]
    assert summary["accuracy"]["value"] == pytest.approx(0.5)
    assert [run["value"] for run in runs["accuracies"]] == [0.75, 0.5, 0.25]
    assert (runs["standard_deviation"], runs["split"]) == (pytest.approx(0.25), 2)
    assert [rate["value"] for rate in runs["pass_k"].values()] == pytest.approx([0.5, (1 + 1 / 3) / 4, 0.25])


def test_word_overlap_is_measured_against_the_gold(write):
    rows = [
        {"question": "What?", "gold": "red wool scarf", "answer": "Red scarf.", "verdict": True},
        {"question": "Who?", "gold": "Mira", "answer": "Mira Mira and Jo", "verdict": False},
    ]
    summary = score(write("words.jsonl", rows)).summary
    assert summary["token_f1"]["value"] == pytest.approx((0.8 + 0.4) / 2)
    assert summary["bleu_1"]["value"] == pytest.approx((math.exp(1 - 3 / 2) + 1 / 4) / 2)


def test_abstention_is_scored_against_the_unanswerable_questions(write):
    ids = ["sample_0_qa0", "sample_0_qa1", "sample_0_qa25", "sample_0_qa26", "sample_0_qa27"]
    answers = ["I don't know.", "A greyhound", "I don't know.", "In Lisbon", "Twelve"]
    verdicts = [False, True, True, False, False]
    rows = [{"id": i, "answer": a, "verdict": v} for i, a, v in zip(ids, answers, verdicts, strict=True)]
    summary = score(write("shy.jsonl", rows), key="sample", allow_partial=True).summary
    figures = [summary["abstention"][name]["value"] for name in ("precision", "recall", "f1")]
    assert figures == pytest.approx([1 / 2, 1 / 3, 0.4])
    assert summary["credit"] == pytest.approx(2.1 / 5)


def test_spending_is_summed_where_rows_carry_it(write):
    rows = [{"verdict": at < 2, "tokens": 100 * at, "latency_ms": 10 * at, "cost": 0.5} for at in range(5)]
    summary = score(write("spent.jsonl", rows)).summary
    assert summary["tokens"]["value"] == 200
    assert summary["latency_ms"] == {"p50": 20, "p95": pytest.approx(38), "n": 5}
    assert (summary["cost"]["total"], summary["cost"]["per_correct"]) == (2.5, 1.25)


def test_the_interval_of_tokens_is_as_wide_as_their_spread_calls_for(write):
    tokens = range(170_000, 170_900)
    mean = score(write("narrow.jsonl", [{"verdict": True, "tokens": number} for number in tokens])).summary["tokens"]
    assert mean["high"] - mean["low"] == pytest.approx(2 * 1.96 * stdev(tokens) / 30, rel=0.05)


def test_a_missing_answer_is_wrong_in_every_run(write):
    answers = write("few.jsonl", [{"id": "sample_0_qa0", "answer": "Crumb and Candle"}])
    runs = score(grade(answers, key="sample", judge="exact", runs=2).folder).summary["runs"]
    assert [rate["value"] for rate in (*runs["accuracies"], runs["pass_k"]["2"])] == pytest.approx([1 / 42] * 3)


@pytest.mark.parametrize(
    ("claim", "status"),
    [("92.5", 0), ("92.5%", 0), ("92,5", 0), ("93", 0), ("92.54", 0), ("92.50", 1), ("92.6", 1), ("92", 1)],
)
def test_a_claim_is_checked_to_its_own_precision(write, claim, status):
    path = write("published.jsonl", marked(62, 5))  # 92.537%
    result = CliRunner().invoke(main, ["score", str(path), "--claim", claim])
    assert result.exit_code == status
    assert ("does not hold" in result.stdout) is (status == 1)


@pytest.mark.parametrize(
    ("claim", "categories", "method"),
    [
        ("80.0", None, "counting only easy, middling"),
        ("50.0", None, "the mean of the categories"),
        ("66.0", ["easy"], "counting every category"),
        ("0.66", None, "writing the score as a fraction of 1"),
        ("12.3", None, None),
    ],
)
def test_a_missed_claim_names_what_would_give_it(write, claim, categories, method):
    rows = [*marked(27, 3, category="easy"), *marked(5, 5, category="middling"), *marked(1, 9, category="hard")]
    run = score(write("parts.jsonl", rows), claim=claim, category=categories)
    assert run.status == 1
    assert [reading["method"] for reading in run.summary["claim"]["given_by"]][:1] == ([method] if method else [])
    assert (method or "Neither another choice") in (run.folder / "report.md").read_text()


@pytest.mark.parametrize("claim", ["high", "101", "-3", "nan", ""])
def test_a_claim_must_be_a_percentage(claim):
    with pytest.raises(InputError, match="--claim"):
        score("sample", claim=claim)


def test_a_graded_run_reads_back_whole_and_keeps_its_judge():
    graded = grade("sample:retrieval", judge=["exact", "contains"], out="graded").summary
    once = score("graded", out="once").summary
    twice = score("once").summary
    assert graded["outcomes"]["uncertain"] > 0
    for summary in (once, twice):
        for field in ("system", "accuracy", "accuracy_with_uncertain", "categories", "outcomes", "credit"):
            assert summary[field] == graded[field]
        assert summary["setup"]["judges"] == graded["setup"]["judges"]
        assert summary["setup"]["key"] == graded["setup"]["key"]


def test_a_key_that_only_names_the_questions_is_not_said_to_stand_behind_the_verdicts():
    grade("sample:retrieval", judge="recorded", out="graded")
    for results in ("sample:retrieval", "graded"):
        setup = score(results, key="sample").summary["setup"]
        assert (setup["judges"], setup["key"]) == ([], None)


@pytest.mark.parametrize(
    ("name", "percent"),
    [
        ("locomo/probes/vague.json", "62.814"),
        ("locomo/probes/specific.json", "10.606"),
        ("locomo/results/gpt-4.1-mini-cot.json", "92.619"),
        ("locomo/results/gpt-4.1-mini-memos.json", "81.948"),
        ("locomo/results/gpt-4o-mini-cot.json", "79.892"),
        ("locomo/results/gpt-4o-mini-memos.json", "74.286"),
        ("locomo/results/evermemos.json", "92.446"),
        ("locomo/results/zep.json", "75.130"),
        ("locomo/results/memobase.json", "75.779"),
        ("longmemeval/hypotheses.jsonl.eval-results-gpt-4o", "72.400"),
    ],
)
def test_published_scores_are_reproduced(data, name, percent):
    assert score(data / name, claim=percent).status == 0


def test_the_published_spread_of_the_vague_probes_is_reproduced(data):
    summary = score(data / "locomo/probes/vague.json").summary
    categories = {name: round(rate["value"] * 100, 2) for name, rate in summary["categories"].items()}
    assert categories == {"single-hop": 68.53, "multi-hop": 44.44, "temporal": 63.24, "open-domain": 65.28}
    assert (summary["outcomes"]["correct"], summary["runs"]["split"]) == (966, 42)
    assert round(summary["runs"]["fleiss_kappa"], 4) == 0.9611


def test_another_harness_s_costs_are_reproduced(data):
    columns = {"id": "case_id", "answer": "actual_output", "verdict": "passed", "cost": "reader_usd"}
    summary = score(data / "longmemeval/agentos-cases.csv", map=columns).summary
    assert (summary["accuracy"]["value"], summary["outcomes"]["abstained"]) == (0.4, 10)
    assert summary["credit"] == pytest.approx(0.45)
    assert (round(summary["cost"]["total"], 4), round(summary["latency_ms"]["p50"])) == (1.3213, 14_499)


@pytest.mark.parametrize(
    ("name", "right", "n"), [("inspect.eval", 8, 10), ("inspect.json", 2, 3), ("promptfoo.json", 2, 3)]
)
def test_harness_logs_are_scored(data, name, right, n):
    summary = score(data / "harness-logs" / name).summary
    assert (summary["outcomes"]["correct"], summary["accuracy"]["n"]) == (right, n)


def test_cut_digits_explain_a_claim_where_there_are_no_categories(write):
    claim = score(write("bare.jsonl", marked(2, 1)), claim="66.6").summary["claim"]
    assert [reading["method"].split()[0] for reading in claim["given_by"]] == ["cutting"]


def test_a_claim_on_unreadable_verdicts_is_said_to_be_unchecked(write):
    run = score(write("odd.jsonl", [{"verdict": "so-so"}]), claim="50")
    assert "cannot be checked" in (run.folder / "report.md").read_text()


@pytest.mark.parametrize(("gold", "warned"), [("oslo.", False), ("Bergen", True)])
def test_verdicts_given_on_other_golds_than_the_keys_get_a_warning(write, gold, warned):
    key = write("key.jsonl", [{"id": "q", "question": "Where?", "gold": "Oslo"}])
    results = write("own.jsonl", [{"id": "q", "gold": gold, "answer": "Bergen", "verdict": True}])
    assert any("another key" in warning for warning in score(results, key=key).summary["warnings"]) == warned


def test_a_claim_that_leaves_out_many_unscored_answers_is_not_said_to_hold(write):
    run = score(write("few.jsonl", [*marked(3, 0), {"verdict": "so-so"}]), claim="100", name="mine")
    page = (run.folder / "report.md").read_text()
    assert (run.status, run.summary["system"]) == (3, "mine")
    assert "holds" not in page
    assert "The score is between 75.00% and 100.00%" in page
