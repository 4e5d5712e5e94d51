"""The figures of `publish`, gathered from the summaries of the runs that it made."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from judgeaudit import sample
from judgeaudit.commands.label import Tally
from judgeaudit.crowd import person
from judgeaudit.formats.files import sha256_of
from judgeaudit.formats.results import grading_of
from judgeaudit.records import Grading, Key, Record
from judgeaudit.runs.run import Run
from judgeaudit.runs.systems import System
from judgeaudit.stats import Rate

Summary = Mapping[str, Any]


@dataclass(frozen=True)
class Labels:
    """The draw with its votes, and the run of `estimate` once there are any."""

    tally: Tally
    url: str | None  # Reviewers label here, if they use Argilla.
    estimated: Run | None


class BothScores(Record):
    judged: Rate
    corrected: Rate = Rate()  # It is empty until labels give it.

    @property
    def score(self) -> Rate:
        return self.corrected if self.corrected.known else self.judged


class PublishedSystem(BothScores):
    name: str
    rank: int | None  # This is one more than the number of systems that are shown to be better.
    worst_rank: int | None  # Only the systems that are shown to be worse lie below this.
    labels: int = 0
    fpr: Rate = Rate()
    fnr: Rate = Rate()
    categories: dict[str, BothScores]
    missing: int  # These questions have no answer.
    removed: int  # A correction dropped or reworded these questions.
    failed: int  # The system's harness failed on these questions.
    attempts: int  # It answered no question more often than this.


class PublishedPair(Record):
    a: str
    b: str
    delta: Rate
    p_deciding: float
    better: str | None  # This names the system that is shown to be better, if one is.


class PublishedKey(Record):
    name: str
    sha256: str
    is_sample: bool
    release: str | None = None
    corrections: int | None = None  # They are counted over every release. It is None unless `apply` wrote the key.


class ProbedFamily(Record):
    expect: str
    accepted: Rate
    standing: str


class PublishedAudit(Record):
    verdict: str
    probes: int
    questions: int
    unscored: int
    not_shown: list[str]  # The key has too few questions for these families.
    not_reached: list[str]  # No probe altered a gold's content in these categories.
    limits: dict[str, float]
    families: dict[str, ProbedFamily]


class LabelAccount(Record):
    """How the labels behind the corrected scores were had. An answer that several systems gave counts once."""

    drawn: int
    is_census: bool
    certain: int  # These were drawn for certain, and not at random.
    undecided: int
    reviewers: int  # This counts the names under which votes came, those of models apart.
    models: list[str]
    votes_needed: int
    from_tables: int  # These have votes from plain tables alone, which nothing checks.
    controls: int  # This counts votes on controls.
    second_looks: int
    slip_rate: Rate
    left_out: int
    unchecked: bool


class PublishSummary(Record):
    systems: list[PublishedSystem]  # The best comes first, and the corrected before the uncorrected.
    pairs: list[PublishedPair]  # These are corrected.
    judged_pairs: list[PublishedPair]  # These are by the judge alone, and are given only until a score is corrected.
    waiting: int  # This many votes are wanted.
    url: str | None
    key: PublishedKey
    grading: Grading
    runs: int
    seed: int
    allow_partial: bool
    audit: PublishedAudit
    labelling: LabelAccount | None
    model_labelled: bool

    @property
    def corrected(self) -> list[PublishedSystem]:
        return [system for system in self.systems if system.corrected.known]

    @property
    def uncorrected(self) -> list[PublishedSystem]:
        return [system for system in self.systems if not system.corrected.known]

    @property
    def is_final(self) -> bool:
        return not (self.waiting or self.uncorrected)


def corrected_in(found: Labels | None) -> dict[str, Summary]:
    """Give the estimate of each system that has enough labels to stand on the leaderboard as corrected.

    A new system inherits the labels of answers that it shares with others. Those are no random part of its draw, so
    it waits until most of that is labelled.
    """
    if found is None or found.estimated is None:
        return {}
    unlabelled = set(found.tally.open)
    lacking = {one.name: sum(unit.record in unlabelled for unit in one.drawn) for one in found.tally.draw.systems}
    systems = found.estimated.summary["systems"]
    return {one["name"]: one for one in systems if not one["too_few"] and 2 * lacking[one["name"]] <= one["drawn"]}


def summarise_publication(
    key: Key,
    release: Summary | None,
    audit: Summary,
    gradings: Mapping[str, Summary],
    systems: Mapping[str, System],
    found: Labels | None,
    compared: Summary | None,
) -> PublishSummary:
    corrected = corrected_in(found)
    estimated = found.estimated.summary["pairs"] if found and found.estimated else []
    pairs = [_pair(pair, pair["better"]) for pair in estimated if {pair["a"], pair["b"]} <= corrected.keys()]
    judged_pairs = [_pair(pair, _winner(pair)) for pair in compared["pairs"]] if compared else []
    ranks = _ranks(corrected, pairs) if corrected else _ranks(gradings if compared else (), judged_pairs)
    entries = [_system(name, gradings[name], systems[name], corrected.get(name), ranks.get(name)) for name in systems]
    entries.sort(key=lambda one: (not one.corrected.known, one.rank or 0, -one.score.ends[0], one.name))
    first = next(iter(gradings.values()))
    labelling = _account(found.tally, corrected) if found and corrected else None
    audited = {**audit["audits"][0], "questions": audit["questions"], "limits": audit["limits"]}
    return PublishSummary(
        systems=entries,
        pairs=pairs,
        judged_pairs=judged_pairs,
        waiting=found.tally.waiting if found else 0,
        url=found.url if found else None,
        key=_key(key, release),
        grading=grading_of(first).model_copy(update={"left_out": 0, "track": None}),
        **{name: first["setup"][name] for name in ("runs", "seed")},
        allow_partial=any(grading["setup"]["allow_partial"] for grading in gradings.values()),
        audit=PublishedAudit.model_validate(audited, extra="ignore"),
        labelling=labelling,
        model_labelled=bool(labelling and labelling.models),
    )


def _pair(pair: Summary, better: str | None) -> PublishedPair:
    return PublishedPair.model_validate({**pair, "better": better}, extra="ignore")


def _winner(pair: Summary) -> str | None:
    return pair["a" if pair["only_a"] > pair["only_b"] else "b"] if pair["shown"] else None


def _ranks(names: Iterable[str], pairs: list[PublishedPair]) -> dict[str, tuple[int, int]]:
    """Give each system the best and the worst place that the shown orders leave it.

    One number would not do. If A beats C and B ties with both, ranks of 1, 1 and 2 would put B above C.
    """
    winners = {name: [pair.better for pair in pairs if pair.better and name in (pair.a, pair.b)] for name in names}
    return {name: (1 + len(own) - own.count(name), len(winners) - own.count(name)) for name, own in winners.items()}


def _system(
    name: str, grading: Summary, system: System, estimated: Summary | None, ranks: tuple[int, int] | None
) -> PublishedSystem:
    by_labels = {field: estimated[field] for field in ("corrected", "labels", "fpr", "fnr")} if estimated else {}
    parts = {category: own["corrected"] for category, own in estimated["categories"].items()} if estimated else {}
    answers = [answer for _, answer in system.joined.pairs if answer]
    return PublishedSystem(
        name=name,
        rank=ranks[0] if ranks else None,
        worst_rank=ranks[1] if ranks else None,
        judged=grading["accuracy"],
        **by_labels,
        categories={
            category: BothScores(judged=judged, corrected=parts.get(category, Rate()))
            for category, judged in grading["categories"].items()
        },
        missing=len(system.joined.missing),
        removed=len(system.joined.removed),
        failed=sum(bool(answer.failure) for answer in answers),
        attempts=max((len(answer.attempts) for answer in answers), default=1),
    )


def _key(key: Key, release: Summary | None) -> PublishedKey:
    original = (release.get("original") or release["setup"]["key"]) if release else dict(key)
    is_sample = original["sha256"] == sha256_of([sample.locate(sample.NAME)])
    if release is None:
        return PublishedKey(name=key.name, sha256=key.sha256, is_sample=is_sample)
    return PublishedKey(
        name=original["name"],
        sha256=key.sha256,
        is_sample=is_sample,
        release=release.get("release"),
        corrections=sum(one["changed"] for one in release.get("releases") or [release]),
    )


def _account(tally: Tally, names: Iterable[str]) -> LabelAccount:
    systems = [system for system in tally.draw.systems if system.name in names]
    units = [unit for system in systems for unit in system.drawn]
    votes = {unit.record: tally.votes(unit.record) for unit in units}
    voters = {vote.reviewer for own in votes.values() for vote in own}
    models = {name for name in voters if person(name).partition(":")[0] == "model"}
    return LabelAccount(
        drawn=len(votes),
        is_census=len(units) == sum(not unit.is_missing for system in systems for unit in system.units),
        certain=len({unit.record for unit in units if unit.lot.certain}),
        undecided=sum(tally.is_right(record) is None for record in votes),
        reviewers=len(voters - models),
        models=sorted(models),
        votes_needed=tally.draw.votes_needed,
        from_tables=sum({vote.source for vote in own} == {"table"} for own in votes.values()),
        controls=sum(tally.standings[name].accuracy.n for name in voters),
        second_looks=sum(any(vote.record != record for vote in own) for record, own in votes.items()),
        slip_rate=tally.slip_rate(),
        left_out=len(tally.left_out),
        unchecked=tally.unchecked,
    )
