"""The figures of a run of `pairwise`."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal

from judgeaudit.commands.pairwise.biases import Bias, measure_biases
from judgeaudit.commands.pairwise.rates import cluster_of, head_to_head, pooled_rate, win_rates
from judgeaudit.formats.pairs import SHARES, Pair
from judgeaudit.records import Record
from judgeaudit.stats import Rate
from judgeaudit.stats.ranking import Game, Rating, bradley_terry

FEWEST_TO_RANK = 3


class SystemWins(Record):
    name: str
    win_rate: Rate
    human_win_rate: Rate  # This covers the labelled pairs alone.
    categories: dict[str, Rate]


class Matchup(Record):
    a: str
    b: str
    win_rate: Rate  # This is that of `a`.


class PairwiseSummary(Record):
    systems: list[SystemWins]
    baseline: str | None
    matchups: list[Matchup]
    ranking: list[Rating]
    consistent: Rate
    first: Rate
    longer: Rate
    accuracy: Rate
    biases: dict[str, Bias]
    own: list[str]  # These systems are the judge's own model.
    preferences: dict[str, int]
    unscored: int
    one_order: int  # These pairs were scored from a single recorded order.
    labelled_by: Literal["people", "model"] | None


def summarise_pairs(
    pairs: Sequence[Pair], baseline: str | None, own: Collection[str], labelled_by_model: bool, seed: int
) -> PairwiseSummary:
    labelled = [replace(pair, value=SHARES[pair.human]) for pair in pairs if pair.human]
    by_labels = win_rates(labelled)
    by_category = {
        category: win_rates([pair for pair in pairs if pair.question.category == category])
        for category in sorted({pair.question.category for pair in pairs})
    }
    systems = [
        SystemWins(
            name=name,
            win_rate=rate,
            human_win_rate=by_labels.get(name, Rate()),
            categories={category: rates[name] for category, rates in by_category.items() if name in rates},
        )
        for name, rate in win_rates(pairs).items()
    ]
    biases = measure_biases(pairs, own, seed)
    preferences = Counter(pair.preference for pair in pairs)
    return PairwiseSummary(
        systems=systems,
        baseline=baseline,
        matchups=[Matchup(a=a, b=b, win_rate=rate) for (a, b), rate in head_to_head(pairs).items()],
        ranking=_ranking(pairs),
        consistent=pooled_rate((pair, not pair.flipped) for pair in pairs if pair.flipped is not None),
        first=biases["position"].rate,
        longer=biases["length"].rate,
        accuracy=pooled_rate((pair, verdict == pair.human) for pair in labelled for verdict in pair.orders),
        biases=biases,
        own=sorted(own),
        preferences={name: preferences[name] for name in SHARES},
        unscored=preferences[None],
        one_order=sum(pair.value is not None and pair.flipped is None for pair in pairs),
        labelled_by=None if not labelled else "model" if labelled_by_model else "people",
    )


def _ranking(pairs: Sequence[Pair]) -> list[Rating]:
    games = [
        Game(pair.system_a, pair.system_b, pair.value, cluster_of(pair.question))
        for pair in pairs
        if pair.value is not None and pair.system_a != pair.system_b
    ]
    return bradley_terry(games) if len({name for game in games for name in game[:2]}) >= FEWEST_TO_RANK else []
