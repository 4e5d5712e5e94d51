import json
import shutil
from pathlib import Path

import pytest
from openpyxl import load_workbook

import keyfix
from judgeaudit.errors import InputError
from judgeaudit.formats import read_key
from tests.people import OK, careful, careless, corrections, fill, rows, sent, write_csv, wrong

BLANK = "review/review.xlsx"


@pytest.fixture
def pushed(screen):
    return keyfix.review_push(screen, top=6, audit=6, controls=10, out="review")


def three_sheets(run, answers=None):
    return [fill(BLANK, f"{name}.xlsx", careful(run, answers)) for name in ("ana", "ben", "cai")]


def votes(run):
    return {reviewer["name"]: reviewer["votes"] for reviewer in run.summary["reviewers"]}


def test_the_round_trip_keeps_a_formula_as_text_and_lets_an_expert_settle_a_tie():
    golds = {"sum": "=SUM(A1:A3)", "agent": "007", "tag": "<b>\x07"}
    key = Path("key.json")
    key.write_text(json.dumps([{"id": id_, "question": f"What is the {id_}?", "gold": g} for id_, g in golds.items()]))
    run = keyfix.review_push(keyfix.screen(key).folder, top=3, controls=0, out="review")
    cells = {cell.value: cell.data_type for row in load_workbook(BLANK).worksheets[0].rows for cell in row}
    assert cells["=SUM(A1:A3)"] == cells["007"] == "s"

    sheets = [
        fill(BLANK, f"{name}.xlsx", careful(run, {"sum": wrong("=SUM(A1:A4)"), "agent": wrong(agent)}))
        for name, agent in {"ana": "Bond", "ben": "Smiley", "cai": "Palmer"}.items()
    ]
    assert keyfix.review_escalate("review", sheet=sheets).summary["tied"] == 1
    [tie] = rows("review/experts.xlsx")
    assert list(tie)[:2] == ["id", "votes"] and "Smiley" in tie["votes"]
    expert = fill("review/experts.xlsx", "ana-again.xlsx", {tie["id"]: wrong("008", reviewer="Ana", note="It moved.")})
    pulled = keyfix.review_pull("review", sheet=expert)

    assert (corrections(pulled)["agent"]["decided_by"], corrections(pulled)["agent"]["reason"]) == (
        "expert: ana",
        "It moved.",
    )
    applied = keyfix.apply(key, "review/corrections.jsonl")
    corrected = read_key(applied.folder / applied.summary["key"])
    assert [question.gold for question in corrected.questions] == ["=SUM(A1:A4)", "008", golds["tag"]]


def test_a_correction_says_what_was_there_who_found_it_and_how_much_was_reviewed(pushed):
    case = sent(pushed, "audit")[0]
    answers = {case["id"]: wrong("A zeppelin", error_type="hallucination")}
    pulled = keyfix.review_pull("review", sheet=three_sheets(pushed, answers))
    [line] = corrections(pulled).values()
    assert (line["id"], line["was"]["question"], line["found_by"]) == (case["id"], case["question"], "audit")
    assert (line["reviewed"], line["error_type"], line["decided_by"]) == (12, "hallucination", "crowd: ana, ben, cai")
    assert [reviewer["upheld"] for reviewer in pulled.summary["reviewers"]] == [1, 1, 1]
    assert pulled.summary["setup"]["key"]["sha256"] == read_key("sample").sha256


def test_a_control_never_becomes_a_correction_or_a_tie(pushed):
    answers = {case["id"]: wrong("A zeppelin") for case in sent(pushed) if case["planted"]}
    answers[next(iter(answers))] = wrong()
    pulled = keyfix.review_pull("review", sheet=three_sheets(pushed, answers))
    assert (corrections(pulled), pulled.summary["tied"], pulled.summary["decided"]) == ({}, 0, 12)
    assert (pulled.summary["planted_caught"]["value"], pulled.summary["planted_caught"]["n"]) == (1, 5)


@pytest.mark.parametrize("always", [OK, wrong("Something else")])
def test_always_voting_one_way_is_left_out_and_the_records_are_queued_again(pushed, always):
    ana, ben, _ = three_sheets(pushed)
    lazy = fill(BLANK, "lazy.xlsx", dict.fromkeys(careless(pushed), always))
    summary = keyfix.review_pull("review", sheet=[ana, ben, lazy]).summary
    assert [reviewer["name"] for reviewer in summary["reviewers"] if reviewer["excluded"]] == ["lazy"]
    assert (summary["open"], summary["requeued"]) == (12, 22)
    assert "50.00% [23.66%, 76.34%]" in Path("review/report.md").read_text()  # This is the interval that decides.
    dee = fill("review/next.xlsx", "dee.xlsx", careful(pushed))
    assert keyfix.review_pull("review", sheet=dee).summary["decided"] == 12
    assert not Path("review/next.xlsx").exists()


