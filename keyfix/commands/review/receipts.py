"""The figures of `push` and `escalate`."""

from judgeaudit.crowd.venues import Sent
from keyfix.commands.review.plan import Plan
from keyfix.commands.review.residual import sample_needed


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
