"""The gate's verdict in plain sentences, and the command to run next."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

from judgeaudit.commands.probe.gate import Basis, FamilyAudit, Limits, Standing, sides_not_shown
from judgeaudit.commands.probe.probe_set import ProbeSet
from judgeaudit.commands.probe.summary import Audit
from judgeaudit.commands.probe.trials import ReplyCounts
from judgeaudit.judges import RECORDED, member_names
from judgeaudit.pages import THIS_RUN, NextStep
from judgeaudit.pages.document import Tone
from judgeaudit.pages.figures import count, with_interval
from judgeaudit.records import Expectation
from judgeaudit.runs.options import several
from judgeaudit.text.language import seems_english

TONES: dict[Standing, Tone] = {"pass": "good", "fail": "bad", "inconclusive": "unsure", "not shown": "neutral"}

_NAMED = 3  # A verdict names this many of the further families that fail or are open.
_RESTS_ON: dict[Basis, str] = {
    "rules": "That rests on rule-made probes, and does not say how often it errs on real answers.",
    "model": "That rests on written probes, and does not say how often it errs on real answers.",
    "people": "That rests on real answers that people labelled, and holds for answers like them.",
}
_ANY_MODEL = "openai:gpt-5.4-mini"


def verdict_finding(audit: Audit, limits: Limits, probe_set: ProbeSet, whole: str = "the key") -> tuple[Tone, str]:
    """Give the verdict in two sentences, with counts. `whole` names what the probes' questions were drawn from."""
    if audit.verdict == "fail":
        sentences = _why_it_fails(audit, limits)
    elif audit.verdict == "pass":
        sentences = f"{audit.label} {_all_errors(audit)}. {_RESTS_ON[audit.basis]}"
    else:
        sentences = f"{audit.label} {_all_errors(audit)}. {_why_it_is_open(audit, probe_set, whole)}"
    return TONES[audit.verdict], f"{audit.verdict.upper()}: {sentences}"


def gaps_finding(audit: Audit, probe_set: ProbeSet, whole: str = "the key") -> list[tuple[Tone, str]]:
    """Say what a verdict does not speak for, if there is anything. A fail needs no such limits."""
    few = {name: audit.families[name] for name in audit.not_shown if name in audit.families}
    gaps = {
        f"Too few questions in {whole} to decide": [f"{name} ({error_count(one)} missed)" for name, one in few.items()],
        "Passed for these conversations only, as the clustered interval reaches the limit": [
            name for name, one in audit.families.items() if one.these_groups_only
        ],
        "Not probed": [*(name for name in audit.not_shown if name not in few), *probe_set.left_out],
        "Categories that no wrong answer with altered content reached": audit.not_reached,
    }
    said = [f"{what}: {', '.join(names)}." for what, names in gaps.items() if names and audit.verdict != "fail"]
    if audit.unscored:
        said.append(f"{count(audit.unscored, 'probe')} had no verdict, which counts against a pass.")
    return [("neutral", " ".join(said))] if said else []


def error_count(family: FamilyAudit) -> str:
    return f"{family.counts.errors(family.expect):,} of {family.counts.total:,}"


def _all_errors(audit: Audit) -> str:
    sides = []
    for expect in get_args(Expectation):
        counts = [family.counts for family in audit.families.values() if family.expect == expect]
        summed = ReplyCounts(**{name: sum(getattr(one, name) for one in counts) for name in ReplyCounts.model_fields})
        if summed.total:
            sides.append(summed.errors_in_words(expect))
    return ", and ".join(sorted(sides)) or "gave no verdict"


