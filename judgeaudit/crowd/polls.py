"""The votes on a dataset, and the records that no further vote will reach unless somebody acts."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from judgeaudit.crowd.datasets import Dataset
from judgeaudit.crowd.storage import Versioned, read_stored, write_stored
from judgeaudit.crowd.votes import FilledForm
from judgeaudit.pages import count
from judgeaudit.records import Record

_VOTERS = "voters.json"
_LISTED = 5


class Response(Record):
    """A vote as the server holds it."""

    id: str
    filled: FilledForm
    values: dict[str, Any]
    submitted: bool  # false once it has been set aside


class _Voters(Versioned):
    """Argilla deletes an account's votes with it and leaves no trace, so each count notes who had voted."""

    votes: dict[str, dict[str, int]]  # by dataset, then by username


@dataclass(frozen=True)
class Poll:
    dataset: Dataset
    responses: list[Response]
    stranded: list[str]  # records that the server calls complete, though they have lost votes
    passed_over: list[str]  # records that are short of votes, and that people have discarded instead
    usernames: Collection[str]

    def reopen(self) -> None:
        """Offer the stranded records again."""
        self.dataset.recount(self.stranded)

    def remarks(self, folder: Path, names: Mapping[str, str], reopened: bool) -> Iterator[str]:
        """What the organiser must hear. `names` says what to call each record, and `folder` keeps who has voted."""
        for name, votes in self._deleted_voters(folder).items():
            yield f"The account {name} was deleted, and Argilla deleted its {count(votes, 'vote')} with it."
        if self.stranded:
            remedy = "They are offered again." if reopened else "`pull` offers them again."
            yield f"{count(len(self.stranded), 'record')} lost votes, as when an account is deleted. {remedy}"
        if self.passed_over:
            yield (
                f"People discarded {count(len(self.passed_over), 'record')} instead of voting "
                f"({_some([names[id_] for id_ in self.passed_over])}). Such a record stays open until a further person "
                "votes on it, or somebody submits it from their Discarded list."
            )

    def _deleted_voters(self, folder: Path) -> dict[str, int]:
        path = folder / _VOTERS
        known = read_stored(path, _Voters).votes if path.exists() else {}
        gone = {name: n for name, n in known.get(self.dataset.name, {}).items() if name not in self.usernames}
        voters = gone | Counter(response.filled.reviewer for response in self.responses)
        if voters != known.get(self.dataset.name, {}):
            write_stored(path, _Voters(votes=known | {self.dataset.name: voters}))
        return gone


def poll(dataset: Dataset, ids: Collection[str], set_aside: Collection[str] = ()) -> Poll:
    """Of these records. Drafts and discards are not votes, except the responses that we have `set_aside` ourselves."""
    records = [record for record in dataset.records(include="responses") if record["external_id"] in ids]
    usernames = dataset.server.usernames()
    needed, members = (dataset.votes_needed(), dataset.annotators()) if records else (0, set())
    responses, stranded, passed_over = [], [], []
    for record in records:
        given = [response for response in record["responses"] if response["user_id"] in usernames]
        votes = [response for response in given if _is_vote(response, set_aside)]
        responses += [_response(dataset, record["external_id"], vote, usernames[vote["user_id"]]) for vote in votes]
        if sum(vote["status"] == "submitted" for vote in votes) >= needed:
            continue
        if record["status"] == "completed":
            stranded.append(record["external_id"])
        discards = [response for response in given if response["status"] == "discarded" and response not in votes]
        nobody_is_left = members <= {response["user_id"] for response in (*votes, *discards)}
        if discards and (nobody_is_left or len(discards) >= needed):
            passed_over.append(record["external_id"])
    return Poll(dataset, responses, stranded, passed_over, set(usernames.values()))


def _is_vote(response: Mapping[str, Any], set_aside: Collection[str]) -> bool:
    is_set_aside = response["status"] == "discarded" and response["id"] in set_aside and bool(response["values"])
    return response["status"] == "submitted" or is_set_aside


def _response(dataset: Dataset, record: str, response: Mapping[str, Any], reviewer: str) -> Response:
    answers = dataset.form.answers({name: answer["value"] for name, answer in response["values"].items()})
    return Response(
        id=response["id"],
        filled=FilledForm(item=record, reviewer=reviewer, answers=answers),
        values=response["values"],
        submitted=response["status"] == "submitted",
    )


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:_LISTED]) + ", …" * (len(names) > _LISTED)
