"""People's votes, and the label that they give each record."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import yaml

from judgeaudit.crowd.forms import Form, read_annotation
from judgeaudit.crowd.storage import Versioned, read_stored, write_stored
from judgeaudit.crowd.votes import FilledForm, Submission, latest
from judgeaudit.records import Record
from judgeaudit.stats import Rate, fleiss_kappa, rate

Given = Literal["right", "wrong", "cant_tell", "gold_wrong"]
Label = Literal[Given, "split", "missing"]

_FILE = "labels.json"
_MODEL = "model"


class LabelVote(Submission):
    human: Given
    note: str | None = None

    @classmethod
    def of(cls, filled: FilledForm) -> "LabelVote":
        return cls.model_validate({"item": filled.item, "reviewer": filled.reviewer, **filled.answers})


class StoredVotes(Versioned):
    sheets: tuple[LabelVote, ...] = ()
    server: tuple[LabelVote, ...] = ()  # as of the last pull

    def write(self, folder: Path) -> None:
        write_stored(folder / _FILE, self)

    @classmethod
    def read(cls, folder: Path) -> "StoredVotes":
        return read_stored(folder / _FILE, cls) if (folder / _FILE).exists() else cls()


class ReviewerAgreement(Record):
    """On the records that two or more people labelled."""

    unanimous: Rate
    fleiss_kappa: float | None


class Labels:
    def __init__(self, votes: Iterable[LabelVote]) -> None:
        self.votes: defaultdict[str, list[LabelVote]] = defaultdict(list)  # by record
        for vote in sorted(latest(votes), key=lambda vote: vote.reviewer):
            self.votes[vote.item].append(vote)
        self.reviewers = Counter(vote.reviewer for own in self.votes.values() for vote in own)

    def of(self, record: str) -> Label:
        """What most of those who could tell said."""
        given = [vote.human for vote in self.votes.get(record, ())]
        sure = [label for label in given if label != "cant_tell"]
        if not sure:
            return "cant_tell" if given else "missing"
        [(label, votes)] = Counter(sure).most_common(1)
        return label if 2 * votes > len(sure) else "split"

    def is_right(self, record: str) -> bool | None:
        return {"right": True, "wrong": False}.get(self.of(record))

    @property
    def by_a_model(self) -> bool:
        """A reviewer named `model`, or `model:NAME`, is no person."""
        return any(name.casefold().partition(":")[0] == _MODEL for name in self.reviewers)

    def agreement(self) -> ReviewerAgreement | None:
        shared = [[vote.human for vote in own] for own in self.votes.values() if len(own) > 1]
        if not shared:
            return None
        fewest = min(map(len, shared))
        return ReviewerAgreement(
            unanimous=rate([len(set(given)) == 1 for given in shared]),
            fleiss_kappa=fleiss_kappa([given[:fewest] for given in shared]),
        )


def read_labels(folder: Path) -> Labels:
    stored = StoredVotes.read(folder)
    return Labels([*stored.server, *stored.sheets])


def load_form() -> Form:
    form = yaml.safe_load(read_annotation("label-form.yaml"))
    return Form(
        name="draw", guidelines=read_annotation("label-guidelines.md"), wide_fields=("evidence", "answer"), **form
    )
