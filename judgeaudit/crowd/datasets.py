"""One Argilla dataset: its form and its records."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from judgeaudit.crowd.fields import field_markup
from judgeaudit.crowd.forms import Form, Page
from judgeaudit.crowd.server import Server
from judgeaudit.crowd.venues import Sent, Venue
from judgeaudit.errors import InputError

_PAGE = 1000
_BATCH = 250
_NOTES = "keyfix"  # the name of our part of a dataset's metadata


class Dataset:
    """One dataset, which need not exist yet."""

    def __init__(self, server: Server, venue: Venue, form: Form) -> None:
        self.server, self.form = server, form
        self._workspace, self.name = venue.workspace, venue.dataset
        self._id = self._find()

    @property
    def exists(self) -> bool:
        return self._id is not None

    def receipt(self, added: int) -> Sent:
        url = f"{self.server.client.api_url.rstrip('/')}/dataset/{self._id}/annotation-mode"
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
            client = self.server.client
            workspace = self.server.workspace(self._workspace, create=True)
            settings = _settings(self.form, votes_needed, client)
            self._id = str(rg.Dataset(self.name, workspace, settings, client=client).create().id)

    def record_ids(self) -> set[str]:
        return {record["external_id"] for record in self.records()}

    def votes_needed(self) -> int:
        return int(self._call("GET")["distribution"]["min_submitted"])

    def annotators(self) -> set[str]:
        """The ids of the accounts to which its records are offered."""
        members = self.server.members(self._call("GET")["workspace_id"])
        return {member["id"] for member in members if member["role"] == "annotator"}

    def send(self, pages: Mapping[str, Page]) -> None:
        """Fields alone: no suggestion, which Submit would vote for, no metadata, and never a response."""
        starts = self.form.part_starts
        self._put(
            {id_: {name: field_markup(text, starts) for name, text in page.items()} for id_, page in pages.items()}
        )

    def send_missing(self, pages: Mapping[str, Page]) -> Sent:
        """Send what the server lacks, so that a repeat finishes a push that was interrupted."""
        present = self.record_ids()
        missing = {id_: page for id_, page in pages.items() if id_ not in present}
        self.send(missing)
        return self.receipt(len(missing))

    def recount(self, ids: Collection[str]) -> None:
        """Argilla works out whether a record has enough votes only when it is written, so these are, unchanged."""
        if ids:
            self._put({one["external_id"]: one["fields"] for one in self.records() if one["external_id"] in ids})

    def withdraw(self, ids: Collection[str]) -> None:
        """Delete those of these records that nobody has answered."""
        for record in list(self.records(include="responses")) if ids else ():
            if record["external_id"] in ids and not record["responses"]:
                self.server.call("DELETE", f"records/{record['id']}")

    def notes(self) -> dict[str, Any]:
        return dict((self._call("GET")["metadata"] or {}).get(_NOTES, {})) if self.exists else {}

    def note(self, **notes: Any) -> None:
        kept = self.notes()
        if kept | notes == kept:
            return
        if kept:  # Argilla reports a change to existing metadata as made, and does not save it
            self._call("PATCH", json={"metadata": None})
        self._call("PATCH", json={"metadata": {_NOTES: kept | notes}})

    def records(self, **parameters: str) -> Iterator[dict[str, Any]]:
        """The client's own iteration fails on a discarded response that has no values."""
        offset = 0
        while self.exists:
            page = self._call("GET", "/records", params={**parameters, "offset": offset, "limit": _PAGE})["items"]
            yield from page
            if len(page) < _PAGE:
                return
            offset += _PAGE

    def _put(self, fields: Mapping[str, Mapping[str, str]]) -> None:
        records = [{"external_id": id_, "fields": markup} for id_, markup in fields.items()]
        for start in range(0, len(records), _BATCH):
            self._call("PUT", "/records/bulk", json={"items": records[start : start + _BATCH]})

    def _difference(self, votes_needed: int) -> str | None:
        dataset = self._call("GET")
        fields = {field["name"] for field in self._call("GET", "/fields")["items"]}
        questions = {
            question["name"]: {option["value"] for option in question["settings"].get("options", [])}
            for question in self._call("GET", "/questions")["items"]
        }
        wanted = {question.name: set(question.labels) for question in self.form.questions}
        if dataset["status"] != "ready" and fields <= self.form.fields.keys() and questions.keys() <= wanted.keys():
            return None
        if fields != set(self.form.fields) or questions != wanted:
            return f"has another form than the {self.form.name}'s"
        if (asked := self.votes_needed()) != votes_needed:
            return f"asks for {asked} votes a record, not {votes_needed}"
        return None

    def _find(self) -> str | None:
        workspace = self.server.workspace(self._workspace)
        if workspace is None:
            return None
        datasets = self.server.call("GET", "me/datasets", params={"workspace_id": str(workspace.id)})["items"]
        return next((dataset["id"] for dataset in datasets if dataset["name"] == self.name), None)

    def _call(self, method: str, path: str = "", **arguments: Any) -> Any:
        return self.server.call(method, f"datasets/{self._id}{path}", **arguments)


def _settings(form: Form, votes_needed: int, client: Any) -> Any:
    import argilla as rg

    questions = []
    for question in form.questions:
        shared = question.model_dump(exclude={"labels", "spellings"}) | {"client": client}
        questions.append(
            rg.LabelQuestion(labels=question.labels, **shared) if question.labels else rg.TextQuestion(**shared)
        )
    return rg.Settings(
        fields=[rg.TextField(name, title, client=client) for name, title in form.fields.items()],
        questions=questions,
        guidelines=form.guidelines,
        distribution=rg.TaskDistribution(min_submitted=votes_needed),
    )
