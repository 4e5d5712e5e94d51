"""A survey on an Argilla server: fetching its votes, and keeping each person's queue as the tally wants it.

Annotators can read every response in their workspace. So each account that we make has a workspace of its own, with a
copy of the dataset. Each copy holds every record that is still wanted, so nobody who drops out can strand one. The
dataset in the survey's own workspace serves the accounts that were made by other means.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from xml.sax.saxutils import unescape

from judgeaudit.crowd.datasets import Dataset
from judgeaudit.crowd.server import Server
from judgeaudit.crowd.surveys import Sent, Survey, Want
from judgeaudit.crowd.votes import Vote, person
from judgeaudit.errors import SetupError
from judgeaudit.formats.stored import Json

_PATIENCE = timedelta(days=3)  # After this, a record that waits for another person is offered to the same one too.


class Host:
    """The datasets of one survey."""

    def __init__(self, server: Server, survey: Survey) -> None:
        assert survey.place
        self._server, self._survey, self._place = server, survey, survey.place
        own = survey.place.for_experts if survey.for_experts else survey.place
        self.shared = Dataset(server, own, survey.form, survey.votes_needed)
        # Where there are experts, their dataset has the notes, which reviewers then cannot read.
        experts = Dataset(server, survey.place.for_experts, survey.form, 1)
        self.noted = experts if experts.exists else self.shared

    def require(self) -> None:
        if not self.shared.exists:
            raise SetupError(
                f"This Argilla has no dataset {self.shared.place.dataset}. Set ARGILLA_API_URL to the "
                f"{self._survey.form.name}'s server, or push again with its folder as --out."
            )

    def dataset_of(self, username: str) -> Dataset:
        """Return the dataset in which an account of ours votes."""
        if self._survey.for_experts:
            return self.shared
        return Dataset(self._server, self._place.for_account(username), self._survey.form, 1)

    def fetch(self, history: Sequence[Vote]) -> Iterator[Vote]:
        """Yield the votes that `history` lacks. Drafts and discards are no votes, unless we set them aside."""
        notes, usernames = self.noted.notes(), self._server.usernames()
        set_aside = set(notes.get("set_aside", ()))
        known = {vote.origin: vote.answers for vote in history}
        for kept in notes.get("returned", ()):
            answers = {name: unescape(answer) for name, answer in kept["answers"].items()}
            at = _moment(kept["at"]) if "at" in kept else None
            vote = Vote(record=kept["item"], reviewer=kept["reviewer"], answers=answers, at=at, source="argilla")
            if vote.record in self._survey.pages and all(
                (one.seat, one.answers) != (vote.seat, answers) for one in history
            ):
                yield vote
        for dataset, record, response in self._responses():
            origin = f"{dataset.place.workspace}/{dataset.place.dataset}/{response['id']}"
            is_vote = response["status"] == "submitted" or response["id"] in set_aside
            # The page's copy button gives the escaped text, so what people paste has entities in it.
            answers = {name: unescape(answer) for name, answer in self._answers(response).items() if is_vote}
            if answers != known.get(origin, {}) and response["user_id"] in usernames:
                yield Vote(
                    record=record["external_id"],
                    reviewer=usernames[response["user_id"]],
                    answers=answers,
                    at=_moment(response["updated_at"]),
                    source="argilla",
                    origin=origin,
                    shown=dataset.page_of(record),
                )

    def offer(self, wanted: Mapping[str, Want], left_out: Collection[str] = ()) -> Sent:
        """Put the wanted records, and no others, in people's queues. A repeat finishes a call that was interrupted."""
        poor = set(map(person, left_out))
        records = {record["external_id"]: record for record in self.shared.records()}
        self._reopen(records, wanted, poor)
        self._fill(self.shared, records, wanted)
        copies = {name: copy for name, copy in self._copies().items() if name in self._members(copy)}
        able = {person(name) for name in (*copies, *self.shared.annotators())} - poor
        long_ago = datetime.now(UTC) - _PATIENCE
        overdue = {id_ for id_, record in records.items() if _moment(record["inserted_at"]) < long_ago}
        avoided = {id_: set(map(person, want.avoid)) for id_, want in wanted.items()}
        barred = {id_: names for id_, names in avoided.items() if able - names and id_ not in overdue}
        for name, copy in copies.items():
            if not copy.exists:
                copy.create()
            own = {id_: want for id_, want in wanted.items() if person(name) not in barred.get(id_, ())}
            self._fill(copy, {one["external_id"]: one for one in copy.records()}, {} if person(name) in poor else own)
        return Sent(added=len(wanted.keys() - records.keys()), url=self.shared.url, **dict(self.shared.place))

    def passed_over(self, wanted: Mapping[str, Want]) -> list[str]:
        """Name the records that lack votes, and that everybody has answered or discarded."""
        usernames, done, discarded = self._server.usernames(), defaultdict(set), set()
        set_aside = set(self.noted.notes().get("set_aside", ()))
        for _, record, response in self._responses():
            if response["status"] != "draft":
                done[record["external_id"]].add(usernames.get(response["user_id"]))
            if response["status"] == "discarded" and response["id"] not in set_aside:
                discarded.add(record["external_id"])
        datasets = (self.shared, *self._copies().values()) if discarded else ()
        members = {name for dataset in datasets for name in dataset.annotators()}
        return [id_ for id_, want in wanted.items() if want.votes and id_ in discarded and members <= done[id_]]

    def _copies(self) -> dict[str, Dataset]:
        """Find the accounts that have a workspace of their own, each with its copy, which need not exist yet."""
        workspaces = self._server.workspaces
        names = () if self._survey.for_experts else self._server.usernames().values()
        return {name: self.dataset_of(name) for name in names if self._place.for_account(name).workspace in workspaces}

    def _members(self, copy: Dataset) -> set[str]:
        return {one["username"] for one in self._server.members(self._server.workspace(copy.place.workspace).id)}

    def _responses(self) -> Iterator[tuple[Dataset, Json, Json]]:
        for dataset in (self.shared, *self._copies().values()):
            for record in dataset.records():
                if record["external_id"] in self._survey.pages:
                    yield from ((dataset, record, response) for response in record["responses"])

    def _answers(self, response: Json) -> dict[str, str]:
        return self._survey.form.answers({name: one["value"] for name, one in (response["values"] or {}).items()})

    def _fill(self, dataset: Dataset, records: Mapping[str, Json], wanted: Mapping[str, Want]) -> None:
        pages = self._survey.pages

        def is_current(id_: str) -> bool:
            record = records[id_]
            # Argilla keeps a record complete when an account's votes are deleted, until the record is written again.
            is_stranded = record["status"] == "completed" and len(_submitted(record)) < dataset.votes_needed
            return not is_stranded and dataset.page_of(record) == pages[id_]

        dataset.send({id_: pages[id_] for id_ in pages if id_ in wanted and not (id_ in records and is_current(id_))})
        if idle := {id_ for id_, one in records.items() if id_ in pages and id_ not in wanted and not one["responses"]}:
            dataset.withdraw(idle)

    def _reopen(self, records: Mapping[str, Json], wanted: Mapping[str, Want], poor: Collection[str]) -> None:
        """Make room in the shared dataset, where a record with enough responses has left everyone's queue.

        A response is marked as discarded, or deleted if its author is to answer again. It is noted first, so that it
        is still read as the vote that it was, also from another folder.
        """
        usernames, notes = self._server.usernames(), self.noted.notes()
        aside, returned = [], {}
        for id_ in wanted.keys() & records.keys():
            want, given = wanted[id_], []
            for response in _submitted(records[id_]):
                name = usernames.get(response["user_id"], "")
                if person(name) in map(person, want.again):
                    answers, at = self._answers(response), response["updated_at"]
                    returned[response["id"]] = {"item": id_, "reviewer": name, "answers": answers, "at": at}
                else:
                    given.append((person(name) not in poor, response))
            excess = len(given) + want.votes - self.shared.votes_needed if want.votes else 0
            aside += [response for _, response in sorted(given, key=lambda one: one[0])[: max(excess, 0)]]
        if aside:
            self.noted.note(set_aside=sorted({*notes.get("set_aside", ()), *(response["id"] for response in aside)}))
        if returned:
            self.noted.note(returned=[*notes.get("returned", ()), *returned.values()])
        for one in aside:
            self._server.call("PUT", f"responses/{one['id']}", json={"status": "discarded", "values": one["values"]})
        for id_ in returned:
            self._server.call("DELETE", f"responses/{id_}")


def _submitted(record: Json) -> list[Json]:
    return [response for response in record["responses"] if response["status"] == "submitted"]


def _moment(written: str) -> datetime:
    """Read one of Argilla's times, which are in UTC and do not say so."""
    return datetime.fromisoformat(written).replace(tzinfo=UTC)
