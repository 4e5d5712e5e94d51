"""The review folder. It needs neither the key nor the screen again, and holds no path, so it can be moved."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from judgeaudit.errors import InputError
from judgeaudit.records import Question, Record
from keyfix.commands.review.form import Vote
from keyfix.commands.review.pages import Page
from keyfix.commands.review.plan import Item, Plan

FORMAT = 1

_REVIEW = "review.json"
_SHEET_VOTES = "sheet-votes.json"


class Venue(Record):
    """Where on an Argilla server a review is."""

    dataset: str
    workspace: str

    @property
    def expert_dataset(self) -> str:
        return f"{self.dataset}-experts"

    @property
    def expert_workspace(self) -> str:
        return f"{self.workspace}-experts"


class Review(Record):
    format: int = FORMAT
    key_name: str
    key_size: int
    place: Venue | None = None  # None where the review is by sheet
    plan: Plan
    questions: dict[str, Question]  # by question id, as the key has them
    opinions: dict[str, str]  # the screen's and the council's, by question id
    pages: dict[str, Page]  # by item id
    passage_ids: dict[str, tuple[str, ...]]  # by group

    def question(self, item: Item) -> Question:
        return self.questions[item.question_id]

    def citable(self, item: Item) -> tuple[str, ...]:
        return self.passage_ids.get(self.question(item).group or "", ())

    def row(self, item: Item) -> dict[str, object]:
        """A line of cases.jsonl. A control goes by its record's id: it is not the question that it was made from."""
        return {
            "id": item.id if item.control else item.question_id,
            "record": item.id,
            **item.shown(self.question(item)).columns(),
            "role": item.role,
            "planted": item.planted is not None,
            "found_by": item.found_by,
        }


class _SheetVotes(Record):
    format: int = FORMAT
    votes: tuple[Vote, ...] = ()


Stored = TypeVar("Stored", Review, _SheetVotes)


def holds_review(folder: Path) -> bool:
    return (folder / _REVIEW).is_file()


def read_review(folder: Path) -> Review:
    if not holds_review(folder):
        raise InputError(f"{folder} has no {_REVIEW}. Give the --out folder of `keyfix review push`.")
    return _read(folder / _REVIEW, Review)


def write_review(folder: Path, review: Review) -> None:
    _write(folder / _REVIEW, review)


def read_sheet_votes(folder: Path) -> list[Vote]:
    path = folder / _SHEET_VOTES
    return list(_read(path, _SheetVotes).votes) if path.exists() else []


def write_sheet_votes(folder: Path, votes: Iterable[Vote]) -> None:
    _write(folder / _SHEET_VOTES, _SheetVotes(votes=tuple(votes)))


def check_format(version: int, what: object) -> None:
    if version > FORMAT:
        raise InputError(f"{what} has format {version}, from a later judgeaudit. Upgrade to read it.")


def write_whole(path: Path, write: Callable[[Path], object]) -> None:
    """An interrupted write leaves the earlier file as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    aside = path.with_name(f".writing-{path.name}")
    write(aside)
    aside.replace(path)


def _read(path: Path, model: type[Stored]) -> Stored:
    try:
        stored = json.loads(path.read_bytes())
        check_format(stored["format"], path)
        return model.model_validate(stored)
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged. Restore it from a copy.") from error


def _write(path: Path, stored: Record) -> None:
    write_whole(path, lambda aside: aside.write_text(json.dumps(stored.model_dump(mode="json")), encoding="ascii"))
