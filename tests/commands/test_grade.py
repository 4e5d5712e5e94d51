import json
import re
from pathlib import Path

import pytest

from judgeaudit import InputError, grade, score
from tests.standin import Error, serving, verdict

ANSWERS = """id,question,gold,answer,category
a,Who tuned the piano?,Ilse,Ilse,names
b,Who moved it?,Marek,It was Marek.,names
c,What did Ilse bring?,"A lamp, a rug",A lamp,lists
d,Who paid?,Ruth,I don't know.,names
e,Who left?,Tomas,"I'm not sure, but probably Ruth.",names
"""


@pytest.fixture
def answers():
    Path("answers.csv").write_text(ANSWERS)
    return "answers.csv"


def test_local_grades_by_default_and_only_an_abstention_earns_credit(answers):
    summary, cases = grade(answers)
    assert list(cases["outcome"]) == ["correct", "correct", "uncertain", "abstained", "uncertain"]
    assert (summary["accuracy"]["value"], summary["credit"]) == pytest.approx((2 / 5, 2.1 / 5))
    assert cases["share_supported"][2] == 0.5


def test_a_judges_correct_stands_even_for_an_abstention(answers):
    with serving():
        assert set(grade(answers, judge="openai:m").cases["outcome"]) == {"correct"}


def test_a_panels_split_is_uncertain_in_any_order_and_survives_a_round_trip(answers):
    first, second = (grade(answers, judge=judges) for judges in (["exact", "contains"], ["contains", "exact"]))
    assert first.cases.equals(second.cases)
    assert (first.summary["accuracy"]["value"], first.summary["accuracy_with_uncertain"]["value"]) == (0.2, 0.4)
    agreement = first.summary["agreement"]
    assert agreement["pairs"][0]["kappa"] == pytest.approx(6 / 11)
    assert {name: rate["value"] for name, rate in agreement["leniency"].items()} == {"contains": 0.4, "exact": 0.2}
    assert agreement["splits_by_category"]["names"]["value"] == 0.25
    assert score(first.folder).summary["outcomes"] == first.summary["outcomes"]


def test_runs_are_real_calls_and_show_a_judge_that_wavers(answers):
    asked = []

    def wavers_on_marek(call):
        asked.append(call.answer)
        return verdict("Marek" not in call.answer or asked.count(call.answer) == 1)

    with serving(wavers_on_marek):
        summary, cases = grade(answers, judge="openai:m", runs=2)
    assert (len(asked), cases["outcome"][1], summary["accuracy"]["value"]) == (10, "uncertain", 0.9)
    assert summary["stability"]["self_disagreement"]["value"] == 0.2


def test_a_failure_stays_out_of_n(answers):
    with serving(lambda call: "Hard to say." if "Marek" in call.answer else verdict(True)):
        run = grade(answers, judge="openai:m")
    assert (run.summary["accuracy"]["n"], run.summary["outcomes"]["unscored"], run.status) == (4, 1, 3)
    assert re.search("The commonest cause: .*Hard to say", (run.folder / "report.md").read_text())


def test_a_dry_run_sends_nothing_and_replaces_no_result(answers):
    graded = grade(answers, out="run")
    with serving(lambda call: Error(500)) as server:
        estimate = grade(answers, judge="openai:gpt-4o-mini", dry_run=True, out="run")
    assert (server.calls, estimate.summary["usage"]["calls"], estimate.status) == ([], 5, 0)
    assert json.loads(Path("run/summary.json").read_text()) == graded.summary


def test_saved_facts_give_the_same_verdicts_until_they_are_edited(answers):
    first = grade(answers)
    saved = (first.folder / "facts.jsonl").read_text()
    Path("facts.jsonl").write_text(saved)
    assert grade(answers, facts="facts.jsonl").cases.equals(first.cases)
    Path("facts.jsonl").write_text(saved.replace('["A lamp", "a rug"]', '["A lamp"]'))
    assert grade(answers, facts="facts.jsonl").cases["outcome"][2] == "correct"
    Path("facts.jsonl").write_text(saved.replace('"gold": "Ilse"', '"gold": "Else"'))
    with pytest.raises(InputError, match="facts for the gold 'Else'"):
        grade(answers, facts="facts.jsonl")


@pytest.mark.parametrize(
    ("content", "message"),
    [("id,answer\na,Ilse\n", "no golds"), ("id,gold,verdict\na,Ilse,yes\n", "no answers to judge")],
)
def test_nothing_is_graded_without_golds_and_answers(content, message):
    Path("bare.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        grade("bare.csv")


def page(run):
    return (run.folder / "report.md").read_text()


def test_many_uncertain_answers_make_the_score_a_range_and_name_both_ways_to_close_it(answers):
    run = grade(answers, judge=["exact", "contains"], name="mine")
    headline, advice = [line for line in page(run).splitlines() if line.startswith("**")]
    assert headline.startswith("**mine scores between 20.00% and 40.00% [")
    assert "--fallback" in advice
    assert "label push" in advice
    assert "| names | between 25.00% and 50.00%" in page(run)


def test_a_fallback_that_fails_on_the_hard_answers_does_not_flatter_the_score(write):
    rows = [{"question": "Who?", "gold": "Ilse", "answer": name} for name in ("Ilse", "Ilse", "Marek", "Ruth")]
    with serving(lambda call: "Hard to say."):
        run = grade(write("hard.jsonl", rows), fallback="openai:m")
    assert (run.summary["accuracy"]["value"], run.summary["accuracy"]["n"], run.status) == (1, 2, 3)
    assert "scores between 50.00% and 100.00%" in page(run)


def test_each_attempt_is_judged_as_a_run_and_reads_back(write):
    texts = ["12", "I don't know.", "13"]
    rows = [{"id": "q", "question": "Sum?", "gold": "12", "answer": text, "epoch": n} for n, text in enumerate(texts)]
    run = grade(write("epochs.jsonl", rows), runs=2)
    for one in (run, score(run)):
        assert one.cases["verdicts"][0] == ["correct"] * 2 + ["abstained"] * 2 + ["wrong"] * 2
        assert one.summary["accuracy"]["value"] == pytest.approx(1 / 3)
    assert run.summary["stability"]["self_disagreement"]["value"] == 0


def test_a_row_with_no_gold_is_unscored_unless_the_rubric_needs_none(write):
    path = write("some.jsonl", [{"question": "Sum?", "gold": gold, "answer": "12"} for gold in ("12", "")])
    assert list(grade(path).cases["outcome"]) == ["correct", "unscored"]
    Path("rubric.txt").write_text("Question: {question}\nAnswer: {answer}\nReply CORRECT or WRONG.")
    with serving(lambda call: "CORRECT"):
        assert list(grade(path, judge="openai:m", rubric="rubric.txt").cases["outcome"]) == ["correct", "correct"]


def test_a_run_carries_its_keys_evidence():
    run = grade("sample:retrieval", judge="exact")
    assert run.cases["evidence"][0]
    for again in (score(run), score(run, key="sample")):
        assert again.cases["evidence"].equals(run.cases["evidence"])
        assert "input_evidence" not in again.cases
