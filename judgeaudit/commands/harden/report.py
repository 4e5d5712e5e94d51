"""The report of `harden`."""

from collections.abc import Sequence

from judgeaudit.commands.harden.summary import HardenSummary
from judgeaudit.commands.probe import (
    Invocation,
    ProbeSet,
    Trial,
    case_browser,
    cases_of,
    family_label,
    gaps_finding,
    verdict_finding,
)
from judgeaudit.pages import (
    THIS_RUN,
    Block,
    Card,
    Cards,
    NextStep,
    Report,
    Section,
    Table,
    Text,
    Tone,
    count,
    points,
    with_interval,
)

_BEFORE, _AFTER = "before", "after"
_HALF = "the held-out half"


def harden_report(
    subject: str,
    summary: HardenSummary,
    before: Sequence[Trial],
    after: Sequence[Trial],
    held_out: ProbeSet,
    invocation: Invocation,
) -> Report:
    """Say first whether a better rubric was found, and then how the rubric that was written stands."""
    main = _before_and_after(summary)
    sections = [
        Section("Answers misjudged, on the held-out questions", [main, _how_it_was_split(summary)], terminal=True),
        Section("The change to the prompt", [_change(summary)]),
        Section("What was tried, on the tuning questions", _candidates(summary), terminal=True),
        Section("The held-out cases", [case_browser({_BEFORE: before, _AFTER: after})]),
    ]
    tone, outcome = _outcome(summary, before, after)
    findings = [(tone, outcome), verdict_finding(summary.after, summary.limits, held_out, whole=_HALF)]
    findings += gaps_finding(summary.after, held_out, _HALF)
    if summary.cut_short:
        findings.append(("unsure", "The search was cut short. Run it again to go on from the cache."))
    elif summary.after.verdict == "fail":
        findings.append(("bad", "The best rubric still fails. Try a stronger model, or --writer."))
    title = (
        "A better rubric" if tone == "good" else "A rubric that may be better" if summary.change else "No better rubric"
    )
    next_step = _next(summary, invocation)
    return Report(
        f"{title} for {subject}", findings, sections, main=main, next_step=next_step, judge=summary.before.label
    )


def _outcome(summary: HardenSummary, before: Sequence[Trial], after: Sequence[Trial]) -> tuple[Tone, str]:
    tried, delta = count(len(summary.candidates) - 1, "candidate"), summary.delta
    moved = f"the sum of the two errors changed by {with_interval(delta, points)} points"
    if not summary.change:
        if summary.turned_down and delta.value is not None and delta.value >= 0:
            why = f"The best of {tried} was {summary.turned_down}, and on the held-out questions {moved}."
        elif summary.turned_down:
            why = f"The best of {tried} was {summary.turned_down}, but it left held-out probes with no verdict."
        elif len(summary.candidates) > 1:
            why = f"It did best on the tuning questions, against {tried}."
        else:
            why = "Nothing was tried." if summary.cut_short else "It made no error on the tuning questions."
        return "neutral", f"Nothing beat your prompt, so {summary.rubric} holds it unchanged. {why}"
    old, new = (sum(bool(trial.errors_at_worst) for trial in trials) for trials in (before, after))
    probes = count(len(after), "held-out probe")
    counts = f"With {summary.chosen}, the judge errs on {new:,} of {probes}, against {old:,} before."
    if delta.high is None:
        return "unsure", f"{counts} None has a verdict under both rubrics."
    if delta.interval[1] < 0:
        return "good", f"{counts} That is an improvement: {moved}."
    return "unsure", f"{counts} That could be chance: {moved}."


def _next(summary: HardenSummary, invocation: Invocation) -> NextStep | None:
    if summary.after.verdict == "fail" or summary.cut_short:
        return None
    return NextStep("To grade with this rubric", invocation.grading(rubric=f"{THIS_RUN}/{summary.rubric}"))


def _before_and_after(summary: HardenSummary) -> Table:
    old, new = summary.errors_before, summary.errors_after
    rows = [
        ["Wrong answers accepted, mean", "", with_interval(old.wrong), with_interval(new.wrong)],
        ["Right answers rejected, mean", "", with_interval(old.controls), with_interval(new.controls)],
    ]
    before, after = summary.before.families, summary.after.families
    names = sorted(after, key=lambda name: -max(before[name].errors.value or 0, after[name].errors.value or 0))
    for name in names:
        errors = (with_interval(families[name].errors) for families in (before, after))
        rows.append([family_label(name, after[name].expect), after[name].standing, *errors])
    links = [None, None, *(cases_of(_AFTER, name) for name in names)]
    return Table(["Family", "Standing after", "Before", "After"], rows, labels=2, links=links)


def _how_it_was_split(summary: HardenSummary) -> Text:
    tuning, held_out = summary.tuning, summary.held_out
    apart = f", from {count(len(held_out.groups), 'other group')}" if summary.split_by == "group" else ""
    return Text(
        f"The rubric was chosen on {count(len(tuning.questions), 'question')} and measured on "
        f"{count(len(held_out.questions), 'other')}{apart}."
    )


def _change(summary: HardenSummary) -> Block:
    if not summary.change:
        return Text(f"None. {summary.rubric} holds the rubric as it was.")
    return Cards([Card(summary.rubric, {"Lines added (+) and removed (-)": summary.change})], total=1)


def _candidates(summary: HardenSummary) -> list[Block]:
    rows = [
        [
            one.name,
            "no verdicts" if one.loss is None else f"{one.loss * 100:.1f}",
            f"{one.probes:,}",
            f"{one.unscored:,}",
        ]
        for one in summary.candidates
    ]
    method = Text(
        "The sum is the mean error of the wrong families plus that of the controls, in points, with a missing verdict "
        "as an error. It is rough for a candidate that was dropped after a few probes, and it flatters the winner."
    )
    return [Table(["Candidate", "Sum of the two errors", "Probes", "Unscored"], rows), method]
