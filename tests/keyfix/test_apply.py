import csv
import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from judgeaudit import InputError, grade
from judgeaudit.formats import read_key
from keyfix import apply

ROWS = [{"question": f"What is in drawer {n}?", "gold": f"Item {n}", "note": f"note {n}"} for n in range(4)]


def write_locomo(folder):
    qa = [{"question": row["question"], "answer": row["gold"], "evidence": ["D1:1"], "category": 4} for row in ROWS]
    return write_json(folder / "locomo.json", [{"qa": qa, "conversation": {}, "sample_id": "one"}])


def write_longmemeval(folder):
    haystack = {"haystack_session_ids": ["s"], "haystack_sessions": [[{"role": "user", "content": "Hello."}]]}
    records = [
        {"question_id": f"q{n}", "question_type": "recall", "question": row["question"], "answer": row["gold"]}
        | haystack
        for n, row in enumerate(ROWS)
    ]
    return write_json(folder / "longmemeval.json", records)


def write_beam(folder):
    items = [{"question": row["question"], "ideal_answer": row["gold"], "rubric": [row["gold"]]} for row in ROWS]
    write_json(folder / "chat.json", [{"turns": [[{"id": 0, "role": "user", "content": "Hello."}]]}])
    return write_json(folder / "probing_questions.json", {"summarization": items})


def write_json(path, value):
    path.write_text(json.dumps(value, indent=2))
    return path


def write_nested(folder):
    return write_json(folder / "nested.json", {"version": 2, "items": ROWS})


def write_keyed(folder):
    return write_json(folder / "keyed.json", {f"k{n}": row for n, row in enumerate(ROWS)})


def write_lines(folder):
    (folder / "key.jsonl").write_text("".join(json.dumps(row) + "\n" for row in ROWS))
    return folder / "key.jsonl"


def write_csv(folder):
    lines = ["Drawers", "Question;Gold;Note", *(";".join(row.values()) for row in ROWS)]
    (folder / "key.csv").write_bytes("\r\n".join(lines).encode("utf-16"))
    return folder / "key.csv"


def write_workbook(folder):
    workbook = Workbook()
    for row in [list(ROWS[0]), *(list(row.values()) for row in ROWS)]:
        workbook.active.append(row)
    workbook.save(folder / "key.xlsx")
    return folder / "key.xlsx"


WRITERS = [
    write_locomo,
    write_longmemeval,
    write_beam,
    write_nested,
    write_keyed,
    write_lines,
    write_csv,
    write_workbook,
]


def applied(key, lines, folder=Path(), out="out", **options):
    (folder / "fixes.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    run = apply(key, folder / "fixes.jsonl" if lines else [], out=folder / out, **options)
    return run, run.folder / run.summary["key"]


@pytest.mark.parametrize("write", WRITERS)
def test_no_corrections_give_an_equal_file(write, tmp_path):
    key = write(tmp_path)
    run, written = applied(key, [])
    assert written.read_bytes() == key.read_bytes()
    assert (run.summary["changed"], run.summary["ceiling"]) == (0, 1)


TEXTS = st.text('ab7=;,"\n ñ東', min_size=1, max_size=12).map(lambda text: text.lstrip("= \n").strip()).filter(bool)
CHANGES = st.one_of(
    st.just({}),
    st.just({"drop": True}),
    st.just({"unanswerable": True}),
    st.fixed_dictionaries({"gold": TEXTS | st.lists(TEXTS, min_size=2, max_size=2)}),
    st.fixed_dictionaries({"question": TEXTS}),
)


@pytest.mark.parametrize("write", WRITERS)
@settings(max_examples=12)
@given(st.lists(CHANGES, min_size=3, max_size=3))
def test_every_format_holds_any_corrections_and_twice_changes_nothing(write, changes):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        key = write(folder)
        original, before = key.read_bytes(), read_key(key).questions
        wanted = {question.id: change for question, change in zip(before, changes, strict=False) if change}
        lines = [{"id": old.id, **wanted[old.id], "was": {"gold": old.gold}} for old in before if old.id in wanted]
        run, written = applied(key, lines, folder)
        after = {question.id: question for question in read_key(written).questions}
        for old in before:
            match wanted.get(old.id):
                case None:
                    assert after[old.id] == old
                case {"drop": True}:
                    assert old.id not in after
                case {"unanswerable": True}:
                    assert after[old.id].unanswerable
                case {"gold": gold}:
                    assert after[old.id].golds == ((gold,) if isinstance(gold, str) else tuple(gold))
                case {"question": text}:
                    assert (after[old.id].text, after[old.id].former_text) == (text, old.text)
        again, rewritten = applied(written, lines, folder, out="again")
        assert (run.summary["changed"], again.summary["changed"]) == (len(lines), 0)
        assert (rewritten.read_bytes(), key.read_bytes()) == (written.read_bytes(), original)


@pytest.mark.parametrize("write", [write_locomo, write_nested, write_lines, write_csv])
def test_only_the_corrected_text_differs(write, tmp_path):
    key = write(tmp_path)
    _, written = applied(key, [{"id": read_key(key).questions[1].id, "gold": "Item 9"}])
    encoding = "utf-16" if key.suffix == ".csv" else "utf-8"
    expected = key.read_bytes().decode(encoding).replace("Item 1", "Item 9")
    assert written.read_bytes().decode(encoding).rstrip() == expected.rstrip()


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([{"id": "99", "gold": "x"}], "no question '99'"),
        ([{"id": "99", "drop": True}], "no question '99'"),
        ([{"id": 1, "gold": "x"}, {"id": 1, "gold": "y"}], "conflict"),
        ([{"id": 1, "gold": "x"}, {"id": 1, "drop": True}], "conflict"),
        ([{"id": 1, "gold": "x", "was": {"gold": "Something else"}}], "stale.*'Item 0'"),
        ([{"id": 1, "glod": "x"}], "line 1: .*There is no field 'glod'"),
        ([{"id": 1, "reason": "x"}], "changes nothing"),
        ([{"id": 1, "gold": "x", "format": 99}], "later judgeaudit"),
    ],
)
def test_bad_corrections_are_refused_before_anything_is_written(lines, message, tmp_path):
    with pytest.raises(InputError, match=message):
        applied(write_lines(tmp_path), lines)
    assert not Path("out").exists()


