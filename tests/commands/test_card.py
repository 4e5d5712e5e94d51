import json
import re
import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

import judgeaudit
import keyfix
from judgeaudit import InputError, calibrate, card, estimate, grade, probe, score
from judgeaudit.cli import main
from judgeaudit.commands.card.disclosure import Disclosure
from keyfix import apply, review_pull, review_push, screen
from tests.people import careful, fill
from tests.standin import serving

RUBRIC = "Question: {question}\nGold: {gold}\nAnswer: {answer}\nReply CORRECT or WRONG."
DECLARED = {"track": "open", "never_saw_gold_evidence": True, "source_tokens": 2000, "context_window": "128k"}


def disclose(**changes):
    fields = dict.fromkeys(Disclosure.model_fields, "as in our paper") | DECLARED | {"format": 1} | changes
    Path("disclosure.toml").write_text("".join(f"{name} = {json.dumps(value)}\n" for name, value in fields.items()))


def item(run, id_):
    return next(item for item in run.summary["items"] if item["id"] == id_)


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """An audit, a score and a corrected key, all of the sample and by the embedded judge."""
    folder = tmp_path_factory.mktemp("runs")
    audit = probe("sample", judge="local", out=folder / "probe")
    audit.summary["audits"][0]["verdict"] = "pass"  # These tests are of the card, whatever `local` makes of the sample.
    (audit.folder / "summary.json").write_text(json.dumps(audit.summary))
    return {
        "probe": audit.folder,
        "grade": grade("sample:retrieval", out=folder / "grade").folder,
        "apply": apply("sample", "sample:corrections", out=folder / "apply").folder,
    }


def edited(folder, change):
    """A copy of a run's summary, changed in place."""
    summary = json.loads((folder / "summary.json").read_text())
    change(summary)
    Path("edited").mkdir()
    Path("edited/summary.json").write_text(json.dumps(summary))
    return "edited"


def test_a_card_passes_and_fails_once_the_rubric_is_edited(runs):
    cases = [json.loads(line) for line in (runs["probe"] / "cases.jsonl").read_text().splitlines()]
    right = {(case["question"], case["answer"]) for case in cases if case["expect"] == "accept"}

    def perfect(call):
        asked = re.search(r"Question: (.*)\nGold: .*?\nAnswer: (.*)\nReply", call.prompt, re.DOTALL)
        return "CORRECT" if asked.groups() in right else "WRONG"

    disclose()
    command = ["card", "audit", "graded", str(runs["apply"]), "--gate", "--out", "card"]
    Path("rubric.txt").write_text(RUBRIC)
    with serving(perfect):
        probe("sample", judge="openai:any", rubric="rubric.txt", out="audit")
        grade("sample:retrieval", judge="openai:any", rubric="rubric.txt", out="graded")
        assert CliRunner().invoke(main, command).exit_code == 0
        Path("rubric.txt").write_text(f"{RUBRIC} Be generous.")
        grade("sample:retrieval", judge="openai:any", rubric="rubric.txt", out="graded")
        assert CliRunner().invoke(main, command).exit_code == 1
    failed = json.loads(Path("card/summary.json").read_text())
    assert failed["missing"] == ["judge_audit"]
    assert "had the rubric" in failed["items"][0]["value"]


