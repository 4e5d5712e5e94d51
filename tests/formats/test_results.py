import json
from pathlib import Path

import pytest

from judgeaudit import InputError
from judgeaudit.formats import join, read_key, read_results

KEY = """id,question,gold,category,group
a,Who rang?,Ines,names,one
b,Who rang?,Tomas,names,two
c,Who left?,Ruth,names,two
d,When?,Monday,dates,two
"""


def results_of(content, name="system.csv", **mapping):
    Path(name).write_text(content)
    return read_results(name, mapping)


def joined(content, **options):
    Path("key.csv").write_text(KEY)
    return join(results_of(content), read_key("key.csv"), **options)


def texts(found):
    return {question.id: answer and answer.text for question, answer in found.pairs}


def test_what_does_not_pair_up_is_reported():
    found = joined("id,answer\na,first\na,second\nz,stray\nb,fine\n")
    assert texts(found) == {"a": "first", "b": "fine", "c": None}
    assert (found.missing, found.unknown, found.doubled) == (["c"], ["system.csv, row 4"], ["system.csv, row 3"])
    assert len(found.warnings) == 4
    assert "Categories with no answer at all" in found.warnings[-1]


def test_categories_and_partial_scores():
    assert texts(joined("id,answer\na,x\n", categories=["Dates"])) == {"d": None}
    assert texts(joined("id,answer\na,x\n", allow_partial=True)) == {"a": "x"}


def test_rows_without_ids_join_by_conversation_then_order():
    assert texts(joined("group,question,answer\ntwo,who  rang?,x\none,Who rang?,y\n")) == {
        "a": "y",
        "b": "x",
        "c": None,
    }
    assert texts(joined("question,answer\nWho rang?,x\nWho rang?,y\n")) == {"a": "x", "b": "y", "c": None}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,question,answer\na,Who left?,x\n", "number their questions differently"),
        ("id,answer\n7,x\n", "No answer in"),
    ],
)
def test_results_for_another_key_are_refused(content, message):
    with pytest.raises(InputError, match=message):
        joined(content)


def test_an_unknown_spelling_is_no_verdict():
    spellings = ["true", "1", "1.0", "Yes", "CORRECT", "PASS", "INCORRECT", "0", "no", "maybe", "0.5", ""]
    results = results_of("id,verdict\n" + "".join(f"{at},{word}\n" for at, word in enumerate(spellings)))
    assert [answer.recorded[0] for answer in results.answers] == [True] * 6 + [False] * 3 + [None] * 3
    assert "'maybe'" in results.warnings[0]


@pytest.mark.parametrize(
    ("delimiter", "typed", "number"),
    [(";", "0,052", 0.052), (";", "1.234,5", 1234.5), (",", '"14,499"', 14499), (",", "$1.5", 1.5), (",", "", None)],
)
def test_numbers_as_people_write_them(delimiter, typed, number):
    assert (
        results_of(f"id{delimiter}answer{delimiter}cost\n1{delimiter}x{delimiter}{typed}\n").answers[0].cost == number
    )


def test_a_mapping_beats_what_a_layout_assumes():
    row = json.dumps([{"question": "a?", "answer": "one", "response": "two"}])
    assumed, mapped = results_of(row, "r.json").answers[0], results_of(row, "r.json", gold="response").answers[0]
    assert [(assumed.golds, assumed.text), (mapped.golds, mapped.text)] == [(("one",), "two"), (("two",), "one")]


def test_a_folder_of_files_is_one_system():
    Path("mine").mkdir()
    for name in "ab":
        Path(f"mine/{name}.json").write_text(json.dumps({"id": name, "answer": name * 2}))
    results = read_results("mine")
    assert (results.name, [answer.text for answer in results.answers]) == ("mine", ["aa", "bb"])


def test_inspects_epochs_are_runs_and_an_error_is_no_verdict():
    def sample(epoch, scores):
        return {"id": 1, "epoch": epoch, "input": "a?", "target": "x", "scores": scores}

    samples = [sample(1, {"match": {"value": "C"}}), sample(2, {"match": {"value": "I"}}), sample(3, None)]
    results = results_of(json.dumps({"status": "success", "eval": {}, "samples": samples}), "log.json")
    assert [answer.recorded for _, answer in join(results, None).pairs] == [(True, False, None)]


@pytest.mark.parametrize("name", ["zep", "memobase", "evermemos", "gpt-4o-mini-cot"])
def test_locomos_harnesses_join_whole(data, name):
    found = join(read_results(data / f"locomo/results/{name}.json"), read_key(data / "locomo/locomo10.json"))
    assert (len(found.pairs), found.missing, found.unknown, found.doubled) == (1540, [], [], [])
    assert all(
        (answer.golds, answer.category) == (question.golds, question.category) for question, answer in found.pairs
    )


@pytest.mark.parametrize(
    ("name", "rows", "accepted"),
    [("inspect.eval", 10, 8), ("inspect.json", 3, 2), ("lm-eval-samples.jsonl", 10, 0), ("promptfoo.json", 3, 2)],
)
def test_harness_logs(data, name, rows, accepted):
    answers = read_results(data / "harness-logs" / name).answers
    assert sorted(answer.recorded for answer in answers) == [(False,)] * (rows - accepted) + [(True,)] * accepted
    assert all(answer.question and answer.text for answer in answers)


def test_results_numbered_from_zero_do_not_meet_a_key_numbered_from_one():
    Path("key.csv").write_text("question,gold\nWho rang?,Ines\nWho left?,Ruth\n")
    with pytest.raises(InputError, match="from 0"):
        join(results_of("id,answer\n0,Ines\n1,Ruth\n"), read_key("key.csv"))


def test_a_matching_id_with_another_question_is_named():
    found = joined("id,question,answer\na,Be brief. Who rang?,x\nb,How far?,y\nc,who  left?,z\n")
    warning = found.warnings[0]
    assert warning.endswith("joined all the same: 1 (b).")


def test_with_no_key_ids_that_start_again_lose_no_answer():
    found = join(results_of("id,question,gold,answer\n0,Who?,A,w\n0,When?,B,x\n0,When?,B,y\n1,How?,C,z\n"), None)
    assert list(texts(found).values()) == ["w", "x", "z"]
    assert found.doubled == ["system.csv, row 4"]


def test_spellings_of_one_category_are_one_category_within_and_across_files():
    Path("system").mkdir()
    Path("system/a.csv").write_text("question,answer,category\nA?,x,multi hop\nB?,x,multi-hop\n")
    Path("system/b.csv").write_text("question,answer,category\nC?,x,Multi_Hop\n")
    found = join(read_results("system"), None)
    assert [question.category for question, _ in found.pairs] == ["multi hop"] * 3


def test_stray_quotation_marks_in_a_tsv_swallow_no_row():
    results = results_of('id\tanswer\na\t"Cut off\nb\tAbout 6"\n', "system.tsv")
    assert [answer.text for answer in results.answers] == ['"Cut off', 'About 6"']
    assert results_of('id\tanswer\na\t"Two\nlines"\n', "system.tsv").answers[0].text == "Two\nlines"
