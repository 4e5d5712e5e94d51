"""What fills a prompt's placeholders."""

import json
from pathlib import Path

import pytest

import judgeaudit
from judgeaudit import InputError

ROW = {"id": "q1", "question": "Where?", "gold": "Lisbon", "answer": "Porto"}


def grade(prompt, *rows):
    Path("prompt.txt").write_text(prompt)
    Path("rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return judgeaudit.grade("rows.jsonl", judge="openai:m", rubric="prompt.txt", concurrency=1)


def test_a_placeholder_that_nothing_fills_stays_with_a_warning(server):
    run = grade("{context} {gold} {answer}", ROW)
    assert server.calls[0].prompt == "{context} Lisbon Porto"
    assert "{context}" in run.summary["warnings"][0]


def test_a_misspelt_gold_is_refused_before_any_call(server):
    with pytest.raises(InputError, match=r"no placeholder for the gold .not known: {glod}"):
        grade("{glod} {answer}", ROW)
    assert not server.calls


def test_a_prompt_without_the_gold_says_that_the_judge_does_not_see_it(server):
    assert "does not see it" in grade("{question} {answer}", ROW).summary["warnings"][0]


def test_evidence_comes_from_the_keys_source(server):
    Path("prompt.txt").write_text("{evidence}\n--\n{gold} {answer}")
    judgeaudit.grade("sample:retrieval", key="sample", judge="openai:m", rubric="prompt.txt")
    shown = [call.prompt.partition("\n--\n")[0] for call in server.calls]
    assert "{evidence}" not in shown
    assert len(set(shown)) > len(shown) / 2


@pytest.mark.parametrize("rubric", ["strict", "lenient", "by-category"])
def test_a_model_judge_sees_the_options(server, rubric):
    judgeaudit.check("Where?", "B", "(B)", "openai:m", rubric, choices=["Porto", "Lisbon", "Faro"])
    assert all(option in server.calls[0].prompt for option in ["Porto", "Lisbon", "Faro"])
