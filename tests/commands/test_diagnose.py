import json
import math
from pathlib import Path

import pandas
import pytest
from typer.testing import CliRunner

from judgeaudit import InputError, diagnose
from judgeaudit.cli import main
from tests.standin import serving

TURNS = {
    "D1:1": "I finally adopted a greyhound from the shelter by the harbour.",
    "D1:2": "My sister moved to Lisbon after her exams were over.",
    "D1:3": "We planted tomatoes along the south wall of the garden.",
    "D2:1": "I sold the old piano to a teacher from the village school.",
    "D2:2": "The weather has been dreadful all week, with rain every day.",
}
QA = [  # in order: right, not stored, not retrieved, not used, right with no evidence, cites nothing
    ("What did Ana adopt?", "A greyhound", ["D1:1"]),
    ("Where did Ana's sister move?", "Lisbon", ["D1:2"]),
    ("What did Ana plant?", "Tomatoes", ["D1:3"]),
    ("What did Ana sell?", "The piano", ["D2:1"]),
    ("What grows along the wall?", "Tomatoes", ["D1:3"]),
    ("Is Ana happy?", "Yes", []),
]
RETRIEVED = [["D2:2", "D1:1"], ["D2:2"], ["D2:2"], ["D2:1"], ["D2:2"], ["D2:2"]]
RIGHT = [True, False, False, False, True, False]
STORED = ["D1:1", "D1:3", "D2:1", "D2:2"]
STAGES = [None, "store", "retrieve", "use", None, None]
REWORDED = {
    "D1:1": "Ana adopted a greyhound",
    "D1:3": "Ana likes to plant tomatoes",
    "D2:1": "Ana chose to sell her piano",
    "D2:2": "Ana dislikes rain",
}
SHAPES = {
    "ids": lambda ids: ids,
    "ids in one cell": "; ".join,
    "texts": lambda ids: [TURNS[id_] for id_ in ids],
    "objects": lambda ids: [{"memory": TURNS[id_], "score": 0.5, "id": 1} for id_ in ids],
    "objects with metadata": lambda ids: [{"page_content": "…", "metadata": {"dia_id": id_}} for id_ in ids],
    "a block": lambda ids: "\n\n".join(f"[3 May] Ana: {TURNS[id_]}" for id_ in ids),
    "a list in a cell": lambda ids: str([TURNS[id_] for id_ in ids]),
    "reworded": lambda ids: [REWORDED[id_] for id_ in ids],
}


@pytest.fixture(autouse=True)
def key(scratch_directory):
    conversation = {"speaker_a": "Ana", "speaker_b": "Ben"}
    for number in (1, 2):
        turns = [
            {"speaker": "Ana", "dia_id": id_, "text": text} for id_, text in TURNS.items() if id_[1] == str(number)
        ]
        conversation |= {f"session_{number}": turns, f"session_{number}_date_time": f"1:00 pm on {number} May, 2023"}
    qa = [{"question": text, "answer": gold, "evidence": cited, "category": 4} for text, gold, cited in QA]
    Path("key.json").write_text(json.dumps([{"sample_id": "conv-7", "conversation": conversation, "qa": qa}]))


def results(shape=SHAPES["ids"], **columns):
    return [
        {
            "id": f"locomo_0_qa{at}",
            "answer": QA[at][1] if right else "No idea",
            "verdict": right,
            "retrieved": shape(ids),
        }
        | columns
        for at, (ids, right) in enumerate(zip(RETRIEVED, RIGHT, strict=True))
    ]


def run(rows, **options):
    done = diagnose(rows, key="key.json", **options)
    lines = (done.folder / "cases.jsonl").read_text().splitlines()
    return done.summary["systems"][0], [json.loads(line) for line in lines], done


