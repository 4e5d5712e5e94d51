import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from judgeaudit import sample
from judgeaudit.errors import InputError
from judgeaudit.formats.run_folders import read_cases
from keyfix.cli import main
from keyfix.commands.screen.command import screen
from keyfix.commands.screen.ranking import Screened


def screened(*arguments, **options):
    run = screen(*arguments, **options)
    return run.summary, [Screened.model_validate(case) for case in read_cases(run.folder)]


def disputed(cases):
    return {case.id for case in cases if case.status == "disputed"}


def write(name, *lines):
    Path(name).write_text("\n".join(lines))
    return name


def test_every_question_is_ranked_and_every_dispute_has_a_reason():
    summary, cases = screened("sample")
    assert summary["disputed"] == len(disputed(cases)) > 0
    assert (summary["cleared"], summary["disputed"] + summary["unchecked"], len(cases)) == (0, 180, 180)
    assert [case.score for case in cases] == sorted((case.score for case in cases), reverse=True)
    assert all(case.reasons for case in cases if case.status == "disputed")
    assert (summary["key"]["path"], summary["systems"]) == ("sample", [])


def test_disputes_that_need_the_systems_are_marked():
    summary, cases = screened("sample", results="sample")
    assert summary["systems"] == ["full-context", "retrieval", "summary"]
    through_systems = {case.id for case in cases if case.found_by == "systems"}
    assert through_systems == disputed(cases) - disputed(screened("sample")[1]) != set()
    assert not any(case.unanswerable for case in cases if case.status == "disputed")


def test_the_order_of_the_results_does_not_matter():
    assert screened("sample", results=sample.SYSTEMS[::-1])[1] == screened("sample", results="sample")[1]


def test_a_category_limits_the_screen_and_sets_its_margin():
    summary, cases = screened("sample", category="temporal")
    assert {case.category for case in cases} == set(summary["categories"]) == {"temporal"}
    assert summary["margin"] == pytest.approx(0.1553, abs=1e-4)  # Wilson, 18 of 36


def test_a_tables_evidence_text_is_its_source():
    key = write(
        "key.csv",
        "n,q,a,evidence",
        "1,Who built the mill?,Edda Voss,Edda Voss built the mill in 1820.",
        "2,When did the mill burn?,1871,The mill burnt in 1878.",
        "3,Who rebuilt it?,,Her son rebuilt it.",
    )
    summary, cases = screened(key, map=["id=n", "question=q", "gold=a"])
    assert [(case.id, case.status) for case in cases] == [("3", "disputed"), ("2", "disputed"), ("1", "unchecked")]
    assert summary["key"]["path"] == str(Path(key).resolve())
    assert summary["key"]["mapping"] == {"id": "n", "question": "q", "gold": "a"}


def test_answers_with_no_verdict_are_judged_and_a_key_needs_no_source():
    rows = range(12)
    key = write("key.csv", "id,q,gold", *(f"{n},What is {n} doubled?,{2 * n + (n == 5)}" for n in rows))
    results = [write(f"{name}.csv", "n,reply", *(f"{n},{2 * n}" for n in rows)) for name in "ab"]
    summary, cases = screened(key, results=results, map=["question=q", "answer=reply"], results_map=["id=n"])
    assert disputed(cases) == {"5"}
    assert "10" in [signal.proposed_gold for signal in cases[0].signals]
    assert [judge["judge"] for judge in summary["setup"]["judges"]] == ["local"]
    assert summary["sources"] is None


def test_markup_in_a_key_stays_text_in_the_report():
    run = screen(write("key.csv", "question,gold", "<script>alert(1)</script>,"))
    page = (run.folder / "report.html").read_text()
    assert "&lt;script&gt;alert(1)" in page and "<script>alert" not in page


@pytest.mark.parametrize("options", [{"top": 0}, {"context_tokens": 5}, {"council": "nameless"}, {"category": "no"}])
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        screen("sample", **options)


def test_the_command_prints_the_summary():
    result = CliRunner().invoke(main, ["screen", "sample", "--results", "sample", "--json"])
    assert result.exit_code == 0, result.output
    assert json.loads(result.stdout)["command"] == "screen"


@pytest.mark.parametrize(("name", "questions"), [("longmemeval/five-with-haystacks.json", 5), ("beam", 20)])
def test_public_haystacks_and_chats_are_sources(data, name, questions):
    summary, cases = screened(data / name)
    assert len(cases) == questions
    assert summary["sources"]["smallest"] > 50_000
    assert summary["disputed"] <= questions / 4


