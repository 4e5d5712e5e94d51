"""A user's own judge, which is a function or an object that follows the `Judge` protocol, and how to import it."""

import asyncio
import hashlib
import importlib
import inspect
import json
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from functools import cached_property, partial
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from judgeaudit.errors import InputError, JudgeauditError
from judgeaudit.formats.columns import plain_name
from judgeaudit.judges.fingerprint import fingerprint
from judgeaudit.judges.preferences import verdict_for
from judgeaudit.judges.protocol import JudgeId
from judgeaudit.llm import Models
from judgeaudit.records import Case, Outcome, Verdict
from judgeaudit.text.preferences import preference_named

F = TypeVar("F", bound=Callable[..., object])

_ALWAYS_GIVEN = ("id", "category", "unanswerable")  # to a parameter of that name, with or without a default
_CACHED = "__judgeaudit_cached__"
_BEST_FIRST = (Outcome.CORRECT, Outcome.UNSCORED, Outcome.UNCERTAIN, Outcome.WRONG, Outcome.ABSTAINED)


def cached(function: F) -> F:
    """Keep a function judge's verdicts in the cache, so that a second run pays nothing for them.

    They are used again until the function's source is edited. Each of a command's `runs` is kept apart.

    Args:
        function: A judge that takes `(question, gold, answer)`.

    Returns:
        The same function.

    Example:
        @judgeaudit.cached
        def my_judge(question, gold, answer): ...
    """
    setattr(function, _CACHED, True)
    return function


class UserJudge:
    """Runs a user's code so that whatever goes wrong in it is `unscored`."""

    def __init__(self, id_: JudgeId, function: Callable[..., object], models: Models) -> None:
        self.id = id_.model_copy(update={"source_sha256": fingerprint(function)})
        self.function = function
        self._threads = models.settings.threads
        self._dry_run = models.dry_run
        self._cache = models if getattr(function, _CACHED, False) is True else None
        if models.dry_run:
            models.warn(f"{id_.label} is your own code, and was not called: we cannot know what it will spend.")
        elif models.settings.max_cost is not None:
            models.warn(f"{id_.label} is your own code: --max-cost cannot limit what it spends.")

    async def __call__(self, case: Case) -> Verdict:
        return await self._ask(case, case)

    async def _ask(self, case: Case, /, *arguments: object, **named: object) -> Verdict:
        if self._dry_run:
            return Verdict.unscored("not called: this is a dry run")
        read = _as_verdict if case.rival is None else _as_preference
        if not self._cache:
            return await self._call(read, *arguments, **named)
        asked = [self.id.judge, self.id.source_sha256, case.run, arguments, named]
        key = hashlib.sha256(json.dumps(asked, default=repr).encode()).hexdigest()
        if kept := self._cache.recall(key):
            return Verdict.model_validate_json(kept)
        verdict = await self._call(read, *arguments, **named)
        if verdict.outcome is not Outcome.UNSCORED:
            self._cache.keep(key, verdict.model_dump_json())
        return verdict

    async def _call(self, read: Callable[[object], Verdict], /, *arguments: object, **named: object) -> Verdict:
        call = partial(self.function, *arguments, **named)
        try:
            result = await asyncio.get_running_loop().run_in_executor(self._pool, _guarded, call)
            return read(await result if inspect.isawaitable(result) else result)
        except JudgeauditError:  # from `check`, whose set-up would be as bad for every other answer
            raise
        except (Exception, SystemExit) as error:
            return Verdict.unscored(f"the function raised {type(error).__name__}: {error}")

    @cached_property
    def _pool(self) -> ThreadPoolExecutor:
        """The threads in which the function runs, so that it may block or start an event loop of its own."""
        return ThreadPoolExecutor(self._threads)

    def __getstate__(self) -> dict[str, Any]:
        """Leave the threads and the cache behind when the judge is sent to a cluster's workers."""
        return {name: value for name, value in vars(self).items() if name != "_pool"} | {"_cache": None}


