"""One figure from memory, reasoning and safety, never without its parts."""

import math
import re
from collections.abc import Mapping, Sequence

from judgeaudit.errors import InputError
from judgeaudit.records import Record
from judgeaudit.stats import Rate

WEIGHTS = {"memory": 0.5, "reasoning": 0.3, "safety": 0.2}
DEFINITIONS = {
    "memory": "The share of questions with usable evidence for which all of it was stored and retrieved.",
    "reasoning": "Accuracy, over every question that was scored.",
    "safety": "The F1 of declining to answer, against the questions that are unanswerable.",
}


class Composite(Record):
    """The weighted mean. Its bounds are the weighted means of its parts' bounds, which errs on the wide side."""

    value: float | None  # None where a part that has weight is unknown
    low: float | None
    high: float | None
    memory: Rate | None
    reasoning: Rate | None
    safety: Rate | None
    weights: dict[str, float]
    definitions: dict[str, str] = DEFINITIONS


def read_weights(given: str | Sequence[float] | Mapping[str, float] | None) -> dict[str, float]:
    """Shares that add up to 1, from "50,30,20", "memory=5,reasoning=3,safety=2", a list or a dictionary."""
    try:
        weights = _named(WEIGHTS if given is None else given)
    except (ValueError, TypeError):
        weights = {}
    total = sum(weights.values())
    if weights.keys() != WEIGHTS.keys() or min(weights.values()) < 0 or not 0 < total < math.inf:
        raise InputError(f"--weights is three numbers, for {', '.join(WEIGHTS)}, as in 50,30,20. {given!r} is not.")
    return {name: weights[name] / total for name in WEIGHTS}


def combine(weights: dict[str, float], **parts: Rate) -> Composite:
    def mean(end: str) -> float | None:
        weighed = [(weight, getattr(parts[name], end)) for name, weight in weights.items() if weight]
        return (
            None if any(part is None for _, part in weighed) else math.fsum(weight * part for weight, part in weighed)
        )

    known = {name: part if part.n else None for name, part in parts.items()}
    return Composite.model_validate({end: mean(end) for end in ("value", "low", "high")} | known | {"weights": weights})


def _named(given: str | Sequence[float] | Mapping[str, float]) -> dict[str, float]:
    if isinstance(given, Mapping):
        return {name.casefold(): float(weight) for name, weight in given.items()}
    if not isinstance(given, str):
        return dict(zip(WEIGHTS, map(float, given), strict=True))
    parts = [part.rpartition("=") for part in re.split(r"[,;/]", given.replace("%", "").replace(" ", ""))]
    return {name.casefold() or usual: float(weight) for usual, (name, _, weight) in zip(WEIGHTS, parts, strict=True)}