def test_a_gold_that_looks_like_a_formula_stays_text(tmp_path):
    run, written = applied(write_workbook(tmp_path), [{"id": 1, "gold": "=1+1"}])
    assert load_workbook(written).active["B2"].data_type == "s"
    [logged] = csv.DictReader((run.folder / "errors.csv").read_text("utf-8-sig").splitlines())
    assert (logged["before"], logged["after"]) == ("Item 0", "'=1+1")


def test_a_tables_evidence_is_corrected_as_text():
    Path("key.csv").write_text("question,gold,evidence\nWho rang?,Ines,Nobody rang.\n")
    run, written = applied("key.csv", [{"id": 1, "evidence": "Ines rang.", "was": {"evidence": "Nobody rang."}}])
    assert written.read_text() == "question,gold,evidence\nWho rang?,Ines,Ines rang.\n"
    assert run.cases["after"][0] == {"evidence": ["Ines rang."]}


def test_the_harness_that_would_misread_a_change_is_named(tmp_path):
    run, _ = applied(write_locomo(tmp_path), [{"id": "locomo_0_qa0", "gold": ["x", "y"]}])
    assert "LoCoMo's harness expects one `answer`" in run.summary["warnings"][0]


def test_wrong_citations_do_not_lower_the_ceiling():
    summary, log = apply("sample", "sample")
    assert (summary["changed"], len(log), summary["error_types"]["citation"]) == (12, 12, 2)
    assert (summary["error_rate"]["value"], summary["ceiling"]) == pytest.approx((10 / 180, 170 / 180))
    assert apply("sample", "sample", category="temporal").summary["error_rate"]["n"] == 36


def test_old_answers_to_dropped_and_reworded_questions_leave_the_score():
    lines = [{"id": "sample_0_qa0", "drop": True}, {"id": "sample_0_qa1", "question": "Something else?"}]
    summary, _ = grade("sample:retrieval", key=applied("sample", lines)[1], judge="exact")
    assert summary["accuracy"]["n"] == 178
    assert summary["unmatched"] == {"missing": 0, "unknown": 0, "doubled": 0, "removed": 2}


@pytest.mark.parametrize("name", ["locomo/locomo10.json", "longmemeval/five-with-haystacks.json", "beam"])
def test_the_published_keys_keep_their_ids_through_a_drop(data, name):
    first, *rest = read_key(data / name).questions
    _, written = applied(data / name, [{"id": first.id, "drop": True}])
    assert list(read_key(written).questions) == rest


