"""Reviews as the second release left them, by sheet and in Argilla. Their votes are scripted.

In each, `lazy` missed every control, the crowd agreed on one fix, and the expert settled one tie and gave no fix for
another. One question is still short of a vote.
"""

import json
import shutil
from pathlib import Path

import pytest

import keyfix
from keyfix.corrections import read_corrections
from tests.people import OK, corrections, fill, lines, rows, wrong

RELEASED = Path(__file__).parents[2] / "released"


def outcome(summary):
    people = [(one["name"].rpartition("-")[2], one["votes"], one["excluded"]) for one in summary["reviewers"]]
    return people, [summary[name] for name in ("decided", "open", "tied", "corrections")]


def as_released(name):
    return outcome(json.loads((RELEASED / name / "summary.json").read_text()))


def renamed(path, argilla):
    return path.read_text(encoding="utf-8").replace("votes-released", argilla.dataset)


@pytest.fixture
def hosted(argilla):
    folder = shutil.copytree(RELEASED / "review-argilla", Path("review"))
    for path in folder.glob("*.json*"):
        path.write_text(renamed(path, argilla), encoding="utf-8")
    return argilla


def restore(argilla):
    """Put the datasets back on the server as the release pushed them, with their responses and notes."""
    new_ids = {}
    for dump, people in zip(
        json.loads(renamed(RELEASED / "review-argilla-server.json", argilla)),
        (["ana", "ben", "lazy"], ["eve"]),
        strict=True,
    ):
        name, notes = dump["dataset"]["name"], dump["dataset"].pop("metadata")
        workspace = argilla.call("POST", "workspaces", json={"name": name})
        made = argilla.call("POST", "datasets", json=dump["dataset"] | {"workspace_id": workspace["id"]})
        path = f"datasets/{made['id']}"
        for part in ("fields", "questions"):
            for one in dump[part]:
                argilla.call("POST", f"{path}/{part}", json=one)
        argilla.call("PUT", f"{path}/publish")
        argilla.admit_by_hand(*people, workspace=name)
        users = {user["username"]: user["id"] for user in argilla.call("GET", "users")["items"]}
        seats = {}
        for record in dump["records"]:
            for response in record["responses"]:
                response["user_id"] = users[response.pop("user")]
                seats[record["external_id"], response["user_id"]] = response.pop("id")
        argilla.call("PUT", f"{path}/records/bulk", json={"items": dump["records"]})
        for id_, record in argilla.records(name).items():
            new_ids |= {seats[id_, one["user_id"]]: one["id"] for one in record["responses"]}
    notes["keyfix"]["set_aside"] = [new_ids[id_] for id_ in notes["keyfix"]["set_aside"]]
    argilla.call("PATCH", path, json={"metadata": notes})


def test_a_review_by_sheet_opens_whole_and_carries_on():
    shutil.copytree(RELEASED / "review-sheets", "review", copy_function=shutil.copy)
    pulled = keyfix.review_pull("review")
    assert outcome(pulled.summary) == as_released("review-sheets")
    assert read_corrections("review") == read_corrections(RELEASED / "review-sheets")
    assert len(lines("review/votes.jsonl")) == len(json.loads(Path("review/sheet-votes.json").read_text())["votes"])

    [short] = pulled.cases[pulled.cases.status == "open"].record
    ties = {row["id"]: wrong("A glider") for row in rows("review/experts.xlsx")}
    sheets = [
        fill("review/queue.xlsx", "dee.xlsx", {short: OK}),
        fill("review/experts.xlsx", "later.xlsx", {id_: vote | {"reviewer": "eve"} for id_, vote in ties.items()}),
    ]
    assert outcome(keyfix.review_pull("review", sheet=sheets).summary)[1] == [4, 0, 0, 3]


def test_the_votes_in_a_released_report_count_when_the_server_has_lost_them(hosted):
    for _ in range(2):
        assert outcome(keyfix.review_pull("review").summary) == as_released("review-argilla")


def test_a_released_dataset_opens_whole_from_a_new_folder_and_carries_on(hosted, screen):
    restore(hosted)
    assert outcome(keyfix.review_status("review").summary) == as_released("review-argilla")
    keyfix.review_push(screen, dataset=hosted.dataset, top=0, out="anew")
    pulled = keyfix.review_pull("anew")
    assert outcome(pulled.summary) == as_released("review-argilla")
    assert "Salt & pepper" in [line["gold"] for line in corrections(pulled).values()]

    keyfix.review_accounts("anew", hosted.people("ben"))
    [short] = pulled.cases[pulled.cases.status == "open"].record
    hosted.vote("ben", {short: {"verdict": "cant_tell"}})
    assert keyfix.review_pull("anew").summary["open"] == 0
