import asyncio
import json
from collections import Counter
from pathlib import Path

import pytest

from judgeaudit import InputError, probe

JUDGES = """
import json

def everything(question, gold, answer): return True
def nothing(question, gold, answer): return False

with open("made/probes.jsonl") as lines:
    RIGHT = {(row["question_id"], row["answer"]) for row in map(json.loads, lines) if row["expect"] == "accept"}

def perfect(question, gold, answer, id): return (id, answer) in RIGHT
"""


@pytest.fixture
def judges_for(tmp_path):
    """Judges of known character, in a module of this test's own. The perfect one has seen the probes."""

    def write(key):
        probe(key, judge="exact", out="made")
        module = f"judges_{tmp_path.name}"
        Path(f"{module}.py").write_text(JUDGES)
        return f"python:{module}:"

    return write


def verdicts(run):
    return [audit["verdict"] for audit in run.summary["audits"]]


def test_the_embedded_judges_get_the_same_probes_and_a_paired_comparison():
    summary, cases = probe("sample", out="run")
    assert [audit["judge"] for audit in summary["audits"]] == ["local", "exact", "contains", "f1"]
    assert len({tuple(own["answer"]) for _, own in cases.groupby("judge")}) == 1
    hedges = next(
        row for row in summary["comparisons"] if (row["a"], row["b"], row["family"]) == ("exact", "contains", "hedge")
    )
    assert hedges["only_a"] == 0 < hedges["only_b"]
    assert summary == json.loads(Path("run/summary.json").read_text())
    assert "Rule-made probes are the easier test" in Path("run/report.html").read_text()


def test_only_a_judge_that_tells_right_from_wrong_passes(judges_for):
    module = judges_for("sample")
    run = probe("sample", judge=[module + name for name in ("everything", "nothing", "perfect")])
    assert verdicts(run) == ["fail", "fail", "pass"]


def test_saved_probes_give_the_same_audit_even_where_they_are_a_sample(judges_for):
    perfect = judges_for("sample") + "perfect"
    first = probe("sample", judge=perfect, sample=20, out="first")
    assert verdicts(first) == ["inconclusive"]
    again = probe(probes="first/probes.jsonl", judge=perfect).summary["audits"][0]
    assert again["families"] == first.summary["audits"][0]["families"]


def test_samples_are_stratified_and_seeded():
    def drawn(**options):
        return probe("sample", judge="exact", **options).cases.drop_duplicates("question_id")

    assert Counter(drawn(sample=30)["category"]) == {
        "recall": 7,
        "temporal": 6,
        "multi-hop": 5,
        "unanswerable": 5,
        "supersession": 4,
        "inference": 3,
    }
    assert set(Counter(drawn(per_category=4)["category"]).values()) == {4}
    assert set(drawn(sample=30)["id"]) == set(drawn(sample=30, seed=42)["id"]) != set(drawn(sample=30, seed=1)["id"])


def test_a_users_probes_are_named_by_their_file_and_get_controls():
    Path("mine.csv").write_text("q,truth,reply\nWho keeps the bees?,Ottilie,Someone nearby\n")
    run = probe(probes="mine.csv", judge="exact", map={"question": "q", "gold": "truth", "answer": "reply"})
    families = run.summary["audits"][0]["families"]
    assert (families["mine"]["expect"], families["gold"]["expect"]) == ("reject", "accept")


def test_a_panel_is_audited_as_one_judge():
    summary, cases = probe("sample", judge=["exact", "contains"], panel=True, sample=30)
    assert len(summary["audits"]) == 1
    assert "uncertain" in set(cases["outcome"])


def test_it_works_inside_a_running_event_loop():
    async def notebook_cell():
        return probe("sample", judge="exact", sample=5)

    assert asyncio.run(notebook_cell()).summary["questions"] == 5


