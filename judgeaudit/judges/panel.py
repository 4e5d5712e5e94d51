"""Several judges as one: a panel that votes, or a judge with a fallback for what it leaves open."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Literal

from judgeaudit.errors import InputError
from judgeaudit.judges.protocol import Judge, JudgeId
from judgeaudit.llm import together
from judgeaudit.llm.calls import WAITING
from judgeaudit.records import Case, FactMark, Outcome, Verdict

Rule = Literal["unanimous", "majority"]

_PANEL_OF = " panel of "
_WITH_FALLBACK = " with fallback "
_SIDES = (Outcome.CORRECT, Outcome.WRONG)


class Panel:
    """Several judges that vote. A verdict stands only if no vote by the members that failed could have changed it."""

    def __init__(self, members: Sequence[Judge], rule: Rule = "unanimous") -> None:
        self.members = sorted(members, key=lambda member: member.id.label)
        self._labels = [member.id.label for member in self.members]
        if not members or len(set(self._labels)) < len(members):
            raise InputError("A panel needs at least one judge, and no judge twice. Name each once.")
        self._needed = len(members) if rule == "unanimous" else len(members) // 2 + 1
        self.id = _joint_id(self.members, lambda names: f"{rule}{_PANEL_OF}{', '.join(names)}")

    async def __call__(self, case: Case) -> Verdict:
        return self.combine(await together(member(case) for member in self.members))

    def combine(self, verdicts: Sequence[Verdict]) -> Verdict:
        """Return the panel's verdict, given one from each of `members` in that order."""
        outcomes = [verdict.outcome for verdict in verdicts]
        sides = list(map(side_of, outcomes))
        strongest = max(_SIDES, key=sides.count)
        votes, failed = sides.count(strongest), sides.count(Outcome.UNSCORED)
        if outcomes.count(Outcome.ABSTAINED) >= self._needed:
            outcome = Outcome.ABSTAINED
        elif votes >= self._needed:
            outcome = strongest
        else:
            outcome = Outcome.UNSCORED if votes + failed >= self._needed else Outcome.UNCERTAIN
        reasons = (
            f"{label}: {verdict.outcome}{f' ({verdict.reason})' if verdict.reason else ''}"
            for label, verdict in zip(self._labels, verdicts, strict=True)
        )
        return Verdict(
            outcome=outcome,
            reason="; ".join(reasons),
            facts=() if outcome is Outcome.UNSCORED else self._facts(verdicts, strongest),
            votes=dict(zip(self._labels, outcomes, strict=True)),
            tie=sum(verdict.tie for verdict in verdicts) >= self._needed,
        )

    def _facts(self, verdicts: Sequence[Verdict], side: Outcome) -> tuple[FactMark, ...]:
        """Mark each fact by the panel's own rule. Members that marked another gold's facts have no say."""
        marked = [
            verdict.facts for verdict in sorted(verdicts, key=lambda one: one.outcome is not side) if verdict.facts
        ]
        alike = [marks for marks in marked if [mark.fact for mark in marks] == [mark.fact for mark in marked[0]]]
        needed = len(alike) if self._needed == len(verdicts) else len(alike) // 2 + 1
        return tuple(_agreed(marks, needed) for marks in zip(*alike, strict=True))


class Fallback:
    """A judge, and another that is asked about only those cases that the first leaves uncertain or unscored."""

    def __init__(self, first: Judge, second: Judge) -> None:
        if first.id == second.id:
            raise InputError(f"--fallback names {second.id.label}, which is the judge itself. Name another judge.")
        self.first, self.second = first, second
        self.id = _joint_id([first, second], _WITH_FALLBACK.join)

    async def __call__(self, case: Case) -> Verdict:
        verdict = await self.first(case)
        return self.combine(verdict, await self.second(case) if self.passes_on(verdict) else None)

    @staticmethod
    def passes_on(verdict: Verdict) -> bool:
        """Tell whether to ask the fallback. It is not paid for a case whose first reply still waits in a batch."""
        if verdict.outcome is Outcome.UNSCORED:
            return WAITING.reason not in verdict.reason
        return verdict.outcome is Outcome.UNCERTAIN and not verdict.tie

    def combine(self, first: Verdict, second: Verdict | None) -> Verdict:
        """Return the verdict that stands, with its judge's name. A panel's votes are kept beside a tie-break."""
        if second is None:
            return first.model_copy(update={"decided_by": self.first.id.judge})
        return second.model_copy(update={"decided_by": self.second.id.judge, "votes": first.votes})


def side_of(outcome: Outcome) -> Outcome:
    """Return the side that an outcome votes for. Calling an answer an abstention agrees with calling it wrong."""
    return Outcome.WRONG if outcome is Outcome.ABSTAINED else outcome


def members_of(judge: Judge) -> Sequence[Judge]:
    """List the single judges that stand behind a judge, those of its fallback last."""
    if isinstance(judge, Fallback):
        return [*members_of(judge.first), judge.second]
    return judge.members if isinstance(judge, Panel) else [judge]


def member_names(judge: str) -> list[str]:
    """List the names of the single judges in a panel's or a fallback's name, as a summary has it."""
    first, *fallback = judge.split(_WITH_FALLBACK)
    return [*(first.partition(_PANEL_OF)[2].split(", ") if _PANEL_OF in first else [first]), *fallback]


def _agreed(marks: Sequence[FactMark], needed: int) -> FactMark:
    return next((mark for mark in marks if marks.count(mark) >= needed), FactMark(fact=marks[0].fact, mark="missing"))


def _joint_id(judges: Sequence[Judge], named: Callable[[list[str]], str]) -> JudgeId:
    """Name several judges as one, so that a change to any one's rubric, code or scale changes the whole."""
    members = [judge.id for judge in judges]
    rubrics: list[tuple[str | None, str | None]] = sorted(
        {(member.rubric, member.rubric_sha256) for member in members if member.rubric_sha256}, key=repr
    )
    if len(rubrics) > 1:
        names, rubrics = [member.label for member in members], [(None, _digest(rubrics))]
    else:
        names = [member.judge for member in members]
    rubric, rubric_sha256 = rubrics[0] if rubrics else (None, None)
    sources = [member.source_sha256 for member in members if member.source_sha256]
    return JudgeId(
        judge=named(names),
        rubric=rubric,
        rubric_sha256=rubric_sha256,
        source_sha256=_digest(sources) if sources else None,
        scale="; ".join(sorted({member.scale for member in members if member.scale})) or None,
    )


def _digest(parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()
