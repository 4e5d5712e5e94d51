"""Rates over pairs. The pairs and orders of one question are not independent, so each interval is clustered."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from judgeaudit.formats.pairs import Pair
from judgeaudit.records import Question
from judgeaudit.stats import Bounds, Rate, rate
from judgeaudit.stats.questions import UNSCORED, needs_range, with_range

_Key = TypeVar("_Key", str, tuple[str, str])


def cluster_of(question: Question) -> str:
    """Name the widest unit that a question belongs to: its group, or else itself."""
    return question.id if question.group is None else f"group {question.group}"


def pooled_rate(observations: Iterable[tuple[Pair, float]]) -> Rate:
    """Give the mean of all observations. `low` and `high` are clustered by question, and `clustered` by group."""
    seen = [(pair.question, float(value)) for pair, value in observations]
    values = [value for _, value in seen]
    if set(values) in ({0}, {1}):  # Values that never vary cannot show how alike they are, so a question counts once.
        seen = list({question.id: (question, value) for question, value in seen}.values())
    counted = [value for _, value in seen]
    by_question = rate(counted, [question.id for question, _ in seen])
    if not by_question.n:
        return by_question
    low, high = by_question.interval
    by_group = rate(counted, [cluster_of(question) for question, _ in seen]).clustered
    if by_group:
        by_group = by_group.model_copy(update={"low": min(low, by_group.low), "high": max(high, by_group.high)})
    return Rate(value=by_question.value, low=low, high=high, n=len(values), clustered=by_group)


def win_rates(pairs: Sequence[Pair]) -> dict[str, Rate]:
    """Give each system's share of its pairs, with a tie as half, the highest first."""
    rates = _rates_by(pairs, lambda name, _: name)
    return dict(sorted(rates.items(), key=lambda item: -(item[1].value or 0)))


def head_to_head(pairs: Sequence[Pair]) -> dict[tuple[str, str], Rate]:
    """Give the win rate of each system against each other one that it met."""
    return _rates_by(pairs, lambda name, opponent: (name, opponent))


def _rates_by(pairs: Sequence[Pair], key: Callable[[str, str], _Key]) -> dict[_Key, Rate]:
    played = defaultdict(list)
    for pair in pairs:
        if pair.system_a != pair.system_b:
            played[key(pair.system_a, pair.system_b)].append((pair, pair.value))
            played[key(pair.system_b, pair.system_a)].append((pair, None if pair.value is None else 1 - pair.value))
    return {names: _win_rate(played[names]) for names in sorted(played)}


def _win_rate(shares: Sequence[tuple[Pair, float | None]]) -> Rate:
    """Where many pairs are unscored, add the range from losing them all to winning them all."""
    scored = pooled_rate((pair, share) for pair, share in shares if share is not None)
    bounds = [UNSCORED if share is None else Bounds(share, share) for _, share in shares]
    if not scored.n or not needs_range(bounds):
        return scored
    least, most = (pooled_rate((pair, end if share is None else share) for pair, share in shares) for end in (0, 1))
    return with_range(scored, least, most, bounds)
