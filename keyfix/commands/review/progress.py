"""The figures of `status` and `pull`."""

from collections import Counter
from collections.abc import Sequence

from judgeaudit.records import Record
from judgeaudit.stats import Rate, fleiss_kappa, rate
from keyfix.commands.review.consensus import verdict_on
from keyfix.commands.review.form import GOLD_STANDS
from keyfix.commands.review.residual import TARGET, ErrorsLeft, Stratum, errors_left, residual_rate, sample_needed
from keyfix.commands.review.reviewers import answers_control
from keyfix.commands.review.tally import Ballot, Tally


class Reviewer(Record):
    name: str
    expert: bool
    votes: int
    control_accuracy: Rate
    upheld: int  # objections to real questions that ended in a correction
    excluded: bool


class CrowdAgreement(Record):
    """Of the crowd's counted verdicts, on real questions that have enough."""

    unanimous: Rate
    fleiss_kappa: float | None


class StratumEstimate(Stratum):
    errors_left: ErrorsLeft


class Progress(Record):
    questions: int  # in the key
    population: int  # in the categories under review, which is what the estimate speaks of
    categories_reviewed: tuple[str, ...]
    sent: int  # real questions; decided, open and tied add up to it
    decided: int
    open: int
    tied: int
    reviewed: int
    corrections: int
    controls: int
    requeued: int
    votes_needed: int
    reviewers: list[Reviewer]
    agreement: CrowdAgreement
    planted_caught: Rate
    strata: dict[str, StratumEstimate]
    residual_error_rate: Rate
    sample_complete: bool
    sample_needed: int
    under_one_percent: bool


def summarise(tally: Tally) -> Progress:
    plan = tally.review.plan
    statuses = Counter(ballot.decision.status for ballot in tally.real)
    disputed, rest = _strata(tally)
    residual = residual_rate(disputed, rest, sum("drop" in ballot.decision.fix for ballot in tally.real), plan.looks)
    complete = all(ballot.decision.status == "decided" for ballot in tally.real if ballot.item.role == "audit")
    return Progress(
        questions=tally.review.key_size,
        population=plan.population,
        categories_reviewed=plan.categories,
        sent=len(tally.real),
        decided=statuses["decided"],
        open=statuses["open"],
        tied=statuses["tied"],
        reviewed=statuses["decided"],
        corrections=sum(bool(ballot.decision.fix) for ballot in tally.real),
        controls=len(tally.ballots) - len(tally.real),
        requeued=len(tally.short),
        votes_needed=plan.votes_needed,
        reviewers=_reviewers(tally),
        agreement=_agreement(tally),
        planted_caught=_planted_caught(tally),
        strata={
            name: StratumEstimate(**dict(stratum), errors_left=errors_left(stratum, plan.looks))
            for name, stratum in {"disputed": disputed, "rest": rest}.items()
        },
        residual_error_rate=residual,
        sample_complete=complete,
        sample_needed=sample_needed(plan.population, plan.rest, looks=plan.looks),
        under_one_percent=complete and residual.high is not None and residual.high < TARGET,
    )


def _strata(tally: Tally) -> tuple[Stratum, Stratum]:
    plan = tally.review.plan
    disputed = [ballot for ballot in tally.real if ballot.item.role == "disputed"]
    # A sampled question that has since been changed in the key was an error found. To count its new text as a sound
    # draw would pass the mended sample off as a picture of the questions that nobody has read.
    changed = {item.question_id for item in plan.items if item.retired and item.role == "audit"}
    sampled = [ballot for ballot in tally.real if ballot.item.role == "audit"]
    again = [ballot for ballot in sampled if ballot.item.question_id in changed]
    fresh = [ballot for ballot in sampled if ballot.item.question_id not in changed]
    outcomes = Counter(map(_outcome, fresh))
    outcomes.update("mended" if (outcome := _outcome(ballot)) == "sound" else outcome for ballot in again)
    outcomes["mended"] += (gone := len(changed) - len(again))
    return (
        Stratum(questions=len(disputed), **Counter(map(_outcome, disputed))),
        Stratum(questions=plan.rest + gone, **outcomes),
    )


def _outcome(ballot: Ballot) -> str:
    if ballot.decision.status == "decided":
        return "mended" if ballot.decision.gold_is_wrong else "sound"
    return "unmended" if ballot.decision.gold_is_wrong else "unknown"


def _reviewers(tally: Tally) -> list[Reviewer]:
    cast = Counter((vote.expert, vote.reviewer) for vote in tally.votes)
    upheld = Counter(
        (vote.expert, vote.reviewer)
        for ballot in tally.real
        if ballot.decision.fix
        for vote in ballot.counted
        if (verdict := verdict_on(tally.review.question(ballot.item), vote)) != "ok"
        and (verdict not in GOLD_STANDS) == ballot.decision.gold_is_wrong
    )
    return [
        Reviewer(
            name=name,
            expert=expert,
            votes=votes,
            control_accuracy=Rate() if expert else tally.accuracy.get(name, Rate()),
            upheld=upheld[expert, name],
            excluded=not expert and name in tally.poor,
        )
        for (expert, name), votes in sorted(cast.items())
    ]


def _agreement(tally: Tally) -> CrowdAgreement:
    needed = tally.review.plan.votes_needed
    verdicts: Sequence[Sequence[str]] = [
        [verdict_on(tally.review.question(ballot.item), vote) for vote in ballot.counted if not vote.expert]
        for ballot in tally.real
    ]
    enough = [given for given in verdicts if len(given) >= max(needed, 2)]
    return CrowdAgreement(
        unanimous=rate([len(set(given)) == 1 for given in enough]),
        fleiss_kappa=fleiss_kappa([given[: max(needed, 2)] for given in enough]),
    )


def _planted_caught(tally: Tally) -> Rate:
    return rate(
        [
            2 * sum(answers_control(vote, ballot.item) for vote in ballot.counted) > len(ballot.counted)
            for ballot in tally.ballots
            if ballot.item.planted is not None and ballot.decision.status != "open"
        ]
    )