def test_hand_written_evidence_is_split_and_checked_and_applies_once():
    key = write_longmemeval(Path())
    fixes = write_json(Path("fixes.json"), [{"id": "q1", "evidence": "s:1, s:9", "drop": None, "reason": None}])
    assert apply(key, fixes).summary["warnings"] == ["Some corrected evidence is not in the key's source: s:9 (q1)."]
    fixes = write_json(fixes, [{"id": "locomo_0_qa1", "evidence": "D1:2; D1:3"}])
    assert apply(write_locomo(Path()), fixes, out="once").summary["changed"] == 1
    again = apply("once/locomo.json", fixes).summary
    assert again["changed"] == 0
    assert "already held 1 correction" in again["warnings"][0]


def test_a_table_of_corrections_gives_was_in_columns():
    key = write_lines(Path())
    Path("fixes.csv").write_text("ID,Gold,Drop,Was.Gold\n1,A fork, ,Item 0\n2,,TRUE,\n")
    assert apply(key, "fixes.csv").summary["changed"] == 2
    Path("fixes.csv").write_text("id,gold,was.gold\n1,A fork,A spoon\n")
    with pytest.raises(InputError, match="stale"):
        apply(key, "fixes.csv")


@pytest.mark.parametrize(("gold", "warns"), [("25", True), ("5 * 5 = 25\n#### 25", False)])
def test_a_bare_gold_among_worked_ones_is_warned_of(gold, warns):
    key = [{"id": "q", "question": "How many?", "gold": "4 * 6 = 24\n#### 24"}]
    warnings = apply(key, [{"id": "q", "gold": gold}]).summary["warnings"]
    assert any("####" in warning for warning in warnings) == warns


@pytest.mark.parametrize("gold", ["=1+1", "@SUM(A1)", "+HYPERLINK(A1)"])
def test_a_formula_is_refused_in_a_csv_key(gold):
    Path("key.csv").write_text("id,question,gold\nq,Which formula?,2\n")
    with pytest.raises(InputError, match="as a formula"):
        apply("key.csv", [{"id": "q", "gold": gold}])
    assert apply("key.csv", [{"id": "q", "gold": "-3"}]).summary["warnings"] == []


@pytest.mark.parametrize("content", ["", "\n", "id,gold\n"])
def test_an_empty_file_is_refused(content):
    Path("fixes.csv").write_text(content)
    with pytest.raises(InputError, match=r"fixes\.csv"):
        apply(ROWS, "fixes.csv")


@pytest.mark.parametrize(
    ("question", "old", "change", "message"),
    [
        ("When did Ada move?", "Last spring", {"gold": 45821}, "date into a number"),
        ("Wann zog Ada um?", "19.06.2025", {"gold": "45821.5"}, "date into a number"),
        ("Which ISBN?", "9780306406157", {"gold": "9.78031E+12"}, "cut the digits"),
        ("Who?", "Ada", {"gold": "#NAME?"}, "its own error"),
        ("Who?", "Ada", {"gold": "B\0o"}, "U.0000"),
        ("Who?", "Ada", {"question": "Who\x1b[31m?"}, "U.001B"),
    ],
)
def test_text_that_was_spoilt_on_its_way_is_refused(question, old, change, message):
    with pytest.raises(InputError, match=message):
        apply([{"id": "q", "question": question, "gold": old}], [{"id": "q", **change}])


def test_a_number_of_five_digits_is_a_fair_count():
    key = [{"id": "q", "question": "How many seats?", "gold": "2000"}]
    assert apply(key, [{"id": "q", "gold": 45821}]).summary["changed"] == 1


@pytest.mark.parametrize("earlier", ["one", "one/key.jsonl"])
def test_a_release_builds_on_the_one_before(earlier):
    first = [{"id": 1, "gold": "A fork"}, {"id": 2, "gold": "A spoon"}, {"id": 3, "drop": True}]
    apply(write_lines(Path()), first, release="1.1", out="one")
    summary, log = run = apply(earlier, [{"id": 1, "gold": "A knife"}, {"id": 2, "gold": "Item 1"}], release="1.2")
    assert list(log["release"]) == ["1.1"] * 3 + ["1.2"] * 2
    assert (summary["changed"], summary["all"], summary["ceiling"]) == (2, {"wrong": 2, "questions": 4}, 0.5)
    assert (summary["release"], summary["original"]["sha256"]) == ("1.2", read_key("key.jsonl").sha256)
    page = (run.folder / "changes.md").read_text()
    assert page.index("A knife") < page.index("Release 1.1") < page.index("Item 0")
    with pytest.raises(InputError, match="already has a release"):
        apply(run, [{"id": 1, "gold": "A cup"}], release="1.1")