@pytest.mark.parametrize("shape", SHAPES)
def test_each_miss_gets_its_stage_however_the_memories_are_saved(shape):
    texts = REWORDED if shape == "reworded" else TURNS
    stored = [{"text": texts[id_], "group": "conv-7"} for id_ in STORED]
    system, cases, _ = run(results(SHAPES[shape]), stored=stored)
    assert [case["stage"] for case in cases] == STAGES
    assert [case["found"] for case in cases] == ["all", "none", "none", "all", "none", None]
    assert system["stages"] == {"store": 1, "retrieve": 1, "use": 1}
    assert (system["right_without_evidence"], system["apart"]) == (["locomo_0_qa4"], {"no_evidence": 1})
    method = "facts" if shape == "reworded" else "id" if "ids" in shape or "metadata" in shape else "text"
    assert cases[1]["matched_by"] == method


def test_without_the_store_two_stages_are_one_and_the_report_says_so():
    system, _, done = run(results())
    assert system["stages"] == {"retrieve": 2, "use": 1}
    page = (done.folder / "report.md").read_text()
    assert "also holds what was never stored" in page
    assert "loses most at" in page


def test_recall_mrr_and_ndcg():
    system, _, _ = run(results(), k=[1, 2])
    assert {k: rate["value"] for k, rate in system["recall"].items()} == {"1": 1 / 5, "2": 2 / 5}
    assert system["mrr"]["value"] == pytest.approx((1 / 2 + 1) / 5)
    assert system["ndcg"]["2"]["value"] == pytest.approx((1 / math.log2(3) + 1) / 5)
    assert system["categories"]["single-hop"]["recall"] == system["recall"]


def test_a_session_stands_for_its_turns_and_makes_recall_trivial():
    system, cases, done = run(results(lambda ids: ["session_1"]))
    assert [case["found"] for case in cases[:4]] == ["all", "all", "all", "none"]
    assert system["share_of_source"] == pytest.approx(0.6, abs=0.05)
    assert "nearly trivial" in done.summary["warnings"][-1]


def test_ids_that_the_source_lacks_are_no_failure_to_retrieve():
    system, _, done = run(results(lambda ids: ["mem_81", "mem_82"]))
    assert (system["stages"], system["recall"]["1"]["value"]) == ({}, None)
    assert "only ids that the key's source does not have" in " ".join(done.summary["warnings"])


def test_the_mem0_harness_keeps_each_speakers_memories():
    rows = [
        {
            "question": text,
            "answer": gold,
            "response": "?",
            "category": 4,
            "llm_score": int(right),
            "speaker_1_memories": [{"memory": REWORDED[id_], "score": 0.4} for id_ in ids],
            "speaker_2_memories": [],
        }
        for (text, gold, _), ids, right in zip(QA, RETRIEVED, RIGHT, strict=True)
    ]
    Path("mem0.json").write_text(json.dumps({"0": rows}))
    assert run("mem0.json")[0]["stages"] == {"retrieve": 2, "use": 1}


def test_a_model_can_decide_whether_reworded_memories_hold_the_gold():
    def reader(call):
        holds = "upright" in call.prompt and "The piano" in call.prompt
        return json.dumps({"reason": "", "verdict": "CORRECT" if holds else "WRONG"})

    rows = results(lambda ids: ["Ana dislikes rain", "Ana parted with her upright"])
    assert run(rows)[1][3]["stage"] == "retrieve"
    with serving(reader):
        case = run(rows, judge="openai:any")[1][3]
    assert (case["stage"], case["matched_by"], list(case["ranks"].values())) == ("use", "judge", [2])


def test_results_with_no_verdicts_are_judged():
    system, cases, _ = run(pandas.DataFrame(results()).drop(columns="verdict"))
    assert [case["outcome"] == "correct" for case in cases] == RIGHT
    assert system["grading"]["judge"] == "local"


def test_an_uncertain_answer_is_no_proven_miss():
    rows = pandas.DataFrame(results()).drop(columns="verdict")
    rows.loc[[1, 2], "answer"] = ["Somewhere warm", "Something red"]
    system, cases, done = run(rows)
    assert [(case["stage"], case["stage_if_wrong"]) for case in cases[1:4]] == [
        *[(None, "retrieve")] * 2,
        ("use", "use"),
    ]
    assert (system["stages"], system["open_stages"]) == ({"retrieve": 0, "use": 1}, {"retrieve": 2, "use": 0})
    lost = system["points_lost"]["retrieve"]["range"]
    assert (lost["least"], lost["most"]) == (0, 2 / 6)
    assert run(rows, weights="0,1,0")[0]["composite"]["ends"] == [2 / 6, 4 / 6]
    page = (done.folder / "report.md").read_text()
    assert "may lose most at" in page and "(0 to 2 of its misses)" in page and "--fallback" in page


