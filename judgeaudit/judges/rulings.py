"""A judge's verdicts on one case over repeated runs, read as one observation."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from judgeaudit.errors import InputError
from judgeaudit.judges.dispatch import judge_all
from judgeaudit.judges.function import FunctionJudge
from judgeaudit.judges.panel import Fallback, members_of, side_of
from judgeaudit.judges.prompted import ModelJudge
from judgeaudit.judges.protocol import RECORDED, Judge
from judgeaudit.llm import Models
from judgeaudit.records import Case, Outcome, Verdict

_SHARES = {Outcome.CORRECT: 1.0, Outcome.UNSCORED: None}


@dataclass(frozen=True, slots=True)
class Ruling:
    """The verdicts that one case was given, and the outcome that they add up to."""

    verdicts: tuple[Verdict, ...]  # one a run

    @property
    def scored(self) -> list[Outcome]:
        return [verdict.outcome for verdict in self.verdicts if verdict.outcome is not Outcome.UNSCORED]

    @property
    def complete(self) -> bool:
        return len(self.scored) == len(self.verdicts)

    @property
    def share(self) -> float | None:
        """The share of scored runs that accepted. Rates are means of this."""
        if len(self.verdicts) == 1:
            return _SHARES.get(self.verdicts[0].outcome, 0.0)
        scored = self.scored
        return scored.count(Outcome.CORRECT) / len(scored) if scored else None

    @property
    def outcome(self) -> Outcome:
        """What more than half of the scored runs say, or else `uncertain`."""
        if len(self.verdicts) == 1:  # as nearly always, and this is asked many times of each
            return self.verdicts[0].outcome
        scored = self.scored
        if not scored:
            return Outcome.UNSCORED
        for votes in (scored, list(map(side_of, scored))):
            if winner := next((outcome for outcome in votes if votes.count(outcome) * 2 > len(votes)), None):
                return winner
        return Outcome.UNCERTAIN

    @property
    def typical(self) -> Verdict:
        """A run that stands for the outcome, to quote its reason."""
        outcome = self.outcome
        return next((verdict for verdict in self.verdicts if verdict.outcome is outcome), self.verdicts[0])

    def columns(self) -> dict[str, object]:
        """Return what a line of cases.jsonl says of its ruling."""
        verdict, marks = self.typical, [run.mark for run in self.verdicts]
        return {
            "outcome": self.outcome.value,
            "verdicts": [run.outcome.value for run in self.verdicts],
            "votes": {member: vote.value for member, vote in verdict.votes.items()},
            "reason": verdict.reason,
            "facts": [{"fact": one.fact, "mark": one.mark} for one in verdict.facts],
            **({"mark": verdict.mark, "marks": marks} if any(mark is not None for mark in marks) else {}),
            **({} if verdict.confidence is None else {"confidence": verdict.confidence}),
            **({} if verdict.decided_by is None else {"decided_by": verdict.decided_by}),
        }


def require_columns(judge: Judge, cases: Sequence[Case]) -> None:
    """Refuse a function or a prompt that needs columns which the cases lack, before any call is paid for."""
    for member in members_of(judge):
        if isinstance(member, FunctionJudge):
            member.require_columns(cases)
        elif isinstance(member, ModelJudge):
            member.prepare(cases)


async def rule_on(judge: Judge, cases: Sequence[Case], models: Models, runs: int = 1) -> list[Ruling]:
    """Judge each case `runs` times. `recorded` gives as many runs as were recorded."""
    if runs < 1:
        raise InputError(f"--runs must be 1 or more, not {runs}.")
    require_columns(judge, cases)
    first = judge.first if isinstance(judge, Fallback) else judge
    counts = [max(1, len(case.recorded)) if first.id.judge == RECORDED else runs for case in cases]
    repeats = [
        case.model_copy(update={"run": run}) if run else case
        for case, count in zip(cases, counts, strict=True)
        for run in range(count)
    ]
    verdicts = await judge_all(first, repeats, models)
    in_order = iter(await _passed_on(judge, repeats, verdicts, models) if isinstance(judge, Fallback) else verdicts)
    return [Ruling(tuple(islice(in_order, count))) for count in counts]


async def _passed_on(judge: Fallback, cases: Sequence[Case], first: Sequence[Verdict], models: Models) -> list[Verdict]:
    """Ask the fallback in a pass of its own, so that each judge has its own cores, progress bar and batches."""
    left_open = [at for at, verdict in enumerate(first) if judge.passes_on(verdict)]
    if models.dry_run and any(verdict.outcome is Outcome.UNSCORED for verdict in first):
        models.warn("This is the most that --fallback can cost: it is asked about only what the judge leaves open.")
    second = dict(zip(left_open, await judge_all(judge.second, [cases[at] for at in left_open], models), strict=True))
    return [judge.combine(verdict, second.get(at)) for at, verdict in enumerate(first)]
