"""The gate's verdict in plain sentences."""

from judgeaudit.commands.probe.gate import FamilyAudit, Limits, Standing, sides_not_shown
from judgeaudit.commands.probe.summary import Audit
from judgeaudit.judges import RECORDED
from judgeaudit.pages.document import Tone
from judgeaudit.pages.figures import count, with_interval

TONES: dict[Standing, Tone] = {"pass": "good", "fail": "bad", "inconclusive": "unsure", "not shown": "neutral"}


def verdict_finding(audit: Audit, limits: Limits) -> tuple[Tone, str]:
    explain = {"pass": _why_it_passes, "fail": _why_it_fails, "inconclusive": _why_it_is_open}[audit.verdict]
    sentences = [f"{audit.verdict.upper()}: {explain(audit, limits)}"]
    if audit.not_shown and audit.verdict != "fail":
        sentences.append(f"Not shown, as there are too few such questions: {', '.join(audit.not_shown)}.")
    if audit.unscored:
        sentences.append(f"{count(audit.unscored, 'probe')} had no verdict, which counts against a pass.")
    return TONES[audit.verdict], " ".join(sentences)


def _why_it_passes(audit: Audit, limits: Limits) -> str:
    return (
        f"{audit.label} accepts under {_limit(limits.max_fpr)} of each family of wrong answers and rejects under "
        f"{_limit(limits.max_fnr)} of right ones, at 95% confidence. Publish its scores with this report."
    )


def _why_it_fails(audit: Audit, limits: Limits) -> str:
    failed = {name: family for name, family in audit.families.items() if family.standing == "fail"}
    worst = max(failed, key=lambda name: (failed[name].expect == "reject", _shown_errors(failed[name])))
    family = failed.pop(worst)
    rate, where = family.accepted, ""
    if not family.over_limit:
        category = max(family.failed_categories, key=lambda name: family.error_share(family.categories[name]))
        rate, where = family.categories[category], f" to {category} questions"
    if family.expect == "reject":
        fault = (
            f"accepts {with_interval(rate)} of wrong answers{where} ({worst}); the limit is {_limit(limits.max_fpr)}"
        )
    else:
        needed = _limit(1 - limits.max_fnr)
        fault = f"accepts only {with_interval(rate)} of right answers{where} ({worst}); it must accept {needed}"
    others = f" It also fails on {', '.join(failed)}." if failed else ""
    return f"{audit.label} {fault}.{others} Do not publish scores that rest on it."


def _why_it_is_open(audit: Audit, limits: Limits) -> str:
    sentences = [f"{audit.label} is shown neither to keep the limits nor to break them."]
    if audit.judge == RECORDED and "accept" in sides_not_shown(list(audit.families.values())):
        sentences.append("Recorded verdicts can pass only with enough recorded controls.")
    needs = [
        f"{name} {family.further_probes:,}"
        for name, family in audit.families.items()
        if family.standing == "inconclusive" and family.further_probes
    ]
    if audit.further_probes:
        detail = f" ({', '.join(needs)})" if needs else ""
        sentences.append(f"If its rates hold, {count(audit.further_probes, 'further probe')} would settle it{detail}.")
    elif audit.further_probes is None:
        sentences.append("A rate sits on its limit, so only a different rate could settle it.")
    return " ".join(sentences)


def _shown_errors(family: FamilyAudit) -> float:
    """The share of errors that the interval vouches for."""
    low, high = family.accepted.low or 0.0, family.accepted.high or 0.0
    return low if family.expect == "reject" else 1 - high


def _limit(share: float) -> str:
    return f"{share * 100:.4g}%"
