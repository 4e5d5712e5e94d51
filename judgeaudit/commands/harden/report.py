"""The report of `harden`."""

from collections.abc import Sequence

from judgeaudit.commands.harden.rubric_file import RUBRIC_FILE
from judgeaudit.commands.harden.summary import HardenSummary
from judgeaudit.commands.probe import Invocation, ProbeSet, Trial, case_browser, cases_of, family_label, verdict_finding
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
    percent,
    points,
    with_interval,
)

_BEFORE, _AFTER = "before", "after"


def harden_report(
    subject: str,
    summary: HardenSummary,
    before: Sequence[Trial],
    after: Sequence[Trial],
    held_out: ProbeSet,
    invocation: Invocation,
) -> Report:
    main = _before_and_after(summary)
    sections = [
        Section("Answers misjudged, on the held-out questions", [main, _how_it_was_split(summary)], terminal=True),
        Section("The change to the prompt", [_change(summary)]),
        Section("What was tried, on the tuning questions", _candidates(summary), terminal=True),
        Section("The held-out cases", [case_browser({_BEFORE: before, _AFTER: after})]),
    ]
    findings = [_outcome(summary), verdict_finding(summary.after, summary.limits, held_out)]
    if summary.cut_short:
        findings.append(("unsure", "The search was cut short. Run it again to go on from the cache."))
    elif summary.after.verdict == "fail":
        findings.append(("bad", "Nothing that was tried gave a rubric that passes. This may take a stronger model."))
    return Report(f"A better rubric for {subject}", findings, sections, main=main, next_step=_next(summary, invocation))


def _outcome(summary: HardenSummary) -> tuple[Tone, str]:
    tried, delta = len(summary.candidates) - 1, summary.delta
    if not summary.change:
        why = f"none of {count(tried, 'other')} did better" if tried else "it made no error"
        why = (
            "the search did not get under way" if summary.cut_short and not tried else f"{why} on the tuning questions"
        )
        return "neutral", f"The rubric is unchanged: {why}."
    chosen = f"The best of {count(tried, 'candidate')} on the tuning questions was {summary.chosen}."
    if delta.low is None or delta.high is None:
        return "unsure", f"{chosen} No held-out probe has a verdict under both rubrics, so it is untested."
    old, new = summary.errors_before, summary.errors_after
    figures = (
        f"On the held-out questions, the mean error went from {percent(old.wrong.value)} to {percent(new.wrong.value)} "
        f"on wrong families, and from {percent(old.controls.value)} to {percent(new.controls.value)} on controls: "
        f"together {with_interval(delta, points)} points"
    )
    if summary.after.unscored > summary.before.unscored:
        return "unsure", f"{chosen} {figures}, but more probes had no verdict."
    if delta.high < 0:
        return "good", f"{chosen} {figures}, which is an improvement."
    if delta.low > 0:
        return "bad", f"{chosen} {figures}, which is worse. Keep the rubric that you have."
    return "unsure", f"{chosen} {figures}, which could be chance."


def _next(summary: HardenSummary, invocation: Invocation) -> NextStep | None:
    rubric = {"rubric": f"{THIS_RUN}/{RUBRIC_FILE}", "scale": None, "pass_mark": None}
    if summary.after.verdict == "fail" or summary.cut_short:
        return None
    return NextStep("To grade with this rubric", invocation.grading(**rubric))


def _before_and_after(summary: HardenSummary) -> Table:
    old, new = summary.errors_before, summary.errors_after
    rows = [
        ["Mean of the wrong families", "", with_interval(old.wrong), with_interval(new.wrong)],
        ["Mean of the controls", "", with_interval(old.controls), with_interval(new.controls)],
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
        return Text(f"None. {RUBRIC_FILE} holds the rubric as it was.")
    return Cards([Card(RUBRIC_FILE, {"Lines added (+) and removed (-)": summary.change})], total=1)


def _candidates(summary: HardenSummary) -> list[Block]:
    def written(loss: float | None, otherwise: str) -> str:
        return otherwise if loss is None else f"{loss * 100:.1f}"

    rows = [
        [one.name, written(one.heat_loss, "no verdicts"), written(one.loss, ""), f"{one.probes:,}", f"{one.unscored:,}"]
        for one in summary.candidates
    ]
    method = Text(
        "A loss is the mean error of the wrong families plus that of the controls, in points, with a missing verdict "
        "as an error. The best of a short heat go on to the final. These figures chose the winner, and so flatter it."
    )
    return [Table(["Candidate", "Loss in the heat", "Loss in the final", "Probes", "Unscored"], rows), method]
