"""Layouts that benchmarks and harnesses really have: SQuAD's, BIG-Bench-Hard's, repeats and several systems."""

import json
from pathlib import Path

import pandas
import pytest

from judgeaudit import InputError, calibrate, grade, score
from judgeaudit.formats import join, read_key, read_results, read_systems, with_sources
from judgeaudit.formats.keys import refuse_results_as_key
from keyfix import apply

PASSAGE = "Ottilie keeps the bees, and Bram sells the honey."
QUESTIONS = [
    {"id": "a", "question": "Who keeps the bees?", "answers": [{"text": "Ottilie", "answer_start": 0}] * 2},
    {"id": "b", "question": "Who sells the honey?", "answers": [{"text": "Ottilie", "answer_start": 0}]},
    {"id": "c", "question": "Who keeps the goats?", "answers": [], "is_impossible": True},
]


def squad(name):
    flat = pandas.DataFrame(
        {"id": one["id"], "title": "Bees", "context": PASSAGE, "question": one["question"]}
        | {"answers": {part: [span[part] for span in one["answers"]] for part in ("text", "answer_start")}}
        for one in QUESTIONS
    )
    if name.startswith("flat"):
        flat = pandas.json_normalize(flat.to_dict("records"))
    nested = {"data": [{"title": "Bees", "paragraphs": [{"context": PASSAGE, "qas": QUESTIONS}]}]}
    match Path(name).suffix:
        case ".json":
            Path(name).write_text(json.dumps(nested))
        case ".jsonl":
            flat.to_json(name, orient="records", lines=True)
        case ".csv":
            flat.to_csv(name, index=False)
        case ".parquet":
            flat.to_parquet(name)
    return name


def answers_of(rows, **mapping):
    return [answer for _, answer in join(read_results(rows, mapping), None).pairs]


@pytest.mark.parametrize("name", ["key.json", "key.jsonl", "key.csv", "key.parquet", "flat.csv", "flat.parquet"])
def test_squad_is_read_and_corrected_in_its_own_shape(name):
    [(source, (first, _, last))] = with_sources(read_key(squad(name)))
    assert [passage.text for passage in source.passages] == [PASSAGE]
    assert (first.golds, first.unanswerable, last.unanswerable) == (("Ottilie",), False, True)
    fixed = apply(name, [{"id": "a", "drop": True}, {"id": "b", "gold": "Bram"}]).folder / name
    assert [(question.id, question.unanswerable) for question in read_key(fixed).questions] == [("b", 0), ("c", 1)]
    assert read_key(fixed).questions[0].golds == ("Bram",)
    if name == "key.json":
        written = json.loads(fixed.read_text())["data"][0]["paragraphs"][0]["qas"][0]
        assert written == QUESTIONS[1] | {"answers": [{"text": "Bram", "answer_start": PASSAGE.index("Bram")}]}


def test_squads_rows_with_a_prediction_are_results():
    [first, *_] = answers_of(pandas.read_parquet(squad("key.parquet")).assign(prediction="Bram"))
    assert (first.text, first.golds, first.extra["context"]) == ("Bram", ("Ottilie",), PASSAGE)


def test_published_files(data):
    assert len(read_key(data / "xquad/zh.json.gz").questions) == 1190
    assert len(join(read_results(data / "bbh/snarks.json.gz"), None).pairs) == 178


def test_input_prediction_and_target_need_no_mapping():
    [answer] = answers_of([{"input": "Who?", "prediction": "Bram", "target": "Ottilie"}])
    assert (answer.question, answer.text, answer.golds) == ("Who?", "Bram", ("Ottilie",))


@pytest.mark.parametrize("named", [lambda at: {"id": at}, lambda at: {}], ids=["ids", "no ids"])
def test_rows_that_repeat_every_question_are_runs(named):
    rows = [
        named(at) | {"question": f"Which {at}?", "gold": "Tay", "answer": text, "verdict": text == "Tay"}
        for text in ("Tay", "Dee", "Don")
        for at in "ab"
    ]
    assert [[one.text for one in answer.attempts] for answer in answers_of(rows)] == [["Tay", "Dee", "Don"]] * 2
    accuracy = score(rows).summary["accuracy"]
    assert (accuracy["value"], accuracy["n"]) == (pytest.approx(1 / 3), 2)


def test_one_wording_about_different_passages_is_no_repeat():
    rows = [{"question": "Is it so?", "gold": "yes", "answer": "yes", "claim": claim} for claim in "abc"]
    assert len(answers_of(rows)) == 3


