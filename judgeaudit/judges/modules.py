"""Finding the function that `python:module:function` names."""

import importlib
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from types import ModuleType

from judgeaudit.errors import InputError


def find_function(spec: str) -> Callable[..., object]:
    kind, _, place = spec.partition(":")
    module_name, _, name = place.rpartition(":")
    if not module_name or not name:
        raise InputError(f"{spec!r} should be {kind}:module:function.")
    function: Callable[..., object] | None = getattr(_import(module_name), name, None)
    if not callable(function):
        raise InputError(f"{module_name} has no function {name!r}.")
    return function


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
