"""Against a real Argilla. Each way in which it surprises its users has a test here, or in `test_browser.py`."""

import csv
import stat
from pathlib import Path

import pytest

import keyfix
from judgeaudit import sample
from judgeaudit.errors import InputError, SetupError
from judgeaudit.formats import read_key
from tests.people import OK, careful, careless, corrections, lines, sent, wrong

CROWD = ("ana", "ben", "cai")


@pytest.fixture
def pushed(argilla, screen):
    return keyfix.review_push(screen, dataset=argilla.dataset, top=4, audit=2, controls=8, out="review")


def votes(run):
    return [reviewer["votes"] for reviewer in run.summary["reviewers"]]


def test_the_crowd_can_fetch_nothing_that_tells_a_control_or_a_models_opinion(argilla, pushed):
    keyfix.review_accounts("review", argilla.people("ana"))
    records = argilla.records(by="ana").values()
    assert len(records) == 14
    assert not any(record["suggestions"] or record["metadata"] for record in records)
    assert {tuple(record["fields"]) for record in records} == {("question", "gold", "evidence", "related")}
    assert [(name, dataset["metadata"]) for name, dataset in argilla.visible("ana").items()] == [
        (argilla.dataset, None)
    ]
    assert argilla.request("GET", argilla.path(argilla.experts), "ana").status_code == 403


def test_drafts_and_discards_are_not_votes_even_with_no_values(argilla, pushed):
    argilla.admit_by_hand("ana")
    first, second, third, fourth, *_ = argilla.records()
    argilla.vote("ana", {first: wrong("A zeppelin")}, status="draft")
    argilla.vote("ana", {second: wrong("A zeppelin")}, status="discarded")
    argilla.discard_unanswered("ana", third)
    argilla.vote("ana", {fourth: OK})
    assert votes(keyfix.review_status("review")) == [1]


def test_a_tie_that_has_left_the_queue_reaches_the_experts_whose_vote_is_final(argilla, pushed):
    keyfix.review_accounts("review", argilla.people(*CROWD, experts=["eve"]))
    tie = sent(pushed, "disputed")[0]
    for name, answer in zip(CROWD, [OK, wrong("<i>A zeppelin</i>"), {"verdict": "ambiguous"}], strict=True):
        argilla.vote(name, careful(pushed, {tie["id"]: answer}))
    assert keyfix.review_escalate("review").summary["added"] == 1
    [(id_, record)] = argilla.records(argilla.experts).items()
    assert "&lt;i&gt;A zeppelin" in record["fields"]["votes"]
    assert argilla.call("GET", f"{argilla.path(argilla.experts)}/fields")["items"][0]["name"] == "votes"
    assert record["fields"]["opinions"].startswith("Screen: ")

    argilla.vote("eve", {id_: {"verdict": "drop"}}, argilla.experts)
    assert keyfix.review_escalate("review").summary["tied"] == 0
    assert corrections(keyfix.review_pull("review"))[tie["id"]]["drop"] is True


def test_what_a_careless_reviewer_leaves_short_is_queued_for_others_and_no_answer_is_lost(argilla, pushed):
    argilla.admit_by_hand(*CROWD, "dee")
    for name in CROWD:
        argilla.vote(name, careless(pushed) if name == "cai" else careful(pushed))
    keyfix.review_status("review")
    assert argilla.queue("dee") == set()
    first = keyfix.review_pull("review")
    assert (len(argilla.queue("dee")), argilla.queue("cai"), argilla.queue("ana")) == (14, set(), set())
    assert keyfix.review_pull("review").summary["reviewers"] == first.summary["reviewers"]
    argilla.vote("dee", careful(pushed))
    assert keyfix.review_pull("review").summary["decided"] == 6


@pytest.mark.parametrize("out", ["review", "another"])
def test_a_second_push_adds_what_is_new_and_touches_nothing_else(argilla, pushed, screen, out):
    keyfix.review_accounts("review", argilla.people("ana"))
    argilla.vote("ana", careful(pushed))
    before = argilla.records()
    again = keyfix.review_push(screen, dataset=argilla.dataset, top=6, out=out)
    after = argilla.records()
    assert {id_: after[id_] for id_ in before} == before
    assert len(after) - len(before) == again.summary["added"] == 2
    assert [sent(again, role) for role in ("control", "audit")] == [sent(pushed, role) for role in ("control", "audit")]
    assert votes(keyfix.review_pull(out)) == [14]
    assert bool(keyfix.review_status("review").summary["warnings"]) == (out == "another")


