"""A review and its votes, counted: each item's decision, the corrections, and what goes to the experts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from judgeaudit.crowd.forms import Page
from judgeaudit.crowd.votes import latest
from keyfix.commands.review.consensus import Decision, decide
from keyfix.commands.review.folder import Review
from keyfix.commands.review.form import Vote
from keyfix.commands.review.plan import Item
from keyfix.commands.review.reviewers import control_accuracy, is_poor
from keyfix.commands.review.style import Style
from keyfix.corrections import Correction, Values

_HELD = Decision(status="tied", why_tied="the crowd has met it as a control")
_RETURNED = "Returned: an expert found an error here and gave no usable fix. Vote again, with the fix written out."
_REASONS = {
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
    counted: list[Vote]
    left_out: list[Vote]
    decision: Decision


class Tally:
    def __init__(self, review: Review, votes: Iterable[Vote]) -> None:
        """Of one person's votes on an item, the last given counts."""
        self.review = review
        items = {item.id: item for item in review.plan.live}
        self.votes = sorted(latest(vote for vote in votes if vote.item in items), key=lambda vote: vote.reviewer)
        self.accuracy = control_accuracy(self.votes, items)
        self.poor = {reviewer for reviewer, accuracy in self.accuracy.items() if is_poor(accuracy)}
        cast = defaultdict(list)
        for vote in self.votes:
            cast[vote.item].append(vote)
        self._before_crowd = {item.id for item in review.plan.for_crowd}
        self._style = Style(gold for question in review.questions.values() for gold in question.golds)
        self.ballots = [self._ballot(item, cast[item.id]) for item in items.values()]
        self.real = [ballot for ballot in self.ballots if not ballot.item.control]

    def having(self, status: str) -> list[Ballot]:
        """Real questions only: a control is never decided, escalated or corrected."""
        return [ballot for ballot in self.real if ballot.decision.status == status]

    @property
    def short(self) -> list[Ballot]:
        """Those that lack votes and hold one that was left out. Controls too: whoever fills in must meet some."""
        return [ballot for ballot in self.ballots if ballot.left_out and ballot.decision.status == "open"]

    @property
    def unfinished(self) -> list[tuple[Item, Vote]]:
        """Experts' votes that leave a tie standing because they name an error and give no usable fix."""
        return [
            (ballot.item, vote)
            for ballot in self.having("tied")
            for vote in ballot.counted
            if vote.expert and self._decide(ballot.item, [vote]).status == "tied"
        ]

    def corrections(self) -> list[Correction]:
        decided = self.having("decided")
        fixed = {ballot.item.question_id: ballot for ballot in decided if ballot.decision.fix}
        return [self._correction(fixed[id_], len(decided)) for id_ in self.review.questions if id_ in fixed]

    def expert_pages(self) -> dict[str, Page]:
        returned = {item.id: _RETURNED for item, _ in self.unfinished}
        return {
            ballot.item.expert_id: self.review.pages[ballot.item.id]
            | {
                "votes": "\n\n".join(
                    [
                        returned.get(ballot.item.id) or f"Tied: {ballot.decision.why_tied}.",
                        *map(describe, ballot.counted),
                    ]
                ),
                "opinions": self.review.opinions.get(ballot.item.question_id) or "(Nothing against the gold.)",
            }
            for ballot in self.having("tied")
        }

    def row(self, ballot: Ballot) -> dict[str, Any]:
        item, decision = ballot.item, ballot.decision
        votes = [(vote, True) for vote in ballot.counted] + [(vote, False) for vote in ballot.left_out]
        return self.review.row(item) | {
            "status": "control" if item.control else decision.status,
            "verdict": decision.verdict,
            "fix": {} if item.control else decision.fix,
            "why_tied": None if item.control else decision.why_tied,
            "votes": [vote.model_dump(exclude={"item"}) | {"counted": counted} for vote, counted in votes],
        }

    def _ballot(self, item: Item, votes: list[Vote]) -> Ballot:
        counted = [vote for vote in votes if vote.expert or vote.reviewer not in self.poor]
        decision = self._decide(item, counted)
        if decision.status == "open" and item.id not in self._before_crowd:
            decision = _HELD
        return Ballot(item, counted, [vote for vote in votes if vote not in counted], decision)

    def _decide(self, item: Item, votes: Sequence[Vote]) -> Decision:
        review = self.review
        question = item.shown(review.question(item))
        return decide(votes, review.plan.votes_needed, question, review.citable(item), self._style)

    def _correction(self, ballot: Ballot, reviewed: int) -> Correction:
        question, decision = self.review.question(ballot.item), ballot.decision
        was = Values.of(question, ["text", "golds", *decision.fix])
        notes = dict.fromkeys(vote.note for vote in decision.backers if vote.note)
        names = ", ".join(vote.reviewer for vote in decision.backers)
        return Correction.model_validate(
            {
                "id": question.id,
                **decision.fix,
                "error_type": _error_type(decision),
                "reason": " / ".join(notes) or _REASONS[str(decision.verdict)],
                "decided_by": f"expert: {names}" if decision.backers[0].expert else f"crowd: {names}",
                "was": was,
                "found_by": ballot.item.found_by,
                "reviewed": reviewed,
            }
        )


def describe(vote: Vote) -> str:
    details = vote.model_dump(exclude={"item", "reviewer", "expert", "verdict"}, exclude_none=True)
    lines = [f"{name.replace('_', ' ')}: {answer}" for name, answer in details.items()]
    return "\n".join([f"{vote.reviewer}{' (expert)' * vote.expert}: {vote.verdict}", *lines])


def _error_type(decision: Decision) -> str | None:
    """The type most often named. `citation` goes with that verdict alone: it marks an error that changes no score."""
    if decision.verdict == "citation":
        return "citation"
    named = Counter(sorted(vote.error_type for vote in decision.backers if vote.error_type not in (None, "citation")))
    return next((name for name, _ in named.most_common(1)), "ambiguous" if decision.verdict == "ambiguous" else None)
