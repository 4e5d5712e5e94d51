"""The reports of the `label` commands."""

from collections.abc import Iterator
from os import PathLike

from judgeaudit.commands.label.draw import Draw
from judgeaudit.commands.label.labels import Label, Labels
from judgeaudit.commands.label.summary import LabelProgress, PushSummary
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

_WORDS: dict[Label, str] = {
    "right": "Right",
    "wrong": "Wrong",
    "cant_tell": "Can't tell",
    "gold_wrong": "Gold is wrong",
    "split": "Split",
    "missing": "No label",
}


def push_report(pushed: PushSummary, draw: Draw) -> Report:
    margins = Table(
        ["System", "Answers", "Drawn", "Margin of the labels", "With the benchmark's"],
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
    method = Text("More labels go where the verdict is doubtful. Within a stratum, every answer has the same chance.")
    sections = [
        Section("What the labels should buy, in points", [margins], terminal=True),
        Section(
            "The draw", [method, Table(["System", "Stratum", "Answers", "Drawn"], strata, labels=2)], terminal=True
        ),
    ]
    widest = _margin(max(one.margin for one in pushed.systems))
    size = (
        f"{count(pushed.records, 'record')} to label, {pushed.added:,} of them new, by "
        f"{count(pushed.votes_needed, 'person', 'people')} each. They should give a margin of about {widest} points, "
        "by a guess at how often the judge errs."
    )
    where = (
        f"Reviewers label at {pushed.url}. `judgeaudit label accounts` lets them in."
        if pushed.url
        else f"Give each reviewer a copy of {pushed.sheet} from this run's folder. The other files reveal the verdicts."
    )
    pull = ["judgeaudit", "label", "pull", THIS_RUN, *([] if draw.place else ["--sheet", "FILLED.xlsx"])]
    findings: list[tuple[Tone, str]] = [("neutral", size), ("neutral", where)]
    return Report("Answers drawn for labelling", findings, sections, next_step=NextStep("When labels are in", pull))


def progress_report(
    progress: LabelProgress, draw: Draw, labels: Labels, folder: str | PathLike[str], pulled: bool
) -> Report:
    kinds = [kind for kind in _WORDS if any(one.labels.get(kind) for one in progress.systems)]
    rows = [
        [one.name, f"{one.drawn:,}", *(f"{one.labels.get(kind, 0):,}" for kind in kinds)] for one in progress.systems
    ]
    links = [{"System": one.name} for one in progress.systems]
    reviewers = [[name, f"{votes:,}"] for name, votes in progress.reviewers.items()]
    sections = [
        Section(
            "Labels", [Table(["System", "Drawn", *map(_WORDS.__getitem__, kinds)], rows, links=links)], terminal=True
        ),
        *([Section("Reviewers", [Table(["Reviewer", "Labels"], reviewers)], terminal=True)] if reviewers else []),
        Section("The answers", [Browser(list(_cards(draw, labels)))]),
    ]
    step = NextStep("To correct the score", ["judgeaudit", "estimate", folder])
    if not pulled:
        step = NextStep("To fetch the labels", ["judgeaudit", "label", "pull", folder])
    return Report("Labels so far", list(_findings(progress)), sections, next_step=step if progress.reviewers else None)


def _findings(progress: LabelProgress) -> Iterator[tuple[Tone, str]]:
    done = f"{progress.labelled:,} of {count(progress.records, 'record')} have all their labels."
    yield ("unsure", f"{done} Each that has none widens the interval.") if progress.open else ("good", done)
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


def _cards(draw: Draw, labels: Labels) -> Iterator[Card]:
    for system in draw.systems:
        for unit in system.drawn:
            page, votes = draw.pages[unit.record], labels.votes.get(unit.record, ())
            said = "\n".join(f"{one.reviewer}: {_WORDS[one.human]}. {one.note or ''}".strip() for one in votes)
            facets = {"System": system.name, "Label": _WORDS[labels.of(unit.record)], "Stratum": unit.stratum}
            fields = {"Gold": page["gold"], "Answer": page["answer"], "Votes": said}
            yield Card(page["question"], fields, facets=facets | {"Category": unit.category}, id=unit.id)


def _margin(share: float) -> str:
    return f"±{share * 100:.1f}"
