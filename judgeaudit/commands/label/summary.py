"""The figures and the cases of `push`, `status` and `pull`."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from judgeaudit.commands.label.draw import SystemDraw, as_score, stratified
from judgeaudit.commands.label.kinds import Kind, Label
from judgeaudit.commands.label.tally import ReviewerAgreement, Tally, said
from judgeaudit.crowd import Sent
from judgeaudit.records import Record
from judgeaudit.stats import Rate
from judgeaudit.stats.estimators import FEWEST_LABELS, estimate_score


class StratumSize(Record):
    answers: int
    drawn: int


class Forecast(Record):
    """What one system's labels should buy, if each stratum's come out as guessed."""

    name: str
    answers: int
    drawn: int
    certain: int  # These were drawn for certain, to settle a difference or because their gold was corrected.
    margin: float  # This is half the interval that the labels alone should give.
    margin_in_all: float  # This adds the margin of the benchmark's size.
    too_few: bool
    too_few_in: dict[str, int]  # These categories will get no score, and have this many answers drawn.
    strata: dict[str, StratumSize]


class PushSummary(Sent):
    kind: Kind
    records: int
    controls: int
    waiting: int  # This many votes are wanted, controls and second looks included.
    votes_needed: int
    systems: list[Forecast]


class SystemLabels(Record):
    name: str
    drawn: int
    labels: dict[Label, int]


class LabelProgress(Record):
    kind: Kind
    records: int
    labelled: int  # These records have a vote from each of their reviewers.
    open: int
    further_looks: int  # This many second and third looks are wanted.
    waiting: int  # This many votes are wanted in all.
    unchecked: bool
    votes_needed: int
    gold_is_wrong: list[str]  # These are the ids of questions.
    systems: list[SystemLabels]
    reviewers: dict[str, int]  # This counts each one's votes.
    controls: dict[str, Rate]  # This is the share of controls that each reviewer got right.
    left_out: list[str]
    slip_rate: Rate
    agreement: ReviewerAgreement | None
    model_labelled: bool


def summarise_push(tally: Tally, sent: Sent) -> PushSummary:
    draw = tally.draw
    return PushSummary(
        **dict(sent) | {"added": len(tally.open)},
        kind=draw.kind,
        records=len(draw.records),
        controls=len(draw.controls),
        waiting=tally.waiting,
        votes_needed=draw.votes_needed,
        systems=[_forecast(system) for drawn in draw.systems for system in drawn.by_system()],
    )


def summarise_progress(tally: Tally) -> LabelProgress:
    draw = tally.draw
    return LabelProgress(
        kind=draw.kind,
        records=len(draw.records),
        labelled=len(draw.records) - len(tally.open),
        open=len(tally.open),
        further_looks=len(tally.further_looks),
        waiting=tally.waiting,
        unchecked=tally.unchecked,
        votes_needed=draw.votes_needed,
        gold_is_wrong=sorted({unit.id for one in draw.systems for unit in one.drawn if unit.record in tally.disputed}),
        systems=[
            SystemLabels(
                name=one.name, drawn=len(one.rows), labels=Counter(u.turned(tally.label(u.record)) for u in one.drawn)
            )
            for one in draw.systems
        ],
        reviewers=tally.reviewers,
        controls={name: standing.accuracy for name, standing in tally.standings.items()},
        left_out=tally.left_out,
        slip_rate=tally.slip_rate(),
        agreement=tally.agreement(),
        model_labelled=tally.by_a_model,
    )


def voted_cases(tally: Tally) -> Iterator[dict[str, Any]]:
    """Give each drawn unit with its label and the votes behind it. Those of a pair name its own sides."""
    for system in tally.draw.systems:
        for unit in system.drawn:
            votes = [
                {"reviewer": vote.reviewer, "note": None, **vote.answers, "human": unit.turned(said(vote))}
                for vote in tally.votes(unit.record)
            ]
            label, human = unit.turned(tally.label(unit.record)), tally.is_right(unit.record)
            own = {"label": label, "human": label if unit.systems and human is not None else human, "votes": votes}
            yield {"system": system.name, **unit.columns(), **own}


def labelled_rows(tally: Tally) -> Iterator[dict[str, Any]]:
    """Give the lines of labelled.jsonl, in which an answer labelled right or wrong stands for its share of its cell."""
    labelled_by = "model" if tally.by_a_model else "people"
    for system in tally.draw.systems:
        sizes = Counter(unit.lot.cell for unit in system.units)
        labels = [(unit, tally.is_right(unit.record)) for unit in system.drawn]
        decided = Counter(unit.lot.cell for unit, human in labels if human is not None)
        for unit, human in labels:
            ours = {
                "system": system.name,
                "human": human,
                "draw_weight": None if human is None else sizes[unit.lot.cell] / decided[unit.lot.cell],
                "labelled_by": labelled_by,
                "gold_is_wrong": unit.record in tally.disputed,
            }
            row: dict[str, Any] = {"format": 1} | system.rows[unit.id] | ours
            if tally.draw.kind == "criterion":
                row["criteria"] = [row["criteria"][0] | {"human": row.pop("human")}]
            yield row


def _forecast(system: SystemDraw) -> Forecast:
    guessed = stratified(system.units, {unit.id: unit.guess for unit in system.drawn})
    expected = estimate_score(guessed, guessed.strata)
    answered = Counter(unit.category for unit in system.units if not unit.is_missing)
    labels = Counter(unit.category for unit in system.drawn)
    short = {name: labels[name] for name, size in sorted(answered.items()) if labels[name] < min(FEWEST_LABELS, size)}
    drawn = Counter(unit.lot.stratum for unit in system.drawn)
    sizes = Counter(unit.lot.stratum for unit in system.units)
    return Forecast(
        name=system.name,
        answers=len(system.units),
        drawn=drawn.total(),
        certain=sum(unit.lot.certain for unit in system.drawn),
        margin=_margin(as_score(expected.labels_only, system.units)),
        margin_in_all=_margin(as_score(expected.score, system.units)),
        too_few=drawn.total() < min(FEWEST_LABELS, answered.total()),
        too_few_in=short if len(answered) > 1 else {},
        strata={name: StratumSize(answers=sizes[name], drawn=drawn[name]) for name in sorted(sizes)},
    )


def _margin(rate: Rate) -> float:
    return ((rate.high or 0) - (rate.low or 0)) / 2
