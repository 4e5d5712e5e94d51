"""The gate's verdict in plain sentences."""

from collections.abc import Sequence

from judgeaudit.commands.probe.family_rates import Basis
from judgeaudit.commands.probe.gate import FamilyAudit, Limits, Standing, sides_not_shown
from judgeaudit.commands.probe.probe_set import ProbeSet
from judgeaudit.commands.probe.summary import Audit
from judgeaudit.judges import RECORDED
from judgeaudit.pages.document import Tone
from judgeaudit.pages.figures import count, percent, with_interval
from judgeaudit.records import Question
from judgeaudit.text.language import seems_english

TONES: dict[Standing, Tone] = {"pass": "good", "fail": "bad", "inconclusive": "unsure", "not shown": "neutral"}

_NAMED = 3  # of the further families that fail or are open
_NEXT = "How often it errs on real answers is unknown: next, have people label some, and give them as --labelled."
_RESTS_ON: dict[Basis, str] = {
    "rules": f"That rests on rule-made probes alone. {_NEXT}",
    "model": f"That rests on written probes, not on real answers. {_NEXT}",
    "people": "That rests on real answers that people labelled, and holds for answers like them.",
}


def verdict_finding(audit: Audit, limits: Limits, probe_set: ProbeSet, whole: str = "the key") -> tuple[Tone, str]:
    if audit.verdict == "fail":
        sentences = [_why_it_stopped(audit, limits) if audit.stopped_early else _why_it_fails(audit, limits)]
    elif audit.verdict == "pass":
        sentences = [_why_it_passes(audit, limits), _RESTS_ON[audit.basis], *_gaps(audit, probe_set.left_out, whole)]
    else:
        sentences = [*_why_it_is_open(audit, probe_set.questions), *_gaps(audit, probe_set.left_out, whole)]
    if audit.unscored:
        sentences.append(f"{count(audit.unscored, 'probe')} had no verdict, which counts against a pass.")
    return TONES[audit.verdict], f"{audit.verdict.upper()}: {' '.join(sentences)}"


def _why_it_passes(audit: Audit, limits: Limits) -> str:
    shown = [family.expect for family in audit.families.values() if family.standing == "pass"]
    return (
        f"no flaw was found in {audit.label} by these probes. At 95% confidence it accepts under "
        f"{_limit(limits.max_fpr)} of the wrong answers in {count(shown.count('reject'), 'family', 'families')}, and "
        f"rejects under {_limit(limits.max_fnr)} of the right ones in {shown.count('accept')}."
    )


def _gaps(audit: Audit, left_out: Sequence[str], whole: str) -> list[str]:
    """What the verdict does not speak for."""
    few = [_with_errors(name, audit.families[name]) for name in audit.not_shown if name in audit.families]
    gaps = {
        f"Not shown, as {whole} has too few such questions to decide": few,
        "Not probed": [*(name for name in audit.not_shown if name not in audit.families), *left_out],
        "Categories that no wrong answer with altered content reached": audit.not_reached,
    }
    return [f"{what}: {', '.join(names)}." for what, names in gaps.items() if names]


def _with_errors(name: str, family: FamilyAudit) -> str:
    errors = family.errors
    return f"{name} ({percent(errors.value, 0)} errors in {errors.n:,})" if errors.value else name


def _why_it_fails(audit: Audit, limits: Limits) -> str:
    failed = {name: family for name, family in audit.families.items() if family.standing == "fail"}
    worst, *others = sorted(failed, key=lambda name: (failed[name].expect != "reject", -(failed[name].errors.low or 0)))
    family = failed[worst]
    rate, category = family.accepted, None
    if not family.over_limit:
        category = max(family.failed_categories, key=lambda name: family.errors_in(family.categories[name]).value or 0)
        rate = family.categories[category]
    fault = _fault(worst, family, category, with_interval(family.errors_in(rate)), limits)
    also = f" It also fails on {_some(others)}." if others else ""
    return f"{audit.label} {fault}.{also} Do not publish scores that rest on it."


def _why_it_stopped(audit: Audit, limits: Limits) -> str:
    worst = max(audit.breaches, key=lambda breach: (breach.category is None, breach.errors_at_least))
    share = f"at least {int(worst.errors_at_least * 1000) / 10}%"
    return (
        f"{audit.label} {_fault(worst.family, audit.families[worst.family], worst.category, share, limits)}. "
        f"It was stopped early, after {count(audit.probes, 'probe')}, so its rates are rough and may be too harsh. "
        "Do not publish scores that rest on it."
    )


def _fault(name: str, family: FamilyAudit, category: str | None, share: str, limits: Limits) -> str:
    deed = f"accepts {share} of wrong" if family.expect == "reject" else f"rejects {share} of right"
    where = f" to {category} questions" if category else ""
    return f"{deed} answers{where} ({name}); the limit is {_limit(limits.of(family.expect))}"


def _why_it_is_open(audit: Audit, questions: Sequence[Question]) -> list[str]:
    sentences = [f"{audit.label} is shown neither to keep the limits nor to break them."]
    missing = sides_not_shown(list(audit.families.values()))
    if "reject" in missing:
        sentences.append("A pass needs a wrong family that alters the gold's content, and none has enough probes.")
        if audit.basis == "rules" and not seems_english(question.text for question in questions):
            cause = "The cause is the key's language: the rules read only English."
            return [*sentences, cause, "Give wrong answers with --generator, --probes or --labelled."]
    if audit.judge == RECORDED and "accept" in missing:
        sentences.append("Recorded verdicts can pass only with enough recorded controls.")
    undecided = {name: family for name, family in audit.families.items() if family.standing == "inconclusive"}
    needs = [f"{name} {family.further_probes:,}" for name, family in undecided.items() if family.further_probes]
    blocked = [name for name, family in undecided.items() if family.unscored and family.further_probes is None]
    if blocked:
        sentences.append(
            f"More probes would not settle it: too many got no verdict ({_some(blocked)}). "
            "Each one's reason is in cases.jsonl."
        )
    elif audit.further_probes:
        detail = f" ({_some(needs)})" if needs else ""
        sentences.append(f"If its rates hold, {count(audit.further_probes, 'further probe')} would settle it{detail}.")
    elif audit.further_probes is None:
        sentences.append("A rate sits on its limit, so only a different rate could settle it.")
    return sentences


def _some(names: Sequence[str]) -> str:
    return (
        ", ".join(names) if len(names) <= _NAMED + 1 else f"{', '.join(names[:_NAMED])} and {len(names) - _NAMED} more"
    )


def _limit(share: float) -> str:
    return f"{share * 100:.4g}%"