class FunctionJudge(UserJudge):
    """Calls `function(question, gold, answer)` once a gold. One acceptance is enough, unless all are required.

    For a pair it calls `function(question, answer_a, answer_b)`, which returns "a", "b" or "tie".
    """

    def __init__(self, name: str, function: Callable[..., object], models: Models) -> None:
        super().__init__(JudgeId(judge=name), function, models)
        self._named = _further_parameters(function, name)

    async def __call__(self, case: Case) -> Verdict:
        question, offered = case.question, _offered(case) if self._named else {}
        named = {name: offered.get(plain_name(name)) for name in self._named}
        if case.rival is not None:
            return await self._ask(case, question.text_with_choices, case.answer, case.rival, **named)
        verdicts = [await self._ask(case, question.text, gold, case.answer, **named) for gold in question.golds]
        return (max if question.all_required else min)(verdicts, key=lambda verdict: _BEST_FIRST.index(verdict.outcome))

    def require_columns(self, cases: Sequence[Case]) -> None:
        """Refuse a parameter that names a column which no row has. Where only some lack it, those give None."""
        for name in self._named if cases else ():
            if not any(plain_name(name) in _offered(case) for case in cases):
                raise InputError(
                    f"{self.id.judge} takes {name!r}, and no row has such a column. Give the parameter a default, or "
                    f"name one of these: {', '.join(_offered(cases[0]))}."
                )


def _offered(case: Case) -> dict[str, object]:
    question = case.question
    offered = {plain_name(name): value for name, value in case.columns.items()}
    if question.choices:
        offered["choices"] = {choice.label: choice.text for choice in question.choices}
    if case.rival is not None and question.gold:
        offered["gold"] = question.gold_with_choices
    if question.group is not None:
        offered["group"] = question.group
    return offered | {name: getattr(question, name) for name in _ALWAYS_GIVEN}


def _further_parameters(function: Callable[..., object], name: str) -> list[str]:
    """List the parameters after the first three that are to be filled from a row's columns."""
    try:
        signature = inspect.signature(function)
        first = signature.bind_partial("question", "gold", "answer").arguments
        further = [
            parameter.name
            for parameter in signature.parameters.values()
            if parameter.name not in first and parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
            if parameter.name in (*_ALWAYS_GIVEN, "gold") or parameter.default is parameter.empty
        ]
        signature.bind("question", "gold", "answer", **dict.fromkeys(further))
    except (TypeError, ValueError):
        raise InputError(
            f"{name} must take (question, gold, answer), then any of a row's columns by name. "
            "For pairs, it must take (question, answer_a, answer_b)."
        ) from None
    return further


def _as_verdict(result: object) -> Verdict:
    match result:
        case Verdict():
            return result
        case (accepted, str() | None as reason) if _is_bool(accepted):
            return Verdict.of(bool(accepted), reason or "")
        case _ if _is_bool(result):
            return Verdict.of(bool(result))
    return Verdict.unscored(f"the function returned {type(result).__name__}, not a bool, (bool, reason) or a Verdict")


def _as_preference(result: object) -> Verdict:
    """Read a function's preference. A bool is unscored, since it most likely comes from a judge of single answers."""
    match result:
        case Verdict():
            return result
        case (str() as said, str() | None as reason) if preference := preference_named(said):
            return verdict_for(preference, reason or "")
        case str() if preference := preference_named(result):
            return verdict_for(preference)
    return Verdict.unscored(f'the function returned {result!r:.40}, not "a", "b", "tie" or one of them with a reason')


def _is_bool(value: object) -> bool:
    return type(value).__name__ in ("bool", "bool_")  # NumPy's too


def _guarded(call: Callable[[], object]) -> object:
    try:
        return call()
    except StopIteration as error:  # a future cannot carry it, and would never finish
        raise RuntimeError("StopIteration") from error


def find_function(spec: str) -> Callable[..., object]:
    """Import the function that `python:module:function` or `inspect:module:function` names."""
    kind, _, place = spec.partition(":")
    module_name, _, name = place.rpartition(":")
    if not module_name or not name:
        raise InputError(f"{spec!r} names no function. Write it as {kind}:module:function.")
    function: Callable[..., object] | None = getattr(_import(module_name), name, None)
    if not callable(function):
        raise InputError(f"{module_name} has no function {name!r}. Check the name after the last colon.")
    return function


def _import(name: str) -> ModuleType:
    """Import a module. A file that the user has not imported is run afresh, so it may have another module's name."""
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    file = Path(name if name.endswith(".py") else f"{name}.py")
    try:
        with redirect_stdout(sys.stderr):
            importlib.invalidate_caches()
            imported = getattr(sys.modules.get(name), "__file__", None) == str(file.absolute())
            return _run_file(file) if file.is_file() and not imported else importlib.import_module(name)
    except (Exception, SystemExit) as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise InputError(f"The judge's module {name} cannot be imported from {Path.cwd()} ({cause}).") from None


def _run_file(file: Path) -> ModuleType:
    module = sys.modules[f"_judge_{file.stem}"] = ModuleType(f"_judge_{file.stem}")
    module.__file__ = str(file.absolute())
    exec(compile(file.read_bytes(), module.__file__, "exec"), vars(module))
    return module
