"""Files as pandas and spreadsheets save them."""

import json
from datetime import date, time
from pathlib import Path

import pandas
import pytest
from openpyxl import Workbook

import keyfix
from judgeaudit import InputError
from judgeaudit.formats import read_key, read_results

ROWS = [{"question": "Who rang?", "gold": "Ines"}, {"question": "Who left?", "gold": "Ruth"}]


def saved(name, value):
    Path(name).write_text(json.dumps(value))
    return name


def golds(path):
    return [question.golds for question in read_key(path).questions]


def workbook(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def test_nan_is_no_text():
    row = {"question": "Who rang?", "gold": float("nan"), "answer": float("nan")}
    [answer] = read_results(saved("system.json", [row])).answers
    assert (answer.text, answer.golds) == ("", ())


def test_lists_in_a_table_from_pandas_are_several_golds():
    lists = [["Ines", "O'Hara"], pandas.Series(["Ruth", "R, B"]).to_numpy(dtype=object), "[sic] 'Bo'"]
    pandas.DataFrame({"question": ["A?", "B?", "C?"], "gold": lists}).to_csv("key.csv")
    assert golds("key.csv") == [("Ines", "O'Hara"), ("Ruth", "R, B"), ("[sic] 'Bo'",)]


@pytest.mark.parametrize("orient", ["list", "dict"])
def test_json_by_column_is_not_taken_for_one_row(orient):
    with pytest.raises(InputError, match="columns, not rows"):
        read_key(saved("key.json", pandas.DataFrame(ROWS).to_dict(orient)))


@pytest.mark.parametrize("text", [json.dumps(ROWS, indent=2), "\n".join(map(json.dumps, ROWS))])
def test_json_in_a_text_file(text):
    Path("key.txt").write_text(text, encoding="utf-16")
    assert golds("key.txt") == [("Ines",), ("Ruth",)]


def test_a_gold_that_is_an_object_gets_a_mapping_to_try():
    name = saved("rows.json", [{"question": "Who rang?", "gold": {"text": ["Ines"], "at": [4]}, "answer": "Ines"}])
    with pytest.raises(InputError, match=r"--map gold=gold\.text"):
        read_key(name)
    assert "--map gold=gold.text" in read_results(name).warnings[0]
    assert read_key(name, {"gold": "gold.text"}).questions[0].golds == ("Ines",)


def test_one_column_can_be_the_category_and_the_group():
    [question] = read_key(saved("key.json", [ROWS[0] | {"category": "calls"}]), {"group": "category"}).questions
    assert (question.category, question.group) == ("calls", "calls")


def test_a_mapping_on_locomo_is_refused_in_one_short_line():
    with pytest.raises(InputError, match="needs no --map"):
        read_key(saved("key.json", [{"sample_id": "a", "qa": ROWS}]), {"gold": "gold"})


@pytest.mark.parametrize(
    ("value", "shape", "text"),
    [
        (date(2031, 5, 1), "mmm-yy", "May 2031"),
        (date(2031, 5, 7), "d-mmm", "7 May"),
        (date(2031, 5, 7), "[$-409]mmmm d, yyyy", "2031-05-07"),
        (time(14, 30), "h:mm", "14:30"),
    ],
)
def test_a_date_in_a_workbook_is_as_precise_as_it_is_shown(value, shape, text):
    book = workbook(["question", "gold"], ["When?", value])
    book.active["B2"].number_format = shape
    book.save("key.xlsx")
    assert golds("key.xlsx") == [(text,)]


def test_a_merged_category_holds_for_its_rows_even_after_a_drop():
    book = workbook(["Quiz"], ["category", "question", "gold"], ["names", "A?", "Ines"], [None, "B?", "Ruth"])
    book.active.merge_cells("A1:C1")
    book.active.merge_cells("A3:A4")
    book.save("key.xlsx")
    assert [question.category for question in read_key("key.xlsx").questions] == ["names", "names"]
    keyfix.apply("key.xlsx", saved("fixes.json", [{"id": 1, "drop": True}]), out="fixed")
    assert [(question.id, question.category) for question in read_key("fixed/key.xlsx").questions] == [("2", "names")]
