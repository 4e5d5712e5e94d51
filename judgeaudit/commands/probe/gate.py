"""The gate: whether a judge's errors are shown to be under the limits, over them, or neither."""

from collections.abc import Mapping, Sequence
from typing import Literal

from judgeaudit.errors import InputError
from judgeaudit.records import Expectation, Record
from judgeaudit.stats import ALPHA, Rate, exact_lower_bound, size_to_show, wilson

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


class FamilyRates(Record):
    """What one judge did with one family."""

    expect: Expectation
    accepted: Rate
    categories: dict[str, Rate]
    errors_at_worst: Rate  # with every unscored verdict counted against the judge
    unscored: int
    in_key: int  # how many of the whole key's questions the family can be made for
    made_by: list[str]

    def error_share(self, accepted: Rate) -> float:
        """Accepting a wrong answer and not accepting a control are both errors."""
        if accepted.value is None:
            return 0.0
        return accepted.value if self.expect == "reject" else 1 - accepted.value


class FamilyAudit(FamilyRates):
    standing: Standing
    over_limit: bool  # as a whole, not only in a category
    failed_categories: list[str]
    further_probes: int | None  # that would settle it if the rate holds; None where it sits on the limit


def hold_to_limits(families: Mapping[str, FamilyRates], limits: Limits) -> dict[str, FamilyAudit]:
    cells = sum(rate.n > 0 for family in families.values() for rate in family.categories.values())
    alpha = ALPHA / max(cells, 1)  # Bonferroni: among many categories, one will look bad by chance
    return {name: _hold(family, limits.of(family.expect), alpha) for name, family in families.items()}


def gate_verdict(families: Sequence[FamilyAudit]) -> GateVerdict:
    standings = {family.standing for family in families}
    if "fail" in standings:
        return "fail"
    return "inconclusive" if "inconclusive" in standings or sides_not_shown(families) else "pass"


def sides_not_shown(families: Sequence[FamilyAudit]) -> list[Expectation]:
    """A pass needs one wrong family and one control of a size that can show anything."""
    shown = {family.expect for family in families if family.standing != "not shown"}
    sides: tuple[Expectation, ...] = ("reject", "accept")
    return [side for side in sides if side not in shown]


def probes_to_settle(families: Sequence[FamilyAudit], limits: Limits) -> int | None:
    """How many further probes would end an inconclusive audit, if its rates hold."""
    needs = [family.further_probes for family in families if family.standing == "inconclusive"]
    for side in sides_not_shown(families):
        nearest = [family.further_probes for family in families if family.expect == side and family.further_probes]
        needs.append(min(nearest, default=size_to_show(limits.of(side))))
    return None if None in needs else sum(need for need in needs if need)


def _hold(family: FamilyRates, limit: float, category_alpha: float) -> FamilyAudit:
    errors, n = family.error_share(family.accepted), family.accepted.n
    over_limit = n > 0 and wilson(errors, n)[0] > limit
    failed_categories = [
        name
        for name, rate in family.categories.items()
        if exact_lower_bound(family.error_share(rate), rate.n, category_alpha) > limit
    ]
    standing: Standing
    if over_limit or failed_categories:
        standing = "fail"
    elif family.errors_at_worst.high is not None and family.errors_at_worst.high < limit:
        standing = "pass"
    else:
        standing = "not shown" if wilson(0, max(family.in_key, 1))[1] >= limit else "inconclusive"
    enough = size_to_show(limit, errors)
    further = 0 if standing in ("pass", "fail") else enough and max(0, enough - family.errors_at_worst.n)
    return FamilyAudit(
        **dict(family),
        standing=standing,
        over_limit=over_limit,
        failed_categories=failed_categories,
        further_probes=further,
    )
