"""The options that commands share. None always means the default, and `signatures.py` says how they become flags."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import overload

from typing_extensions import TypedDict

from judgeaudit.formats import Data, is_frame
from judgeaudit.judges import AnyJudge, JudgeOptions, ScaleOptions
from judgeaudit.llm import CallOptions

Name = str | PathLike[str]  # a file, a folder, a `Run` or `sample`
Mapped = Mapping[str, str] | Sequence[str]  # as {"answer": "prediction"}, or as ["answer=prediction"]


class RunOptions(TypedDict, total=False):
    """The run.

    Args:
        out (DIR): The folder to write. By default, a new one under runs/.
        seed (S): Seeds every random draw.
    """

    out: Name | None
    seed: int | None


class InputOptions(ScaleOptions, RunOptions, total=False):
    """Reading the input.

    Args:
        category (NAME…): Use this category only. By default, all that the input touches.
        map (FIELD=COLUMN…): The column that holds a field, as in answer=prediction.
        allow_partial: Leave out the questions with no answer, which otherwise count as wrong.
    """

    category: str | Sequence[str] | None
    map: Mapped | None
    allow_partial: bool | None


class ResultsOptions(InputOptions, total=False):
    """Reading the input.

    Args:
        key (KEY): The benchmark's questions and golds. Results that carry their own golds need none.
    """

    key: Data | None


class ModelOptions(InputOptions, CallOptions, total=False):
    """The options of a command that calls models, but names no judge."""


class JudgingOptions(JudgeOptions, ModelOptions, total=False):
    """Judging.

    Args:
        runs (K): Ask the judge this many times about each answer. By default, once.
        facts (FILE): The atomic facts to hold the answers to, as an edited copy of a graded run's facts.jsonl.
    """

    runs: int | None
    facts: Data | None


class GradingOptions(JudgingOptions, ResultsOptions, total=False):
    """The options of a command that judges systems' results."""


@overload
def several(given: str | Sequence[str] | None) -> Sequence[str]: ...
@overload
def several(given: Name | Sequence[Name] | None) -> Sequence[Name]: ...  # type: ignore[overload-overlap]
@overload
def several(given: Data | Sequence[Data] | None) -> Sequence[Data]: ...  # type: ignore[overload-overlap]
@overload
def several(given: AnyJudge | Sequence[AnyJudge] | None) -> Sequence[AnyJudge]: ...
def several(given: object) -> Sequence[object]:
    """List the values of an option that repeats. A DataFrame or a list of dictionaries is one value."""
    if given is None:
        return []
    if isinstance(given, str | PathLike | Mapping) or not isinstance(given, Iterable) or is_frame(given):
        return [given]
    values = list(given)
    return [values] if values and all(isinstance(value, Mapping) for value in values) else values
