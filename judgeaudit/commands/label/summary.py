"""The figures of `push`, `status` and `pull`."""

import math
from collections import Counter

from judgeaudit.commands.label.draw import Draw, SystemDraw
from judgeaudit.commands.label.labels import Label, Labels, ReviewerAgreement
from judgeaudit.crowd.venues import Sent
from judgeaudit.records import Record
from judgeaudit.stats import wilson


class StratumSize(Record):
    answers: int
    drawn: int  # each answer's chance is this over `answers`


class Forecast(Record):
    name: str
    answers: int
    drawn: int
    margin: float  # half the interval that the labels alone should give
    margin_in_all: float  # with that of the benchmark's size
    strata: dict[str, StratumSize]


class PushSummary(Sent):
    records: int
    votes_needed: int
    systems: list[Forecast]


class SystemLabels(Record):
    name: str
    drawn: int
    labels: dict[Label, int]


class LabelProgress(Record):
    records: int
    labelled: int  # records that have all their votes
    open: int
    votes_needed: int
    gold_is_wrong: list[str]  # the ids of questions
    systems: list[SystemLabels]
    reviewers: dict[str, int]  # each one's votes
    agreement: ReviewerAgreement | None
    model_labelled: bool


def summarise_push(draw: Draw, sent: Sent) -> PushSummary:
    systems = list(map(_forecast, draw.systems))
    return PushSummary(**dict(sent), records=len(draw.pages), votes_needed=draw.votes_needed, systems=systems)


def summarise_progress(draw: Draw, labels: Labels) -> LabelProgress:
    done = sum(len(labels.votes.get(record, ())) >= draw.votes_needed for record in draw.pages)
    drawn = [unit for system in draw.systems for unit in system.drawn]
    disputed = {record for record, votes in labels.votes.items() if any(vote.human == "gold_wrong" for vote in votes)}
    return LabelProgress(
        records=len(draw.pages),
        labelled=done,
        open=len(draw.pages) - done,
        votes_needed=draw.votes_needed,
        gold_is_wrong=sorted({unit.id for unit in drawn if unit.record in disputed}),
        systems=[
            SystemLabels(
                name=one.name, drawn=len(one.rows), labels=Counter(labels.of(unit.record) for unit in one.drawn)
            )
            for one in draw.systems
        ],
        reviewers=dict(sorted(labels.reviewers.items())),
        agreement=labels.agreement(),
        model_labelled=labels.by_a_model,
    )


def _forecast(system: SystemDraw) -> Forecast:
    expected, drawn = system.forecast(), Counter(unit.stratum for unit in system.drawn)
    low, high = wilson(expected.value, len(system.units))
    sizes = sorted(Counter(unit.stratum for unit in system.units).items())
    return Forecast(
        name=system.name,
        answers=len(system.units),
        drawn=len(system.rows),
        margin=expected.margin,
        margin_in_all=math.hypot(expected.margin, (high - low) / 2),
        strata={name: StratumSize(answers=size, drawn=drawn[name]) for name, size in sizes},
    )