def test_sheets_stay_counted_once_however_often_they_are_pulled_and_wherever_the_folder_goes(pushed):
    ana, ben, cai = three_sheets(pushed)
    keyfix.review_pull("review", sheet=[ana, ana, ben])
    assert keyfix.review_pull("review", sheet=shutil.copy(ana, "ANA.xlsx")).summary["decided"] == 0
    shutil.move("review", "elsewhere")
    pulled = keyfix.review_pull("elsewhere", sheet=cai)
    assert (pulled.summary["decided"], votes(pulled)) == (12, {"ana": 22, "ben": 22, "cai": 22})


def test_a_sheet_that_comes_back_changed_replaces_its_votes_and_says_so(pushed):
    keyfix.review_pull("review", sheet=three_sheets(pushed))
    id_ = sent(pushed, "disputed")[0]["id"]
    pulled = keyfix.review_pull("review", sheet=three_sheets(pushed, {id_: wrong("A zeppelin")})[:2])
    assert list(corrections(pulled)) == [id_]
    assert "1 earlier vote" in pulled.summary["warnings"][0]


def test_a_csv_that_is_sorted_trimmed_and_in_capitals_counts_as_the_clean_sheet_does(pushed):
    answers = careful(pushed, {sent(pushed, "disputed")[0]["id"]: wrong("A zeppelin", error_type="temporal")})
    table = [
        {"ID": id_.upper(), "Verdict": f" {given['verdict'].upper()} ", "Corrected Gold": given.get("corrected_gold")}
        | {"Error type": given.get("error_type", "").title()}
        for id_, given in sorted(answers.items())
    ]
    table[3]["Reviewer"] = "ana"
    sheets = [write_csv("export.csv", table, ";"), fill(BLANK, "ben.xlsx", answers), fill(BLANK, "cai.xlsx", answers)]
    shutil.copytree("review", "clean")
    messy = keyfix.review_pull("review", sheet=sheets)
    clean = keyfix.review_pull("clean", sheet=[fill(BLANK, "ana.xlsx", answers), *sheets[1:]])
    assert messy.cases.equals(clean.cases)
    assert corrections(messy) == corrections(clean) != {}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ([{"verdict": "maybe"}], r"bad\.csv.*2.*maybe.*ok, wrong"),
        ([{"verdict": "drop"}], "drop"),
        ([{"error_type": "typo"}], "typo"),
        ([{"id": "r0123"}], "r0123.*not a record of this review"),
        ([{}, {"verdict": "wrong"}], "two different"),
        ([{"reviewer": "dee"}, {"reviewer": "eli"}, {}], "several reviewers"),
    ],
)
def test_a_bad_sheet_is_refused_by_row_and_nothing_is_kept(pushed, changes, message):
    bad = write_csv("bad.csv", [{"id": sent(pushed)[0]["record"], "verdict": "ok"} | change for change in changes])
    with pytest.raises(InputError, match=message):
        keyfix.review_pull("review", sheet=[*three_sheets(pushed), bad])
    assert votes(keyfix.review_status("review")) == {}


def test_two_files_of_one_name_are_not_taken_for_one_person(pushed):
    sheets = [fill(BLANK, f"{name}/review.xlsx", careful(pushed)) for name in ("ana", "ben")]
    with pytest.raises(InputError, match="reviewer"):
        keyfix.review_pull("review", sheet=sheets)


def test_a_fix_without_a_verdict_is_no_vote_and_is_pointed_out(pushed):
    sheet = fill(BLANK, "ana.xlsx", {sent(pushed)[0]["record"]: {"corrected_gold": "A zeppelin"}})
    run = keyfix.review_status("review", sheet=sheet)
    assert votes(run) == {}
    assert "no verdict" in run.summary["warnings"][0]


def test_a_second_push_spares_a_sheet_that_was_filled_in_place(pushed, screen):
    fill(BLANK, BLANK, careful(pushed))
    assert keyfix.review_push(screen, top=8, out="review").summary["sheet"] == "review-2.xlsx"
    assert all(row["verdict"] for row in rows(BLANK))


def test_no_later_command_spoils_what_pull_wrote(pushed, screen):
    keyfix.review_pull("review", sheet=three_sheets(pushed))
    results = [Path("review", name) for name in ("summary.json", "cases.jsonl", "corrections.jsonl", "report.html")]
    before = [path.read_bytes() for path in results]
    keyfix.review_status("review")
    keyfix.review_escalate("review")
    keyfix.review_push(screen, top=8, out="review")
    assert [path.read_bytes() for path in results] == before
    assert json.loads(Path("review/status/summary.json").read_text())["decided"] == 12