def test_the_card_says_who_made_the_probes_and_carries_the_cases(runs):
    disclose()
    run = card(list(runs.values()), gate=True)
    assert run.status == 0
    assert "made by rules" in item(run, "judge_audit")["value"]
    assert (item(run, "cost")["status"], item(run, "run_by")["status"]) == ("measured", "declared")
    assert list(run.cases["outcome"]) == list(score(runs["grade"]).cases["outcome"])


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda summary: summary["audits"][0].update(judge="f1"), "No audit of local"),
        (lambda summary: summary["setup"]["key"].update(sha256="0" * 64), "another key"),
        (lambda summary: summary["categories"].remove("temporal"), "left out temporal"),
        (lambda summary: summary["limits"].update(max_fpr=0.5), "default limits"),
        (lambda summary: summary["audits"][0]["families"].pop("vague"), "too few vague"),
        (lambda summary: summary["audits"][0]["not_shown"].append("specific"), "too few specific"),
        (lambda summary: summary["audits"][0].update(verdict="inconclusive"), "was inconclusive"),
        (lambda summary: summary.update(families_left_out=["hedge"]), "left out the families hedge"),
        (lambda summary: summary["setup"].update(key=None), "not known to be on the score's key"),
    ],
)
def test_an_audit_of_something_else_does_not_count(runs, change, why):
    audit = item(card([edited(runs["probe"], change), runs["grade"]]), "judge_audit")
    assert (audit["status"], audit["fill"]) == ("missing", "judgeaudit probe KEY --judge local")
    assert why in audit["value"]


def test_the_command_that_would_audit_a_panel_names_its_members():
    graded = grade("sample:retrieval", judge=["f1", "exact"], rule="majority")
    command = item(card(graded.folder), "judge_audit")["fill"]
    assert command == "judgeaudit probe KEY --judge exact --judge f1 --panel --rule majority"


def test_a_pass_does_not_undo_a_failure(runs):
    failure = edited(runs["probe"], lambda summary: summary["audits"][0].update(verdict="fail"))
    run = card([runs["probe"], failure, runs["grade"]], gate=True)
    assert (item(run, "judge_audit")["status"], run.summary["failed"], run.status) == ("failed", ["judge_audit"], 1)
    assert "Failed: Audit of the judge." in (run.folder / "report.md").read_text()


