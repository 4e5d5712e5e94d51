"""How far a panel's members agree with each other, and a judge with itself."""

from collections.abc import Sequence
from itertools import combinations

from judgeaudit.judges import Ruling
from judgeaudit.records import Outcome, Record, Verdict
from judgeaudit.scoring.grades import Graded
from judgeaudit.stats import Rate, category_rates, cohens_kappa, fleiss_kappa, question_rate


class PairAgreement(Record):
    a: str
    b: str
    kappa: float | None
    n: int


class Agreement(Record):
    pairs: list[PairAgreement]
    fleiss_kappa: float | None  # over the answers on which every member voted
    leniency: dict[str, Rate]  # the share of answers that each member accepts
    failures: dict[str, int]
    splits: Rate
    splits_by_category: dict[str, Rate]


class Stability(Record):
    runs: int
    self_disagreement: Rate  # the share of answers whose runs differ
    members: dict[str, Rate]  # the same for each member of a panel


def measure_agreement(graded: Sequence[Graded]) -> Agreement | None:
    """None where the judge is no panel. Over repeated runs, a member votes with its majority."""
    members = _members(graded)
    if not members:
        return None
    rulings = {member: [_own_ruling(item, member) for item in graded] for member in members}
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


def measure_stability(graded: Sequence[Graded]) -> Stability | None:
    """None where nothing was judged twice."""
    runs = max((len(item.ruling.verdicts) for item in graded), default=0)
    if runs < 2:
        return None
    return Stability(
        runs=runs,
        self_disagreement=question_rate((item.question, _wavers(item.ruling)) for item in graded),
        members={
            member: question_rate((item.question, _wavers(_own_ruling(item, member))) for item in graded)
            for member in _members(graded)
        },
    )


def _members(graded: Sequence[Graded]) -> list[str]:
    return sorted({member for item in graded for verdict in item.ruling.verdicts for member in verdict.votes})


def _own_ruling(item: Graded, member: str) -> Ruling:
    return Ruling(tuple(Verdict(outcome=run.votes[member]) for run in item.ruling.verdicts if member in run.votes))


def _ballot(members: Sequence[str], rulings: Sequence[Ruling]) -> dict[str, bool]:
    """Whether each member that reached a verdict accepted the answer."""
    outcomes = {member: ruling.outcome for member, ruling in zip(members, rulings, strict=True)}
    return {member: vote is Outcome.CORRECT for member, vote in outcomes.items() if vote is not Outcome.UNSCORED}


def _pair(a: str, b: str, ballots: Sequence[dict[str, bool]]) -> PairAgreement:
    shared = [ballot for ballot in ballots if a in ballot and b in ballot]
    kappa = cohens_kappa([ballot[a] for ballot in shared], [ballot[b] for ballot in shared])
    return PairAgreement(a=a, b=b, kappa=kappa, n=len(shared))


def _wavers(ruling: Ruling) -> float | None:
    return float(len(set(ruling.scored)) > 1) if len(ruling.scored) > 1 else None
