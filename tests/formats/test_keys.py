import json
from collections import Counter
from datetime import date, datetime
from pathlib import Path

import pytest
from openpyxl import Workbook

from judgeaudit import InputError, grade
from judgeaudit.formats import parse_mapping, read_key, record_files, with_sources
from tests.standin import serving

TABLE = (
    "id,question,gold,category\n"
    "a,Who mends the nets?,Muñoz,names\n"
    'b,"What is on the sign, exactly?",None,text\n'
    "c,What is the boat's number?,007,text\n"
    "d,Which chart version?,1.10,text\n"
    "e,What did the log say?,NA,text\n"
)
GOLDS = ["Muñoz", "None", "007", "1.10", "NA"]


def key_of(name, content, mapping=None):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_key(name, parse_mapping(mapping))


def with_delimiter(delimiter):
    return TABLE.replace(",", delimiter).replace(f"sign{delimiter}", "sign,")


@pytest.mark.parametrize(
    "saved",
    [
        with_delimiter(";"),
        with_delimiter("\t"),
        "sep=;\n" + with_delimiter(";"),
        TABLE.encode("utf-8-sig"),
        TABLE.encode("utf-16"),
        TABLE.encode("cp1252"),
        TABLE.replace("\n", "\r\n"),
        "Harbour quiz, second draft\n\n" + TABLE,
        TABLE.replace("id,question,gold,category", "ID, Question, GOLD ,Category"),
        TABLE.replace("\n", "\n,,,\n\n"),
        TABLE.replace("007,text", "007,Text"),
    ],
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(saved):
    clean = key_of("clean.csv", TABLE).questions
    assert [question.gold for question in clean] == GOLDS
    assert key_of("saved.csv", saved).questions == clean


def test_a_workbook_gives_what_its_cells_show():
    workbook = Workbook()
    workbook.active.append(["Notes about this file"])
    sheet = workbook.create_sheet("Questions")
    for row in [
        ["A title"],
        [],
        ["Question", "Gold"],
        ["a?", 7],
        ["b?", 1.1],
        ["c?", datetime(2031, 5, 7)],
        ["d?", 3.0],
    ]:
        sheet.append(row)
    sheet["B4"].number_format, sheet["B5"].number_format = "000", "0.00"
    workbook.save("key.xlsx")
    assert [question.gold for question in read_key("key.xlsx").questions] == ["007", "1.10", "2031-05-07", "3"]


def test_json_numbers_stay_as_typed_and_a_list_is_several_golds():
    key = key_of("key.jsonl", '{"question": "a?", "gold": 1.10}\n\n{"question": "b?", "gold": ["x", 2]}\n')
    assert [question.golds for question in key.questions] == [("1.10",), ("x", "2")]


def test_a_mapping_reaches_nested_rows_and_fields():
    content = json.dumps({"notes": [{"by": "me"}], "set": {"items": [{"q": {"text": "a?"}, "truth": ["x"]}]}})
    [question] = key_of("key.json", content, ["rows=set.items", "question=q.text", "gold=truth.0"]).questions
    assert (question.text, question.gold) == ("a?", "x")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("k.csv", "prompt,reference\na?,x\n", "columns prompt, reference.*--map question=prompt --map gold=reference"),
        ("k.csv", "question,gold\na?,x,y\n", "k.csv, row 2: it has 3 cells"),
        ("k.csv", 'question,gold\n"a?,x\nb?,y\n', "k.csv, row 2: a quotation mark"),
        ("k.csv", "question,gold\n,x\n", "k.csv, row 2: the question is empty"),
        ("k.csv", "question,gold,Gold\na?,x,y\n", "two columns"),
        ("k.csv", "id,question,gold\n1,a?,x\n1,b?,y\n", "several questions have the id '1'"),
        ("k.csv", "", "has no rows"),
        ("k.xlsx", "question,gold", "not an xlsx"),
        ("k.jsonl", '{"question": "a?", "gold": "x"}\n{"question": \n', "not valid JSON"),
        ("k.json", "[" * 100_000, "nested too deeply"),
        ("k.json", "[1, 2]", "row 1: a row must be an object"),
        ("k.json", '{"a": [{"x": 1}], "b": [{"y": 1}]}', "--map rows=a or --map rows=b"),
        ("k.json", '[{"sample_id": 1, "qa": [{"answer": "x"}]}]', "record 1: it lacks the field 'question'"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_input_names_the_place_and_the_cure(name, content, message):
    with pytest.raises(InputError, match=message):
        key_of(name, content)


def test_a_tables_evidence_is_its_source():
    [(source, [question])] = with_sources(key_of("k.csv", "question,gold,evidence\na?,x,It was x.\n"))
    assert [passage.text for passage in source.passages if passage.id in question.evidence] == ["It was x."]


def test_a_streamed_key_reads_like_one_read_whole(monkeypatch):
    whole = list(with_sources(read_key("sample")))
    monkeypatch.setattr(record_files, "STREAM_FROM_BYTES", 0)
    assert list(with_sources(read_key("sample"))) == whole


def test_locomo(data):
    key = read_key(data / "locomo/locomo10.json")
    sizes = {"multi-hop": 282, "temporal": 321, "open-domain": 96, "single-hop": 841, "adversarial": 446}
    assert Counter(question.category for question in key.questions) == sizes
    unanswerable = [question for question in key.questions if question.unanswerable]
    assert len(unanswerable) == 444
    assert not any(question.trap in question.golds for question in unanswerable)
    assert next(with_sources(key))[0].passages[0].day == date(2023, 5, 8)


def test_longmemeval(data):
    assert sum(question.unanswerable for question in read_key(data / "longmemeval/questions.json").questions) == 30
    for source, [question] in with_sources(read_key(data / "longmemeval/five-with-haystacks.json")):
        assert set() < set(question.evidence) <= {passage.id for passage in source.passages}


def test_beam(data):
    [(source, questions)] = with_sources(read_key(data / "beam"))
    assert (len(questions), sum(question.unanswerable for question in questions)) == (20, 2)
    assert all(question.gold and question.facts for question in questions)
    assert {id_ for question in questions for id_ in question.evidence} <= {passage.id for passage in source.passages}


def test_a_run_regraded_without_its_key_gives_a_prompt_the_same_evidence():
    Path("prompt.txt").write_text("{question} {gold} {evidence} {answer}")
    judged = {"judge": "openai:m", "rubric": "prompt.txt", "category": "temporal"}
    with serving() as server:
        first = grade("sample:retrieval", **judged)
        asked = len(server.calls)
        grade(grade(first, **judged), **judged)
    assert "▶" in first.cases["evidence"][0]
    assert len(server.calls) == asked > 0
