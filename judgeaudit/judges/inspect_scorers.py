"""An Inspect scorer as a judge. It runs as it would in an evaluation, with its own prompt and its own reading."""

import asyncio
import hashlib
import math
import os
from collections.abc import Callable
from functools import partial
from typing import Any

from judgeaudit.errors import InputError, SetupError
from judgeaudit.formats.scales import Scale
from judgeaudit.judges.fingerprint import fingerprint
from judgeaudit.judges.function import UserJudge, find_function
from judgeaudit.judges.protocol import JudgeId
from judgeaudit.llm import Models
from judgeaudit.llm.provider import conceal
from judgeaudit.records import Case, Verdict

MODEL_VARIABLE = "INSPECT_EVAL_MODEL"  # Inspect's own name for the model that a scorer uses by default

_CREDIT = {"c": 1.0, "yes": 1.0, "true": 1.0, "p": 0.5, "i": 0.0, "n": 0.0, "no": 0.0, "false": 0.0}
_SET_UP = ("PrerequisiteError", "AuthenticationError", "NotFoundError")  # as bad for every other answer


def require_inspect() -> None:
    try:
        import inspect_ai  # noqa: F401
    except ImportError:
        raise SetupError("Inspect is not installed. Install it: pip install 'judgeaudit[inspect]'.") from None


def scorer_name(thing: object) -> str | None:
    """Return the name under which `@scorer` registered a scorer, or None for anything else."""
    registered: Any = getattr(thing, "__registry_info__", None)
    return str(registered.name).removeprefix("inspect_ai/") if getattr(registered, "type", "") == "scorer" else None


def find_scorer(spec: str) -> Callable[..., Any]:
    """Return the function that `inspect:NAME` or `inspect:module:NAME` names."""
    require_inspect()
    import inspect_ai.scorer

    name = spec.partition(":")[2]
    found: Any = find_function(spec) if ":" in name else getattr(inspect_ai.scorer, name, None)
    if not scorer_name(found):
        raise InputError(
            f"{spec} is no scorer. Name one of Inspect's, as in inspect:model_graded_qa, or a @scorer of your own, "
            "as in inspect:module:function."
        )
    return found  # type: ignore[no-any-return]


class InspectJudge(UserJudge):
    """A scorer as a judge. Its source, its parameters, its model and Inspect's version make up its identity."""

    def __init__(self, name: str, scorer: Callable[..., Any], models: Models, scale: Scale | None) -> None:
        import inspect_ai

        made = scorer if asyncio.iscoroutinefunction(scorer) else _made(name, scorer)
        super().__init__(JudgeId(judge=name), partial(_score, made, scale, models.settings.timeout), models)
        parameters = sorted(f"{name}={value}" for name, value in getattr(made, "__registry_params__", {}).items())
        identity = [fingerprint(made), parameters, os.environ.get(MODEL_VARIABLE), inspect_ai.__version__]
        source = hashlib.sha256(ascii(identity).encode()).hexdigest()
        self.id = JudgeId(judge=name, source_sha256=source, scale=str(scale) if scale else None)


def _made(name: str, factory: Callable[..., Any]) -> Any:
    try:
        return factory()
    except Exception as error:
        raise InputError(
            f"{name} cannot be made with no arguments ({_told(error)}). Write a @scorer that gives them, and name it "
            "as inspect:module:function."
        ) from None


async def _score(scorer: Any, scale: Scale | None, seconds: float, case: Case) -> Verdict:
    state = _state(case)
    try:
        async with asyncio.timeout(seconds):  # Left alone, Inspect tries a failing server for ever.
            score = await scorer(state, state.target)
    except TimeoutError:
        return Verdict.unscored(f"the scorer gave no score within {seconds:g} s")
    except Exception as error:
        if "No model specified" in str(error):
            raise SetupError(f"The scorer needs a model. Set {MODEL_VARIABLE}, as to openai/gpt-5.4-mini.") from None
        if type(error).__name__ in _SET_UP:
            raise SetupError(f"Inspect cannot run the scorer ({_told(error)}).") from None
        return Verdict.unscored(f"the scorer raised {_told(error)}")
    return _verdict(score.value, score.explanation or "", scale) if score else Verdict.unscored("no score was given")


def _state(case: Case) -> Any:
    from inspect_ai.model import ChatMessageUser, ModelName, ModelOutput
    from inspect_ai.scorer import Target
    from inspect_ai.solver import TaskState

    question, output = case.question, ModelOutput.from_content("audited", case.answer)
    asked = question.text_with_choices
    return TaskState(
        model=ModelName("none/audited"),
        sample_id=question.id,
        epoch=case.run + 1,
        input=asked,
        messages=[ChatMessageUser(content=asked), output.message],
        target=Target(list(question.golds)),
        choices=[choice.text for choice in question.choices] or None,
        output=output,
        metadata=dict(case.columns),
    )


def _verdict(value: object, reason: str, scale: Scale | None) -> Verdict:
    """Read a score. As in an Inspect log, only full credit is correct."""
    if scale and (mark := scale.mark(str(value))) is not None:
        return scale.verdict(mark, reason)
    credit = value if isinstance(value, int | float) else _CREDIT.get(str(value).lower(), math.nan)
    if math.isnan(credit) and isinstance(value, float):
        return Verdict.unscored(f"the scorer could not read its grader: {reason[:160]!r}")
    if scale or not 0 <= credit <= 1:
        return Verdict.unscored(f"the score could not be read: {value!r}. Say how with --scale")
    return Verdict.of(credit == 1, f"Partial credit ({credit:g}). {reason}" if 0 < credit < 1 else reason)


def _told(error: Exception) -> str:
    """Describe an error without any API key, which Inspect's errors and the providers' may quote."""
    message = "" if type(error).__name__ == "AuthenticationError" else " ".join(str(error).split())
    for name, value in os.environ.items():
        if value and name.endswith(("_KEY", "_TOKEN")):
            message = conceal(message, value)
    return f"{type(error).__name__}: {message[:240]}".removesuffix(": ")