def test_an_audit_that_failed_with_no_key_is_not_left_out(runs):
    rows = [{"question": f"Who is number {n}?", "gold": "Ada", "answer": "Ada"} for n in range(30)]
    Path("flawed.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    keyless = probe(probes="flawed.jsonl", judge="local", out="keyless")
    run = card([runs["probe"], keyless, runs["grade"]])
    assert item(run, "judge_audit")["status"] == "failed"
    assert "Worst wrong family: flawed, with 100.00%" in item(run, "judge_audit")["value"]


def test_a_failure_on_another_benchmark_is_told_and_does_not_count(runs):
    def elsewhere(summary):
        summary["audits"][0]["verdict"], summary["setup"]["key"]["sha256"] = "fail", "0" * 64

    run = card([runs["probe"], edited(runs["probe"], elsewhere), runs["grade"]])
    assert item(run, "judge_audit")["status"] == "measured"
    assert run.summary["notes"] == ["local failed the audit in edited, which was on another key."]


def test_every_run_is_listed_with_why_it_counts_or_not(runs):
    others = [probe("sample", judge="exact", out="rival"), screen("sample", out="screened")]
    run = card([*runs.values(), *others])
    listed = {use["folder"]: use["counts"] for use in run.summary["runs"]}
    assert listed == {"probe": True, "grade": True, "apply": True, "rival": False, "screened": False}
    assert "exact failed the audit in rival, which is of another judge" in (run.folder / "report.md").read_text()


def test_the_audit_shows_its_worst_control_and_what_it_did_not_reach(runs):
    def weaken(summary):
        summary["audits"][0]["not_reached"] = ["inference"]
        summary["audits"][0]["families"]["reworded"]["accepted"]["value"] = 0.5

    told = item(card([edited(runs["probe"], weaken), runs["grade"]]), "judge_audit")["value"]
    assert "Worst control: reworded, with 50.00%" in told
    assert "Categories not reached: inference." in told


def test_a_python_judge_loses_its_pass_once_it_is_edited(runs):
    Path("mine.py").write_text("import judgeaudit\ndef judge(question, gold, answer): return answer == gold")
    audit = probe("sample", judge="python:mine:judge")
    passed = edited(audit.folder, lambda summary: summary["audits"][0].update(verdict="pass"))
    assert (
        item(card([passed, grade("sample:retrieval", judge="python:mine:judge")]), "judge_audit")["status"]
        == "measured"
    )
    Path("mine.py").write_text("def judge(question, gold, answer): return True")
    later = item(card([passed, grade("sample:retrieval", judge="python:mine:judge")]), "judge_audit")
    assert later["status"] == "missing"
    assert "had the source" in later["value"]


def test_corrections_alone_give_bounds_and_no_measure(runs):
    Path("one.jsonl").write_text('{"id": "sample_0_qa0", "gold": "Crumb"}')
    run = card([runs["grade"], apply("sample", "one.jsonl")])
    review, errors = item(run, "key_review"), item(run, "key_errors")
    assert review["status"] == errors["status"] == "partial"
    assert "at least 1 corrected" in review["value"]
    assert "ceiling is at most 99.44%" in errors["value"]


@pytest.mark.parametrize("nothing", ["none", "N/A", " None. "])
def test_none_is_an_answer_only_where_a_system_can_have_none(runs, nothing):
    disclose(**{name: nothing for name in Disclosure.model_fields if name not in (*DECLARED, "format")})
    run = card(list(runs.values()), gate=True)
    assert run.status == 1
    assert run.summary["not_disclosed"] == ["run_by", "answer_model", "answer_prompt", "full_context_baseline"]
    disclose(ingestion_model=nothing, ingestion_cost=nothing, ingestion_time=nothing, embedding_model="TBD")
    assert card(list(runs.values())).summary["not_disclosed"] == ["ingestion_time", "embedding_model"]


def test_a_calibration_counts_where_it_is_of_the_scores_judge(runs):
    labels = [{"question": "Who?", "gold": "Ada", "answer": name, "human": True} for name in ("Ada", "The countess")]
    Path("labels.jsonl").write_text("".join(json.dumps(row) + "\n" for row in labels))
    run = card(
        [runs["grade"], calibrate("labels.jsonl", out="own"), calibrate("labels.jsonl", judge="f1", out="other")]
    )
    assert "does not accept 50.00%" in item(run, "calibration")["value"]
    assert [use["counts"] for use in run.summary["runs"]] == [True, True, False]


def test_recorded_verdicts_pass_only_where_their_judge_is_known(runs):
    as_recorded = edited(runs["probe"], lambda summary: summary["audits"][0].update(judge="recorded"))
    for unknown in (score("sample:retrieval"), grade("sample:retrieval", judge="recorded")):
        assert item(card([runs["probe"], as_recorded, unknown.folder]), "judge_audit")["status"] == "missing"
    assert item(card([runs["probe"], score(runs["grade"]).folder]), "judge_audit")["status"] == "measured"


def test_a_score_above_the_ceiling_gets_a_note_under_the_original_key_only(runs):
    Path("generous.py").write_text("def judge(question, gold, answer): return True")
    corrected = runs["apply"] / json.loads((runs["apply"] / "summary.json").read_text())["key"]
    before, after = (
        card([grade("sample:retrieval", key=key, judge="python:generous:judge").folder, runs["apply"]])
        for key in ("sample", corrected)
    )
    assert "ceiling" in before.summary["notes"][0]
    assert after.summary["notes"] == card(list(runs.values())).summary["notes"] == []
    assert "under the corrected key" in item(after, "key_errors")["value"]


def test_a_review_counts_under_the_original_key_and_the_corrected_one(runs):
    pushed = review_push(screen("sample").folder, top=4, audit=4, controls=0, reviewers=1, out="review")
    review_pull("review", sheet=fill("review/review.xlsx", "ana.xlsx", careful(pushed, {})))
    corrected = runs["apply"] / json.loads((runs["apply"] / "summary.json").read_text())["key"]
    later = grade("sample:retrieval", key=corrected, judge="exact").folder
    for given in ([runs["grade"], "review"], [later, "review", runs["apply"]]):
        reviewed = item(card(given), "key_review")
        assert reviewed["status"] == "measured"
        assert reviewed["value"].startswith("8 of 180 questions were reviewed")
    assert item(card([later, "review"]), "key_review")["status"] == "missing"


def test_corrections_to_another_key_are_no_review(runs):
    def elsewhere(summary):
        summary["setup"]["key"]["sha256"] = summary["original"]["sha256"] = "0" * 64

    missing = card([runs["grade"], edited(runs["apply"], elsewhere)]).summary["missing"]
    assert {"key_review", "key_errors"} <= set(missing)


def test_the_source_and_the_baseline_can_be_measured(runs):
    disclose(context_window=100)
    run = card(runs["grade"], key="sample", baseline=grade("sample:full-context").folder)
    assert item(run, "source_tokens")["status"] == item(run, "full_context_baseline")["status"] == "measured"
    assert "does not fit" in item(run, "context_window")["value"]
    with pytest.raises(InputError, match="same judge"):
        card(runs["grade"], baseline=grade("sample:full-context", judge="f1").folder)


def test_a_system_that_saw_the_gold_evidence_does_not_pass(runs):
    disclose(never_saw_gold_evidence="No", tuned_on_questions=False)
    assert card(list(runs.values())).summary["missing"] == ["never_saw_gold_evidence"]


def test_cases_that_do_not_give_the_score_are_missing(runs):
    assert "cases" in card(edited(runs["grade"], lambda summary: None)).summary["missing"]


def test_two_different_scores_are_refused(runs):
    assert card([runs["grade"], score(runs["grade"]).folder]).summary["system"] == "retrieval"
    with pytest.raises(InputError, match="one score"):
        card([runs["grade"], grade("sample:summary").folder])


def test_the_blank_has_every_field_declares_nothing_and_is_never_overwritten(runs):
    assert CliRunner().invoke(main, ["card", "--init"]).exit_code == 0
    assert list(tomllib.loads(Path("disclosure.toml").read_text())) == ["format", *Disclosure.model_fields]
    run = card(runs["probe"])
    assert run.status == 0
    assert all(item["status"] == "missing" and item["fill"] for item in run.summary["items"])
    disclose()
    filled = Path("disclosure.toml").read_text()
    assert CliRunner().invoke(main, ["card", "--init"]).exit_code == 2
    assert Path("disclosure.toml").read_text() == filled


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("run_by = Ada", "line 1"),
        ('anser_model = "m"', "anser_model"),
        ('track = "closed"', "track"),
        ('context_window = "large"', "context_window"),
        ("format = 2", "later judgeaudit"),
    ],
)
def test_a_faulty_disclosure_is_explained(runs, text, message):
    Path("mine.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        card(runs["grade"], disclosure="mine.toml")


def test_declared_text_stays_text(runs):
    disclose(answer_prompt="<script>alert(1)</script>")
    folder = card(runs["grade"]).folder
    for name in ("report.html", "report.md"):
        assert "&lt;script&gt;" in (folder / name).read_text()


def test_a_card_holds_none_of_the_users_other_columns_and_no_path(write):
    rows = [{"question": "Who?", "gold": "Ada", "answer": "Ada", "email": "ada@example.org", "human": True}] * 3
    graded = grade(write("private.jsonl", rows).resolve(), out=Path("graded").resolve())
    assert "email" in graded.cases
    disclose()
    run = card(graded, disclosure=Path("disclosure.toml").resolve())
    published = "".join(path.read_text() for path in run.folder.iterdir())
    assert "example.org" not in published
    assert str(Path.cwd()) not in published
    assert not {"email", "human"} & set(run.cases)


@pytest.fixture
def labelled(write):
    """A judge that accepts half of the answers, all of which people call right."""
    rows = [
        {"question": f"What is {n}?", "gold": str(n), "answer": str(n), "verdict": n % 4 < 2, "category": "ab"[n % 2]}
        | ({"human": True} if n < 100 else {})
        for n in range(200)
    ]
    path = write("system.jsonl", rows)
    return score(path).folder, estimate(path).folder


def test_a_corrected_card_has_one_score_throughout(labelled):
    run = card(labelled)
    assert run.summary["score"] == run.summary["corrected"] != run.summary["accuracy"]
    assert item(run, "interval")["value"].startswith(f"{run.summary['score']['value']:.2%}")
    assert run.summary["accuracy"]["value"] == 0.5
    assert not re.search(r"(?<!accept )50\.00%", (run.folder / "report.md").read_text())


def test_labels_that_await_their_second_look_are_called_unchecked(labelled):
    warning = f"{Path.cwd()}/sheets/ana.xlsx has a blank row."
    waiting = edited(labelled[1], lambda summary: summary.update(unchecked=True, warnings=[warning]))
    run = card([labelled[0], waiting])
    assert "corrected by 100 unchecked labels" in (run.folder / "report.md").read_text()
    assert item(run, "corrected_score")["status"] == "partial"
    assert run.summary["notes"] == ["ana.xlsx has a blank row."]


def test_a_memory_systems_items_are_asked_for_only_on_a_memory_benchmark(runs, labelled):
    assert "embedding_model" in card(runs["grade"]).summary["missing"]
    assert "embedding_model" not in {item["id"] for item in card(labelled[0]).summary["items"]}
    disclose()
    assert item(card(labelled[0]), "embedding_model")["status"] == "declared"


def test_the_title_names_the_keys_release(runs):
    applied = apply("sample", "sample:corrections", release="1.1")
    later = grade("sample:retrieval", key=applied.folder / applied.summary["key"], judge="exact")
    titles = [(card([one, applied]).folder / "report.md").read_text().splitlines()[0] for one in (runs["grade"], later)]
    assert titles == ["# retrieval on sample, the original key", "# retrieval on sample, release 1.1"]


def test_no_family_is_the_worst_where_none_had_an_error(runs):
    def flawless(summary):
        for family in summary["audits"][0]["families"].values():
            family["accepted"]["value"] = float(family["expect"] == "accept")

    assert "Worst" not in item(card([edited(runs["probe"], flawless), runs["grade"]]), "judge_audit")["value"]


def test_a_summary_that_lacks_a_field_is_explained(runs):
    with pytest.raises(InputError, match="edited has no usable accuracy"):
        card(edited(runs["grade"], lambda summary: summary.pop("accuracy")))


def test_a_card_leads_with_points_where_there_is_no_gold():
    criteria = [{"text": "Names a city", "points": 3, "met": True}, {"text": "Gives a date", "points": 1, "met": False}]
    rows = [{"id": str(at), "question": f"Q{at}?", "answer": "Porto", "criteria": criteria} for at in range(4)]
    run = card(score(rows))
    assert run.summary["score"]["value"] == 0.75
    assert item(run, "metric")["value"].startswith("Points") and item(run, "cases")["status"] == "measured"


def test_a_corrected_key_counts_as_a_run_and_a_small_one_is_not_sent_to_probe_again(write):

    key = write("small.jsonl", [{"question": f"How many in box {at}?", "gold": f"{at + 20}"} for at in range(5)])
    fixed = keyfix.apply(key, write("fixes.jsonl", [{"gold": "7"}]))
    graded = judgeaudit.grade([{"id": f"q{at}", "answer": "7"} for at in range(5)], key=fixed)
    audit = judgeaudit.probe(fixed, judge="local", family="specific")
    items = {item["id"]: item for item in judgeaudit.card([graded, audit], key=fixed).summary["items"]}
    assert items["key_errors"]["status"] == "partial"
    assert "too few questions" in items["judge_audit"]["fill"]