def test_out_takes_the_results_while_the_votes_stay_with_the_review(pushed):
    keyfix.review_pull("review", sheet=three_sheets(pushed), out="results")
    assert Path("results/corrections.jsonl").exists()
    assert not Path("review/corrections.jsonl").exists()
    assert keyfix.review_status("review").summary["decided"] == 12


def test_pulling_to_one_folder_from_two_places_loses_no_vote(pushed):
    ana, ben, cai = three_sheets(pushed)
    shutil.copytree("review", "laptop")
    keyfix.review_pull("review", sheet=[ana, ben], out="results")
    assert keyfix.review_pull("laptop", sheet=cai, out="results").summary["decided"] == 12
    assert keyfix.review_pull("review", out="results").summary["decided"] == 12


def test_lines_that_the_user_added_or_edited_outlive_every_pull(pushed):
    edited, revoked, *_ = (case["id"] for case in sent(pushed, "audit"))
    keyfix.review_pull("review", sheet=three_sheets(pushed, {edited: wrong("A zeppelin"), revoked: wrong("A kite")}))
    path = Path("review/corrections.jsonl")
    path.write_text(path.read_text().replace("A zeppelin", "A Zeppelin") + '{"id": "mine", "gold": "A glider"}')
    for _ in range(2):
        pulled = keyfix.review_pull("review", sheet=three_sheets(pushed, {edited: wrong("A zeppelin")}))
        assert {id_: line["gold"] for id_, line in corrections(pulled).items()} == {
            edited: "A Zeppelin",
            "mine": "A glider",
        }
        assert any(f"in place of what the reviewers decided for {edited}" in one for one in pulled.summary["warnings"])


def test_a_full_disk_during_a_push_leaves_no_half_written_review(screen, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patched, pytest.raises(InputError, match="No space left"):
        patched.setattr("openpyxl.Workbook.save", fail)
        keyfix.review_push(screen, top=2, controls=0, out="review")
    assert not Path("review").exists()
    assert keyfix.review_push(screen, top=2, controls=0, out="review").summary["added"] == 2


def test_a_communitys_reports_are_credited_or_turned_down():
    upheld, mistaken = "sample_0_qa4", "sample_0_qa5"
    reports = [{"id": id_, "claim": "This is wrong.", "reporter": f"@{id_}"} for id_ in (upheld, mistaken)]
    screen = keyfix.screen("sample", reports=write_csv("reports.csv", reports))
    run = keyfix.review_push(screen, top=2, controls=0, out="review")
    pulled = keyfix.review_pull("review", sheet=three_sheets(run, {upheld: wrong("A zeppelin")}))
    lines = corrections(pulled)
    assert [(line.get("status"), line["reports"][0]["reporter"]) for line in lines.values()] == [
        ("accepted", f"@{upheld}"),
        ("rejected", f"@{mistaken}"),
    ]
    assert (pulled.summary["corrections"], pulled.summary["reports_rejected"]) == (1, 1)
    assert keyfix.apply("sample", pulled).summary["changed"] == 1


def test_a_mended_citation_credits_no_report_of_another_gold_and_experts_see_that_gold():
    cited, split = "sample_0_qa5", "sample_0_qa6"
    reports = [{"id": id_, "gold": "A zeppelin", "reporter": "ada"} for id_ in (cited, split)]
    screen = keyfix.screen("sample", reports=[*reports, {"id": cited, "claim": "See D1:2.", "reporter": "ben"}])
    assert split in str(keyfix.review_push(screen, top=1, controls=0).summary["warnings"])
    run = keyfix.review_push(screen, top=2, controls=0, out="review")
    answers = {cited: {"verdict": "citation", "corrected_evidence": "D1:2"}, split: {"verdict": "cant_tell"}}
    keyfix.review_escalate("review", sheet=three_sheets(run, answers))
    assert "A zeppelin" in rows("review/experts.xlsx")[0]["opinions"]
    log = keyfix.apply("sample", keyfix.review_pull("review")).cases
    credits = [(row.status, [one["reporter"] for one in row.reports]) for row in log.itertuples()]
    assert credits == [("accepted", ["ben"]), ("rejected", ["ada"])]


def test_errors_that_bunch_in_one_conversation_widen_the_interval_that_is_quoted(screen):
    run = keyfix.review_push(screen, top=0, audit=40, controls=0, out="review")
    errors = {case["id"]: wrong("A zeppelin") for case in sent(run) if case["group"] == sent(run)[0]["group"]}
    pulled = keyfix.review_pull("review", sheet=three_sheets(run, errors))
    left = pulled.summary["residual_error_rate"]
    assert left["clustered"]["high"] > left["high"]
    assert f"{left['clustered']['high']:.1%}"[:4] in Path("review/report.md").read_text()
    assert pulled.summary["agreement"]["unanimous"]["clustered"]
