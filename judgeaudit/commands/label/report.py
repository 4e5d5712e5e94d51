"""The reports of the `label` commands."""

from collections.abc import Iterator
from os import PathLike

from judgeaudit.commands.label.kinds import TERMS, WORDS, Kind
from judgeaudit.commands.label.summary import LabelProgress, PushSummary
from judgeaudit.commands.label.tally import Tally, said
from judgeaudit.pages import (
    THIS_RUN,
    Browser,
    Card,
    NextStep,
    Report,
    Section,
    Table,
    Text,
    Tone,
    count,
    decimal,
    with_interval,
)
from judgeaudit.stats import Rate
from judgeaudit.stats.estimators import FEWEST_LABELS

_METHOD = "More labels go where the verdict is doubtful. The estimate weighs each by its chance of being drawn."


def push_report(pushed: PushSummary, judge: str) -> Report:
    units = TERMS[pushed.kind].plural.capitalize()
    margins = Table(
        ["System", units, "Drawn", "Margin of the labels", "With the benchmark's"],
        [
            [one.name, f"{one.answers:,}", f"{one.drawn:,}", _margin(one.margin), _margin(one.margin_in_all)]
            for one in pushed.systems
        ],
    )
    strata = [
        [one.name, name, f"{size.answers:,}", f"{size.drawn:,}"]
        for one in pushed.systems
        for name, size in one.strata.items()
    ]
    sections = [
        Section("What the labels should buy, in points", [margins], terminal=True),
        Section("The draw", [Text(_METHOD), Table(["System", "Stratum", units, "Drawn"], strata, labels=2)]),
    ]
    step = NextStep("To correct the score", ["judgeaudit", "estimate", THIS_RUN])
    if pushed.waiting:
        sheet = [] if pushed.url else ["--sheet", "FILLED.xlsx"]
        step = NextStep("When labels are in", ["judgeaudit", "label", "pull", THIS_RUN, *sheet])
    return Report(f"{units} drawn for labelling", list(_push_findings(pushed)), sections, next_step=step, judge=judge)


def shortfalls(pushed: PushSummary) -> Iterator[str]:
    """Warn of the systems and categories that will have too few labels for a score."""
    for system in pushed.systems:
        if system.too_few:
            yield (
                f"{system.name} will have {count(system.drawn, 'label')}, which is too few for a score. Push again "
                f"with more --labels. A system needs at least {FEWEST_LABELS}, and about 200 give a useful margin."
            )
        elif system.too_few_in:
            listed = ", ".join(f"{name} ({drawn})" for name, drawn in system.too_few_in.items())
            yield (
                f"These categories of {system.name} will have too few labels for a score of their own: {listed}. "
                "To score each, push again with --by-category."
            )


def progress_report(progress: LabelProgress, tally: Tally, folder: str | PathLike[str], pulled: bool) -> Report:
    kinds = [kind for kind in WORDS if any(one.labels.get(kind) for one in progress.systems)]
    rows = [
        [one.name, f"{one.drawn:,}", *(f"{one.labels.get(kind, 0):,}" for kind in kinds)] for one in progress.systems
    ]
    links = [{"System": one.name} for one in progress.systems]
    table = Table(["System", "Drawn", *map(WORDS.__getitem__, kinds)], rows, links=links)
    sections = [Section("Labels", [table], terminal=True)]
    if progress.reviewers:
        sections.append(_reviewers(progress))
    sections.append(Section(f"The {TERMS[progress.kind].plural}", [Browser(list(_cards(tally)))]))
    step = NextStep("To correct the score", ["judgeaudit", "estimate", folder])
    if not pulled:
        step = NextStep("To fetch the labels", ["judgeaudit", "label", "pull", folder])
    elif progress.waiting:
        sheet = [] if tally.draw.place else ["--sheet", "FILLED.xlsx"]
        step = NextStep("When those votes are in", ["judgeaudit", "label", "pull", folder, *sheet])
    findings = list(_progress_findings(progress, "in Argilla" if tally.draw.place else "in next.xlsx", pulled))
    return Report("Labels so far", findings, sections, next_step=step, judge=tally.draw.judge)


