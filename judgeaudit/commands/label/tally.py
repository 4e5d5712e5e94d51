"""The label that people's votes give each drawn answer, and the votes that are still wanted.

A second or third look at an answer is a record of its own with the same page, so whoever takes it sees no earlier vote.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Literal, cast

from judgeaudit.commands.label.draw import Draw, read_draw
from judgeaudit.crowd import Survey, Vote, Want, check_voters, digest, load_form, person, read_votes
from judgeaudit.records import Record
from judgeaudit.stats import Rate, fleiss_kappa, rate, weighted_rate

Label = Literal["right", "wrong", "cant_tell", "gold_wrong", "split", "missing"]

_TRUTHS: dict[Label, bool] = {"right": True, "wrong": False}
_LOOKS = 3
_SPOT_CHECKS = 0.08  # This share of the labels gets a second look whatever they say.
_MODEL = "model"


class ReviewerAgreement(Record):
    """How far reviewers agree on the records that two or more of them labelled."""

    unanimous: Rate
    fleiss_kappa: float | None


class Tally:
    """All that follows from a draw and its votes."""

    def __init__(self, draw: Draw, votes: Sequence[Vote]) -> None:
        self.draw = draw
        self.standings = check_voters(votes, self._passes)
        self.left_out = sorted(name for name, standing in self.standings.items() if standing.left_out)
        self.reviewers = dict(sorted(Counter(vote.reviewer for vote in votes).items()))
        self._counted: defaultdict[str, list[Vote]] = defaultdict(list)
        for vote in votes:
            if vote.reviewer not in self.left_out:
                self._counted[vote.record].append(vote)

    @classmethod
    def read(cls, folder: Path) -> "Tally":
        return cls(read_draw(folder), read_votes(folder))

    def votes(self, record: str) -> list[Vote]:
        """List the votes that count for an answer, those of its first look first."""
        return [vote for look in looks_at(record) for vote in self._counted.get(look, ())]

    def label(self, record: str) -> Label:
        """Return what most of those who could tell said. An answer that lacks some of its reviewers has no label."""
        if self._lacks(record):
            return "missing"
        sure = [label for label in map(said, self.votes(record)) if label != "cant_tell"]
        if not sure:
            return "cant_tell"
        [(label, votes)] = Counter(sure).most_common(1)
        return label if 2 * votes > len(sure) else "split"

    def is_right(self, record: str) -> bool | None:
        return _TRUTHS.get(self.label(record))

    @cached_property
    def disputed(self) -> set[str]:
        """The records whose gold somebody called wrong."""
        answers = self.draw.pages.keys() - self.draw.controls.keys()
        return {record for record in answers if "gold_wrong" in map(said, self.votes(record))}

    @cached_property
    def open(self) -> list[str]:
        """The drawn answers that have no label yet."""
        return [record for record in self.draw.records if self._lacks(record)]

    @cached_property
    def further_looks(self) -> dict[str, Want]:
        """The second and third looks that are wanted. Labels that came in a plain table are taken as they are."""
        wanted = {}
        for record in self.draw.records:
            votes = self.votes(record)
            if self._lacks(record) or not any(map(_is_from_a_page, votes)):
                continue
            is_doubted = len(votes) == 1 and said(votes[0]) in _TRUTHS and self._second_look_chance(record) > 0
            is_split = self.label(record) == "split" and len(votes) <= max(_LOOKS - 1, self.draw.votes_needed)
            unused = [look for look in looks_at(record) if look not in self._counted]
            if unused and (is_doubted or is_split):
                wanted[unused[0]] = self._want(1, votes)
        return wanted

    @cached_property
    def wanted(self) -> dict[str, Want]:
        """Every record that still wants votes: first looks, controls, and second and third looks."""
        controls = self.draw.controls if self.open or self._used_pages else {}
        first = [record for record in (*self.open, *controls) if self._lacks(record)]
        # In Argilla, whoever joins while answers are open is offered every control, so that each reviewer is checked.
        offered = dict.fromkeys(controls if self.open and self.draw.place else (), Want(votes=0))
        lacking = {record: self._want(self._lacks(record), self.votes(record)) for record in first}
        return offered | lacking | self.further_looks

    @property
    def waiting(self) -> int:
        """Count the votes that are still wanted. Those may call for further looks in turn."""
        return sum(want.votes for want in self.wanted.values())

    @property
    def unchecked(self) -> bool:
        """Say whether labels are in whose controls or second looks are not."""
        return self._used_pages and bool(self.further_looks or any(map(self._lacks, self.draw.controls)))

    @property
    def by_a_model(self) -> bool:
        """Say whether any vote that counts is by a reviewer named `model` or `model:NAME`."""
        return any(person(name).partition(":")[0] == _MODEL for name in self.reviewers.keys() - self.left_out)

    def slip_rate(self) -> Rate:
        """Estimate the share of first votes that further votes overturn. A spot check stands for those not made."""
        slips, weights = [], []
        for record in self.draw.records:
            votes, label = self.votes(record), self.label(record)
            first = [said(vote) for vote in votes[: self.draw.votes_needed] if said(vote) in _TRUTHS]
            if len(votes) > 1 and first and label in _TRUTHS and (chance := self._second_look_chance(record)):
                slips.append(sum(own != label for own in first) / len(first))
                weights.append(1 / chance)
        return weighted_rate(slips, weights)

    def agreement(self) -> ReviewerAgreement | None:
        """Measure agreement on first looks alone, since the doubtful labels are picked for the later ones."""
        first_looks = (self._counted.get(record, ()) for record in self.draw.records)
        shared = [list(map(said, votes)) for votes in first_looks if len(votes) > 1]
        if not shared:
            return None
        fewest = min(map(len, shared))
        return ReviewerAgreement(
            unanimous=rate([len(set(given)) == 1 for given in shared]),
            fleiss_kappa=fleiss_kappa([given[:fewest] for given in shared]),
        )

    @cached_property
    def _used_pages(self) -> bool:
        return any(_is_from_a_page(vote) for votes in self._counted.values() for vote in votes)

    @cached_property
    def _firm_verdicts(self) -> set[tuple[str, bool | None]]:
        return {(unit.record, unit.lot.firm) for system in self.draw.systems for unit in system.drawn}

    def _second_look_chance(self, record: str) -> float:
        """Return the chance with which an answer was picked for more than one vote, or 0 if it was not picked."""
        first = _TRUTHS.get(said(self.votes(record)[0]))
        if self.draw.votes_needed > 1 or (record, not first) in self._firm_verdicts:
            return 1
        lot = int(digest("spot check", self.draw.seed, record)[1:5], 16) / 16**4
        return _SPOT_CHECKS if lot < _SPOT_CHECKS else 0

    def _lacks(self, record: str) -> int:
        return max(0, self.draw.votes_needed - len(self._counted.get(record, ())))

    def _want(self, votes: int, earlier: Sequence[Vote]) -> Want:
        return Want(votes=votes, avoid=frozenset(vote.reviewer for vote in earlier))

    def _passes(self, vote: Vote) -> bool | None:
        """Say whether a vote on a control is right. One that takes no side is held against nobody."""
        truth, given = self.draw.controls.get(vote.record), _TRUTHS.get(said(vote))
        return None if truth is None or given is None else truth == given


def survey_of(draw: Draw) -> Survey:
    """Describe the draw to the code that asks people, with every look that an answer could get."""
    form = load_form("draw", "label-form.yaml", "label-guidelines.md")
    later = dict(sorted(_later_looks(draw)))
    pages = draw.pages | {look: draw.pages[record] for look, record in later.items()}
    return Survey(form, pages, draw.votes_needed, draw.place, sheet="labels")


def said(vote: Vote) -> Label:
    return cast(Label, vote.answers["human"])


@cache
def looks_at(record: str) -> tuple[str, ...]:
    """List the records of the first, second and third look at an answer."""
    return record, *(digest("look", number, record) for number in range(2, _LOOKS + 1))


def _later_looks(draw: Draw) -> Iterator[tuple[str, str]]:
    return ((look, record) for record in draw.pages if record not in draw.controls for look in looks_at(record)[1:])


def _is_from_a_page(vote: Vote) -> bool:
    return vote.source != "table"
