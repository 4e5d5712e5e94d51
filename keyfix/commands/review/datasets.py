"""One Argilla dataset: its form, its records and the votes on them."""

import html
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from judgeaudit.crowd.server import Server
from judgeaudit.errors import InputError
from judgeaudit.records import Record
from keyfix.commands.review.form import Form, Vote, load_form
from keyfix.commands.review.receipts import Sent

_PAGE = 1000
_BATCH = 250
_NOTES = "keyfix"


class Response(Record):
    """A vote as the server holds it."""

    id: str
    vote: Vote
    values: dict[str, Any]
    submitted: bool  # false once `pull` has set it aside


class Dataset:
    """One dataset, which need not exist yet."""

    def __init__(self, server: Server, workspace: str, name: str, expert: bool) -> None:
        self._server, self._workspace, self.name, self._expert = server, workspace, name, expert
        self._form = load_form(expert)
        self._id = self._find()

    @property
    def exists(self) -> bool:
        return self._id is not None

    def receipt(self, added: int) -> Sent:
        url = f"{self._server.client.api_url.rstrip('/')}/dataset/{self._id}/annotation-mode"
        return Sent(added=added, dataset=self.name, workspace=self._workspace, url=url)

    def check(self, votes_needed: int) -> None:
        """A published dataset's form cannot be added to, so one that differs is refused before anything is sent."""
        if not self.exists:
            return
        if difference := self._difference(votes_needed):
            raise InputError(f"The dataset {self.name} already exists, and {difference}. Name another --dataset.")

    def create(self, votes_needed: int) -> None:
        import argilla as rg

        if self.exists and self._call("GET")["status"] != "ready":  # cut short, before it could hold a record
            self._call("DELETE")
            self._id = None
        if not self.exists:
            client = self._server.client
            workspace = self._server.workspace(self._workspace, create=True)
            settings = _settings(self._form, votes_needed, client)
            self._id = str(rg.Dataset(self.name, workspace, settings, client=client).create().id)

    def record_ids(self) -> set[str]:
        return {record["external_id"] for record in self._records()}

    def send(self, pages: Mapping[str, Mapping[str, str]]) -> None:
        """Fields alone: no suggestion, which Submit would vote for, no metadata, and never a response."""
        records = [
            # Argilla renders a plain text field as HTML.
            {"external_id": id_, "fields": {name: html.escape(text, quote=False) for name, text in page.items()}}
            for id_, page in pages.items()
        ]
        for start in range(0, len(records), _BATCH):
            self._call("PUT", "/records/bulk", json={"items": records[start : start + _BATCH]})

    def withdraw(self, ids: Collection[str]) -> None:
        """Delete those of these records that nobody has answered."""
        for record in list(self._records(include="responses")) if ids else ():
            if record["external_id"] in ids and not record["responses"]:
                self._server.call("DELETE", f"records/{record['id']}")

    def responses(self, items: Mapping[str, str], set_aside: Collection[str] = ()) -> list[Response]:
        """The votes on these records, given as record id: item id. Drafts and discards are not votes."""
        records = [record for record in self._records(include="responses") if record["external_id"] in items]
        names = self._server.usernames()
        return [
            self._response(response, items[record["external_id"]], names[response["user_id"]])
            for record in records
            for response in record["responses"]
            if response["status"] == "submitted"
            or (response["status"] == "discarded" and response["id"] in set_aside and response["values"])
        ]

    def notes(self) -> dict[str, Any]:
        return dict((self._call("GET")["metadata"] or {}).get(_NOTES, {})) if self.exists else {}

    def note(self, **notes: Any) -> None:
        kept = self.notes()
        if kept | notes == kept:
            return
        if kept:  # Argilla reports a change to existing metadata as made, and does not save it
            self._call("PATCH", json={"metadata": None})
        self._call("PATCH", json={"metadata": {_NOTES: kept | notes}})

    def _response(self, response: Mapping[str, Any], item: str, reviewer: str) -> Response:
        answers = self._form.answers({name: answer["value"] for name, answer in response["values"].items()})
        vote = Vote.model_validate({"item": item, "reviewer": reviewer, "expert": self._expert, **answers})
        submitted = response["status"] == "submitted"
        return Response(id=response["id"], vote=vote, values=response["values"], submitted=submitted)

    def _records(self, **parameters: str) -> Iterator[dict[str, Any]]:
        """The client's own iteration fails on a discarded response that has no values."""
        offset = 0
        while self.exists:
            page = self._call("GET", "/records", params={**parameters, "offset": offset, "limit": _PAGE})["items"]
            yield from page
            if len(page) < _PAGE:
                return
            offset += _PAGE

    def _difference(self, votes_needed: int) -> str | None:
        dataset = self._call("GET")
        fields = {field["name"] for field in self._call("GET", "/fields")["items"]}
        questions = {
            question["name"]: {option["value"] for option in question["settings"].get("options", [])}
            for question in self._call("GET", "/questions")["items"]
        }
        wanted = {question.name: set(question.labels) for question in self._form.questions}
        if dataset["status"] != "ready" and fields <= self._form.fields.keys() and questions.keys() <= wanted.keys():
            return None
        if fields != set(self._form.fields) or questions != wanted:
            return "has another form than the review's"
        if (asked := dataset["distribution"]["min_submitted"]) != votes_needed:
            return f"asks for {asked} votes a record, not {votes_needed}"
        return None

    def _find(self) -> str | None:
        workspace = self._server.workspace(self._workspace)
        if workspace is None:
            return None
        datasets = self._server.call("GET", "me/datasets", params={"workspace_id": str(workspace.id)})["items"]
        return next((dataset["id"] for dataset in datasets if dataset["name"] == self.name), None)

    def _call(self, method: str, path: str = "", **arguments: Any) -> Any:
        return self._server.call(method, f"datasets/{self._id}{path}", **arguments)


def _settings(form: Form, votes_needed: int, client: Any) -> Any:
    import argilla as rg

    questions = []
    for question in form.questions:
        shared = question.model_dump(exclude={"labels"}) | {"client": client}
        questions.append(
            rg.LabelQuestion(labels=question.labels, **shared) if question.labels else rg.TextQuestion(**shared)
        )
    return rg.Settings(
        fields=[rg.TextField(name, title, client=client) for name, title in form.fields.items()],
        questions=questions,
        guidelines=form.guidelines,
        distribution=rg.TaskDistribution(min_submitted=votes_needed),
    )