def slips_told(slips: Rate, kind: Kind) -> str:
    found = "A second look gives another preference than" if kind == "pair" else "Reviewers slip on"
    return (
        f"{found} {with_interval(slips)} of first votes, going by {TERMS[kind].count(slips.n)} that had another look."
    )


def _push_findings(pushed: PushSummary) -> Iterator[tuple[Tone, str]]:
    widest = _margin(max(one.margin for one in pushed.systems))
    yield (
        "neutral",
        f"Of {TERMS[pushed.kind].count(pushed.records, 'drawn')}, {pushed.added:,} still need labelling, each by "
        f"{count(pushed.votes_needed, 'person', 'people')}. The labels should give a margin of about {widest} points.",
    )
    if not pushed.waiting:
        return
    checks = f"With the checks on reviewers, that is {count(pushed.waiting, 'vote')} for now."
    if pushed.url:
        yield "neutral", f"{checks} Reviewers label at {pushed.url}, once `judgeaudit label accounts` has let them in."
    else:
        yield (
            "neutral",
            f"{checks} Give each reviewer a copy of {pushed.sheet} alone: the other files reveal the verdicts.",
        )


def _progress_findings(progress: LabelProgress, where: str, pulled: bool) -> Iterator[tuple[Tone, str]]:
    done = f"{progress.labelled:,} of {TERMS[progress.kind].count(progress.records, 'drawn')} are labelled."
    if progress.waiting:
        wait = f"wait {where}" if pulled else "are still wanted"
        looks = f", {progress.further_looks:,} of them second or third looks" * bool(progress.further_looks)
        yield "unsure", f"{done} {count(progress.waiting, 'more vote')} {wait}{looks}."
    else:
        yield "good", f"{done} No more votes are wanted."
    if progress.further_looks and pulled:
        yield "neutral", "If you can, have somebody other than the first reviewer take the second looks."
    if progress.slip_rate.n:
        yield "neutral", slips_told(progress.slip_rate, progress.kind)
    if progress.model_labelled:
        yield "unsure", "Some or all of these labels are a model's, not people's."
    if agreement := progress.agreement:
        yield (
            "neutral",
            f"Reviewers all agree on {with_interval(agreement.unanimous)} of the "
            f"{count(agreement.unanimous.n, 'record')} that they share. "
            f"Fleiss' kappa is {decimal(agreement.fleiss_kappa)}.",
        )
    if disputed := len(progress.gold_is_wrong):
        yield "unsure", f"Reviewers call {count(disputed, 'gold')} wrong: `keyfix screen KEY --labels` takes them up."


def _reviewers(progress: LabelProgress) -> Section:
    rows = [
        [name, "left out" if name in progress.left_out else "counted", f"{votes:,}", _controls(progress, name)]
        for name, votes in progress.reviewers.items()
    ]
    return Section(
        "Reviewers", [Table(["Reviewer", "Standing", "Votes", "Controls right"], rows, labels=2)], terminal=True
    )


def _controls(progress: LabelProgress, name: str) -> str:
    right = progress.controls[name]
    return f"{round((right.value or 0) * right.n)} of {right.n}" if right.n else "none seen"


def _cards(tally: Tally) -> Iterator[Card]:
    for system in tally.draw.systems:
        for unit in system.drawn:
            row, label = system.rows[unit.id], unit.turned(tally.label(unit.record))
            told = (
                f"{one.reviewer}: {WORDS[unit.turned(said(one))]}. {one.answers.get('note', '')}".strip()
                for one in tally.votes(unit.record)
            )
            facets = {"System": system.name, "Label": WORDS[label], "Stratum": unit.lot.stratum}
            fields = {title: row[name] for name, title in TERMS[tally.draw.kind].texts.items()}
            fields["Votes"] = "\n".join(told)
            yield Card(row["question"], fields, unit.sides, facets | {"Category": unit.category}, unit.id)


def _margin(share: float) -> str:
    return f"±{share * 100:.1f}"