def test_a_release_remembers_its_columns_and_notices_an_edit():
    Path("key.csv").write_text("n,ask,truth\na,Who?,Ada\nb,Where?,Rome\n")
    apply("key.csv", [{"id": "a", "gold": "Ben"}], map=["id=n", "question=ask", "gold=truth"], out="one")
    assert apply("one", [{"id": "b", "gold": "Oslo"}]).summary["all"]["wrong"] == 2
    Path("one/key.csv").write_text("n,ask,truth\na,Who?,Cy\n")
    with pytest.raises(InputError, match="has been edited"):
        apply("one", [{"id": "a", "gold": "Di"}])


def test_a_released_folder_serves_as_the_earlier_release():
    earlier = Path(__file__).parents[1] / "released/format-1/corrected"
    summary, log = apply(earlier, [{"id": "a", "gold": "Another"}], release="2")
    assert (list(log["id"]), summary["all"]) == (["b", "d", "a"], {"wrong": 3, "questions": 4})


def test_only_an_acceptance_is_applied_and_the_log_credits_reporters():
    rows = ["ID,Gold,Status,Reporter", "1,A,Accepted,ada", "2,B,REJECTED,ben", "3,-5,,cy", "4,D,needs info,di"]
    Path("fixes.csv").write_text("\n".join(rows))
    run = apply(write_lines(Path()), "fixes.csv", out="one")
    assert [question.gold for question in read_key(run).questions] == ["A", "Item 1", "Item 2", "Item 3"]
    log = csv.DictReader(Path("one/errors.csv").read_text("utf-8-sig").splitlines())
    assert [(row["status"], row["reported_by"]) for row in log] == [("accepted", "ada"), ("rejected", "ben")]
    Path("rest.csv").write_text(Path("one/undecided.csv").read_text("utf-8-sig").replace("undecided", "accepted"))
    assert [question.gold for question in read_key(apply(run, "rest.csv")).questions] == ["A", "Item 1", "-5", "D"]


@pytest.mark.parametrize(
    ("answer", "gold"),
    [
        ("A fork (as D2:4 says).", "A fork"),
        ("Item 0 (the question has the wrong year)", "Item 0"),
        ("A fork (but only if Ben is meant)", "Item 0"),
        ("Cannot be determined", "Item 0"),
        ("This is Ben's drawer", "Item 0"),
    ],
)
def test_an_auditors_comment_never_becomes_a_gold(answer, gold):
    run = apply(write_lines(Path()), [{"question_id": 1, "golden_answer": "Item 0", "correct_answer": answer}])
    assert (read_key(run).questions[0].gold, run.summary["undecided"]) == (gold, gold == "Item 0")


def test_a_log_from_before_releases_had_names_is_carried_on():
    earlier = Path(__file__).parents[1] / "cases/corrections/unnamed-release"
    summary, log = apply(earlier, [{"id": "a", "gold": "Ruta"}, {"id": "c", "gold": "Ida"}], release="2")
    assert list(log["release"]) == ["unnamed 1", "unnamed 1", "2", "2"]
    assert (log["question"][1], summary["all"]) == ("Who rowed?", {"wrong": 2, "questions": 4})


def test_a_proposal_is_turned_down_in_one_release_only():
    refused = {"id": 1, "gold": "A fork", "status": "rejected", "reporter": "ada"}
    earlier = apply(write_lines(Path()), [refused], release="1")
    log = apply(earlier, [refused, refused | {"reporter": "ben"}], release="2").cases
    assert [(row.release, row.reports[0]["reporter"]) for row in log.itertuples()] == [("1", "ada"), ("2", "ben")]


def test_a_gold_that_was_changed_back_no_longer_gives_its_error_type():
    earlier = apply(write_lines(Path()), [{"id": 1, "gold": "A fork", "evidence": "A list.", "error_type": "late"}])
    assert apply(earlier, [{"id": 1, "gold": "Item 0"}]).summary["error_types"] == {"citation": 1}


def test_the_log_does_not_offer_required_golds_as_alternatives():
    key = [{"id": "q", "question": "Which two?", "gold": ["tea", "jam"], "all_required": True}]
    run = apply(key, [{"id": "q", "gold": ["tea", "rye"]}])
    assert "| tea AND jam | tea AND rye |" in (run.folder / "changes.md").read_text()