def test_a_vote_does_not_pass_to_a_changed_gold(argilla):
    Path("key.json").write_text(text := sample.locate("sample").read_text(encoding="utf-8"), encoding="utf-8")
    flags = {"dataset": argilla.dataset, "top": 180, "controls": 0, "category": "recall", "out": "review"}
    first = keyfix.review_push(keyfix.screen("key.json").folder, **flags)
    argilla.admit_by_hand("ana")
    argilla.vote("ana", careful(first))
    Path("key.json").write_text(text.replace("yellow with a navy trim", "yellow"), encoding="utf-8")
    assert keyfix.review_push(keyfix.screen("key.json").folder, **flags).summary["added"] == 1
    cases = keyfix.review_pull("review").cases
    assert list(cases[cases.votes.map(len) == 0].id) == ["sample_0_qa4"]


def test_a_repeated_push_finishes_an_interrupted_one(argilla, screen, monkeypatch):
    import httpx

    send, batches = httpx.Client.send, []

    def fail_on_the_second_batch(client, request, **options):
        batches.extend([request] * request.url.path.endswith("/records/bulk"))
        if len(batches) > 1:
            raise httpx.ReadError("The line went dead.")
        return send(client, request, **options)

    flags = {"dataset": argilla.dataset, "top": 12, "controls": 0, "out": "review"}
    with monkeypatch.context() as patched, pytest.raises(SetupError, match="run the same command again"):
        patched.setattr("judgeaudit.crowd.datasets._BATCH", 5)
        patched.setattr(httpx.Client, "send", fail_on_the_second_batch)
        keyfix.review_push(screen, **flags)
    assert keyfix.review_push(screen, **flags).summary["added"] == 7
    assert len(argilla.records()) == 12


def test_a_push_finishes_a_dataset_that_was_never_published(argilla, screen):
    workspace = argilla.call("POST", "workspaces", json={"name": argilla.dataset})
    argilla.call("POST", "datasets", json={"name": argilla.dataset, "workspace_id": workspace["id"]})
    keyfix.review_push(screen, dataset=argilla.dataset, top=2, controls=0)
    assert len(argilla.records()) == 2


def test_a_dataset_with_another_form_is_refused_before_anything_is_sent(argilla, screen):
    import argilla as rg

    client = rg.Argilla(argilla.url, argilla.key(None))
    settings = rg.Settings(fields=[rg.TextField("question")], questions=[rg.TextQuestion("note")])
    rg.Dataset(argilla.dataset, rg.Workspace(argilla.dataset, client=client).create(), settings, client).create()
    with pytest.raises(InputError, match="another form"):
        keyfix.review_push(screen, dataset=argilla.dataset, top=2, controls=0)
    assert argilla.records() == {}
    assert argilla.experts not in argilla.visible()


def test_a_client_that_somebody_else_makes_meanwhile_is_not_used(argilla, pushed, screen, monkeypatch):
    import argilla as rg

    argilla.admit_by_hand("ana")
    annotators = rg.Argilla(argilla.url, argilla.key("ana"))
    monkeypatch.setattr(rg.Argilla, "_get_default", lambda: annotators)
    name = f"{argilla.dataset}-second"
    keyfix.review_push(screen, dataset=name, top=2, controls=0, out="second")
    keyfix.review_accounts("second", argilla.people("ben"))
    assert len(argilla.records(name)) == 2


def test_accounts_are_annotators_and_their_passwords_are_for_the_owners_eyes(argilla, pushed):
    Path("people.txt").write_text(f"{argilla.user('ana')}\n\n{argilla.user('eve')}, Expert\n")
    run = keyfix.review_accounts("review", "people.txt")
    keyfix.review_accounts("review", "people.txt")
    path = Path("review/passwords.csv")
    passwords = list(csv.DictReader(path.read_text().splitlines()))
    assert (stat.S_IMODE(path.stat().st_mode), len(passwords)) == (0o600, 2)
    assert all(argilla.request("POST", "token", data=account).is_success for account in passwords)
    assert (argilla.call("GET", "me", "eve")["role"], list(argilla.visible("eve"))) == ("annotator", [argilla.experts])
    assert not any(account["password"] in str(run.summary) for account in passwords)
    keyfix.review_pull("review")
    written = b"".join(file.read_bytes() for file in Path("review").rglob("*") if file.is_file())
    assert not any(argilla.key(name).encode() in written for name in (None, "ana", "eve"))


