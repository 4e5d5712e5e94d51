"""One Argilla dataset: its form, its records and their fields' markup."""

import html
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any
from xml.sax.saxutils import unescape

from judgeaudit.crowd.server import Place, Server
from judgeaudit.crowd.surveys import Form, Page
from judgeaudit.errors import InputError
from judgeaudit.formats.stored import NOTES_FORMAT, Json
from judgeaudit.pages import count

_PAGE = 1000
_BATCH = 250
_DELETED_AT_ONCE = 100
_NOTES = "keyfix"  # This is the name of our part of a dataset's metadata.
_LONGEST_UNFOLDED, _BEFORE_FOLD = 3_000, 2_000  # These are numbers of characters.

# With the space in each closing tag, Argilla keeps the field on the page. Without it, the field goes into a frame
# that drops line breaks and does not grow when the fold is opened.
_FOLD = '<details><summary style="cursor: pointer; font-weight: 600">Show the rest ({size})</summary >{rest}</details >'
# Argilla stacks its fields, so those that stand side by side travel as the columns of one.
_JOINED = "side_by_side"
_ROW = '<div style="display: flex; gap: 2em">{columns}</div >'
_COLUMN = '<div style="flex: 1; min-width: 0; overflow-wrap: anywhere"><b>{title}</b >\n{markup}</div >'


class Dataset:
    """One dataset, which need not exist yet."""

    def __init__(self, server: Server, place: Place, form: Form, votes_needed: int) -> None:
        self.server, self.place, self.form, self.votes_needed = server, place, form, votes_needed
        self._id = self._find()

    @property
    def exists(self) -> bool:
        return self._id is not None

    @property
    def url(self) -> str:
        return f"{self.server.client.api_url.rstrip('/')}/dataset/{self._id}/annotation-mode"

    def check(self) -> None:
        """Refuse a dataset that has another form, since a published form cannot be changed."""
        if self.exists and (difference := self._difference()):
            raise InputError(
                f"The dataset {self.place.dataset} already exists, and {difference}. Name another --dataset."
            )

    def create(self) -> None:
        """Create the dataset and its workspace, unless they are there."""
        import argilla as rg

        self.check()
        if self.exists and self._call("GET")["status"] != "ready":  # It was cut short before it could hold a record.
            self._call("DELETE")
            self._id = None
        if not self.exists:
            client = self.server.client
            workspace = self.server.workspace(self.place.workspace, create=True)
            settings = _settings(self.form, self.votes_needed, client)
            self._id = str(rg.Dataset(self.place.dataset, workspace, settings, client=client).create().id)

    def annotators(self) -> set[str]:
        """Return the usernames of the accounts to which its records are offered."""
        members = self.server.members(self._call("GET")["workspace_id"]) if self.exists else []
        return {member["username"] for member in members if member["role"] == "annotator"}

    def records(self) -> Iterator[Json]:
        """Yield the records with their responses. The client's own iteration fails on a discard that has no values."""
        offset = 0
        while self.exists:
            page = self._call("GET", "/records", params={"include": "responses", "offset": offset, "limit": _PAGE})
            yield from page["items"]
            if len(page["items"]) < _PAGE:
                return
            offset += _PAGE

    def send(self, pages: Mapping[str, Page]) -> None:
        """Add or update records. They get no suggestion, which Submit would vote for, no metadata and no response."""
        records = [{"external_id": id_, "fields": _fields_of(page, self.form)} for id_, page in pages.items()]
        for start in range(0, len(records), _BATCH):
            self._call("PUT", "/records/bulk", json={"items": records[start : start + _BATCH]})

    def page_of(self, record: Json) -> Page:
        """Return the page that a record was sent as."""
        fields = dict(record["fields"])
        columns = re.findall(r"(?s)</b >\n(.*?)</div >", fields.pop(_JOINED, ""))
        fields |= zip(self.form.side_by_side, columns, strict=False)
        return {name: field_text(markup) for name, markup in fields.items()}

    def withdraw(self, ids: Collection[str]) -> None:
        """Delete those of these records that nobody has answered, as of a fresh look at them."""
        idle = [one["id"] for one in self.records() if one["external_id"] in ids and not one["responses"]]
        for start in range(0, len(idle), _DELETED_AT_ONCE):
            self._call("DELETE", "/records", params={"ids": ",".join(idle[start : start + _DELETED_AT_ONCE])})

    def notes(self) -> Json:
        """Read what we keep in the dataset's metadata, which everyone in its workspace can read too."""
        kept = (self._call("GET")["metadata"] or {}).get(_NOTES, {}) if self.exists else {}
        return NOTES_FORMAT.upgraded(kept, f"The dataset {self.place.dataset}")

    def note(self, **notes: Any) -> None:
        kept = self.notes()
        if kept | notes == kept:
            return
        if kept:  # Argilla reports a change to existing metadata as made, and does not save it.
            self._call("PATCH", json={"metadata": None})
        self._call("PATCH", json={"metadata": {_NOTES: NOTES_FORMAT.stamped(kept | notes)}})

    def _difference(self) -> str | None:
        dataset = self._call("GET")
        fields = {field["name"] for field in self._call("GET", "/fields")["items"]}
        questions = {
            question["name"]: {option["value"] for option in question["settings"].get("options", [])}
            for question in self._call("GET", "/questions")["items"]
        }
        wanted = {question.name: set(question.labels) for question in self.form.questions}
        # A dataset that an earlier release made may lack a label that the form has gained since.
        is_part = fields <= _titles(self.form).keys() and all(
            name in wanted and labels <= wanted[name] for name, labels in questions.items()
        )
        if is_part and dataset["status"] != "ready":
            return None
        if not is_part or fields != _titles(self.form).keys() or questions.keys() != wanted.keys():
            return f"has another form than the {self.form.name}'s"
        if (asked := dataset["distribution"]["min_submitted"]) != self.votes_needed:
            return f"asks for {asked} votes a record, not {self.votes_needed}"
        return None

    def _find(self) -> str | None:
        workspace = self.server.workspace(self.place.workspace)
        if workspace is None:
            return None
        datasets = self.server.call("GET", "me/datasets", params={"workspace_id": str(workspace.id)})["items"]
        return next((dataset["id"] for dataset in datasets if dataset["name"] == self.place.dataset), None)

    def _call(self, method: str, path: str = "", **arguments: Any) -> Any:
        return self.server.call(method, f"datasets/{self._id}{path}", **arguments)