def _why_it_fails(audit: Audit, limits: Limits) -> str:
    failed = {name: family for name, family in audit.families.items() if family.standing == "fail"}
    # Firm errors are graver than answers left open, and a whole family is graver than one category.
    name, *others = sorted(
        failed,
        key=lambda name: (
            _only_leaves_open(failed[name], limits),
            failed[name].expect != "reject",
            not failed[name].over_limit,
            -(failed[name].errors.low or 0),
        ),
    )
    family = failed[name]
    rates = {category: family.errors_in(rate) for category, rate in family.categories.items()}
    worst = max(family.failed_categories or rates, key=lambda category: rates[category].low or 0)
    counts, rate = (
        (family.counts, family.errors) if family.over_limit else (family.category_counts[worst], rates[worst])
    )
    share = with_interval(rate) + " once weighted" * family.weighted
    if audit.stopped_early:
        at = None if family.over_limit else worst
        [bound] = [one.errors_at_least for one in audit.breaches if (one.family, one.category) == (name, at)]
        share = f"at least {int(bound * 1000) / 10}%, stopped early"
    fault = counts.errors_in_words(family.expect) + ("" if family.over_limit else f" to {worst} questions")
    fault += f" in the family {name} ({share}; the limit is {limits.of(family.expect) * 100:.4g}%)"
    if family.over_limit and len({one.value for one in rates.values()}) > 1 and not audit.stopped_early:
        own = family.category_counts[worst]
        fault += f", most clearly on {worst} questions ({own.errors(family.expect):,} of {own.total:,})"
    advice = "do not publish scores that rest on it"
    if _only_leaves_open(family, limits):
        advice = "its scores are ranges until --fallback or labels settle what it leaves open"
    second = f"It also fails on {_some(others)}, so {advice}" if others else advice.capitalize()
    return f"{audit.label} {fault}. {second}."


def _only_leaves_open(family: FamilyAudit, limits: Limits) -> bool:
    """Whether a control would be within its limit, in each category that failed too, but for the answers left open."""
    cells = [family.counts, *(family.category_counts[name] for name in family.failed_categories)]
    return family.expect == "accept" and all(one.rejected <= limits.max_fnr * one.total for one in cells)


def _why_it_is_open(audit: Audit, probe_set: ProbeSet, whole: str) -> str:
    missing = sides_not_shown(list(audit.families.values()))
    undecided = {name: family for name, family in audit.families.items() if family.standing == "inconclusive"}
    if hidden := [name for name, family in undecided.items() if family.own_discards and family.further_probes is None]:
        return f"Its own model discarded too many written probes ({_some(hidden)}): name another with --verifier."
    if blocked := [name for name, family in undecided.items() if family.unscored and family.further_probes is None]:
        return f"More probes would not settle it, as too many got no verdict ({_some(blocked)}): see cases.jsonl."
    if audit.judge == RECORDED and "accept" in missing:
        return "Recorded verdicts can pass only with enough recorded controls."
    if "reject" in missing and audit.basis == "rules" and not seems_english(one.text for one in probe_set.questions):
        return "The rules alter few golds outside English, so a pass needs --generator, --probes or --labelled."
    if audit.further_probes is None:
        return "A rate sits on its limit, so no number of probes would settle it."
    needs = [f"{name} {family.further_probes:,}" for name, family in undecided.items() if family.further_probes]
    detail = f" ({_some(needs)})" if needs else ""
    if missing:
        lacking = "wrong family that alters the gold's content" if "reject" in missing else "control"
        detail += f", as a pass needs a {lacking} with enough questions in {whole}"
    return f"If its rates hold, {count(audit.further_probes or 1, 'further probe')} would settle it{detail}."


def _some(names: Sequence[str]) -> str:
    if len(names) <= _NAMED + 1:
        return ", ".join(names)
    return f"{', '.join(names[:_NAMED])} and {len(names) - _NAMED} more"


