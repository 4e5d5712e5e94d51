"""The figures of the `review` commands."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from judgeaudit.crowd import Sent
from judgeaudit.records import Record
from judgeaudit.stats import Rate, fleiss_kappa, rate
from keyfix.commands.review.consensus import GOLD_STANDS, ReviewVote, verdict_on
from keyfix.commands.review.plan import Plan
from keyfix.commands.review.residual import (
    TARGET,
    ErrorsLeft,
    Stratum,
    errors_left,
    residual_rate,
    sample_needed,
    with_groups,
)
from keyfix.commands.review.tally import Ballot, ReviewTally, passes


class Escalated(Sent):
    tied: int


class Pushed(Sent):
    records: int
    disputed: int
    audit: int
    controls: int
    planted: int
    votes_needed: int
    sample_needed: int
    sample_needed_with_one_error: int


class Reviewer(Record):
    name: str
    expert: bool
    votes: int
    control_accuracy: Rate
    upheld: int  # This many of their objections to real questions ended in a correction.
    excluded: bool


class CrowdAgreement(Record):
    """How far the crowd's counted verdicts agree, on the real questions that have enough."""

    unanimous: Rate
    fleiss_kappa: float | None


class StratumEstimate(Stratum):
    errors_left: ErrorsLeft


class Progress(Record):
    questions: int  # The key has this many.
    population: int  # The categories under review have this many, and the estimate speaks of them.
    categories_reviewed: tuple[str, ...]
    sent: int  # These are the real questions, and `decided`, `open` and `tied` add up to them.
    decided: int
    open: int
    tied: int
    reviewed: int
    corrections: int
    reports_rejected: int  # This many questions that a community reported kept their gold.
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


def summarise_push(plan: Plan, sent: Sent) -> Pushed:
    controls = plan.having("control")
    return Pushed(
        **dict(sent),
        records=len(plan.for_crowd),
        disputed=len(plan.having("disputed")),
        audit=len(plan.having("audit")),
        controls=len(controls),
        planted=sum(item.planted is not None for item in controls),
        votes_needed=plan.votes_needed,
        sample_needed=sample_needed(plan.population, plan.rest, 0, plan.looks),
        sample_needed_with_one_error=sample_needed(plan.population, plan.rest, 1, plan.looks),
    )


def summarise(tally: ReviewTally) -> Progress:
    plan = tally.review.plan
    statuses = Counter(ballot.decision.status for ballot in tally.real)
    disputes, sample = [_outcome(ballot) for ballot in tally.real if ballot.item.role == "disputed"], _sample(tally)
    disputed = Stratum(questions=len(disputes), **Counter(disputes))
    gone = len(sample) - len(plan.having("audit"))
    rest = Stratum(questions=plan.rest + gone, **Counter(outcome for _, outcome in sample))
    residual = residual_rate(disputed, rest, sum("drop" in ballot.decision.fix for ballot in tally.real), plan.looks)
    known = [(group, outcome) for group, outcome in sample if outcome != "unknown"]
    residual = with_groups(residual, [outcome != "sound" for _, outcome in known], [group for group, _ in known])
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
        reports_rejected=sum(one.status == "rejected" for one in tally.corrections()),
        controls=len(tally.ballots) - len(tally.real),
        requeued=sum(bool(ballot.left_out) and ballot.decision.status == "open" for ballot in tally.ballots),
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
        under_one_percent=complete and residual.known and residual.interval[1] < TARGET,
    )


def _sample(tally: ReviewTally) -> list[tuple[str | None, str]]:
    """Give the group and the outcome of each question in the random sample.

    One that has since been changed in the key was an error found. To count its new text as a sound draw would pass the
    mended sample off as a picture of the questions that nobody has read.
    """
    changed = {item.question_id for item in tally.review.plan.items if item.retired and item.role == "audit"}
    sample: dict[str, tuple[str | None, str]] = dict.fromkeys(changed, (None, "mended"))
    for ballot in tally.real:
        if ballot.item.role == "audit":
            question, outcome = tally.review.question(ballot.item), _outcome(ballot)
            sample[question.id] = question.group, "mended" if outcome == "sound" and question.id in changed else outcome
    return list(sample.values())


def _outcome(ballot: Ballot) -> str:
    if ballot.decision.status == "decided":
        return "mended" if ballot.decision.gold_is_wrong else "sound"
    return "unmended" if ballot.decision.gold_is_wrong else "unknown"


def _reviewers(tally: ReviewTally) -> list[Reviewer]:
    cast = defaultdict(list)
    for ballot in tally.ballots:
        for vote in (*ballot.counted, *ballot.left_out):
            cast[vote.expert, vote.reviewer].append((ballot, vote))
    return [
        Reviewer(
            name=name,
            expert=expert,
            votes=len(own),
            control_accuracy=_rate(tally, [(ballot, passes(vote.verdict, ballot.item)) for ballot, vote in own]),
            upheld=sum(_is_upheld(tally, ballot, vote) for ballot, vote in own),
            excluded=not expert and name in tally.poor,
        )
        for (expert, name), own in sorted(cast.items())
    ]


def _is_upheld(tally: ReviewTally, ballot: Ballot, vote: ReviewVote) -> bool:
    verdict = verdict_on(tally.review.question(ballot.item), vote)
    if ballot.item.control or not ballot.decision.fix or vote not in ballot.counted or verdict in ("ok", "cant_tell"):
        return False
    return (verdict not in GOLD_STANDS) == ballot.decision.gold_is_wrong


def _agreement(tally: ReviewTally) -> CrowdAgreement:
    needed = max(tally.review.plan.votes_needed, 2)
    verdicts = [
        (ballot, [verdict_on(tally.review.question(ballot.item), vote) for vote in ballot.counted if not vote.expert])
        for ballot in tally.real
    ]
    enough = [(ballot, given) for ballot, given in verdicts if len(given) >= needed]
    return CrowdAgreement(
        unanimous=_rate(tally, [(ballot, len(set(given)) == 1) for ballot, given in enough]),
        fleiss_kappa=fleiss_kappa([given[:needed] for _, given in enough]),
    )


def _planted_caught(tally: ReviewTally) -> Rate:
    planted = [one for one in tally.ballots if one.item.planted is not None and one.decision.status != "open"]
    caught = [sum(bool(passes(vote.verdict, one.item)) for vote in one.counted) for one in planted]
    return _rate(tally, [(one, 2 * n > len(one.counted)) for one, n in zip(planted, caught, strict=True)])


def _rate(tally: ReviewTally, marks: Sequence[tuple[Ballot, bool | None]]) -> Rate:
    """Give the rate of the marks that are not None, clustered by their questions' groups."""
    known = [(tally.review.question(ballot.item).group, mark) for ballot, mark in marks if mark is not None]
    return rate([mark for _, mark in known], [group for group, _ in known])
