"""How a verdict or a label is read: as right or wrong, as a mark on a scale, or as a harness's partial credit."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from judgeaudit.errors import InputError
from judgeaudit.formats.columns import plain_name
from judgeaudit.formats.values import BLANKS, as_text, as_verdict
from judgeaudit.records import Mark, Outcome, Verdict

NUMBER = r"-?(?:\d+(?:[.,]\d+)?|\.\d+)"
EXAMPLES = "--scale 1-5 --pass-mark 4, or --scale A=correct,B=wrong,C=abstained"

_RANGE = re.compile(rf"({NUMBER}) *(?:[-–]|to|\.\.) *({NUMBER})", re.IGNORECASE)
_OUT_OF = re.compile(rf"({NUMBER})(?: *(?:/|out of) *({NUMBER}))?\.?", re.IGNORECASE)
_MEANINGS = {
    "correct": Outcome.CORRECT,
    "wrong": Outcome.WRONG,
    "incorrect": Outcome.WRONG,
    "abstained": Outcome.ABSTAINED,
    "not attempted": Outcome.ABSTAINED,
}
_PASS_MARK = ", pass mark "
_RULING_NAMES = ("label", "verdict", "correct", "is_correct", "pass", "passed", "grade", "value", "score")
_MARK = re.compile(r"\d*[.,]?\d+(?: ?/ ?\d+)?")  # "4", "0.5" or "4/5"
_NAMED = 5
_PARTIAL = "P"  # Inspect counts it as a half.


@dataclass(frozen=True)
class NumberScale:
    """Any number from `low` to `high`. The pass mark and all above it are correct."""

    low: float
    high: float
    pass_mark: float

    def __str__(self) -> str:
        return f"{self.low:g}-{self.high:g}{_PASS_MARK}{self.pass_mark:g}"

    @property
    def settings(self) -> dict[str, str | float]:
        """The scale's settings, as a rubric file spells them."""
        return {"scale": f"{self.low:g}-{self.high:g}", "pass_mark": self.pass_mark}

    def mark(self, text: str) -> Mark | None:
        found = _OUT_OF.fullmatch(text.strip())
        if not found or (found[2] and _number(found[2]) != self.high):
            return None
        return number if self.low <= (number := _number(found[1])) <= self.high else None

    def verdict(self, mark: Mark, reason: str = "") -> Verdict:
        outcome = Outcome.CORRECT if float(mark) >= self.pass_mark else Outcome.WRONG
        return Verdict(outcome=outcome, reason=reason, mark=mark)


@dataclass(frozen=True)
class NamedScale:
    """Letters or words, each with its outcome."""

    outcomes: dict[str, Outcome]

    def __str__(self) -> str:
        return ",".join(f"{name}={outcome}" for name, outcome in sorted(self.outcomes.items()))

    @property
    def settings(self) -> dict[str, str | float]:
        return {"scale": str(self)}

    def mark(self, text: str) -> Mark | None:
        """Read a mark. An outcome's name, such as NOT_ATTEMPTED, stands for the one mark that has that outcome."""
        said = _plain(text)
        marks = [name for name in self.outcomes if _plain(name) == said]
        marks = marks or [name for name, outcome in self.outcomes.items() if outcome is _MEANINGS.get(said)]
        return marks[0] if len(marks) == 1 else None

    def verdict(self, mark: Mark, reason: str = "") -> Verdict:
        return Verdict(outcome=self.outcomes[str(mark)], reason=reason, mark=mark)


Scale = NumberScale | NamedScale


class StatedScale(NamedTuple):
    """`--scale` and `--pass-mark`, or what a rubric or a run says. One may come from each."""

    scale: str | None = None
    pass_mark: float | str | None = None

    @classmethod
    def of_run(cls, text: str | None) -> "StatedScale":
        """Read a scale from the text that a summary keeps of it."""
        scale, _, pass_mark = (text or "").partition(_PASS_MARK)
        return cls(scale or None, pass_mark or None)

    @property
    def is_given(self) -> bool:
        return self.scale is not None or self.pass_mark is not None

    def over(self, other: "StatedScale") -> "StatedScale":
        """Put this statement over another. A pass mark is kept only with the scale that it was stated for."""
        if self.scale not in (None, other.scale):
            return self
        return StatedScale(other.scale, other.pass_mark if self.pass_mark is None else self.pass_mark)

    def read(self) -> Scale | None:
        if self.scale is None:
            return None
        if ends := _RANGE.fullmatch(str(self.scale).strip()):
            return _number_scale(_number(ends[1]), _number(ends[2]), self.pass_mark)
        scale = _named_scale(str(self.scale))
        if self.pass_mark is not None:
            raise InputError(f"The scale {scale} says itself which marks pass. Leave out the pass mark.")
        return scale


