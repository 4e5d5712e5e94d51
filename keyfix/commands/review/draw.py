"""Which real questions a push adds: the disputed, and a random sample of the rest."""

from collections.abc import Sequence

from judgeaudit.crowd.forms import digest
from keyfix.commands.review.plan import Pick, Plan
from keyfix.commands.screen import Screened


def in_sampling_order(ids: Sequence[str], seed: int) -> list[str]:
    """Each question keeps its place in this order from push to push, whatever else the key or the screen holds."""
    return sorted(ids, key=lambda id_: digest("sample", seed, id_))


def draw(plan: Plan, population: Sequence[str], suspects: Sequence[Screened], audit: int) -> tuple[Plan, list[Pick]]:
    """The plan with its strata brought up to date, and the picks that it lacks.

    The sample is always the front of one fixed random order of the rest. So it stays a simple random sample when it is
    enlarged, or when some of its questions come under dispute and move to that stratum.
    """
    suspected = {case.id for case in suspects}
    moved = tuple(
        item.model_copy(update={"role": "disputed"})
        if item.role == "audit" and not item.retired and item.question_id in suspected
        else item
        for item in plan.items
    )
    plan = plan.model_copy(update={"items": moved})
    disputed = {item.question_id for item in plan.having("disputed")}
    picks = [
        Pick(question_id=case.id, role="disputed", found_by=case.found_by or "screen")
        for case in suspects
        if case.id not in disputed
    ]
    rest = in_sampling_order([id_ for id_ in population if id_ not in disputed and id_ not in suspected], plan.seed)
    ever = {item.question_id for item in plan.items if item.role == "audit"}
    reach = max((place for place, id_ in enumerate(rest, 1) if id_ in ever), default=0)
    sampled = {item.question_id for item in plan.having("audit")}
    sample = [id_ for id_ in rest[: max(audit, reach)] if id_ not in sampled]
    return plan, picks + [Pick(question_id=id_, role="audit", found_by="audit") for id_ in sample]
