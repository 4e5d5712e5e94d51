"""Multiple choice, maths and scales, in the files that they are published in."""

import gzip
import json
from pathlib import Path

import pandas as pd
import pytest

import keyfix
from judgeaudit import InputError, calibrate, compare, grade, probe, score
from tests.standin import serving

OPTIONS = ["Oslo", "Lima", "Rome", "Cairo"]
ASKED = [f"Which is capital {at}?" for at in range(4)]
FORMS = {
    "index from 0": lambda at: {"choices": OPTIONS, "answer": at},
    "index from 1": lambda at: {"choices": OPTIONS, "answer": at + 1},
    "letter": lambda at: {"choices": OPTIONS, "answer": "ABCD"[at]},
    "text": lambda at: {"choices": OPTIONS, "answer": OPTIONS[at]},
    "scores": lambda at: {"choices": {option: int(n == at) for n, option in enumerate(OPTIONS)}},
    "arc": lambda at: {"choices": {"text": OPTIONS, "label": [*"ABCD"]}, "answerKey": "ABCD"[at]},
    "columns": lambda at: dict(zip("ABCD", OPTIONS, strict=True)) | {"answer": "ABCD"[at]},
}


def key_in(form):
    return [{"id": f"q{at}", "question": ASKED[at], **FORMS[form](at)} for at in range(4)]


def saved(rows, name):
    if name.endswith(".parquet"):
        pd.DataFrame(rows).to_parquet(name)
    else:
        text = "\n".join(map(json.dumps, rows)) if ".jsonl" in name else json.dumps(rows)
        Path(name).write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())
    return name


def loaded(path):
    if path.suffix == ".parquet":
        return json.loads(pd.read_parquet(path).to_json(orient="records"))
    text = (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()).decode()
    return list(map(json.loads, text.splitlines())) if ".jsonl" in path.name else json.loads(text)


def answers(*texts):
    return [{"id": f"q{at}", "answer": text} for at, text in enumerate(texts)]


@pytest.mark.parametrize("judge", ["local", "exact"])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_choice_key_gives_the_same_verdicts(form, judge):
    run = grade(answers("A", "The answer is (B)", "Rome", "C or D"), key=key_in(form), judge=judge)
    assert list(run.cases["outcome"]) == ["correct", "correct", "correct", "wrong"]


@pytest.mark.parametrize("start", [0, 1])
def test_where_indices_start_is_told(start):
    summary, _ = grade(answers(*"ABCD"), key=key_in(f"index from {start}"))
    assert f"from {start}" in json.dumps(summary)


@pytest.mark.parametrize("name", ["key.json", "key.parquet", "key.json.gz", "key.jsonl.gz"])
@pytest.mark.parametrize("form", FORMS)
def test_a_correction_is_written_in_the_keys_own_form_and_types(form, name):
    run = keyfix.apply(saved(key_in(form), name), [{"id": "q1", "gold": "C"}])
    right = key_in(form)
    right[1] |= FORMS[form](2)
    assert loaded(run.folder / run.summary["key"]) == right


def test_a_correction_can_allow_two_options_or_mend_one():
    fixes = [{"id": "q0", "gold": ["A", "B"]}, {"id": "q1", "choices": {"B": "Quito"}}]
    run = keyfix.apply(saved(key_in("index from 0"), "key.parquet"), fixes)
    graded = grade(answers("B", "Quito", "C", "A"), key=run.folder / run.summary["key"])
    assert list(graded.cases["outcome"]) == ["correct", "correct", "correct", "wrong"]


def test_a_model_sees_the_options():
    with serving() as server:
        grade(answers("B"), key=key_in("letter")[:1], judge="openai:any")
    assert "B. Lima" in server.calls[0].prompt


def test_wrong_probes_of_a_choice_are_its_other_options():
    _, cases = probe(key_in("letter"), judge="local")
    assert {"specific", "hedge", "gold", "reworded"} <= set(cases["family"])
    decided = cases[cases["outcome"] != "uncertain"]
    assert {"specific", "gold"} <= set(decided["family"])
    assert list(decided["outcome"] == "correct") == list(decided["expect"] == "accept")


def test_a_worked_solution_is_graded_and_probed_by_its_final_answer():
    key = [
        {"id": "q0", "question": "How many buns?", "answer": "4 * 6 = <<4*6=24>>24\n24 - 5 = <<24-5=19>>19\n#### 19"}
    ]
    for text, outcome in [("There are 24, less 5.\nA: 19", "correct"), ("19 is too few, so \\boxed{24}", "wrong")]:
        assert grade(answers(text), key=key).cases["outcome"][0] == outcome
    probes = probe(key, judge="local").cases.set_index("family")
    assert "24" in probes["answer"]["step"]
    assert list(probes["outcome"] == "correct") == list(probes["expect"] == "accept")


def test_recorded_marks_need_a_scale():
    rows = [{"question": f"Why {mark}?", "gold": "So", "answer": "So", "verdict": mark} for mark in range(1, 6)]
    with pytest.raises(InputError, match="--scale"):
        score(rows)
    summary, cases = score(rows, scale="1-5", pass_mark=4)
    assert (summary["accuracy"]["value"], list(cases["mark"])) == (0.4, [1, 2, 3, 4, 5])


def test_the_best_pass_mark_is_chosen_on_some_rows_and_measured_on_others():
    rows = [
        {"question": f"Why {at}?", "gold": "So", "answer": "So", "verdict": at % 5 + 1, "human": at % 5 >= 2}
        for at in range(100)
    ]
    [judge] = calibrate(rows, judge="recorded", scale="1-5", pass_mark=5).summary["judges"]
    assert judge["accuracy"]["value"] == 0.6
    assert (judge["best_pass_mark"]["mark"], judge["best_pass_mark"]["accuracy"]["value"]) == (3, 1)


def test_pairwise_preferences_are_refused_plainly():
    with pytest.raises(InputError, match="judgeaudit pairwise"):
        grade([{"question": "Why?", "response_a": "So", "response_b": "Thus", "winner": "model_a"}])


def test_tables_and_runs_go_in_and_the_users_columns_come_out():
    frame = pd.DataFrame({"question": ASKED, "gold": OPTIONS, "answer": OPTIONS[::-1], "Team": [*"wxyz"]})
    wrong, right = grade(frame, out="wrong"), grade(frame.assign(answer=OPTIONS), out="right")
    assert list(wrong.cases["Team"]) == list(score(wrong).cases["Team"]) == [*"wxyz"]
    assert abs(compare([wrong, right]).summary["pairs"][0]["delta"]["value"]) == 1
