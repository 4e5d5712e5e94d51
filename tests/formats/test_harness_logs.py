"""A log gives its harness's own figure, or says why not."""

import json
from pathlib import Path

import pytest

import keyfix
from judgeaudit import grade, probe, score
from judgeaudit.formats import join, read_key, read_results, read_systems


def saved(name, content):
    Path(name).parent.mkdir(exist_ok=True)
    lines = content if name.endswith(".jsonl") else [content]
    Path(name).write_text("".join(json.dumps(line) + "\n" for line in lines))
    return name


def figure(run):
    return run.summary["accuracy"]["value"]


def promptfoo(*tests):
    results = [
        {"testIdx": at, "vars": {"question": f"Which {at}?", "expected": "Tay"}, "success": passed}
        | {"response": {"output": output}, "testCase": {"assert": checks}}
        for at, (output, checks, passed) in enumerate(tests)
    ]
    return saved("promptfoo.json", {"results": {"results": results}})


def lm_eval_choice(at, likeliest, target):
    return {
        "doc_id": at,
        "doc": {"question": f"Which is number {at}?", "choices": ["red", "green", "blue"]},
        "target": str(target),
        "arguments": {f"gen_args_{n}": {"arg_0": "Which?", "arg_1": f" {label}"} for n, label in enumerate("ABC")},
        "filtered_resps": [["-0.1" if n == likeliest else "-3.5", "False"] for n in range(3)],
        "metrics": ["acc"],
        "acc": float(likeliest == target),
    }


def test_promptfoo_a_template_is_filled_and_every_assertion_must_hold():
    both = [{"type": "contains", "value": "Tay"}, {"type": "contains", "value": "Spey"}]
    log = promptfoo(("Tay", [{"type": "equals", "value": "{{expected}}"}], True), ("Tay", both, False))
    assert list(grade(log, judge="exact").cases["outcome"]) == list(score(log).cases["outcome"]) == ["correct", "wrong"]


def test_promptfoo_a_test_with_no_assertion_is_no_pass():
    run = score(promptfoo(("Tay", [], True), ("Dee", [{"type": "equals", "value": "Tay"}], False)))
    assert figure(run) == 0
    assert "its own figure is 50.0%" in run.summary["warnings"][0]


def test_lm_eval_the_likeliest_option_is_the_answer_and_its_folder_can_be_given():
    saved("out/results_2026.json", {"results": {"task": {"acc,none": 0.75}}, "configs": {}})
    saved("out/samples_task_2026.jsonl", [lm_eval_choice(at, at % 3, at % 3 if at else 1) for at in range(4)])
    assert figure(score("out")) == figure(grade("out")) == 0.75


def test_lm_eval_a_worked_target_gives_its_final_answer():
    sample = {"doc_id": 0, "doc": {"question": "How many buns?"}, "target": "4 * 6 = <<4*6=24>>24\n#### 24"}
    log = saved("samples.jsonl", [sample | {"filtered_resps": ["24"], "exact_match": 1.0}])
    assert figure(score(log)) == figure(grade(log)) == 1


def test_inspect_partial_credit_is_told_and_the_graders_tokens_are_not_the_systems():
    output = {"choices": [{"message": {"content": "Tay"}}], "usage": {"total_tokens": 15}}
    samples = [
        {"id": at, "epoch": 1, "input": f"Which {at}?", "target": "Tay", "output": output}
        | {"scores": {"qa": {"value": value}}, "model_usage": {"m": {"total_tokens": 409}}}
        for at, value in enumerate("CCPPI")
    ]
    summary, _ = score(saved("log.json", {"status": "success", "eval": {}, "samples": samples}))
    assert (summary["accuracy"]["value"], summary["tokens"]["value"]) == (0.4, 15)
    assert "its own figure is 60.0%" in summary["warnings"][0]


def test_beam_a_prohibition_is_no_fact():
    rubric = ["LLM response should state: Tay", "LLM response should avoid: naming the Spey"]
    key = saved("probing_questions.json", {"recall": [{"question": "Which?", "answer": "Tay", "rubric": rubric}]})
    assert read_key(key).questions[0].facts == (("Tay",),)


@pytest.mark.parametrize("name", ["inspect.eval", "lm-eval-samples.jsonl", "promptfoo.json"])
def test_a_log_serves_as_a_key(data, name):
    log = data / "harness-logs" / name
    assert probe(log, judge="exact").summary["questions"] == len(keyfix.screen(log).cases) == len(score(log).cases)


def inspect_log(*samples):
    return saved("log.json", {"status": "success", "eval": {}, "samples": list(samples)})


def test_inspect_each_epoch_is_a_run_with_its_own_answer_and_a_prefill_is_no_question():
    asked = [{"role": "user", "content": "Which river?"}, {"role": "assistant", "content": "It is the"}]
    log = inspect_log(
        *(
            {"id": 1, "epoch": epoch, "input": asked, "target": "Tay", "output": {"completion": text}}
            for epoch, text in enumerate(["Tay", "Dee", "Don"], 1)
        )
    )
    [(question, answer)] = join(read_results(log), read_key(log)).pairs
    assert (question.text, [one.text for one in answer.attempts]) == ("Which river?", ["Tay", "Dee", "Don"])
    graded = grade(log, judge="exact")
    assert figure(graded) == figure(score(graded)) == figure(grade(graded, judge="exact")) == pytest.approx(1 / 3)


@pytest.mark.parametrize("target", [["A", "C"], "AC", "A, C"])
def test_inspect_multiple_correct_needs_all_its_letters(target):
    sample = {"id": 1, "input": "Which are rivers?", "choices": ["Tay", "Skye", "Dee"], "target": target}
    [question] = read_key(inspect_log(sample | {"scores": {"choice": {"value": "I"}}})).questions
    assert (question.golds, question.all_required) == (("A", "C"), True)


def test_promptfoo_each_provider_is_a_system():
    results = [
        {"testIdx": 0, "promptIdx": at, "provider": {"id": name}, "vars": {"question": "Which?"}, "success": True}
        for at, name in enumerate(["openai:a", "openai:b"])
    ]
    log = saved("promptfoo.json", {"results": {"results": results}})
    assert [system.name for system in read_systems(log)] == ["openai:a", "openai:b"]
