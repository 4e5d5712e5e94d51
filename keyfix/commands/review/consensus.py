"""From the votes on one question to a decision."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal

from pydantic import Field

from judgeaudit.records import Question, Record
from keyfix.commands.review.fixes import agreed_evidence, agreed_rewording
from keyfix.commands.review.form import GOLD_STANDS, GoldVerdict, Vote
from keyfix.commands.review.style import Style


class Decision(Record):
    status: Literal["open", "tied", "decided"]
    verdict: GoldVerdict | None = None  # where more than half gave one
    fix: dict[str, Any] = Field(default_factory=dict)  # the fields of a correction
    backers: tuple[Vote, ...] = ()  # the votes that gave the fix or, with none, the verdict
    why_tied: str | None = None

    @property
    def gold_is_wrong(self) -> bool:
        return self.verdict is not None and self.verdict not in GOLD_STANDS


def decide(
    votes: Sequence[Vote], needed: int, question: Question, citable: Sequence[str] = (), style: Style | None = None
) -> Decision:
    """Once an expert has voted, the crowd's votes no longer count. Experts who differ go by the same rule."""
    experts = [vote for vote in votes if vote.expert]
    if not experts and len(votes) < needed:
        return Decision(status="open")
    voters = sorted(experts or votes, key=lambda vote: vote.reviewer)
    [(verdict, count)] = Counter(verdict_on(question, vote) for vote in voters).most_common(1)
    if 2 * count <= len(voters):
        return Decision(status="tied", why_tied="the experts differ" if experts else "the verdict is split")
    backers = tuple(vote for vote in voters if verdict_on(question, vote) == verdict)
    if verdict in ("ok", "drop", "unanswerable"):
        return Decision(
            status="decided", verdict=verdict, fix={} if verdict == "ok" else {verdict: True}, backers=backers
        )
    agreed = _fix(verdict, voters, question, citable, style or Style())
    if agreed is None:
        why = "the experts gave no usable fix, or several" if experts else "the error is agreed, but no fix is"
        return Decision(status="tied", verdict=verdict, backers=backers, why_tied=why)
    fix, backers = agreed
    return Decision(status="decided", verdict=verdict, fix=fix, backers=backers)


def verdict_on(question: Question, vote: Vote) -> GoldVerdict:
    """To call unanswerable what the key calls unanswerable is to agree with it."""
    return "ok" if question.unanswerable and vote.verdict == "unanswerable" else vote.verdict


def _fix(
    verdict: GoldVerdict, votes: Sequence[Vote], question: Question, citable: Sequence[str], style: Style
) -> tuple[dict[str, Any], tuple[Vote, ...]] | None:
    """The fields of the correction, and the votes that gave them."""
    evidence = agreed_evidence(votes, question, citable)
    fix: dict[str, Any] = {"evidence": evidence.fix} if evidence else {}
    if verdict == "citation":
        return (fix, evidence.backers) if evidence else None
    rewording = agreed_rewording(votes, question, style)
    if rewording is None:
        return None
    if rewording.fix.question:
        fix["question"] = rewording.fix.question
    if golds := rewording.fix.golds:
        fix["gold"] = golds[0] if len(golds) == 1 else golds
        if question.unanswerable:
            fix["unanswerable"] = False
    return fix, rewording.backers
