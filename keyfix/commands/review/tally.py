"""A review and its votes, counted: each item's decision, what is still wanted, and the corrections."""

import json
from codecs import BOM_UTF8
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from judgeaudit.crowd import Page, Vote, Want, check_voters
from judgeaudit.formats.run_folders import Content, changed_files
from judgeaudit.stats import rate
from keyfix.commands.review.consensus import GOLD_STANDS, Decision, ReviewVote, Style, decide
from keyfix.commands.review.plan import Item, Review
from keyfix.corrections import FILE, Correction, ErrorReport, Values, correction_line

LEAST_ACCURACY = 0.8
FEWEST_CONTROLS = 5

_DECIDED = ".decided.jsonl"  # This has the lines that the last pull wrote, which tells them from the user's.
_HELD = Decision(status="tied", why_tied="the crowd has met it as a control")
_REASONS = {
    "ok": "Reviewers found the gold to be right.",
    "wrong": "The gold was voted wrong.",
    "ambiguous": "The question had more than one fair answer.",
    "unanswerable": "The source does not hold the answer.",
    "citation": "The cited passages are not the ones that show the answer.",
    "drop": "No small change mends the question.",
}


@dataclass(frozen=True)
class Ballot:
    """One item, with every vote on it and the decision."""

    item: Item
    counted: list[ReviewVote]
    left_out: list[ReviewVote]
    decision: Decision


class ReviewTally:
    """The decisions that follow from a review's votes."""

    def __init__(self, review: Review, votes: Sequence[Vote]) -> None:
        self.review = review
        items = {item.id: item for item in review.plan.live}
        standings = check_voters(
            (vote for vote in votes if vote.record in items),
            lambda vote: passes(vote.answers["verdict"], items[vote.record]),
            is_poor,
        )
        self.poor = {name for name, standing in standings.items() if standing.left_out}
        cast = defaultdict(list)
        for vote in sorted(votes, key=lambda vote: vote.reviewer):
            fields = {"reviewer": vote.reviewer, "expert": vote.record not in items}
            cast[vote.record].append(ReviewVote.model_validate(vote.answers | fields))
        self._before_crowd = {item.id for item in review.plan.for_crowd}
        self._style = Style(gold for question in review.questions.values() for gold in question.golds)
        self.ballots = [self._ballot(item, cast[item.id] + cast[item.expert_id]) for item in items.values()]
        self.real = [ballot for ballot in self.ballots if not ballot.item.control]

    def having(self, status: str) -> list[Ballot]:
        """List the real questions in a state. A control is never decided, escalated or corrected."""
        return [ballot for ballot in self.real if ballot.decision.status == status]

    def wanted(self) -> dict[str, Want]:
        """Return the records that still need votes. While any does, the controls are offered to newcomers too."""
        needed = self.review.plan.votes_needed
        return {
            ballot.item.id: Want(max(needed - len(ballot.counted), 0), [vote.reviewer for vote in ballot.counted])
            for ballot in (self.ballots if self.having("open") else ())
            if ballot.item.control or ballot.decision.status == "open"
        }

    def returned(self, ballot: Ballot) -> dict[str, str]:
        """Name the experts whose own vote could settle nothing, each with the cause."""
        alone = {vote.reviewer: self._decide(ballot.item, [vote]) for vote in ballot.counted if vote.expert}
        return {name: decision.why_tied for name, decision in alone.items() if decision.why_tied}

    def expert_page(self, ballot: Ballot) -> Page:
        causes = [
            f"Returned to {name}: {why}. Vote again, with the fix." for name, why in self.returned(ballot).items()
        ]
        votes = [*(causes or [f"Tied: {ballot.decision.why_tied}."]), *map(describe, ballot.counted)]
        opinions = self.review.opinions.get(ballot.item.question_id) or "(Nothing against the gold.)"
        return {"votes": "\n\n".join(votes), **self.review.pages[ballot.item.id], "opinions": opinions}

    def turned_down(self, ballot: Ballot) -> list[ErrorReport]:
        """List the reports that a decision goes against. A mended citation upholds none that proposes another gold."""
        reports = () if ballot.decision.gold_is_wrong else self.review.reports.get(ballot.item.question_id, ())
        return [report for report in reports if report.gold or not ballot.decision.fix]

    def corrections(self) -> list[Correction]:
        """List the decided fixes, and the community's reports that were turned down, in the key's order."""
        decided = {ballot.item.question_id: ballot for ballot in self.having("decided")}
        ballots = [decided[id_] for id_ in self.review.questions if id_ in decided]
        return [line for ballot in ballots for line in self._lines(ballot, reviewed=len(decided))]

    def row(self, ballot: Ballot) -> dict[str, Any]:
        item, decision = ballot.item, ballot.decision
        votes = [(vote, True) for vote in ballot.counted] + [(vote, False) for vote in ballot.left_out]
        return self.review.row(item) | {
            "status": "control" if item.control else decision.status,
            "verdict": decision.verdict,
            "fix": {} if item.control else decision.fix,
            "why_tied": None if item.control else decision.why_tied,
            "votes": [vote.model_dump() | {"counted": counted} for vote, counted in votes],
        }

    def _ballot(self, item: Item, votes: list[ReviewVote]) -> Ballot:
        counted = [vote for vote in votes if vote.expert or vote.reviewer not in self.poor]
        decision = self._decide(item, counted)
        if decision.status == "open" and item.id not in self._before_crowd:
            decision = _HELD
        return Ballot(item, counted, [vote for vote in votes if vote not in counted], decision)

    def _decide(self, item: Item, votes: Sequence[ReviewVote]) -> Decision:
        review = self.review
        question = item.shown(review.question(item))
        return decide(votes, review.plan.votes_needed, question, review.citable(item), self._style)

    def _lines(self, ballot: Ballot, reviewed: int) -> Iterator[Correction]:
        question, decision = self.review.question(ballot.item), ballot.decision
        notes = " / ".join(dict.fromkeys(vote.note for vote in decision.backers if vote.note))
        names = ", ".join(vote.reviewer for vote in decision.backers)
        decided_by = f"expert: {names}" if decision.backers[0].expert else f"crowd: {names}"
        line = partial(Correction, id=question.id, decided_by=decided_by, found_by=ballot.item.found_by)
        refused = tuple(self.turned_down(ballot))
        if decision.fix:
            yield line(
                **decision.fix,
                error_type=_error_type(decision),
                reason=notes or _REASONS[str(decision.verdict)],
                was=Values(**Values.of(question, ["text", "golds", *decision.fix])),
                reports=tuple(one for one in self.review.reports.get(question.id, ()) if one not in refused),
                reviewed=reviewed,
            )
        if refused:
            yield line(status="rejected", reason=notes or _REASONS["ok"], reports=refused, reviewed=reviewed)


