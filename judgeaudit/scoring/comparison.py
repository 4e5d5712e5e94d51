"""Pairing up systems' answers, testing them question by question, and ranking them as far as that shows."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from statistics import NormalDist, median

from judgeaudit.errors import InputError
from judgeaudit.formats.values import folded
from judgeaudit.records import Question, Record
from judgeaudit.scoring.grades import Graded
from judgeaudit.stats import ALPHA, Bounds, Gap, Observation, Paired, Rate, adjusted, paired, question_rate
from judgeaudit.stats.intervals import Z
from judgeaudit.stats.questions import clipped_mean, question_bounds

FEWEST_DISAGREEMENTS = 8  # With fewer, not even a clean sweep gives the test its power.
POWER = 0.8

_Z = NormalDist().inv_cdf(1 - ALPHA / 2) + NormalDist().inv_cdf(POWER)

Shares = Mapping[str, tuple[Question, Bounds]]  # The keys are the questions' ids.
_Systems = Mapping[str, Sequence[Graded]]
_Names = tuple[str, str]


class SystemGap(Gap):
    a: str
    b: str
    categories: dict[str, Gap]

    @property
    def leader(self) -> str | None:
        """The system with the higher score, however small the lead."""
        delta = round(self.delta.value or 0.0, 12)
        return None if not delta else self.a if delta > 0 else self.b

    @property
    def winner(self) -> str | None:
        """The system that every test shows to be better, however the open answers turn out."""
        return None if not self.shown else self.a if self.a_leads else self.b


class LeaderboardPlace(Record):
    name: str
    rank: int  # This is one more than the number of systems that are shown to be better.
    tied_with: list[str]
    in_common: Rate  # This is the score on the questions that every system has.


class Resolution(Record):
    """How much a table of comparisons can tell."""

    comparisons: int
    ties: int
    noise: float  # This is the share of comparisons that show no order.
    disagreements: float  # A typical pair differs on this many questions.
    detectable_gap: float  # One test of a typical pair finds a gap of this size with `POWER`.

    @classmethod
    def of(cls, gaps: Sequence[Gap]) -> "Resolution":
        ties = sum(not gap.shown for gap in gaps)
        return cls(
            comparisons=len(gaps),
            ties=ties,
            noise=ties / len(gaps),
            disagreements=median(gap.only_a + gap.only_b for gap in gaps),
            detectable_gap=median(map(_detectable, gaps)),
        )


class Leaderboard(Record):
    places: list[LeaderboardPlace]  # The best comes first.
    pairs: list[SystemGap]  # These are in the order in which the systems were given.


def detectable_gap(disagreements: int, n: int) -> float:
    """Solve McNemar's sample size for the gap. Systems disagree at least as often as they are apart."""
    return min(1.0, _Z * math.sqrt(max(disagreements, _Z**2)) / max(n, 1))


def _detectable(gap: Gap) -> float:
    """With partial credit, the width of the difference's own interval gives its standard error."""
    if not gap.partial_credit or gap.delta.low is None or gap.delta.high is None:
        return detectable_gap(gap.only_a + gap.only_b, gap.delta.n)
    return _Z * (gap.delta.high - gap.delta.low) / (2 * Z)


def rank_systems(
    systems: Mapping[str, Sequence[Observation]], seed: int, *, partial_credit: bool = False
) -> Leaderboard:
    """Test each pair on the questions that both have, and order the systems on those that all have."""
    common = in_common(systems)
    if not any(bounds.scored for own in common.values() for _, bounds in own.values()):
        raise InputError(
            f"No question has a verdict in all of {', '.join(systems)}. "
            "If they answer the same benchmark, give its --key, which pairs up their rows."
        )
    shares = {name: question_bounds(observations) for name, observations in systems.items()}
    pairs = _test_pairs(shares, seed, partial_credit)
    places = [
        _place(name, clipped_mean(own.values(), seed) if partial_credit else question_rate(own.values()), pairs)
        for name, own in common.items()
    ]
    places.sort(key=lambda place: (-place.in_common.ends[0], place.rank, place.name))
    return Leaderboard(places=places, pairs=pairs)


