"""`python:module:function`, a user's own judge."""

import asyncio
import importlib
import inspect
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from functools import cached_property, partial
from pathlib import Path
from types import ModuleType
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.judges.protocol import JudgeId
from judgeaudit.records import Case, Verdict

_EXTRAS = ("id", "category", "unanswerable")


class FunctionJudge:
    """Calls `function(question, gold, answer)` once a gold. One acceptance is enough."""

    def __init__(self, spec: str, threads: int) -> None:
        module_name, _, name = spec.removeprefix("python:").rpartition(":")
        if not module_name or not name:
            raise InputError(f"{spec!r} should be python:module:function.")
        self.id = JudgeId(judge=spec)
        function = getattr(_import(module_name), name, None)
        if not callable(function):
            raise InputError(f"{module_name} has no function {name!r}.")
        self.function: Callable[..., object] = function
        self._extras = _extras(function, spec)
        self._threads = threads

    async def __call__(self, case: Case) -> Verdict:
        rulings = [await self._rule(case, gold) for gold in case.question.golds]
        failure = next((ruling for ruling in rulings if isinstance(ruling, str)), None)
        return Verdict.unscored(failure) if failure and True not in rulings else Verdict.of(True in rulings)

    async def _rule(self, case: Case, gold: str) -> bool | str:
        """The function's verdict, or why there is none."""
        extras = {name: getattr(case.question, name) for name in self._extras}
        call = partial(self.function, case.question.text, gold, case.answer, **extras)
        try:
            result = await asyncio.get_running_loop().run_in_executor(self._pool, _guarded, call)
            if inspect.isawaitable(result):
                result = await result
        except (Exception, SystemExit) as error:
            return f"the function raised {type(error).__name__}: {error}"
        if type(result).__name__ in ("bool", "bool_"):  # NumPy's too
            return bool(result)
        return f"the function returned {type(result).__name__}, not True or False"

    @cached_property
    def _pool(self) -> ThreadPoolExecutor:
        """Off the event loop, the function can block or run a loop of its own."""
        return ThreadPoolExecutor(self._threads)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_pool"}


def _guarded(call: Callable[[], object]) -> object:
    try:
        return call()
    except StopIteration as error:  # a future cannot carry it, and would never finish
        raise RuntimeError("StopIteration") from error


def _import(name: str) -> ModuleType:
    """A file that the user has not imported is read afresh. It may share its name with any other module."""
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


def _extras(function: Callable[..., object], spec: str) -> list[str]:
    try:
        signature = inspect.signature(function)
        extras = [name for name in _EXTRAS if name in signature.parameters]
        signature.bind("question", "gold", "answer", **dict.fromkeys(extras))
    except (TypeError, ValueError):
        raise InputError(f"{spec} must take (question, gold, answer), then any of {', '.join(_EXTRAS)}.") from None
    return extras