def test_locomo_from_screen_to_corrected_key(argilla, data):
    key = data / "locomo" / "locomo10.json"
    screen = keyfix.screen(key).folder
    keyfix.review_push(screen, dataset=argilla.dataset, top=700, audit=300, controls=100, out="review")
    keyfix.review_accounts("review", argilla.people(experts=["eve"]))
    argilla.admit_by_hand(*CROWD, "lazy")
    early = dict.fromkeys(list(argilla.records())[:150], OK)
    argilla.vote("lazy", early)
    run = keyfix.review_push(screen, dataset=argilla.dataset, top=700, audit=400, out="review")
    held = 100 - run.summary["added"]
    assert f"Reviewers have seen {held} questions as controls." in str(run.summary["warnings"])
    assert len(argilla.records()) + held == 1200

    fixed, tie, drafted, discarded = [case for case in sent(run, "disputed") if not case["unanswerable"]][-4:]
    on_tie = dict(zip(CROWD, [OK, wrong("A kite"), wrong("A balloon")], strict=True))
    cases = [*sent(run, "control")[:20], *sent(run, "audit")[:20], fixed, tie, drafted, discarded]
    for name in CROWD:
        answers = careful(run, {fixed["id"]: wrong("A zeppelin"), tie["id"]: on_tie[name]})
        argilla.vote(name, {case["record"]: answers[case["record"]] for case in cases})
    argilla.vote("ana", {drafted["record"]: OK}, status="draft")
    argilla.vote("ben", {discarded["record"]: OK}, status="discarded")
    keyfix.review_escalate("review")
    escalated = argilla.records(argilla.experts)
    [tied] = [id_ for id_, record in escalated.items() if "A kite" in record["fields"]["votes"]]
    rulings = dict.fromkeys(escalated, OK) | {tied: wrong("A glider")}
    argilla.vote("eve", rulings, argilla.experts)
    summary = keyfix.review_pull("review").summary

    assert (summary["decided"], summary["tied"], summary["open"]) == (22 + held, 0, 1078 - held)
    assert [(r["name"], r["votes"]) for r in summary["reviewers"] if r["excluded"]] == [(argilla.user("lazy"), 150)]
    applied = keyfix.apply(key, "review/corrections.jsonl")
    old, new = (read_key(path).questions for path in (key, applied.folder / applied.summary["key"]))
    changed = {after.id: after.gold for before, after in zip(old, new, strict=True) if before != after}
    assert changed == {fixed["id"]: "A zeppelin", tie["id"]: "A glider"}


@pytest.mark.parametrize("made_by_us", [True, False])
def test_votes_outlive_their_account_and_their_dataset(argilla, screen, made_by_us):
    pushed = keyfix.review_push(screen, dataset=argilla.dataset, top=2, controls=0, reviewers=1, out="review")
    keyfix.review_accounts("review", argilla.people("ana")) if made_by_us else argilla.admit_by_hand("ana")
    argilla.vote("ana", dict.fromkeys(careless(pushed), wrong("Johnson &amp; Johnson &lt;3")))
    first = corrections(keyfix.review_pull("review"))
    assert [line["gold"] for line in first.values()] == ["Johnson & Johnson <3"] * 2
    argilla.delete_account("ana")
    assert corrections(keyfix.review_pull("review")) == first
    argilla.call("DELETE", argilla.path())
    assert corrections(keyfix.review_pull("review")) == first
    vote, _ = lines("review/votes.jsonl")
    assert (vote["reviewer"], vote["source"], bool(vote["at"])) == (argilla.user("ana"), "argilla", True)
    assert vote["shown"]["question"] in {case["question"] for case in sent(pushed)}


def test_a_record_whose_votes_were_deleted_before_any_pull_is_offered_again(argilla, screen):
    pushed = keyfix.review_push(screen, dataset=argilla.dataset, top=2, controls=0, reviewers=1)
    argilla.admit_by_hand("ana", "bo")
    argilla.vote("ana", careless(pushed))
    argilla.delete_account("ana")
    assert argilla.queue("bo") == set()
    keyfix.review_pull(pushed.folder)
    assert argilla.queue("bo") == set(careless(pushed))


