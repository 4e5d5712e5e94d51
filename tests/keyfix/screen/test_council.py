"""A council of the three providers' SDKs, on loopback. The stand-in is a script, not a model."""

import json

import pytest

from judgeaudit.llm import Unreadable
from keyfix.commands.screen.command import screen
from keyfix.commands.screen.council import read_vote
from tests.standin import Error, Say, serving

COUNCIL = ["openai:a", "anthropic:b", "gemini:c"]
GOLD = "Zanzibar"  # in no passage, so that it can reach the wire only as the gold
TURNS = [
    {"speaker": "Ona", "dia_id": "D1:1", "text": "I sailed to an island. It's lovely!", "query": "spice harbour"},
    {"speaker": "Piet", "dia_id": "D1:2", "text": "I play the oboe."},
]
FAR = [{"speaker": "Piet", "dia_id": "D2:1", "text": "Turnips need frost."}]


@pytest.fixture
def key(tmp_path):
    sessions = {"session_1": TURNS, "session_2": FAR}
    dates = {f"{name}_date_time": "1:00 pm on 19 June, 2025" for name in sessions}
    qa = [
        {"question": "What does Piet play?", "answer": "The oboe", "evidence": ["D1:2"], "category": 4},
        {"question": "Where did Ona sail?", "answer": GOLD, "evidence": ["D1:1"], "category": 4},
    ]
    conversation = {"speaker_a": "Ona", "speaker_b": "Piet", **sessions, **dates}
    path = tmp_path / "key.json"
    path.write_text(json.dumps([{"sample_id": "s", "conversation": conversation, "qa": qa}]))
    return path


def ruling(verdict="ok", quotation="I play the oboe", **more):
    return {"quotation": quotation, "reason": "So it says.", "verdict": verdict, "error_type": "none", **more}


def is_ruling(call):
    return "verdict" in call.schema["properties"]


def council(**rulings):
    """Every member answers with its own name, then rules `ok` unless told otherwise."""

    def script(call):
        return rulings.get(call.provider, ruling()) if is_ruling(call) else {"answer": f"{call.provider}'s guess"}

    return serving(script)


def cases(run):
    return {case["gold"]: case for case in run.cases.to_dict("records")}


def test_a_unanimous_council_clears_even_what_the_signals_dispute(key):
    with council():
        run = screen(key, council=COUNCIL)
    assert (run.status, run.summary["cleared"], run.summary["disputed"]) == (0, 2, 0)
    assert run.summary["council"]["unanimous"]["value"] == 1


def test_one_objection_disputes(key):
    with council(gemini=ruling("wrong", error_type="hallucination", proposed_gold="A flute")):
        run = screen(key, council=COUNCIL)
    case = cases(run)["The oboe"]
    assert (case["status"], case["reasons"]) == ("disputed", ["gemini:c rules wrong: So it says."])
    assert [vote["proposed_gold"] for vote in case["council"]] == [None, "A flute", None]
    assert run.summary["error_types"] == {"hallucination": 2}
    assert "A flute" in (run.folder / "report.html").read_text()


@pytest.mark.parametrize("verdict", ["ok", "wrong"])
@pytest.mark.parametrize("quotation", ["I play the tuba", "spice harbour", "I play the obo"])
def test_an_invented_or_hidden_quotation_voids_the_vote(key, verdict, quotation):
    with council(openai=ruling(verdict, quotation)):
        run = screen(key, council=COUNCIL)
    case = cases(run)["The oboe"]
    assert (run.status, case["status"]) == (0, "unchecked")
    assert [vote["void"] for vote in case["council"]] == [False, False, True]


@pytest.mark.parametrize("quotation", ["“it’s LOVELY”", "Piet: I play the oboe.", "I sailed … lovely", "need frost"])
def test_a_quotation_counts_wherever_it_is_in_the_source_and_however_it_is_typed(key, quotation):
    with council(openai=ruling("ok", quotation)):
        assert screen(key, council=COUNCIL).summary["cleared"] == 2


@pytest.mark.parametrize("fault", [Error(400), Say(stop="refusal"), "It looks ok to me."])
def test_a_failed_member_never_clears_and_leaves_the_run_incomplete(key, fault):
    with council(anthropic=fault):
        run = screen(key, council=COUNCIL)
    assert run.status == 3
    assert {gold: case["status"] for gold, case in cases(run).items()} == {GOLD: "disputed", "The oboe": "unchecked"}


