"""The review folder. It needs neither the key nor the screen again, and holds no path, so it can be moved."""

from collections.abc import Iterable
from pathlib import Path

from judgeaudit.crowd.forms import Page
from judgeaudit.crowd.storage import Versioned, read_stored, write_stored
from judgeaudit.crowd.venues import Venue
from judgeaudit.errors import InputError
from judgeaudit.records import Question
from keyfix.commands.review.form import Vote
from keyfix.commands.review.plan import Item, Plan

_REVIEW = "review.json"
_SHEET_VOTES = "sheet-votes.json"


class Review(Versioned):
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


class _SheetVotes(Versioned):
    votes: tuple[Vote, ...] = ()


def holds_review(folder: Path) -> bool:
    return (folder / _REVIEW).is_file()


def read_review(folder: Path) -> Review:
    if not holds_review(folder):
        raise InputError(f"{folder} has no {_REVIEW}. Give the --out folder of `keyfix review push`.")
    return read_stored(folder / _REVIEW, Review)


def write_review(folder: Path, review: Review) -> None:
    write_stored(folder / _REVIEW, review)


def read_sheet_votes(folder: Path) -> list[Vote]:
    path = folder / _SHEET_VOTES
    return list(read_stored(path, _SheetVotes).votes) if path.exists() else []


def write_sheet_votes(folder: Path, votes: Iterable[Vote]) -> None:
    write_stored(folder / _SHEET_VOTES, _SheetVotes(votes=tuple(votes)))