def test_a_card_shows_the_evidence_what_was_retrieved_and_what_was_lost():
    _, _, done = run(results(), stored=[{"id": id_} for id_ in STORED])
    page = (done.folder / "report.html").read_text()
    assert f"D1:2, Ana, 2023-05-01: {TURNS['D1:2']}" in page and "D1:2 was never stored." in page
    assert f"1. D2:2 {TURNS['D2:2']}" in page and "D1:3 was not retrieved." in page
    assert f"2. [has evidence] D1:1 {TURNS['D1:1']}" in page
    _, _, done = run(results(lambda ids: [" ".join([TURNS["D2:2"]] * 9 + [TURNS[ids[-1]]])]))
    assert f"1. [has evidence] …{TURNS['D2:1']}" in (done.folder / "report.md").read_text().replace("\\", "")


def test_results_with_nothing_retrieved_still_get_the_curves_and_the_shortcut():
    system, _, done = run(results(lambda ids: None))
    assert "no field `retrieved`" in done.summary["warnings"][-1]
    assert system["shared_words"] and system["age_days"]
    assert (system["composite"]["memory"], system["composite"]["value"]) == (None, None)
    assert done.summary["bm25"]["recall"]["1"]["value"] == 4 / 5  # "sell" does not find "sold"


def test_one_question_may_be_answered_in_every_tier():
    system, _, done = run(results(tier="1M", verdict=False) + results(tier="128k"))
    assert [(tier, rate["value"]) for tier, rate in system["tiers"].items()] == [("128k", 2 / 6), ("1M", 0)]
    assert not any("second answers" in warning for warning in done.summary["warnings"])


def test_the_composite_is_its_parts_weighted():
    composite = diagnose("sample:retrieval").summary["systems"][0]["composite"]
    parts = [composite[name]["value"] for name in ("memory", "reasoning", "safety")]
    assert composite["value"] == pytest.approx(0.5 * parts[0] + 0.3 * parts[1] + 0.2 * parts[2])
    assert run(results())[0]["composite"]["value"] is None  # no question is unanswerable
    assert run(results(), weights="1,1,0")[0]["composite"]["value"] == pytest.approx((2 / 5 + 2 / 6) / 2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 0}, "--k"),
        ({"weights": "50,50"}, "three numbers"),
        ({"stored": [{"text": "A fact", "group": "conv-8"}]}, "no group 'conv-8'"),
        ({"stored": [{"note": "A fact"}]}, "needs a `text` or an `id`"),
        ({"stored": [{"id": "D1:1", "system": "another"}]}, "`system` column"),
    ],
)
def test_bad_input_is_explained(options, message):
    with pytest.raises(InputError, match=message):
        run(results(), **options)


def test_the_samples_systems_stand_side_by_side():
    done = CliRunner().invoke(main, ["diagnose", "sample", "--stored", "sample:stored", "--k", "3", "--json"])
    systems = {system["name"]: system for system in json.loads(done.stdout)["systems"]}
    assert all(systems["retrieval"]["stages"][stage] for stage in ("store", "retrieve", "use"))
    assert all(systems["retrieval"][name]["clustered"] for name in ("mrr", "accuracy"))
    assert list(systems["summary"]["age_days"]) == list(systems["retrieval"]["age_days"])


def test_cognees_published_context(data):
    done = diagnose(data / "locomo/cognee-with-context.json.gz", key=data / "locomo/locomo10.json", allow_partial=True)
    [system] = done.summary["systems"]
    assert system["found"] == {"all": 139, "some": 8, "none": 3}
    assert (system["stages"]["use"], system["apart"]) == (29, {"no_evidence": 2})
    assert ((done.cases["found"] == "some") & (done.cases["outcome"] != "correct")).sum() == 1