def test_the_first_call_holds_no_gold_and_members_do_not_see_each_other(key):
    with council() as server:
        screen(key, council=COUNCIL, top=1)
    assert len(server.calls) == 6
    for provider in ("openai", "anthropic", "gemini"):
        first, second = (json.dumps(call.body) for call in server.calls if call.provider == provider)
        assert GOLD not in first and GOLD in second
        assert "Thursday 19 June 2025, Ona] I sailed" in first and "spice" not in first + second
        assert second.count("'s guess") == second.count(f"{provider}'s guess") == 1


def test_ollama_rules_on_each_question_before_it_reads_the_next(key):
    with council() as server:
        screen(key, council="ollama:a")
    assert list(map(is_ruling, server.calls)) == [False, True, False, True]


def test_top_leaves_the_rest_unchecked(key):
    with council():
        run = screen(key, council=COUNCIL, top=1)
    assert {gold: case["status"] for gold, case in cases(run).items()} == {GOLD: "cleared", "The oboe": "unchecked"}


def test_a_dispute_is_the_systems_find_if_only_they_brought_it_before_the_council(key, tmp_path):
    key.write_text(key.read_text().replace(GOLD, "An island").replace('"Where did', '"So where did'))
    (tmp_path / "system.csv").write_text("question,answer,verdict\nSo where did Ona sail?,Home,false")
    with council(openai=ruling("wrong")):
        first = [screen(key, results="system.csv", council=COUNCIL, top=top) for top in (1, 2)]
    assert [cases(run)["An island"]["found_by"] for run in first] == ["systems", "screen"]


def test_a_second_run_comes_from_the_cache_in_any_order_of_members(key):
    with council(gemini=ruling("ambiguous")) as server:
        first, second = screen(key, council=COUNCIL), screen(key, council=COUNCIL[::-1])
    assert len(server.calls) == second.summary["usage"]["cached"] == 12
    assert cases(first) == cases(second)


def test_a_dry_run_counts_both_calls_and_sends_none(key):
    with council() as server:
        run = screen(key, council=COUNCIL, dry_run=True)
    assert (run.summary["usage"]["calls"], server.calls) == (12, [])


def test_a_budget_that_runs_out_clears_nothing(key):
    with council() as server:
        run = screen(key, council="openai:a", price=["a=1000,1000"], max_cost=0.001)
    assert (run.status, run.summary["cleared"], server.calls) == (3, 0, [])


def test_a_reply_with_two_verdicts_is_unreadable():
    assert read_vote("m", 'Here:\n```json\n{"verdict": "Wrong"}\n```').verdict == "wrong"
    with pytest.raises(Unreadable):
        read_vote("m", '{"verdict": "ok"} or {"verdict": "wrong"}')


def test_a_batched_council_rules_after_two_rounds(key):
    with council() as server:
        rounds = []
        for _ in range(3):
            run = screen(key, council=COUNCIL, batch=True)
            rounds.append((run.status, run.summary["cleared"]))
            server.finish_batches()
    assert rounds == [(3, 0), (3, 0), (0, 2)]


@pytest.mark.parametrize(
    ("own", "said", "proposed", "verdict", "gold"),
    [
        ("A", "ok", "A", "ok", None),
        ("B", "wrong", "", "wrong", "B"),
        ("B. Porto", "unanswerable", "", "wrong", "B"),
        ("A", "ok", "Porto", "wrong", "B"),
        ("B", "wrong", "A city in the north", "wrong", "B"),
        ("B", "ok", "A", "wrong", "B"),
        ("A", "wrong", "A", "ok", None),
        ("B", "ambiguous", "B", "ambiguous", "B"),
        ("I don't know.", "unanswerable", "", "unanswerable", None),
    ],
)
def test_a_verdict_is_made_to_fit_the_members_own_answers(own, said, proposed, verdict, gold):
    second = {"reason": "", "proposed_gold": proposed, "verdict": said}
    with serving(lambda call: second if is_ruling(call) else {"reason": "I recall it.", "answer": own}):
        run = screen([{"question": "Where?", "choices": ["Lisbon", "Porto"], "gold": "A"}], council="openai:a")
    [[vote]] = run.cases["council"]
    assert (vote["verdict"], vote["proposed_gold"], vote["reason"]) == (verdict, gold, "I recall it.")