def passes(verdict: str, item: Item) -> bool | None:
    """Tell whether a verdict on a control is right, or return None for a real question. `citation` counts as `ok`."""
    return verdict != "cant_tell" and (verdict in GOLD_STANDS) == (item.planted is None) if item.control else None


def is_poor(marks: Sequence[bool]) -> bool:
    """Tell whether a reviewer missed too many controls. The bar is low, since it is hard to check a gold."""
    return len(marks) >= FEWEST_CONTROLS and rate(marks).interval[1] < LEAST_ACCURACY


def corrections_files(tally: ReviewTally, folder: Path, warnings: list[str]) -> Mapping[str, Content]:
    """Return corrections.jsonl with the lines that the user added or edited kept, and a copy of our own lines."""
    ours = {correction_line(one).encode(): one.id for one in tally.corrections()}
    theirs = _users_lines(folder, ours)
    if overruled := sorted({str(_parsed(line).get("id")) for line in theirs}.intersection(ours.values())):
        warnings.append(
            f"Your lines in {FILE} stand in place of what the reviewers decided for {', '.join(overruled)}. "
            "The figures here count their decision. Delete your line to take it."
        )
    lines = [*(line for line, id_ in ours.items() if id_ not in overruled), *(line + b"\n" for line in theirs)]
    return {
        FILE: lambda path: path.write_bytes(b"".join(lines)),
        _DECIDED: lambda path: path.write_bytes(b"".join(ours)),
    }


def _users_lines(folder: Path, ours: Iterable[bytes]) -> list[bytes]:
    """Find the lines of a folder's corrections that no pull wrote."""

    def lines(name: str) -> list[bytes]:
        text = (folder / name).read_bytes() if (folder / name).is_file() else b""
        return [line for line in text.removeprefix(BOM_UTF8).splitlines() if line.strip()]

    known = [*ours, *lines(_DECIDED)]
    if not (folder / _DECIDED).is_file() and FILE not in changed_files(folder):  # An earlier release kept no copy.
        known += [line for line in lines(FILE) if "reviewed" in _parsed(line)]
    written = list(map(_substance, known))
    return [line for line in lines(FILE) if _substance(line) not in written]


def _substance(line: bytes) -> dict[str, Any]:
    """Return what a line says, without the fields that change from pull to pull or from release to release."""
    return {"status": "accepted"} | _parsed(line) | {"format": None, "reviewed": None}


def _parsed(line: bytes) -> dict[str, Any]:
    """Read a line of corrections. One that cannot be read is kept as it is, for `apply` to point out."""
    try:
        return dict(json.loads(line))
    except (ValueError, TypeError):
        return {}


def describe(vote: ReviewVote) -> str:
    details = vote.model_dump(exclude={"reviewer", "expert", "verdict"}, exclude_none=True)
    lines = [f"{name.replace('_', ' ')}: {answer}" for name, answer in details.items()]
    return "\n".join([f"{vote.reviewer}{' (expert)' * vote.expert}: {vote.verdict}", *lines])


def _error_type(decision: Decision) -> str | None:
    """Return the type most often named. `citation` goes with that verdict alone, since it changes no score."""
    if decision.verdict == "citation":
        return "citation"
    named = Counter(sorted(vote.error_type for vote in decision.backers if vote.error_type not in (None, "citation")))
    return next((name for name, _ in named.most_common(1)), "ambiguous" if decision.verdict == "ambiguous" else None)
