"""The figures of one graded system, with how far a panel's members agree and a judge agrees with itself."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from statistics import fmean

from judgeaudit.formats.criteria import criterion_id
from judgeaudit.judges import Ruling
from judgeaudit.records import Outcome, Record, Verdict
from judgeaudit.runs.systems import System
from judgeaudit.scoring.accuracy import Repeats, measure_repeats
from judgeaudit.scoring.costs import Spending, measure_spending
from judgeaudit.scoring.grades import Graded, as_recorded
from judgeaudit.scoring.points import Score, measure_points
from judgeaudit.stats import Rate, category_rates, cohens_kappa, fleiss_kappa, question_mean, question_rate


class Unmatched(Record):
    """The rows and questions that did not pair up one to one."""

    missing: int
    unknown: int
    doubled: int
    removed: int


class PairAgreement(Record):
    a: str
    b: str
    kappa: float | None
    n: int


class Agreement(Record):
    """How far a panel's members agree with each other: on each criterion where there are any, else on each answer."""

    pairs: list[PairAgreement]
    fleiss_kappa: float | None  # Only the answers on which every member voted count here.
    leniency: dict[str, Rate]  # This is the share of answers that each member accepts.
    failures: dict[str, int]
    splits: Rate
    splits_by_category: dict[str, Rate]


class Stability(Record):
    """How far a judge agrees with itself on one answer."""

    runs: int
    self_disagreement: Rate  # This is the share of answers whose runs differ.
    members: dict[str, Rate]  # This is the same for each member of a panel.


class GradeSummary(Spending, Score):
    system: str
    unmatched: Unmatched
    category_mean: float | None
    runs: Repeats
    facts_supported: Rate | None  # This is the mean share of a gold's facts that the answer supports.
    recorded: Rate | None  # This is the accuracy by the verdicts that came with the file.
    decided_by: dict[str, int]  # With a fallback, this counts the answers that each judge decided.
    agreement: Agreement | None
    stability: Stability | None


def summarise_grading(system: System, seed: int) -> GradeSummary:
    graded = system.graded
    score = measure_points(graded, seed)
    categories = [rate.value for rate in score.score_by_category.values() if rate.value is not None]
    supported = question_mean(((item.question, item.share_supported) for item in graded), seed)
    any_recorded = any(verdict is not None for item in graded if item.answer for verdict in item.answer.recorded)
    recorded = as_recorded(system.joined.pairs) if any_recorded else []
    asked = [one for item in graded for one in _as_asked(item)]
    return GradeSummary(
        **dict(score),
        **dict(measure_spending(graded, seed)),
        system=system.results.name,
        unmatched=Unmatched(**{name: len(getattr(system.joined, name)) for name in Unmatched.model_fields}),
        category_mean=fmean(categories) if categories else None,
        runs=measure_repeats(graded),
        facts_supported=supported if supported.n else None,
        recorded=question_rate((item.question, item.bounds) for item in recorded) if recorded else None,
        decided_by=Counter(judge for item in asked if (judge := item.ruling.typical.decided_by)),
        agreement=_agreement(asked),
        stability=_stability(asked),
    )


def _as_asked(item: Graded) -> list[Graded]:
    """List what the judge ruled on: an answer's criteria if it has any. Those of one answer form a group."""
    group = item.question.group or item.question.id
    names = [{"id": criterion_id(item.question, number), "group": group} for number in range(1, len(item.parts) + 1)]
    parts = zip(item.parts, names, strict=True)
    return [replace(part, question=part.question.model_copy(update=own)) for part, own in parts] or [item]


def _agreement(graded: Sequence[Graded]) -> Agreement | None:
    """Give None where the judge is no panel. Over repeated runs, a member votes with its majority."""
    members = _members(graded)
    if not members:
        return None
    rulings = {member: [_own_ruling(item.ruling, member) for item in graded] for member in members}
    ballots = [_ballot(members, row) for row in zip(*rulings.values(), strict=True)]
    questions = [item.question for item in graded]
    splits = [
        (question, float(len(set(ballot.values())) > 1))
        for question, ballot in zip(questions, ballots, strict=True)
        if len(ballot) > 1
    ]
    return Agreement(
        pairs=[_pair(a, b, ballots) for a, b in combinations(members, 2)],
        fleiss_kappa=fleiss_kappa([list(ballot.values()) for ballot in ballots if len(ballot) == len(members)]),
        leniency={
            member: question_rate(zip(questions, (ruling.share for ruling in own), strict=True))
            for member, own in rulings.items()
        },
        failures={member: sum(not ruling.complete for ruling in own) for member, own in rulings.items()},
        splits=question_rate(splits),
        splits_by_category=category_rates(splits),
    )


def _stability(graded: Sequence[Graded]) -> Stability | None:
    """Give None where nothing was judged twice. A system's several attempts may rightly get different verdicts."""
    rulings = [(item.question, ruling) for item in graded for ruling in item.by_attempt]
    runs = max((len(ruling.verdicts) for _, ruling in rulings), default=0)
    if runs < 2:
        return None
    return Stability(
        runs=runs,
        self_disagreement=question_rate((question, _wavers(ruling)) for question, ruling in rulings),
        members={
            member: question_rate((question, _wavers(_own_ruling(ruling, member))) for question, ruling in rulings)
            for member in _members(graded)
        },
    )


def _members(graded: Sequence[Graded]) -> list[str]:
    return sorted({member for item in graded for verdict in item.ruling.verdicts for member in verdict.votes})


def _own_ruling(ruling: Ruling, member: str) -> Ruling:
    return Ruling(tuple(Verdict(outcome=run.votes[member]) for run in ruling.verdicts if member in run.votes))


def _ballot(members: Sequence[str], rulings: Sequence[Ruling]) -> dict[str, bool]:
    """Say whether each member that reached a verdict accepted the answer."""
    outcomes = {member: ruling.outcome for member, ruling in zip(members, rulings, strict=True)}
    return {member: vote is Outcome.CORRECT for member, vote in outcomes.items() if vote is not Outcome.UNSCORED}


def _pair(a: str, b: str, ballots: Sequence[dict[str, bool]]) -> PairAgreement:
    shared = [ballot for ballot in ballots if a in ballot and b in ballot]
    kappa = cohens_kappa([ballot[a] for ballot in shared], [ballot[b] for ballot in shared])
    return PairAgreement(a=a, b=b, kappa=kappa, n=len(shared))


def _wavers(ruling: Ruling) -> float | None:
    return float(len(set(ruling.scored)) > 1) if len(ruling.scored) > 1 else None
