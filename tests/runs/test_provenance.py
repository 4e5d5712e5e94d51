"""What stands behind a verdict follows it through every command."""

from pathlib import Path

import pytest

from judgeaudit import InputError, card, compare, grade, score
from tests.standin import serving, verdict

KEY = "id,question,gold\nq1,Where?,Lisbon\nq2,Who?,Ines\nq3,What?,tea and cake\nq4,When?,{}\n"


@pytest.fixture(autouse=True)
def files():
    Path("key.csv").write_text(KEY.format("May"))
    Path("key2.csv").write_text(KEY.format("June"))
    Path("full.csv").write_text("id,answer\nq1,Lisbon\nq2,Ines\nq3,tea\nq4,May\n")
    Path("part.csv").write_text("id,answer\nq1,Lisbon\n")


def test_a_partial_score_stays_partial():
    grade("part.csv", key="key.csv", allow_partial=True, out="p")
    score("p", out="scored")
    later = [score("scored"), grade("p", judge="exact"), grade("p", judge="recorded")]
    for run in later:
        assert run.summary["setup"]["grading"]["left_out"] == 3
        assert any("partial" in warning for warning in run.summary["warnings"])
        assert any("partial" in note for note in card(run.folder).summary["notes"])


def test_a_partial_score_is_whole_once_the_missing_count_as_wrong():
    grade("part.csv", key="key.csv", allow_partial=True, out="p")
    summary = score("p", key="key.csv").summary
    assert (summary["accuracy"]["value"], summary["setup"]["grading"]["left_out"]) == (0.25, 0)


def test_recorded_verdicts_keep_the_judge_and_key_that_they_were_given_under():
    first = grade("full.csv", key="key.csv", out="old").summary["setup"]
    again = grade("old", judge="recorded", key="key2.csv", out="again").summary["setup"]
    for setup in (again, score("again").summary["setup"]):
        assert (setup["key"], setup["judges"]) == (first["key"], first["judges"])
    assert again["questions_from"]["name"] == "key2"


def test_runs_with_other_facts_are_not_ranked_even_after_score():
    Path("facts.jsonl").write_text('{"id": "q3", "gold": "tea and cake", "facts": ["tea"]}\n')
    grade("full.csv", key="key.csv", out="plain")
    grade("full.csv", key="key.csv", facts="facts.jsonl", out="edited")
    score("edited", out="scored")
    for other in ("edited", "scored"):
        with pytest.raises(InputError, match="differ in facts"):
            compare(["plain", other])
    assert "facts" in compare(["plain", "edited"], mixed=True).summary["mixed"]


def test_an_edited_function_keeps_its_name_and_is_another_judge():
    for out, body in (("before", "gold == answer"), ("after", "True")):
        Path("mine.py").write_text(f"def rule(question, gold, answer): return {body}")
        [judge] = grade("full.csv", key="key.csv", judge="python:mine:rule", out=out).summary["setup"]["judges"]
        assert judge["judge"] == "python:mine:rule"
    with pytest.raises(InputError, match="differ in source"):
        compare(["before", "after"])


@pytest.mark.parametrize("out", [None, "runs/new", "x" * 300, "dangling/new"])
def test_a_folder_that_cannot_be_written_is_found_before_any_call(out):
    Path("runs").touch()
    Path("dangling").symlink_to("absent")
    with serving(lambda call: verdict(True)) as server, pytest.raises(InputError, match="cannot be written"):
        grade("full.csv", key="key.csv", judge="openai:any", out=out)
    assert not server.calls
