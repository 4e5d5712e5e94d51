"""Accuracy along an axis of difficulty, cut alike for every system."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from judgeaudit.commands.diagnose.stages import Diagnosis
from judgeaudit.formats.values import as_text
from judgeaudit.stats import Observation, Rate, question_rate

Curve = dict[str, Rate]  # in the axis's order
Systems = Mapping[str, Sequence[Diagnosis]]

_BANDS = 4
_MOST_SHARED = 4  # words: any more count as this many
_SIZE = re.compile(r"(\d[\d,_]*(?:\.\d+)?) ?([kmb](?![a-z]))?")  # 500, 128k, 1.5M tokens, tier 2
_SUFFIXES = {None: 1, "k": 1e3, "m": 1e6, "b": 1e9}
_GRADES = (
    "xs",
    "tiny",
    "s",
    "small",
    "short",
    "easy",
    "low",
    "m",
    "medium",
    "l",
    "large",
    "long",
    "hard",
    "high",
    "xl",
)


def tier_curves(systems: Systems) -> dict[str, Curve]:
    def tier(diagnosis: Diagnosis) -> str | None:
        item = diagnosis.graded
        return (item.answer and item.answer.tier) or as_text(item.question.extra.get("tier")) or None

    seen = dict.fromkeys(name for own in systems.values() for diagnosis in own if (name := tier(diagnosis)))
    return _curves(systems, tier, _in_order(list(seen)))


def banded_curves(systems: Systems, measure: Callable[[Diagnosis], int | None]) -> dict[str, Curve]:
    """In up to four bands that hold about as many questions each."""
    known = {one.graded.question.id: measure(one) for own in systems.values() for one in own}
    values = sorted(value for value in known.values() if value is not None)
    starts = sorted({values[len(values) * band // _BANDS] for band in range(_BANDS)}) if values else []
    members = defaultdict(list)
    for value in values:
        members[bisect_right(starts, value)].append(value)
    names = {band: _span(own[0], own[-1]) for band, own in members.items()}

    def band(diagnosis: Diagnosis) -> str | None:
        return None if (value := measure(diagnosis)) is None else names[bisect_right(starts, value)]

    return _curves(systems, band, names.values())


def keyword_curves(systems: Systems) -> dict[str, Curve]:
    names = [*map(str, range(_MOST_SHARED)), f"{_MOST_SHARED}+"]

    def shared(diagnosis: Diagnosis) -> str | None:
        return None if (number := diagnosis.profile.shared_words) is None else names[min(number, _MOST_SHARED)]

    return _curves(systems, shared, names)


def _curves(systems: Systems, place: Callable[[Diagnosis], str | None], order: Iterable[str]) -> dict[str, Curve]:
    curves = {}
    for name, own in systems.items():
        points: defaultdict[str | None, list[Observation]] = defaultdict(list)
        for diagnosis in own:
            points[place(diagnosis)].append((diagnosis.graded.question, diagnosis.graded.ruling.share))
        curves[name] = {point: question_rate(points[point]) for point in order if point in points}
    return curves


def _in_order(tiers: Sequence[str]) -> list[str]:
    """By their sizes or their names where all have one, or else as they came."""
    sizes = {tier: found for tier in tiers if (found := _SIZE.search(tier.casefold()))}
    if len(sizes) == len(tiers):
        return sorted(tiers, key=lambda tier: float(re.sub("[,_]", "", sizes[tier][1])) * _SUFFIXES[sizes[tier][2]])
    if all(tier.casefold() in _GRADES for tier in tiers):
        return sorted(tiers, key=lambda tier: _GRADES.index(tier.casefold()))
    return list(tiers)


def _span(low: int, high: int) -> str:
    return f"{low:,}" if low == high else f"{low:,} to {high:,}"