def test_a_reviewer_cannot_read_anothers_vote_and_one_who_drops_out_strands_nothing(argilla, screen):
    pushed = keyfix.review_push(screen, dataset=argilla.dataset, top=2, controls=0, reviewers=2, out="review")
    argilla.admit_by_hand("ben")
    keyfix.review_accounts("review", argilla.people("ana", "ben", "gone"))
    first, second = careless(pushed)
    argilla.vote("ana", {first: wrong("A zeppelin"), second: OK})
    hers, his = (argilla.records(by=name)[first]["id"] for name in ("ana", "ben"))
    assert "A zeppelin" in argilla.request("GET", f"records/{hers}", "ana").text
    assert argilla.request("GET", f"records/{hers}", "ben").status_code == 403
    assert "A zeppelin" not in argilla.request("GET", f"records/{his}", "ben").text
    assert [one["name"] for one in argilla.call("GET", "me/datasets", "ben")["items"]] == [argilla.dataset]

    argilla.vote("ben", {first: wrong("A zeppelin")})
    assert keyfix.review_pull("review").summary["decided"] == 1
    assert argilla.queue("ben") == argilla.queue("gone") == {second}


def test_a_vote_that_is_changed_or_taken_back_stays_in_the_record(argilla, screen):
    pushed = keyfix.review_push(screen, dataset=argilla.dataset, top=1, controls=0, reviewers=1, out="review")
    keyfix.review_accounts("review", argilla.people("ana"))
    argilla.vote("ana", careless(pushed))
    assert keyfix.review_pull("review").summary["decided"] == 1
    argilla.vote("ana", dict.fromkeys(careless(pushed), wrong("A kite")))
    assert keyfix.review_pull("review").summary["corrections"] == 1
    argilla.vote("ana", careless(pushed), status="discarded")
    assert keyfix.review_pull("review").summary["open"] == 1
    assert [vote["answers"].get("verdict") for vote in lines("review/votes.jsonl")] == ["ok", "wrong", None]


def test_a_record_that_all_discard_is_pointed_out(argilla, screen):
    pushed = keyfix.review_push(screen, dataset=argilla.dataset, top=2, controls=0)
    keyfix.review_accounts(pushed.folder, argilla.people("ana", "bo"))
    case = sent(pushed)[0]
    argilla.vote("ana", {case["record"]: OK}, status="discarded")
    assert keyfix.review_pull(pushed.folder).summary["warnings"] == []
    argilla.vote("bo", {case["record"]: OK}, status="discarded")
    [warning] = keyfix.review_pull(pushed.folder).summary["warnings"]
    assert "discarded 1 record instead of voting" in warning


def test_an_expert_listed_again_as_a_reviewer_leaves_the_experts_workspace(argilla, screen):
    pushed = keyfix.review_push(screen, dataset=argilla.dataset, top=1, controls=0)
    keyfix.review_accounts(pushed.folder, argilla.people(experts=["ana"]))
    assert set(argilla.visible("ana")) == {argilla.experts}
    keyfix.review_accounts(pushed.folder, argilla.people("ana"))
    assert set(argilla.visible("ana")) == {argilla.dataset}


def test_an_experts_wrong_with_no_fix_comes_back_to_them(argilla, screen):
    pushed = keyfix.review_push(screen, dataset=argilla.dataset, top=1, controls=0, reviewers=1, out="review")
    [case] = sent(pushed)
    keyfix.review_accounts("review", argilla.people("ana", experts=["eve"]))
    argilla.vote("ana", {case["record"]: wrong()})
    keyfix.review_escalate("review")
    [id_] = argilla.records(argilla.experts)
    argilla.vote("eve", {id_: wrong(note="See the last session.")}, argilla.experts)
    for _ in range(2):
        pulled = keyfix.review_pull("review")
        record = argilla.records(argilla.experts)[id_]
        assert (pulled.summary["tied"], record["status"], record["responses"]) == (1, "pending", [])
        assert all(text in record["fields"]["votes"] for text in ("Returned", "See the last session."))
        assert any("no usable fix" in warning for warning in pulled.summary["warnings"])
    argilla.vote("eve", {id_: wrong("A glider")}, argilla.experts)
    assert corrections(keyfix.review_pull("review"))[case["id"]]["gold"] == "A glider"