@pytest.mark.parametrize("evidence", ["D1:3; D2:4", "doc_a", "page 14", "https://example.org/kites"])
def test_evidence_that_only_names_a_place_is_no_source(evidence):
    summary, cases = screened(write("key.csv", "question,gold,evidence", f"Who flew the kite?,Ona,{evidence}"))
    assert (disputed(cases), summary["sources"]) == (set(), None)
    assert "passages' own text" in summary["warnings"][0]


def test_a_row_with_no_evidence_is_not_held_to_the_other_rows():
    rows = ["Who flew the kite?,Ona,Piet flew the kite.", "Who sang?,Ruta,", "Who rowed?,Jonas,"]
    summary, cases = screened(write("key.csv", "question,gold,evidence", *rows))
    assert disputed(cases) == {"1"}
    assert "no source for 2 questions" in summary["warnings"][0]


def test_a_key_in_another_language_gets_a_warning():
    summary, cases = screened(write("key.csv", "question,gold,evidence", "Wo wohnt Ona?,Ulm,Ona wohnt in Kiel."))
    assert disputed(cases) == {"1"}
    assert ["English" in warning for warning in summary["warnings"]] == [True]


def test_unreadable_results_name_the_flag_that_describes_them():
    results = write("results.csv", "prompt,answer", "Who sang?,Ruta")
    with pytest.raises(InputError, match="--results-map "):
        screen(write("key.csv", "question,gold", "Who sang?,Ruta"), results=results)


def test_a_tables_evidence_is_not_taken_for_the_whole_source():
    run = screen(write("key.csv", "question,gold,evidence", "Who sang?,Ruta,Ruta sang."))
    assert "evidence alone" in (run.folder / "report.md").read_text()


KEY = ["id,question,gold", "a,Who sang?,Ruta", "b,Who rowed?,Jonas", "c,Who won?,Ona", "d,Who won?,Ona"]


def test_reports_are_disputed_by_id_or_by_text_and_none_is_lost_in_silence():
    rows = [
        "a,,It was Ona.,Ona,kim",
        ",who rowed,Nobody rowed.,,lee",
        ",Who won?,No.,,",
        "z,,No.,,",
        "a,Who rowed?,No.,,",
    ]
    reports = write("reports.csv", "ID,Question,Claim,Gold,Reporter", *rows)
    summary, cases = screened(write("key.csv", *KEY), reports=reports)
    assert [(case.id, case.found_by, case.reports[0].reporter) for case in cases if case.status == "disputed"] == [
        ("a", "reports", "kim"),
        ("b", "reports", "lee"),
    ]
    assert cases[0].signals[0].proposed_gold == "Ona"
    assert all(why in summary["warnings"][0] for why in ("several questions", "no question", "two questions"))


@pytest.mark.parametrize("rows", [["id,claim"], ["id,reporter", "a,kim"], ["id,claim", "z,Wrong."]])
def test_reports_that_say_nothing_of_the_key_are_refused(rows):
    with pytest.raises(InputError, match=r"reports\.csv"):
        screen(write("key.csv", *KEY), reports=write("reports.csv", *rows))


def test_an_uncertain_verdict_counts_against_a_gold_only_if_the_answer_lacks_it():
    key = [{"id": str(n), "question": f"Which town is stop {n}?", "gold": "Lyon"} for n in range(12)]
    replies = {"0": "Paris", "1": "Probably Lyon, but I am not sure."}
    answers = [{"id": row["id"], "answer": replies.get(row["id"], "Lyon")} for row in key]
    _, cases = screened(key, results={"one": answers, "two": answers})
    assert [case.id for case in cases if case.signals] == ["0"]
    assert "Marked wrong" not in str(cases[0].reasons)


def test_a_card_keeps_uncited_passages_apart_and_counts_those_that_it_leaves_out():
    turns = [
        {"dia_id": f"D1:{n}", "speaker": "Ona", "text": "I play the oboe." if n == 10 else "Hi."} for n in range(11)
    ]
    qa = [
        {"question": "What does Ona play?", "answer": "Oboe", "evidence": [f"D1:{n}" for n in range(10)], "category": 4}
    ]
    _, [case] = screened(write("key.json", json.dumps([{"qa": qa, "conversation": {"session_1": turns}}])))
    assert (len(case.passages), case.more_passages) == (8, 2)
    assert ["oboe" in passage for passage in case.other_passages] == [True]


def test_a_category_whose_golds_mostly_go_beyond_the_source_is_not_disputed():
    def rows(category, beyond):
        golds = ["Gouda"] * beyond + ["Delft"] * (20 - beyond)
        return [f"{category} {n}: which town?,{gold},{category},I saw Delft." for n, gold in enumerate(golds)]

    summary, _ = screened(write("key.csv", "question,gold,category,evidence", *rows("guess", 10), *rows("fact", 2)))
    assert [summary["categories"][name]["disputed"] for name in ("guess", "fact")] == [0, 2]
