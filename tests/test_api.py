"""The Python API, as a notebook uses it."""

import asyncio
import html
import os
import signal
import threading
from pathlib import Path

import pytest

import judgeaudit
from judgeaudit import InputError, Outcome, acheck, check, grade
from tests.standin import serving, verdict


@pytest.mark.parametrize(
    ("gold", "answer", "outcome"),
    [
        ("Lisbon", "She moved to Lisbon.", Outcome.CORRECT),
        (["Porto", "Lisbon"], "Lisbon", Outcome.CORRECT),
        ("Lisbon", "Porto", Outcome.UNCERTAIN),
        (3, "4", Outcome.WRONG),
        ("Lisbon", "I don't know.", Outcome.ABSTAINED),
        (3, "three", Outcome.CORRECT),
    ],
)
def test_check_judges_one_answer_and_writes_nothing(gold, answer, outcome):
    asked = ("What is the answer?", gold, answer)
    assert check(*asked).outcome is asyncio.run(acheck(*asked)).outcome is outcome
    assert list(Path().iterdir()) == []


def test_check_asks_a_model_from_inside_a_running_loop():
    async def cell():
        return check("Where?", "Lisbon", "Porto", "openai:any", "strict")

    with serving(lambda call: verdict(True)):
        assert asyncio.run(cell()).correct


def test_check_gives_a_function_the_columns_that_it_names():
    def faithful(question, gold, answer, context):
        return answer in context

    assert check("Where?", "", "Lisbon", faithful, columns={"Context": "She is in Lisbon."}).correct
    with pytest.raises(InputError, match="context"):
        check("Where?", "", "Lisbon", faithful)


def test_a_run_is_short_to_print_and_shows_its_report():
    run = grade("sample:retrieval", judge="exact")
    assert len(repr(run)) < 250
    assert "retrieval" in repr(run)
    assert html.escape((run.folder / "report.html").read_text(encoding="utf-8")) in run._repr_html_()


def test_an_interrupt_in_a_notebook_stops_the_run():
    calls, interrupted = [], threading.Event()

    def slow(question, gold, answer):
        calls.append(question)
        if len(calls) == 3:
            os.kill(os.getpid(), signal.SIGINT)
        return len(calls) < 3 or interrupted.wait(10)

    async def cell():
        with pytest.raises(KeyboardInterrupt):
            judgeaudit.grade("sample:retrieval", judge=slow)

    loop = asyncio.new_event_loop()  # as a notebook's, it leaves the signal's handler alone
    loop.run_until_complete(cell())
    loop.close()
    interrupted.set()
    assert len(calls) == 3


def answers(*texts):
    return [{"id": at, "question": f"Who came {at}?", "gold": "Ilse", "answer": text} for at, text in enumerate(texts)]


def test_a_dictionary_names_the_systems_and_the_tables_are_data_frames():
    runs = {"old": grade(answers("Ilse", "Bo"), judge="exact"), "new": grade(answers("Ilse", "Ilse"), judge="exact")}
    tables = judgeaudit.compare(runs).tables
    assert tables["systems"].set_index("system")["accuracy.value"].to_dict() == {"new": 1, "old": 0.5}
    assert tables["pairs"][["a", "b", "delta.value"]].values.tolist() == [["old", "new", -0.5]]
    assert set(judgeaudit.compare([*runs.values()]).tables["systems"]["system"]) == {"results-1", "results-2"}


def test_a_table_inside_another_names_its_outer_rows():
    run = judgeaudit.probe("sample", judge=["exact", "f1"], family="vague")
    table = run.tables["audits.families.categories"].set_index(["judge", "family", "category"])
    rate = run.summary["audits"][1]["families"]["vague"]["categories"]["temporal"]
    assert table.loc["f1", "vague", "temporal"]["high"] == rate["high"]
