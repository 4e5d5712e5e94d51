"""The gate: whether a judge's errors are shown to be under the limits, over them, or neither."""

import math
from collections.abc import Mapping, Sequence
from typing import Literal

from judgeaudit.commands.probe.family_rates import FamilyRates
from judgeaudit.errors import InputError
from judgeaudit.records import Expectation, Record
from judgeaudit.stats import ALPHA, exact_lower_bound, size_to_show, wilson

GateVerdict = Literal["pass", "fail", "inconclusive"]
Standing = Literal["pass", "fail", "inconclusive", "not shown"]


class Limits(Record):
    max_fpr: float = 0.05
    max_fnr: float = 0.10

    def model_post_init(self, _: object) -> None:
        for name, limit in self:
            if not 0 < limit < 1:
                raise InputError(
                    f"--{name.replace('_', '-')} is a fraction between 0 and 1, such as 0.05, not {limit}."
                )

    def of(self, expect: Expectation) -> float:
        return self.max_fpr if expect == "reject" else self.max_fnr


class Breach(Record):
    """What stopped an audit early: a family, or one of its categories, that is shown to be over its limit."""

    family: str
    category: str | None
    errors_at_least: float  # a 95% bound that holds however often it was looked at, and across all that were


class FamilyAudit(FamilyRates):
    standing: Standing
    over_limit: bool  # as a whole, not only in a category
    failed_categories: list[str]
    further_probes: int | None  # that would settle it if the rates hold; None where no number would


def hold_to_limits(families: Mapping[str, FamilyRates], limits: Limits) -> dict[str, FamilyAudit]:
    cells = sum(rate.n > 0 for family in families.values() for rate in family.categories.values())
    alpha = ALPHA / max(cells, 1)  # Bonferroni: among many categories, one will look bad by chance
    return {name: _hold(family, limits.of(family.expect), alpha) for name, family in families.items()}


def hold_when_stopped(families: Mapping[str, FamilyRates], breaches: Sequence[Breach]) -> dict[str, FamilyAudit]:
    """Ordinary intervals do not hold for a run that stopped on its errors, so only a breach decides a family."""
    held = {}
    for name, family in families.items():
        where = [breach.category for breach in breaches if breach.family == name]
        held[name] = FamilyAudit(
            **dict(family),
            standing="fail" if where else "inconclusive" if family.in_key else "not shown",
            over_limit=None in where,
            failed_categories=sorted(category for category in where if category is not None),
            further_probes=0 if where else None,
        )
    return held


def gate_verdict(families: Sequence[FamilyAudit]) -> GateVerdict:
    standings = {family.standing for family in families}
    if "fail" in standings:
        return "fail"
    return "inconclusive" if "inconclusive" in standings or sides_not_shown(families) else "pass"


def sides_not_shown(families: Sequence[FamilyAudit]) -> list[Expectation]:
    """A pass needs a control, and a wrong family that alters the gold's content, of a size that can show anything."""
    shown = {family.expect for family in _needed(families) if family.standing != "not shown"}
    sides: tuple[Expectation, ...] = ("reject", "accept")
    return [side for side in sides if side not in shown]


def probes_to_settle(families: Sequence[FamilyAudit], limits: Limits) -> int | None:
    """How many further probes would end an inconclusive audit, if its rates hold."""
    needs = [family.further_probes for family in families if family.standing == "inconclusive"]
    for side in sides_not_shown(families):
        nearest = [family.further_probes for family in _needed(families) if family.expect == side]
        needs.append(min(filter(None, nearest), default=size_to_show(limits.of(side))))
    return None if None in needs else sum(need for need in needs if need)


def _needed(families: Sequence[FamilyAudit]) -> list[FamilyAudit]:
    return [family for family in families if family.alters_content or family.expect == "accept"]


def _hold(family: FamilyRates, limit: float, category_alpha: float) -> FamilyAudit:
    over_limit = (family.errors.low or 0.0) > limit
    failed_categories = [
        name
        for name, rate in family.categories.items()
        if exact_lower_bound(family.errors_in(rate).value or 0.0, family.sizes[name], category_alpha) > limit
    ]
    standing: Standing
    if over_limit or failed_categories:
        standing = "fail"
    elif family.errors_at_worst.high is not None and family.errors_at_worst.high < limit:
        standing = "pass"
    else:
        standing = "not shown" if wilson(0, max(family.in_key, 1))[1] >= limit else "inconclusive"
    further = 0 if standing in ("pass", "fail") else _further_probes(family, limit)
    return FamilyAudit(
        **dict(family),
        standing=standing,
        over_limit=over_limit,
        failed_categories=failed_categories,
        further_probes=further,
    )


def _further_probes(family: FamilyRates, limit: float) -> int | None:
    # A failure is shown by the errors alone, and a pass with the missing verdicts counted as errors.
    failing = (family.errors.value or 0.0) > limit
    deciding = family.errors if failing else family.errors_at_worst
    if not failing and (deciding.value or 0.0) >= limit:
        return None
    enough, had = size_to_show(limit, deciding.value or 0.0), deciding.n
    if enough and family.weighted and (worth := sum(family.sizes.values())):
        enough = math.ceil(enough * family.accepted.n / worth)
    return enough and max(0, enough - had)
