"""What the logs of all harnesses are read into."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from judgeaudit.formats.columns import Row
from judgeaudit.formats.values import as_text, as_verdict

_PARTIAL = "P"  # Inspect's, worth a half


@dataclass(frozen=True)
class Log:
    rows: list[Row]  # under our own column names, beside the harness's fields, which `--map` can reach
    columns: Mapping[str, str]  # the harness's name for each of ours
    warnings: list[str] = field(default_factory=list)


def credit(score: Any) -> float | None:
    """What a harness adds to its total for this score."""
    if (verdict := as_verdict(score)) is not None:
        return float(verdict)
    with suppress(ValueError):
        return 0.5 if score == _PARTIAL else share if 0 < (share := float(as_text(score))) < 1 else None
    return None


def full_credit(score: Any) -> Any:
    """Partial credit is not a correct answer. Any other score stays as it is."""
    return False if credit(score) not in (None, 0, 1) else score


def partial_credit(harness: str, scores: Sequence[Any]) -> list[str]:
    """A warning that gives the harness's own figure, where partial credit sets it apart from ours."""
    credits = [one for one in map(credit, scores) if one is not None]
    if not (partial := sum(0 < one < 1 for one in credits)):
        return []
    return [
        f"{harness} gives partial credit to {partial:,} of {len(credits):,} answers, so its own figure is "
        f"{fmean(credits):.1%}. Here only full credit counts as correct."
    ]