NO_SCALE = StatedScale()


def _number_scale(low: float, high: float, pass_mark: float | str | None) -> NumberScale:
    name = f"{low:g}-{high:g}"
    if low >= high:
        raise InputError(
            f"The scale {name} must rise. Where low marks are good, name each: --scale 1=correct,2=wrong,3=wrong."
        )
    if pass_mark is None:
        raise InputError(f"The scale {name} needs the lowest mark that passes: --pass-mark, or a rubric's pass_mark.")
    if not re.fullmatch(NUMBER, str(pass_mark)) or not low < _number(str(pass_mark)) <= high:
        raise InputError(f"The pass mark must be a number above {low:g} and at most {high:g}, not {pass_mark}.")
    return NumberScale(low, high, _number(str(pass_mark)))


def _named_scale(text: str) -> NamedScale:
    pairs = [part.rpartition("=") for part in re.split("[,;]", text) if part.strip()]
    if not pairs or not all(name.strip() and _plain(meaning) in _MEANINGS for name, _, meaning in pairs):
        raise InputError(f"{text!r} is not a scale. Write it as {EXAMPLES}.")
    outcomes = {name.strip(): _MEANINGS[_plain(meaning)] for name, _, meaning in pairs}
    if len(set(map(_plain, outcomes))) < len(pairs):
        raise InputError(f"The scale {text!r} names a mark twice. Give each one outcome.")
    if Outcome.CORRECT not in outcomes.values() or set(outcomes.values()) == {Outcome.CORRECT}:
        raise InputError(f"The scale {text!r} needs a mark that is correct and one that is not.")
    return NamedScale(outcomes)


def _number(text: str) -> float:
    """Read a number. A whole one stays whole, so that a 4 is not stored as 4.0."""
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else number


def _plain(text: str) -> str:
    said = " ".join(text.casefold().replace("_", " ").split()).rstrip(".")
    return str(_number(said)) if re.fullmatch(NUMBER, said) else said


class Reading(NamedTuple):
    outcome: Outcome
    mark: Mark | None = None

    @property
    def accepted(self) -> bool | None:
        return None if self.outcome is Outcome.UNSCORED else self.outcome is Outcome.CORRECT


_PLAIN = {True: Reading(Outcome.CORRECT), False: Reading(Outcome.WRONG), None: Reading(Outcome.UNSCORED)}


class VerdictColumn:
    """Reads all of a column's verdicts in one way, since a 1 is right among 0s and 1s, and the worst of 1 to 5."""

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
        """Count the spellings that are read as no verdict."""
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
    """Tell whether a column holds marks. A 4 among 1s is a mark, but a stray 4 or letter among "true"s is a slip."""
    kinds = Counter[tuple[bool, bool]]()
    for text, count in spellings.items():
        is_plain, is_number = as_verdict(text) is not None, bool(_MARK.fullmatch(text))
        kinds[is_plain, is_number] += count * (is_plain or is_number or (len(text) == 1 and text.isalpha()))
    return kinds[False, True] > kinds[True, False] or kinds[False, False] > kinds[True, False] + kinds[True, True]


def runs_in(value: Any, where: str, column: str) -> list[Any]:
    """List a cell's verdicts, one for each run. An object holds one beside its notes, or several numbered ones."""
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
    """Return what a harness adds to its total for this score, or None if it is no score."""
    if (verdict := as_verdict(score)) is not None:
        return float(verdict)
    with suppress(ValueError):
        return 0.5 if score == _PARTIAL else share if 0 < (share := float(as_text(score))) < 1 else None
    return None


def full_credit(score: Any) -> Any:
    """Turn partial credit into False, since it is no correct answer. Return any other score as it is."""
    return False if credit(score) not in (None, 0, 1) else score


def partial_credit(harness: str, scores: Sequence[Any]) -> list[str]:
    """Warn with the harness's own figure, where partial credit sets it apart from ours."""
    credits = [one for one in map(credit, scores) if one is not None]
    if not (partial := sum(0 < one < 1 for one in credits)):
        return []
    return [
        f"{harness} gives partial credit to {partial:,} of {len(credits):,} answers, so its own figure is "
        f"{fmean(credits):.1%}. Here only full credit counts as correct."
    ]
