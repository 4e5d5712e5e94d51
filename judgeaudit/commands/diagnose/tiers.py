"""Results that answer the same questions once in each tier."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import fields

from judgeaudit.formats import Joined, join
from judgeaudit.records import Key, Results


def join_by_tier(results: Results, key: Key | None, categories: Sequence[str], allow_partial: bool) -> Joined:
    """An answer in another tier is no second answer."""
    whole = join(results, key, categories, allow_partial)
    tiers = defaultdict(list)
    for answer in results.answers:
        tiers[answer.tier].append(answer)
    if not whole.doubled or len(tiers) == 1:
        return whole
    parts = [
        join(
            results.model_copy(update={"name": f"{results.name} ({tier})", "answers": tuple(own)}),
            key,
            categories,
            True,
        )
        for tier, own in tiers.items()
    ]
    if sum(len(part.doubled) for part in parts) == len(whole.doubled):
        return whole
    merged = {field.name: [item for part in parts for item in getattr(part, field.name)] for field in fields(Joined)}
    unanswered = [pair for pair in whole.pairs if pair[1] is None]
    return Joined(**merged | {"pairs": merged["pairs"] + unanswered, "missing": whole.missing})