@dataclass(frozen=True)
class Invocation:
    """How a command was called. Each flag has a value, a list of them or None, under its argument's name."""

    key: object
    flags: Mapping[str, object]

    def command(self, name: str, **changes: object) -> list[str]:
        key = [] if self.key is None else [_spelt(self.key, "KEY")]
        return ["judgeaudit", name, *key, *_words({**self.flags, **changes})]

    def grading(self, **changes: object) -> list[str]:
        """Spell the command that grades the user's results with the same judge."""
        same = {name: self.flags.get(name) for name in ("judge", "fallback", "rubric", "scale", "pass_mark")}
        return ["judgeaudit", "grade", "RESULTS", *_words({"key": self.key, **same, **changes})]

    def naming(self, audit: Audit) -> dict[str, object]:
        """Give the flags that name an audit's judge. The audit knows its rubric's file, but not the folder."""
        given = [_spelt(rubric, "") for rubric in _values(self.flags.get("rubric"))]
        exact = [name for name in given if name == audit.rubric]
        by_file = [name for name in given if name.endswith(f"{os.sep}{audit.rubric}")]
        return {"judge": member_names(audit.judge)[0], "rubric": [*exact, *by_file, audit.rubric][0]}


def next_step(audits: Sequence[Audit], limits: Limits, invocation: Invocation) -> NextStep | None:
    """Choose the command to run next. A rubric that can be mended comes first, and then the judge that did best."""
    harden: dict[str, object] = {"generator": None, "verifier": None, "every_question": None}
    if invocation.flags.get("generator"):  # Its probes are saved, and are a sample already.
        harden |= {"probes": THIS_RUN, "labelled": None, "sample": None, "map": None}
    failed = [audit for audit in audits if audit.verdict == "fail"]
    if mendable := [audit for audit in failed if audit.rubric and not _is_panel(audit)]:
        command = invocation.command("harden", **harden, **invocation.naming(mendable[0]))
        return NextStep("To look for a better rubric", command)
    best = min(audits, key=lambda audit: ("pass", "inconclusive", "fail").index(audit.verdict))
    for audit in failed if best.verdict == "fail" and not invocation.flags.get("fallback") else ():
        faults = [family for family in audit.families.values() if family.standing == "fail"]
        if not _is_panel(audit) and all(_only_leaves_open(family, limits) for family in faults):
            command = invocation.command("probe", **invocation.naming(audit), fallback=_ANY_MODEL)
            return NextStep("To have a model decide what it leaves open", command)
    if best.verdict == "fail":
        purpose = "To look for a better rubric, name the model that judges and give its prompt as --rubric"
        if best.judge != RECORDED:
            purpose = "Only a single model judge has a rubric to mend. To try one"
        return NextStep(purpose, invocation.command("harden", **harden, judge=_ANY_MODEL, fallback=None, rubric=None))
    if _is_panel(best) or best.judge == RECORDED:
        return None
    undecided = [family for family in best.families.values() if family.standing == "inconclusive"]
    short = any(family.errors_at_worst.n < family.in_key and family.basis != "people" for family in undecided)
    is_whole = invocation.flags.get("every_question") or (
        invocation.flags.get("probes") and not invocation.flags.get("sample")
    )
    if short and not is_whole and (invocation.key is not None or invocation.flags.get("sample")):
        command = invocation.command("probe", sample=None, every_question=True, **invocation.naming(best))
        return NextStep("To probe every question", command)
    purpose = "To grade real answers" if best.basis == "people" else "To grade real answers for people to label"
    return NextStep(purpose, invocation.grading(**invocation.naming(best)))


def _is_panel(audit: Audit) -> bool:
    return " panel of " in audit.judge


def _words(flags: Mapping[str, object]) -> list[str]:
    return [
        word
        for flag, values in flags.items()
        for value in _values(values)
        for word in (f"--{flag.replace('_', '-')}", *([] if value is True else [_spelt(value, "FILE")]))
    ]


def _values(given: object) -> Sequence[object]:
    return several(given)  # type: ignore[call-overload, no-any-return]


def _spelt(value: object, placeholder: str) -> str:
    """Spell a value as it is typed. A table in memory has no spelling, and gets the placeholder."""
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    return str(value) if isinstance(value, str | int | float) else placeholder
