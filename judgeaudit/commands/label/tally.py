"""The label that people's votes give each drawn answer, and the votes that are still wanted.

A second or third look at an answer is a record of its own with the same page, so whoever takes it sees no earlier vote.

Careful people differ over a pair, so a vote against the judge is no sign of a slip, and looking again at just those
would pull the win rates towards the judge's. So pairs get second looks only at random, and their votes are averaged.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from statistics import fmean
from typing import cast

from judgeaudit.commands.label.draw import Draw, SystemDraw, read_draw
from judgeaudit.commands.label.kinds import VALUES, Label, label_of
from judgeaudit.crowd import MODEL, Survey, Vote, Want, check_voters, digest, load_form, person, read_votes
from judgeaudit.records import Record
from judgeaudit.stats import Rate, fleiss_kappa, rate, weighted_rate

_LOOKS = 3
_SPOT_CHECKS = 0.08  # This share of the labels gets a second look whatever they say.
_MOST_CHECKS, _LOOKS_A_CHECK = 8, 3  # A later round has a control for every three records, and at most eight.


class ReviewerAgreement(Record):
    """How far reviewers agree on the records that two or more of them labelled."""

    unanimous: Rate
    fleiss_kappa: float | None


class Tally:
    """All that follows from a draw and its votes."""

    def __init__(self, draw: Draw, votes: Sequence[Vote]) -> None:
        self.draw = draw
        self._control_of = {look: record for record in draw.controls for look in looks_at(record)}
        self._first_seen: dict[tuple[str, str], Vote] = {}
        for vote in votes:
            self._first_seen.setdefault((self._control_of.get(vote.record, ""), vote.reviewer), vote)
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
        if self.draw.kind == "pair":
            return label_of(fmean(VALUES[label] for label in sure), "pair")
        [(label, votes)] = Counter(sure).most_common(1)
        return label if 2 * votes > len(sure) else "split"

    def is_right(self, record: str) -> bool | None:
        """Say whether the answer is right, the criterion is met, or the pair's first answer is no worse."""
        return None if (value := self.value(record)) is None else value >= VALUES["tie"]

    def value(self, record: str) -> float | None:
        """Give a label as a number, or None if it is undecided. A pair has the mean of its votes."""
        if self.label(record) not in VALUES or self.draw.kind != "pair":
            return VALUES.get(self.label(record))
        return fmean(VALUES[label] for label in map(said, self.votes(record)) if label in VALUES)

    def values(self, system: SystemDraw) -> dict[str, float | None]:
        """Give the value of each drawn unit's label. A pair's is what its own `a` earns, wherever that was shown."""
        values = ((unit, self.value(unit.record)) for unit in system.drawn)
        return {unit.id: 1 - value if unit.swapped and value is not None else value for unit, value in values}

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
            is_doubted = len(votes) == 1 and said(votes[0]) in VALUES and self._second_look_chance(record) > 0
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
        wanted = offered | lacking | self.further_looks
        return wanted | self._later_checks(wanted)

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
        return any(person(name).partition(":")[0] == MODEL for name in self.reviewers.keys() - self.left_out)

    def slip_rate(self) -> Rate:
        """Estimate the share of first votes that further votes overturn. A spot check stands for those not made."""
        slips, weights = [], []
        for record in self.draw.records:
            votes, label = self.votes(record), self.label(record)
            first = [said(vote) for vote in votes[: self.draw.votes_needed] if said(vote) in VALUES]
            if len(votes) > 1 and first and label in VALUES and (chance := self._second_look_chance(record)):
                # No vote on a pair overturns another, so there the first is held against the last.
                first, label = (first[:1], said(votes[-1])) if self.draw.kind == "pair" else (first, label)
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
        first = VALUES.get(said(self.votes(record)[0]))
        if self.draw.votes_needed > 1 or (self.draw.kind != "pair" and (record, not first) in self._firm_verdicts):
            return 1
        lot = int(digest("spot check", self.draw.seed, record)[1:5], 16) / 16**4
        return _SPOT_CHECKS if lot < _SPOT_CHECKS else 0

    def _later_checks(self, wanted: Mapping[str, Want]) -> dict[str, Want]:
        """Offer some controls again in a later round, whose reviewer may have seen none. No label waits on them."""
        controls = len(wanted.keys() & self.draw.controls.keys())
        short = min(_MOST_CHECKS, math.ceil((len(wanted) - controls) / _LOOKS_A_CHECK)) - controls
        answered = [record for record in self.draw.controls if record in self._counted and record not in wanted]
        answered.sort(key=lambda record: len(self.votes(record)))
        unused = ((next((look for look in looks_at(one) if look not in self._counted), None), one) for one in answered)
        return dict([(look, self._want(0, self.votes(record))) for look, record in unused if look][: max(0, short)])

    def _lacks(self, record: str) -> int:
        return max(0, self.draw.votes_needed - len(self._counted.get(record, ())))

    def _want(self, votes: int, earlier: Sequence[Vote]) -> Want:
        return Want(votes=votes, avoid=frozenset(vote.reviewer for vote in earlier))

    def _passes(self, vote: Vote) -> bool | None:
        """Say whether a person's first vote on a control is right. One that decides nothing is held against nobody."""
        control, given = self._control_of.get(vote.record), VALUES.get(said(vote))
        if control is None or given is None or self._first_seen[control, vote.reviewer] is not vote:
            return None
        return given == self.draw.controls[control]


def survey_of(draw: Draw) -> Survey:
    """Describe the draw to the code that asks people, with every look that an answer could get."""
    form = load_form("draw", f"label-{draw.kind}-form.yaml", f"label-{draw.kind}-guidelines.md", "label-guidelines.md")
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
    return ((look, record) for record in draw.pages for look in looks_at(record)[1:])


def _is_from_a_page(vote: Vote) -> bool:
    return vote.source != "table"