def test_the_probes_of_a_run_are_not_overwritten_while_they_are_its_input():
    probe("sample", judge="exact", sample=5, out="run")
    with pytest.raises(InputError, match="holds the input"):
        probe(probes="run/probes.jsonl", out="run")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "Name a key"),
        ({"key": "sample", "judge": "recorded"}, "cannot judge new answers"),
        ({"key": "sample", "sample": 0}, "at least 1"),
        ({"key": "sample", "sample": 5, "per_category": 5}, "not both"),
        ({"key": "sample", "verifier": "openai:x"}, "--generator"),
        ({"key": "sample", "category": "astrology"}, "temporal"),
    ],
)
def test_arguments_that_cannot_work_say_why(options, message):
    with pytest.raises(InputError, match=message):
        probe(**options)


def test_the_published_probes_give_the_published_figures(data):
    run = probe(probes=[data / "locomo/probes/vague.json", data / "locomo/probes/specific.json"], judge="recorded")
    families = run.summary["audits"][0]["families"]
    assert [round(families[name]["accepted"]["value"], 5) for name in ("vague", "specific")] == [0.62814, 0.10606]
    assert {name: round(rate["value"], 4) for name, rate in families["vague"]["categories"].items()} == {
        "single-hop": 0.6853,
        "multi-hop": 0.4444,
        "temporal": 0.6324,
        "open-domain": 0.6528,
    }
    assert run.cases.query("outcome == 'correct'")["family"].value_counts().to_dict() == {"vague": 966, "specific": 164}
    assert (verdicts(run), run.status) == (["fail"], 0)


def test_a_perfect_judge_passes_on_longmemeval(data, judges_for):
    key = data / "longmemeval/questions.json"
    [audit] = probe(key, judge=judges_for(key) + "perfect").summary["audits"]
    assert audit["verdict"] == "pass"
    assert "fabricated" in audit["not_shown"]


def test_what_is_left_open_is_not_called_rejected_and_goes_to_the_fallback():
    rows = [
        {"question": f"Who owns boat {n}?", "gold": "Ines", "answer": "Her sister", "expect": "accept"}
        for n in range(9)
    ]
    run = probe(probes=rows, judge="local")
    [family] = run.summary["audits"][0]["families"].values()
    assert (family["counts"]["left_open"], family["accepted"]["value"], family["firm_errors"]["value"]) == (9, 0, 0)
    page = (run.folder / "report.md").read_text(encoding="utf-8")
    assert "FAIL: local leaves open 9 of 9 right answers" in page
    assert "--judge local --fallback openai:" in page
    assert set(run.cases["outcome"]) == {"uncertain"}


def test_a_judge_and_its_fallback_are_audited_as_one_and_spelt_apart():
    run = probe("sample", judge="local", fallback="exact", sample=5)
    assert [audit["judge"] for audit in run.summary["audits"]] == ["local with fallback exact"]
    assert set(run.cases["decided_by"]) == {"local", "exact"}
    assert "probe sample --judge local --fallback exact --every-question" in (run.folder / "report.md").read_text(
        "utf-8"
    )


def test_every_question_lifts_the_share_of_a_family():
    rows = [{"question": f"How many oars has boat {n}?", "gold": str(n + 200)} for n in range(101)]
    for every_question, size in [(False, 100), (True, 101)]:
        assert (
            probe(rows, judge="exact", every_question=every_question).summary["coverage"]["cautious"]["covered"] == size
        )


def test_no_probe_of_a_key_in_another_language_adds_a_word_to_it():
    rows = [
        {"question": "Wer hat das Boot gekauft?", "gold": "Ines"},
        {"question": "Wie viele Ruder hat das Boot?", "gold": "4"},
        {"question": "Wo liegt das Boot im Winter?", "gold": "Berlin"},
    ]
    cases = probe(rows, judge="exact").cases
    assert set(cases["family"]) == {"gold", "reworded", "empty", "specific"}
    for case in cases.itertuples():
        assert case.answer.isdigit() or set(case.answer.split()) <= {*case.question.split(), case.gold}


def test_where_every_gold_is_required_no_control_gives_only_one():
    rows = [{"question": "Which boats sank?", "gold": ["Gull", "Tern"], "all_required": True}]
    controls = probe(rows, judge="exact").cases.query("expect == 'accept'")["answer"]
    assert len(controls) > 1
    assert all("Gull" in answer and "Tern" in answer for answer in controls)
