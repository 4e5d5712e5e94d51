"""The gate: whether a judge's errors are shown to be under the limits, over them, or neither.

It reads only each family's rates and counts, and knows nothing of how a probe is made or put.
"""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import Field

from judgeaudit.commands.probe.trials import ReplyCounts
from judgeaudit.errors import InputError
from judgeaudit.records import Expectation, Record
from judgeaudit.stats import ALPHA, Rate, exact_lower_bound, size_to_show, wilson
from judgeaudit.stats.intervals import Clustered

GateVerdict = Literal["pass", "fail", "inconclusive"]
Standing = Literal["pass", "fail", "inconclusive", "not shown"]
Basis = Literal["rules", "model", "people"]  # These go from the weakest to the strongest.

_MOST_PROBES = 10_000_000


class Limits(Record):
    """The largest shares of a wrong family that a judge may accept, and of a control that it may not."""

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
    errors_at_least: float  # This 95% bound allows for every look at every family and category.


class FamilyRates(Record):
    """What one judge did with one family."""

    expect: Expectation
    accepted: Rate
    categories: dict[str, Rate]
    errors_at_worst: Rate  # Every unscored verdict counts against the judge here.
    firm_errors: Rate  # A control that was left open is no error here.
    counts: ReplyCounts
    category_counts: dict[str, ReplyCounts]
    unscored: int
    own_discards: int = 0  # The judge's own model discarded this many drafts. They too count in `errors_at_worst`.
    in_key: int  # The family can be made for this many of the whole key's questions.
    made_by: list[str]
    written: int  # This many of its probes were not made by the rules.
    basis: Basis
    alters_content: bool  # It is wrong in what it says, so a judge must read the gold to reject it.
    weighted: bool  # Its rates allow for each labelled answer's chance of being drawn.
    sizes: dict[str, float] = Field(exclude=True)  # This is each category's n, or a weighted draw's worth.

    @property
    def errors(self) -> Rate:
        return self.errors_in(self.accepted)

    def errors_in(self, accepted: Rate) -> Rate:
        """Turn a rate of acceptance into one of errors. Not to accept a control is an error."""
        if self.expect == "reject" or accepted.value is None or accepted.low is None or accepted.high is None:
            return accepted
        wide = accepted.clustered
        clustered = Clustered(low=1 - wide.high, high=1 - wide.low, groups=wide.groups) if wide else None
        return Rate(
            value=1 - accepted.value, low=1 - accepted.high, high=1 - accepted.low, n=accepted.n, clustered=clustered
        )


class FamilyAudit(FamilyRates):
    standing: Standing
    these_groups_only: bool = False  # It passes for these questions, but its clustered interval reaches the limit.
    over_limit: bool  # It is over as a whole, and not only in a category.
    failed_categories: list[str]
    further_probes: int | None  # This many would settle it if the rates hold. It is None if no number would.


def hold_to_limits(families: Mapping[str, FamilyRates], limits: Limits) -> dict[str, FamilyAudit]:
    """Decide each family. Among many cells one will look bad by chance, so they share the risk of a false fail."""
    categories = [sum(rate.n > 0 for rate in family.categories.values()) for family in families.values()]
    cells = sum(number + (number > 1) for number in categories)  # A family with one category is one cell.
    alpha = ALPHA / max(cells, 2)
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
    """List the sides that bar a pass, which needs a control and a wrong family that alters the gold's content."""
    shown = {family.expect for family in _needed(families) if family.standing != "not shown"}
    sides: tuple[Expectation, ...] = ("reject", "accept")
    return [side for side in sides if side not in shown]


def probes_to_settle(families: Sequence[FamilyAudit], limits: Limits) -> int | None:
    """Count the further probes that would end an inconclusive audit, if its rates hold."""
    needs = [family.further_probes for family in families if family.standing == "inconclusive"]
    for side in sides_not_shown(families):
        nearest = [family.further_probes for family in _needed(families) if family.expect == side]
        needs.append(min(filter(None, nearest), default=size_to_show(limits.of(side))))
    return None if None in needs else sum(need for need in needs if need)


def _needed(families: Sequence[FamilyAudit]) -> list[FamilyAudit]:
    return [family for family in families if family.alters_content or family.expect == "accept"]


def _is_over(limit: float, share: float, size: float, alpha: float) -> bool:
    """Whether the exact one-sided binomial test shows, at this risk, that the rate is over the limit."""
    return share > limit and exact_lower_bound(share, size, 2 * alpha) > limit


def _hold(family: FamilyRates, limit: float, alpha: float) -> FamilyAudit:
    over_limit = _is_over(limit, family.errors.value or 0.0, sum(family.sizes.values()), alpha)
    failed_categories = [
        name
        for name, rate in family.categories.items()
        if _is_over(limit, family.errors_in(rate).value or 0.0, family.sizes[name], alpha)
    ]
    standing: Standing
    if over_limit or failed_categories:
        standing = "fail"
    elif family.errors_at_worst.high is not None and family.errors_at_worst.high < limit:
        standing = "pass"
    else:
        standing = "not shown" if wilson(0, max(family.in_key, 1))[1] >= limit else "inconclusive"
    further = 0 if standing in ("pass", "fail") else _further_probes(family, limit, alpha)
    return FamilyAudit(
        **dict(family),
        standing=standing,
        these_groups_only=standing == "pass" and family.errors_at_worst.interval[1] >= limit,
        over_limit=over_limit,
        failed_categories=failed_categories,
        further_probes=further,
    )


def _further_probes(family: FamilyRates, limit: float, alpha: float) -> int | None:
    """A failure is shown by the errors alone, and a pass with the missing verdicts counted as errors."""
    share, at_worst = family.errors.value or 0.0, family.errors_at_worst.value or 0.0
    enough: int | None
    if share > limit:
        enough = bisect_left(range(_MOST_PROBES), True, lo=1, key=lambda size: _is_over(limit, share, size, alpha))
        had = family.errors.n
    else:
        enough, had = size_to_show(limit, at_worst) if at_worst < limit else None, family.errors_at_worst.n
    if not enough or enough == _MOST_PROBES:
        return None
    if family.weighted and (worth := sum(family.sizes.values())):
        enough = math.ceil(enough * family.accepted.n / worth)
    return max(0, enough - had)
