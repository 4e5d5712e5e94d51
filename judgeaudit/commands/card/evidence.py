"""The earlier runs that a card was given, and which of them bear on its score.

Summaries are read as plain data. Each command declares its own, and any release may have written the one in hand.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from judgeaudit.errors import InputError
from judgeaudit.formats.results import grading_of
from judgeaudit.judges import JudgeId
from judgeaudit.pages import count
from judgeaudit.records import Grading, Record
from judgeaudit.runs.provenance import judge_behind, judging_difference, known
from judgeaudit.scoring.accuracy import Repeats
from judgeaudit.scoring.costs import Spending
from judgeaudit.stats import Rate

SCORES = ("grade", "score", "pairwise")
ORIGINAL = "the original key"

R = TypeVar("R", bound=Record)


class Fields(dict[str, Any]):
    """A summary, or a part of one. Asking for a field that it lacks is bad input, and names its folder."""

    def __init__(self, fields: dict[str, Any], folder: Path) -> None:
        self.folder = folder
        super().__init__({name: self._nested(value) for name, value in fields.items()})

    def __missing__(self, name: str) -> Any:
        raise self._unusable(name)

    def rate(self, name: str) -> Rate:
        """Read a rate. One that is null has no observations."""
        return self.record(Rate, name)

    def record(self, kind: type[R], name: str) -> R:
        try:
            return kind.model_validate(self[name] or {}, extra="ignore")
        except ValueError as error:
            raise self._unusable(name) from error

    def _unusable(self, name: str) -> InputError:
        return InputError(f"The summary in {self.folder} has no usable {name}. Run its command again.")

    def _nested(self, value: Any) -> Any:
        if isinstance(value, dict):
            return Fields(value, self.folder)
        return [self._nested(part) for part in value] if isinstance(value, list) else value


class EarlierRun(Fields):
    """The whole summary of an earlier run."""

    @property
    def name(self) -> str:
        return self.folder.resolve().name

    @property
    def compares(self) -> bool:
        """Whether its judge was asked about pairs."""
        return self["command"] == "pairwise" or bool(self["setup"].get("pairwise"))

    @property
    def metric(self) -> str:
        """Which figure a score or an estimate quotes: `accuracy`, `points` or `win_rate`."""
        return "points" if self.get("criteria") and self["criteria"]["headline"] else self.get("metric", "accuracy")

    @property
    def score(self) -> Rate:
        return self.rate("points" if self.metric == "points" else "accuracy")

    @property
    def score_by_category(self) -> dict[str, Rate]:
        categories = (self["criteria"] if self.metric == "points" else self)["categories"]
        return {name: categories.rate(name) for name in categories}

    @cached_property
    def grading(self) -> Grading:
        return known(grading_of(self))

    @property
    def judge(self) -> JudgeId | None:
        """The judge behind a score. It is None where the verdicts came with the results, and nothing names it."""
        return judge_behind(self.grading)

    @property
    def key_sha256(self) -> str | None:
        """The key that the run read or, for a score, the key that its verdicts were given under."""
        if self["command"] in SCORES:
            return self.grading.key_sha256
        return key["sha256"] if (key := self["setup"].get("key")) else None

    def graded_like(self, other: "EarlierRun") -> bool:
        """Say whether two scores have the same judge, key and categories, as far as either is known."""
        alike = judging_difference(self.grading, other.grading) is None
        return alike and self.key_sha256 == other.key_sha256 and set(self["categories"]) == set(other["categories"])

    def judged_otherwise(self, run: "EarlierRun", part: Fields) -> str | None:
        """Say how the judge of one part of another run differs from this score's, as the end of a sentence."""
        if self.judge is None:
            return "cannot be tied to the score, whose judge is unknown"
        if part["judge"] != self.judge.judge:
            return "is of another judge than the score's"
        if run.compares != self.compares:
            return (
                "is of pairs, and the score is not" if run.compares else "is of single answers, and the score of pairs"
            )
        difference = judging_difference(run.grading.model_copy(update=judge_of(part).model_dump()), self.grading)
        return "had the {} {}, and the score {}".format(*difference) if difference else None


def judge_of(part: Fields) -> JudgeId:
    """Name the judge of one audit or calibration."""
    return JudgeId.model_validate(part, extra="ignore")


@dataclass(frozen=True)
class ScoredCases:
    """The lines behind the score, and what they say beyond its summary."""

    rows: Sequence[dict[str, Any]]
    score: Rate  # This and the next are worked out again, since earlier releases stored no ranges.
    categories: dict[str, Rate]
    runs: Repeats | None = None  # Pairs have neither of these.
    spending: Spending | None = None


@dataclass(frozen=True)
class LabelledScore:
    """A run of `estimate`, and its figures for the card's system."""

    run: EarlierRun
    system: Fields

    @property
    def unchecked(self) -> bool:
        return bool(self.run.get("unchecked"))

    @property
    def labels(self) -> str:
        kind = "unchecked " * self.unchecked + "model-made " * self.run["model_labelled"]
        return count(self.system["labels"], f"{kind}label")


