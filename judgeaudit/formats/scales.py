"""The marks that a judge gives, and which of them pass."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from judgeaudit.errors import InputError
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
        """As a rubric file spells it."""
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
        """An outcome's own name, such as NOT_ATTEMPTED, stands for the one mark that has that outcome."""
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
        """From a scale's own text, as a summary keeps it."""
        scale, _, pass_mark = (text or "").partition(_PASS_MARK)
        return cls(scale or None, pass_mark or None)

    @property
    def is_given(self) -> bool:
        return self.scale is not None or self.pass_mark is not None

    def over(self, other: "StatedScale") -> "StatedScale":
        """A pass mark is kept only with the scale that it was stated for."""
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
    """A whole number stays whole, so that a 4 is kept as 4."""
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else number


def _plain(text: str) -> str:
    said = " ".join(text.casefold().replace("_", " ").split()).rstrip(".")
    return str(_number(said)) if re.fullmatch(NUMBER, said) else said
