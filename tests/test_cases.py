"""Inputs that are easy to read wrongly. Each gives the right figure, or a refusal that names the cause."""

import json
import shutil
from pathlib import Path

import pytest

from judgeaudit import InputError, calibrate, card, compare, grade, probe, score
from keyfix import apply, diff, screen


@pytest.fixture(autouse=True)
def cases(tmp_path):
    for kind in ("reading", "screening"):
        shutil.copytree(Path(__file__).parent / "cases" / kind, tmp_path, dirs_exist_ok=True)


def accuracy(run):
    return run.summary["accuracy"]["value"], run.summary["accuracy"]["n"]


def warned(run):
    return " ".join(run.summary["warnings"])


@pytest.mark.parametrize(
    ("command", "file", "options", "named"),
    [
        (grade, "both.csv", {"key": "key.csv"}, "answer.*output"),
        (grade, "sparse.jsonl", {}, "answer.*response|response.*answer"),
        (grade, "two-sheets.xlsx", {}, "sheets"),
        (score, "promptfoo.csv", {}, "as JSON"),
    ],
)
def test_a_file_that_can_be_read_in_two_ways_is_refused(command, file, options, named):
    with pytest.raises(InputError, match=named):
        command(file, **options)


def test_a_mapping_settles_which_column_is_the_answer():
    assert accuracy(grade("both.csv", key="key.csv", map={"answer": "output"})) == (0, 4)


@pytest.mark.parametrize(
    ("command", "file", "right"),
    [
        (score, "verdict-object.jsonl", (0, 2)),
        (grade, "catbom.csv", (1, 2)),
        (score, "dupkey.json", (0, 2)),
        (grade, "inspect-completion.json", (1, 1)),
        (grade, "harness-failure.json", (1, 1)),
        (score, "harness-failure.json", (1, 1)),
        (grade, "some-golds.jsonl", (1, 1)),
        (score, "repeat.json", (0.5, 2)),
        (grade, "lm-eval-filter.jsonl", (1, 2)),
        (score, "lm-eval-array.json", (pytest.approx(1 / 3), 3)),
    ],
)
def test_the_right_figure(command, file, right):
    assert accuracy(command(file)) == right


def test_a_repeated_name_in_json_is_told():
    assert "q1" in warned(score("dupkey.json"))


def test_a_cost_is_its_cells_value_and_not_what_the_cell_shows():
    assert score("cost.xlsx").summary["cost"]["total"] == pytest.approx(0.4)


def test_a_key_corrected_twice_differs_from_the_first_by_both():
    once = apply("key.csv", "c1.csv").folder / "key.csv"
    assert diff("key.csv", apply(once, "c2.csv"), "full.csv").summary["systems"][0]["delta"]["value"] == 0.5


def test_a_partial_score_stays_partial_on_the_card():
    scored = score(grade("part.csv", key="key.csv", allow_partial=True))
    assert "partial" in (card(scored).folder / "report.md").read_text(encoding="utf-8").lower()


def test_verdicts_keep_the_key_that_they_were_given_under():
    old = grade("full.csv", key="key.csv")
    again = grade(old, judge="recorded", key="key2.csv")
    assert again.summary["setup"]["key"]["sha256"] == old.summary["setup"]["key"]["sha256"]


def test_rows_whose_golds_differ_from_the_keys_are_told():
    assert "gold" in warned(calibrate("labels.csv", key="key2.csv"))
    assert "gold" in warned(grade("renumbered.csv", key="key.csv"))


def test_probes_made_for_another_gold_are_set_aside():
    summary, cases = probe("key2.csv", probes=probe("key.csv", judge="exact"), judge="exact")
    assert summary["set_aside"] > 0
    assert set(cases["question_id"]) == {"3", "4"}


def test_runs_with_and_without_edited_facts_are_not_compared():
    runs = [grade("full.csv", key="key.csv", out="a"), grade("full.csv", key="key.csv", facts="facts.jsonl", out="b")]
    with pytest.raises(InputError, match="--mixed"):
        compare(runs)


def test_a_numeric_gold_stays_a_number():
    corrected = apply("numeric-key.json", "numeric-fix.jsonl").folder / "numeric-key.json"
    assert [row["answer"] for row in json.loads(corrected.read_text())] == [5, 4]


@pytest.mark.parametrize(
    ("key", "disputed"),
    [
        ("label-column.jsonl", 0),
        ("squad.json", 0),
        ("own-passages.jsonl", 0),
        ("bare-duration.json", 1),
        ("stale-gold.json", 2),
    ],
)
def test_screening(key, disputed):
    assert screen(key).summary["disputed"] == disputed


def test_a_folder_of_systems_is_not_one_system():
    Path("systems").mkdir()
    for name in ("a", "b", "c"):
        shutil.copy("full.csv", f"systems/{name}.csv")
    assert [one["name"] for one in diff("key.csv", "key2.csv", "systems").summary["systems"]] == [*"abc"]
    with pytest.raises(InputError, match="same questions"):
        grade("systems", key="key.csv")


def test_a_mapping_to_a_column_that_is_not_there_is_refused():
    with pytest.raises(InputError, match="reply"):
        grade("full.csv", key="key.csv", map={"answer": "reply"})


def test_a_date_saved_as_a_serial_number_is_told():
    assert "serial" in warned(grade([{"question": "When did Ines move?", "gold": 45053, "answer": "7 May 2023"}]))


def test_a_deeply_nested_key_is_corrected():
    nested = "[" * 900 + "]" * 900
    Path("deep.json").write_text(f'[{{"id": "3", "question": "Capital?", "gold": "Rome", "more": {nested}}}]')
    text = (apply("deep.json", "c1.csv").folder / "deep.json").read_text()
    assert "Milan" in text and text.count("[") == 901


def test_control_characters_reach_no_report_and_no_error_log():
    run = apply("key.csv", [{"id": "3", "gold": "Milan", "reason": "A\x00b\x1b[2J\x07"}])
    for name in ("report.md", "report.html", "errors.csv"):
        assert not {"\x1b", "\x07", "\x00"} & set((run.folder / name).read_text(encoding="utf-8"))


def test_a_systems_answers_are_not_probed_as_golds():
    with pytest.raises(InputError, match="--map gold=answer"):
        probe("no-gold.jsonl")
