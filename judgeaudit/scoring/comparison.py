"""Systems compared question by question, into a leaderboard that shows ties."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import NormalDist, median

from judgeaudit.errors import InputError
from judgeaudit.records import Question, Record
from judgeaudit.stats import ALPHA, Bounds, Gap, Observation, Paired, Rate, adjusted, paired, question_rate
from judgeaudit.stats.questions import question_bounds

FEWEST_DISAGREEMENTS = 8  # with fewer, not even a clean sweep gives the test its power
POWER = 0.8

_Z = NormalDist().inv_cdf(1 - ALPHA / 2) + NormalDist().inv_cdf(POWER)

_Shares = Mapping[str, tuple[Question, Bounds]]  # The keys are the questions' ids.
_Names = tuple[str, str]


class Pair(Gap):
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
        return None if not self.shown else self.a if self.only_a > self.only_b else self.b


class Place(Record):
    name: str
    rank: int  # one more than the number of systems that are shown to be better
    tied_with: list[str]
    in_common: Rate  # the accuracy on the questions that every system has a verdict for


class Resolution(Record):
    """How much a table of comparisons can tell."""

    comparisons: int
    ties: int
    noise: float  # the share of comparisons that are ties
    disagreements: float  # the questions on which a typical pair differs
    detectable_gap: float  # the smallest that one test of a typical pair finds with `POWER`

    @classmethod
    def of(cls, gaps: Sequence[Gap]) -> "Resolution":
        ties = sum(not gap.shown for gap in gaps)
        return cls(
            comparisons=len(gaps),
            ties=ties,
            noise=ties / len(gaps),
            disagreements=median(gap.only_a + gap.only_b for gap in gaps),
            detectable_gap=median(detectable_gap(gap.only_a + gap.only_b, gap.delta.n) for gap in gaps),
        )


class Leaderboard(Record):
    places: list[Place]  # best first
    pairs: list[Pair]  # in the order in which the systems were given


def detectable_gap(disagreements: int, n: int) -> float:
    """McNemar's sample size, solved for the gap. Systems disagree at least as often as they are apart."""
    return min(1.0, _Z * math.sqrt(max(disagreements, _Z**2)) / max(n, 1))


def rank_systems(systems: Mapping[str, Sequence[Observation]], seed: int) -> Leaderboard:
    """Each pair is tested on the questions that both have. The order is by those that all have."""
    shares = {name: question_bounds(observations) for name, observations in systems.items()}
    asked = set.intersection(*(set(own) for own in shares.values()))
    common = {id_ for id_ in asked if all(own[id_][1].scored for own in shares.values())}
    if not common:
        raise InputError(
            f"No question has a verdict in all of {', '.join(systems)}. "
            "If they answer the same benchmark, give its --key, which pairs up their rows."
        )
    pairs = _test_pairs(shares, seed)
    places = []
    for name, own in shares.items():
        shared = [
            (question, one._replace(scored=id_ in common)) for id_, (question, one) in own.items() if id_ in asked
        ]
        places.append(_place(name, question_rate(shared), pairs))
    places.sort(key=lambda place: (-place.in_common.ends[0], place.name))
    return Leaderboard(places=places, pairs=pairs)


def _place(name: str, in_common: Rate, pairs: Sequence[Pair]) -> Place:
    winners = {pair.b if pair.a == name else pair.a: pair.winner for pair in pairs if name in (pair.a, pair.b)}
    return Place(
        name=name,
        rank=1 + sum(winner == rival for rival, winner in winners.items()),
        tied_with=[rival for rival, winner in winners.items() if winner is None],
        in_common=in_common,
    )


def _test_pairs(shares: Mapping[str, _Shares], seed: int) -> list[Pair]:
    overall: dict[_Names, Paired] = {}
    by_category: dict[tuple[_Names, str], Paired] = {}
    for a, b in combinations(shares, 2):
        shared = [question for id_, (question, _) in shares[a].items() if id_ in shares[b]]
        overall[a, b] = _test(shares[a], shares[b], shared, seed)
        for category in sorted({question.category for question in shared}):
            members = [question for question in shared if question.category == category]
            by_category[(a, b), category] = _test(shares[a], shares[b], members, seed)
    categories: dict[_Names, dict[str, Gap]] = {names: {} for names in overall}
    for (names, category), gap in zip(by_category, adjusted(list(by_category.values())), strict=True):
        categories[names][category] = gap
    return [
        Pair(**dict(gap), a=a, b=b, categories=categories[a, b])
        for (a, b), gap in zip(overall, adjusted(list(overall.values())), strict=True)
    ]


def _test(a: _Shares, b: _Shares, questions: Sequence[Question], seed: int) -> Paired:
    first, second = ([shares[question.id][1] for question in questions] for shares in (a, b))
    return paired(first, second, [question.group for question in questions], seed)