@pytest.mark.parametrize(("column", "mapping"), [("System", {}), ("model", {"system": "model"})])
def test_several_systems_in_one_table_are_never_scored_as_one(column, mapping):
    rows = [{"id": at, "verdict": name == "a", column: name} for name in "ab" for at in range(3)]
    assert [(one.name, len(one.answers)) for one in read_systems(rows, mapping)] == [("a", 3), ("b", 3)]
    with pytest.raises(InputError, match="judgeaudit compare"):
        score(rows)


def test_a_column_of_system_prompts_names_no_systems():
    rows = [{"id": at, "verdict": True, "system": prompt} for at, prompt in enumerate(["Be brief.", "Be kind."])]
    assert len(read_systems(rows)) == 1


@pytest.mark.parametrize("weight", [2.5, None])
def test_a_stratified_draw_has_no_score_whether_or_not_it_is_labelled(weight):
    with pytest.raises(InputError, match="stratified"):
        score([{"id": at, "verdict": True, "labelled_by": "people", "draw_weight": weight} for at in range(3)])


def test_an_error_in_place_of_an_answer_is_a_failure():
    rows = [{"id": 1, "answer": "", "verdict": False, "error": "timed out"}, {"id": 2, "answer": "", "error": False}]
    assert [(one.failure, one.recorded) for one in answers_of(rows)] == [("timed out", (None,)), (None, (None,))]


def test_a_time_may_have_a_unit_and_an_unreadable_one_stops_nothing():
    cells = ["1200.5 ms", "1.5 s", "#DIV/0!", "1,200 ms"]
    results = read_results([{"id": at, "verdict": True, "latency_ms": cell} for at, cell in enumerate(cells)])
    assert [answer.latency_ms for answer in results.answers] == [1200.5, 1500, None, 1200]
    assert "#DIV/0!" in results.warnings[0]


def test_labels_in_unknown_words_ask_for_a_scale():
    rows = [{"question": "Who?", "gold": "Bram", "answer": "Bram", "label": "Correct Answer"}]
    with pytest.raises(InputError, match=r"Correct Answer.*--scale"):
        calibrate(rows, map={"human": "label"})


def test_all_required_is_read_from_keys_and_results():
    rows = [{"question": "Who?", "gold": ["Bram", "Ottilie"], "answer": "Bram", "all_required": "yes"}]
    assert read_key(rows).questions[0].all_required
    assert join(read_results(rows), None).pairs[0][0].all_required


def test_a_returned_sheet_is_read_by_label_pull_alone():
    with pytest.raises(InputError, match="label pull"):
        calibrate([{"id": "r" + "0f" * 8, "question": "Who?", "gold": "Bram", "answer": "Bram", "human": "Right"}])


def test_squads_predictions_are_an_object_of_answers_by_id():
    Path("predictions.json").write_text(json.dumps({"56be4d": "Bram", "56be4e": ""}))
    assert [(one.id, one.text) for one in answers_of("predictions.json")] == [("56be4d", "Bram"), ("56be4e", "")]


def test_a_users_own_column_named_failure_is_no_harness_failure():
    [answer] = answers_of(score([{"id": 1, "answer": "Dee", "verdict": False, "failure": "made up"}]))
    assert (answer.failure, answer.recorded, answer.extra) == (None, (False,), {"failure": "made up"})


@pytest.mark.parametrize("sign", ["context", "Model name", "is_correct", "latency"])
def test_rows_that_may_be_results_are_no_key_until_a_mapping_says_so(sign):
    rows = [{"question": "Who keeps the bees?", sign: PASSAGE, "answer": "Bram"}]
    with pytest.raises(InputError, match="--map gold=answer"):
        refuse_results_as_key(read_key(rows))
    assert refuse_results_as_key(read_key(rows, {"gold": "answer"})) is None
    assert refuse_results_as_key(read_key([rows[0] | {"response": "Ottilie"}])) is None


def test_a_draw_whose_only_votes_dispute_golds_is_read_but_has_no_score():
    rows = [{"id": 1, "verdict": True, "labelled_by": "people", "draw_weight": None, "gold_is_wrong": True}]
    assert read_results(rows).answers[0].extra["gold_is_wrong"]
    with pytest.raises(InputError, match="stratified"):
        score(rows)


def test_different_answers_to_one_question_with_no_id_each_get_a_verdict():
    rows = [{"question": "Where?", "gold": "Lisbon", "answer": answer} for answer in ("Lisbon", "Tromso", "Vigo")]
    assert list(grade(rows, judge="exact").cases["outcome"]) == ["correct", "wrong", "wrong"]
