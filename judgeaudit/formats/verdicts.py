"""Recorded verdicts and people's labels: right and wrong, marks on a scale, or a harness's partial credit."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean
from typing import Any, NamedTuple

from judgeaudit.errors import InputError
from judgeaudit.formats.columns import plain_name
from judgeaudit.formats.scales import EXAMPLES, Scale
from judgeaudit.formats.values import BLANKS, as_text, as_verdict
from judgeaudit.records import Mark, Outcome

_RULING_NAMES = ("label", "verdict", "correct", "is_correct", "pass", "passed", "grade", "value", "score")
_NUMBER = re.compile(r"\d*[.,]?\d+(?: ?/ ?\d+)?")  # "4", "0.5" or "4/5"
_NAMED = 5
_PARTIAL = "P"  # Inspect's, worth a half


class Reading(NamedTuple):
    outcome: Outcome
    mark: Mark | None = None

    @property
    def accepted(self) -> bool | None:
        return None if self.outcome is Outcome.UNSCORED else self.outcome is Outcome.CORRECT


_PLAIN = {True: Reading(Outcome.CORRECT), False: Reading(Outcome.WRONG), None: Reading(Outcome.UNSCORED)}


class VerdictColumn:
    """All of a column is read in one way, since a 1 is right among 0s and 1s, and the worst of 1 to 5."""

    def __init__(self, values: Sequence[Any], scale: Scale | None, plain_first: bool = False) -> None:
        """With `plain_first`, a column that can be read both ways is not read by the scale."""
        spellings = Counter(filter(None, map(as_text, values)))
        not_plain = [text for text in spellings if as_verdict(text) is None]
        as_plain = spellings.total() - sum(spellings[text] for text in not_plain)
        as_marks = sum(count for text, count in spellings.items() if scale and scale.mark(text) is not None)
        self.scale = scale if as_marks and as_marks - plain_first >= as_plain else None
        self.has_marks_alone = not self.scale and _are_marks(spellings)
        self._readings = {text: self._read(text) for text in spellings}
        self._spellings = spellings

    def read(self, value: Any) -> Reading:
        return self._readings.get(as_text(value), _PLAIN[None])

    def refusal(self, where: object, column: str, is_chosen: bool) -> str | None:
        """Say why the column needs a scale: it holds marks, or the user chose it and none of its words is known."""
        if not self.has_marks_alone and not (is_chosen and self._is_unread()):
            return None
        marks = ", ".join(sorted(text[:30] for text, _ in self._spellings.most_common(_NAMED)))
        return f"{where}: `{column}` holds marks ({marks}), not right and wrong. Say which pass: {EXAMPLES}."

    def unknown(self) -> Counter[str]:
        """The spellings that count for nothing."""
        unread = {text: count for text, count in self._spellings.items() if self.read(text).accepted is None}
        return Counter({} if self.has_marks_alone else unread)

    def _is_unread(self) -> bool:
        said = [text for text in self._spellings if text.casefold() not in BLANKS]
        return bool(said) and all(self.read(text).accepted is None for text in said)

    def _read(self, text: str) -> Reading:
        if self.scale and (mark := self.scale.mark(text)) is not None:
            return Reading(self.scale.verdict(mark).outcome, mark)
        return _PLAIN[None if self.scale or self.has_marks_alone else as_verdict(text)]


def _are_marks(spellings: Counter[str]) -> bool:
    """One 4 makes marks of the 1s beside it. Among words such as "true" it is a slip, as is a stray letter."""
    kinds = Counter[tuple[bool, bool]]()
    for text, count in spellings.items():
        is_plain, is_number = as_verdict(text) is not None, bool(_NUMBER.fullmatch(text))
        kinds[is_plain, is_number] += count * (is_plain or is_number or (len(text) == 1 and text.isalpha()))
    return kinds[False, True] > kinds[True, False] or kinds[False, False] > kinds[True, False] + kinds[True, True]


def runs_in(value: Any, where: str, column: str) -> list[Any]:
    """One value a run. An object holds a verdict beside its notes, or one a run under names such as `judgment_1`."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    names = {plain_name(name): name for name in value}
    if ruling := next((names[name] for name in _RULING_NAMES if name in names), None):
        return [value[ruling]]
    if len({re.sub(r"\d+", "", name) for name in names}) > 1 and not all(
        isinstance(one, bool) for one in value.values()
    ):
        choices = " or ".join(f"--map verdict={column}.{name}" for name in list(value)[:4])
        raise InputError(f"{where}: the verdict is an object. Say which part it is: {choices}")
    return list(value.values())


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