@dataclass(frozen=True)
class CardEvidence:
    """All that a card rests on. The runs of keyfix bear on the score only through its key's hash."""

    runs: Sequence[EarlierRun]
    cases: ScoredCases | None = None
    baseline: EarlierRun | None = None
    source_tokens: int | None = None
    layout: str | None = None  # This is the layout of the key that the card itself was given.

    def of(self, *commands: str) -> list[EarlierRun]:
        return [run for run in self.runs if run["command"] in commands]

    @property
    def graded(self) -> EarlierRun | None:
        """The run of `grade`, `score` or `pairwise`."""
        return next(iter(self.of(*SCORES)), None)

    @cached_property
    def labelled(self) -> LabelledScore | None:
        """The estimate with the most labels, so that nobody picks the draw that flatters."""
        found = [
            LabelledScore(run, system)
            for run in self.of("estimate")
            for system in run["systems"]
            if self.graded is None or _has_verdicts_of(system, self.graded)
        ]
        if self.graded is None and len({one.system["name"] for one in found}) > 1:
            return None
        return max(found, key=lambda one: one.system["labels"], default=None)

    @property
    def accuracy(self) -> Rate | None:
        """The judge's own score, whatever its metric."""
        if self.graded:
            return self.cases.score if self.cases else self.graded.score
        return self.labelled.system.rate("judged") if self.labelled else None

    @property
    def corrected(self) -> Rate | None:
        """The score corrected by labels, where there are enough of them."""
        rate = self.labelled.system.rate("corrected") if self.labelled else Rate()
        return None if rate.value is None else rate

    @property
    def score(self) -> Rate | None:
        """The one score that the card states throughout."""
        return self.corrected or self.accuracy

    @property
    def metric(self) -> str:
        return self.graded.metric if self.graded else self.labelled.run.metric if self.labelled else "accuracy"

    @property
    def categories(self) -> dict[str, Rate]:
        """That same score in each category."""
        if self.labelled and (self.corrected or not self.graded):
            field = "corrected" if self.corrected else "judged"
            return {name: own.rate(field) for name, own in self.labelled.system["categories"].items()}
        if self.graded is None:
            return {}
        return self.cases.categories if self.cases else self.graded.score_by_category

    @property
    def key_sha256(self) -> str | None:
        return self.graded.key_sha256 if self.graded else None

    @property
    def key_versions(self) -> set[str]:
        """The score's key, and the keys that corrections lead from or to."""
        steps = [set(_releases(run)) for run in self.of("apply")]
        linked = {self.key_sha256} - {None}
        for _ in steps:
            linked = linked.union(*(step for step in steps if step & linked))
        return set(filter(None, linked))

    @property
    def applied(self) -> EarlierRun | None:
        """The corrections that made the score's key, or else those that found the most errors in it."""
        related = [run for run in self.of("apply") if self.key_sha256 and self.key_sha256 in _releases(run)]
        made = [run for run in related if run["corrected_sha256"] == self.key_sha256]
        return max(made or related, key=lambda run: (run.rate("error_rate").ends, run["changed"]), default=None)

    @property
    def release(self) -> str | None:
        """Which release of its key the score is under, in words, where a run of `apply` tells."""
        return _releases(self.applied)[self.key_sha256] if self.applied else None

    @property
    def review(self) -> EarlierRun | None:
        """The widest review of any release of the key, and one with a random sample before any other."""
        keys = {self.key_sha256, *(_releases(self.applied) if self.applied else ())} - {None}
        reviews = [run for run in self.of("review pull") if run.key_sha256 in keys and run["reviewed"]]
        return max(reviews, key=lambda run: (run.rate("residual_error_rate").n > 0, run["reviewed"]), default=None)

    def calibration_in(self, run: EarlierRun) -> Fields | None:
        """Find the part of a run of `calibrate` that is about the score's own judge."""
        graded = self.graded
        return next((part for part in run["judges"] if graded and not graded.judged_otherwise(run, part)), None)


def _releases(applied: EarlierRun) -> dict[str | None, str]:
    """Name each key that a run of `apply` leads from or to, by its hash."""
    original = applied["original"]["sha256"] if applied.get("original") else applied.key_sha256
    named = {one["sha256"]: one["name"] for one in applied.get("releases", ())}
    named[applied["corrected_sha256"]] = applied.get("release")
    return {sha256: f"release {name}" if name else "the corrected key" for sha256, name in named.items()} | {
        original: ORIGINAL
    }


def _has_verdicts_of(system: Fields, graded: EarlierRun) -> bool:
    """Say whether an estimate is of the very answers and verdicts that the score is."""
    inputs = {one["sha256"] for one in graded["setup"]["inputs"]}
    is_named = system["name"] == graded["system"]
    if not graded.compares:  # All the systems of a run of `pairwise` share its folder and its inputs.
        is_named = is_named or system["name"] == graded.name or system["sha256"] in inputs
    judged, accuracy = system.rate("judged"), graded.score
    is_equal = judged.n == accuracy.n and math.isclose(judged.value or 0, accuracy.value or 0)
    grading = system.record(Grading, "grading")
    alike = judging_difference(grading, graded.grading) is None and grading.key_sha256 == graded.key_sha256
    return is_named and is_equal and alike
