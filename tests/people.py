"""Scripted reviewers, who answer through Argilla's API or in a spreadsheet."""

import csv
import json
import os
from pathlib import Path

import pytest
from openpyxl import load_workbook

OK = {"verdict": "ok"}
PASSWORD = "a-test-password"


def unavailable(reason):
    (pytest.fail if os.environ.get("REQUIRE_ARGILLA") else pytest.skip)(reason)


def wrong(gold=None, **more):
    return {"verdict": "wrong", **({"corrected_gold": gold} if gold else {}), **more}


def sent(run, role=None):
    """The records of a push, as its cases.jsonl has them."""
    return [case for case in run.cases.to_dict("records") if role in (None, case["role"])]


def careful(run, answers=None):
    """Right on every control, `answers` for these questions, and ok for the rest. By record id."""
    return {case["record"]: (answers or {}).get(case["id"], wrong() if case["planted"] else OK) for case in sent(run)}


def careless(run):
    return {case["record"]: OK for case in sent(run)}


def lines(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


def corrections(run):
    return {line["id"]: line for line in lines(run.folder / "corrections.jsonl")}


def rows(sheet):
    header, *body = load_workbook(sheet).worksheets[0].values
    return [dict(zip(header, row, strict=True)) for row in body]


def fill(sheet, name, answers):
    """Save a filled copy of a sheet, as xlsx."""
    book = load_workbook(sheet)
    header, *body = book.worksheets[0].rows
    for row in body:
        cells = {title.value: cell for title, cell in zip(header, row, strict=True)}
        for column, answer in answers.get(cells["id"].value, {}).items():
            cells[column].value, cells[column].data_type = answer, "s"
    Path(name).parent.mkdir(exist_ok=True)
    book.properties.lastModifiedBy = str(name)  # Two people's files never have the same bytes, even if they agree.
    book.save(name)
    return name


def write_csv(name, table, delimiter=","):
    with Path(name).open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(
            file, list(dict.fromkeys(column for row in table for column in row)), delimiter=delimiter
        )
        writer.writeheader()
        writer.writerows(table)
    return name


class Argilla:
    """The server as its users meet it, with none of the code under test in between."""

    def __init__(self, dataset):
        import httpx

        self.dataset, self.experts = dataset, f"{dataset}-experts"
        self.url = os.environ["ARGILLA_API_URL"]
        self._http = httpx.Client(base_url=f"{self.url}/api/v1", timeout=60)
        self._keys = {None: os.environ["ARGILLA_API_KEY"]}

    def user(self, name):
        return f"{self.dataset}-{name}"

    def request(self, method, path, by=None, **arguments):
        return self._http.request(method, path, headers={"X-Argilla-Api-Key": self.key(by)}, **arguments)

    def call(self, method, path, by=None, **arguments):
        return self.request(method, path, by, **arguments).raise_for_status().json()

    def key(self, name):
        if name not in self._keys:
            users = self.call("GET", "users")["items"]
            self._keys[name] = next(user["api_key"] for user in users if user["username"] == self.user(name))
        return self._keys[name]

    def people(self, *reviewers, experts=()):
        roles = dict.fromkeys(reviewers, "reviewer") | dict.fromkeys(experts, "expert")
        table = [{"username": self.user(name), "role": role, "password": PASSWORD} for name, role in roles.items()]
        return write_csv("people.csv", table)

    def visible(self, by=None):
        """By name. The owner sees every copy of a dataset, and gets the one that the push made."""
        datasets = sorted(self.call("GET", "me/datasets", by)["items"], key=lambda one: one["inserted_at"])
        return {dataset["name"]: dataset for dataset in reversed(datasets)}

    def path(self, dataset=None, by=None):
        return f"datasets/{self.visible(by)[dataset or self.dataset]['id']}"

    def records(self, dataset=None, by=None):
        """The records of the dataset that this person sees, with all that the owner may know of them."""
        path, found = f"{self.path(dataset, by)}/records", []
        options = {"include": ["responses", "suggestions"], "limit": 1000}
        while page := self.call("GET", path, params=options | {"offset": len(found)})["items"]:
            found += page
        return {record["external_id"]: record for record in found}

    def queue(self, name, dataset=None):
        """What the page offers this reviewer: records that still need votes, and that they have not answered."""
        pending = [
            {"type": "terms", "scope": {"entity": entity, "property": "status"}, "values": ["pending"]}
            for entity in ("record", "response")
        ]
        search = {"json": {"filters": {"and": pending}}, "params": {"limit": 1000}}
        found = self.call("POST", f"me/{self.path(dataset, name)}/records/search", name, **search)
        return {item["record"]["external_id"] for item in found["items"]}

    def vote(self, name, answers, dataset=None, status="submitted"):
        records = self.records(dataset, name)
        responses = [
            {
                "record_id": records[id_]["id"],
                "status": status,
                "values": {question: {"value": answer} for question, answer in given.items()},
            }
            for id_, given in answers.items()
        ]
        for start in range(0, len(responses), 100):
            reply = self.call("POST", "me/responses/bulk", name, json={"items": responses[start : start + 100]})
            assert not (errors := [item["error"] for item in reply["items"] if item["error"]]), errors

    def discard_unanswered(self, name, id_):
        """Argilla stores this response, and then fails to index it and says so: only what is stored matters."""
        response = {"record_id": self.records(by=name)[id_]["id"], "status": "discarded"}
        self.call("POST", "me/responses/bulk", name, json={"items": [response]})
        assert [(kept["status"], kept["values"]) for kept in self.records(by=name)[id_]["responses"]] == [
            ("discarded", None)
        ]

    def admit_by_hand(self, *names, workspace=None):
        """Make accounts as a server's owner would without us, and as the releases did: all in one workspace."""
        workspaces = {one["name"]: one["id"] for one in self.call("GET", "me/workspaces")["items"]}
        for name in names:
            account = {"username": self.user(name), "first_name": name, "password": PASSWORD}
            user = self.call("POST", "users", json=account)
            self.call("POST", f"workspaces/{workspaces[workspace or self.dataset]}/users", json={"user_id": user["id"]})

    def delete_account(self, name):
        [user] = [user for user in self.call("GET", "users")["items"] if user["username"] == self.user(name)]
        self.call("DELETE", f"users/{user['id']}")

    def clean_up(self):
        for path, listing, name in (
            ("datasets", "me/datasets", "name"),
            ("users", "users", "username"),
            ("workspaces", "me/workspaces", "name"),
        ):
            for made in self.call("GET", listing)["items"]:
                if made[name].startswith(self.dataset):
                    self.call("DELETE", f"{path}/{made['id']}")
        self._http.close()


def sign_in(page, argilla, pushed, first_label):
    """As the reviewer ana, whose account exists, and on to her first record."""
    page.route(lambda url: not url.startswith(argilla.url), lambda route: route.abort())
    page.goto(f"{argilla.url}/sign-in")
    page.fill("input[type=text]", argilla.user("ana"))
    page.fill("input[type=password]", PASSWORD)
    page.click("button[type=submit]")
    page.wait_for_url(lambda url: "sign-in" not in url)
    page.goto(f"{argilla.url}/dataset/{argilla.visible('ana')[argilla.dataset]['id']}/annotation-mode")
    page.wait_for_selector(first_label)
