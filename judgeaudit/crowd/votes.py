"""What people have submitted, on any form."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from judgeaudit.pages import count
from judgeaudit.records import Record


class Submission(Record):
    """One person's filled form for one item. Each form has a subclass, with a field for each of its questions."""

    item: str
    reviewer: str

    @property
    def seat(self) -> tuple[object, ...]:
        """Of submissions that have the same seat, only one counts."""
        return self.item, self.reviewer.casefold()


class FilledForm(Submission):
    """A submission as a sheet or the server gives it. Its `item` is the record's id."""

    answers: dict[str, str]


S = TypeVar("S", bound=Submission)


def latest(votes: Iterable[S]) -> list[S]:
    """One vote a person an item, however the name is capitalised."""
    spellings: dict[str, str] = {}
    kept = {}
    for vote in votes:
        name = spellings.setdefault(vote.reviewer.casefold(), vote.reviewer)
        kept[vote.seat] = vote.model_copy(update={"reviewer": name})
    return list(kept.values())


def with_new_sheets(kept: Sequence[S], new: Sequence[S], warnings: list[str]) -> list[S]:
    """A sheet replaces what the same person said before of the same record."""
    merged = latest([*kept, *new])
    replaced = Counter(vote.reviewer for vote in set(kept) - set(merged))
    warnings += [f"{name}'s sheet replaced {count(n, 'earlier vote')}." for name, n in sorted(replaced.items())]
    return merged