def field_markup(text: str, part_starts: str | None = None) -> str:
    """Escape a field's text, since Argilla renders it as HTML, and fold the parts that are long."""
    parts = re.split(f"(?m)^(?={part_starts})", text) if part_starts else [text]
    return "".join(map(_folded, parts))


def field_text(markup: str) -> str:
    """Return the text that `field_markup` was given."""
    return unescape(re.sub(r"<details>.*?</summary >|</details >", "", markup))


def _titles(form: Form) -> dict[str, str]:
    """Give the title of each field that the dataset has."""
    stacked = {name: title for name, title in form.fields.items() if name not in form.side_by_side}
    return stacked | ({_JOINED: "Side by side"} if form.side_by_side else {})


def _fields_of(page: Page, form: Form) -> dict[str, str]:
    fields = {name: field_markup(text, form.part_starts) for name, text in page.items()}
    columns = [_COLUMN.format(title=_escape(form.fields[name]), markup=fields.pop(name)) for name in form.side_by_side]
    return fields | ({_JOINED: _ROW.format(columns="".join(columns))} if columns else {})


def _folded(text: str) -> str:
    if len(text) <= _LONGEST_UNFOLDED:
        return _escape(text)
    line_end, word_end = (text.rfind(gap, _BEFORE_FOLD // 2, _BEFORE_FOLD) + 1 for gap in "\n ")
    cut = line_end or word_end or _BEFORE_FOLD
    return _escape(text[:cut]) + _FOLD.format(size=count(len(text) - cut, "character"), rest=_escape(text[cut:]))


def _escape(text: str) -> str:
    return html.escape(text, quote=False)


def _settings(form: Form, votes_needed: int, client: Any) -> Any:
    import argilla as rg

    questions = []
    for question in form.questions:
        shared = question.model_dump(exclude={"labels", "spellings"}) | {"client": client}
        questions.append(
            rg.LabelQuestion(labels=question.labels, **shared) if question.labels else rg.TextQuestion(**shared)
        )
    return rg.Settings(
        fields=[rg.TextField(name, title, client=client) for name, title in _titles(form).items()],
        questions=questions,
        guidelines=form.guidelines,
        distribution=rg.TaskDistribution(min_submitted=votes_needed),
    )