def in_common(systems: Mapping[str, Sequence[Observation]]) -> dict[str, Shares]:
    """Keep the questions that every system was asked. One counts as scored only if it is so for all of them."""
    shares = {name: question_bounds(observations) for name, observations in systems.items()}
    asked = sorted(set.intersection(*map(set, shares.values())))
    scored = {id_ for id_ in asked if all(own[id_][1].scored for own in shares.values())}
    return {
        name: {id_: (own[id_][0], own[id_][1]._replace(scored=id_ in scored)) for id_ in asked}
        for name, own in shares.items()
    }


def _place(name: str, score: Rate, pairs: Sequence[SystemGap]) -> LeaderboardPlace:
    winners = {pair.b if pair.a == name else pair.a: pair.winner for pair in pairs if name in (pair.a, pair.b)}
    return LeaderboardPlace(
        name=name,
        rank=1 + sum(winner == rival for rival, winner in winners.items()),
        tied_with=[rival for rival, winner in winners.items() if winner is None],
        in_common=score,
    )


def _test_pairs(shares: Mapping[str, Shares], seed: int, partial_credit: bool) -> list[SystemGap]:
    def test(names: _Names, questions: Sequence[Question]) -> Paired:
        first, second = ([shares[name][question.id][1] for question in questions] for name in names)
        return paired(first, second, [question.group for question in questions], seed, partial_credit=partial_credit)

    overall: dict[_Names, Paired] = {}
    by_category: dict[tuple[_Names, str], Paired] = {}
    for a, b in combinations(shares, 2):
        shared = [question for id_, (question, _) in shares[a].items() if id_ in shares[b]]
        overall[a, b] = test((a, b), shared)
        for category in sorted({question.category for question in shared}):
            members = [question for question in shared if question.category == category]
            by_category[(a, b), category] = test((a, b), members)
    categories: dict[_Names, dict[str, Gap]] = {names: {} for names in overall}
    for (names, category), gap in zip(by_category, adjusted(list(by_category.values())), strict=True):
        categories[names][category] = gap
    return [
        SystemGap(**dict(gap), a=a, b=b, categories=categories[a, b])
        for (a, b), gap in zip(overall, adjusted(list(overall.values())), strict=True)
    ]


def aligned(systems: _Systems) -> _Systems:
    """Pair up rows that have no key: by their ids if those agree, or else by group, wording and order."""
    shared = set.intersection(*({item.question.id for item in own} for own in systems.values()))
    clashes = _differing(systems, lambda question: question.text)
    if shared and not clashes:
        return systems
    if not all(item.question.text for own in systems.values() for item in own):
        if clashes:
            raise InputError(f"The files have different questions under the id {clashes[0].id}. Give their --key.")
        return systems
    grouped_alike = len({frozenset(item.question.group for item in own) for own in systems.values()}) == 1
    return {name: _by_wording(own, grouped_alike) for name, own in systems.items()}


def differing_golds(systems: _Systems) -> list[Question]:
    """Find the questions whose gold or criteria are not the same in every file that gives them."""
    golds = _differing(systems, lambda question: "" if question.unanswerable else question.gold)
    criteria = _differing(
        systems, lambda question: " ".join(sorted(f"{one.text} {one.points}" for one in question.criteria))
    )
    return list({question.id: question for question in (*golds, *criteria)}.values())


def _differing(systems: _Systems, part: Callable[[Question], str]) -> list[Question]:
    versions: defaultdict[str, dict[str, Question]] = defaultdict(dict)
    for own in systems.values():
        for item in own:
            if version := folded(part(item.question)):
                versions[item.question.id][version] = item.question
    return [next(iter(seen.values())) for seen in versions.values() if len(seen) > 1]


def _by_wording(graded: Sequence[Graded], with_groups: bool) -> list[Graded]:
    seen: Counter[str] = Counter()
    renamed = []
    for item in graded:
        stem = f"{item.question.group if with_groups else ''}\n{folded(item.question.text)}"
        seen[stem] += 1
        renamed.append(replace(item, question=item.question.model_copy(update={"id": f"{stem}\n{seen[stem]}"})))
    return renamed
