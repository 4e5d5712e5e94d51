"""A hash of a user's judge, which changes when the judge is edited.

It covers the judge's file, the user's other files that this imports at its top, and the plain values that the judge was
made with. Installed libraries, and files that the judge opens as it runs, are beyond it.
"""

import hashlib
import inspect
import re
import sys
import sysconfig
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType

_PLAIN = (str, bytes, int, float, type(None), re.Pattern)


def fingerprint(judge: object) -> str:
    parts = sorted(set(_Walk().parts(judge)))
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


class _Walk:
    def __init__(self) -> None:
        self._seen: dict[int, object] = {}  # Holding each object keeps its id from being used again.

    def parts(self, thing: object, name: str = "") -> Iterator[str]:
        if _is_plain(thing):
            yield f"{name} = {thing!r}"
        elif id(thing) not in self._seen:
            self._seen[id(thing)] = thing
            for label, part in _ingredients(thing):
                yield from self.parts(part, f"{name}.{label}" if _is_plain(part) else "")


def _ingredients(thing: object) -> Iterator[tuple[str, object]]:
    match thing:
        case partial():
            yield from {"function": thing.func, "arguments": thing.args, **thing.keywords}.items()
        case MethodType():
            yield from {"function": thing.__func__, "self": thing.__self__}.items()
        case FunctionType():
            yield from _of_function(thing)
        case CodeType():
            yield from {"code": thing.co_code, "names": thing.co_names}.items()
            yield from ((str(at), _in_order(value)) for at, value in enumerate(thing.co_consts))
        case ModuleType():
            yield from _of_module(thing)
        case type():
            yield from {"name": thing.__qualname__, "file": _home(thing)}.items()
            yield from vars(thing).items() if _is_users(thing) else ()
        case tuple():
            yield from ((str(at), item) for at, item in enumerate(thing))
        case _ if callable(thing) or _is_users(type(thing)):
            yield from {"class": type(thing), **getattr(thing, "__dict__", {})}.items()


def _of_function(function: FunctionType) -> Iterator[tuple[str, object]]:
    named = inspect.getclosurevars(function)
    yield from {"defaults": function.__defaults__, **(function.__kwdefaults__ or {}), **named.nonlocals}.items()
    yield "code", function.__code__  # what was loaded, which an edit to the file since then has not changed
    if home := _home(function):
        yield "file", home
    elif _is_users(function):  # a notebook has no file that would hold these
        yield from named.globals.items()


def _of_module(module: ModuleType) -> Iterator[tuple[str, object]]:
    if file := _users_file(module):
        yield "text", file.read_bytes().replace(b"\r\n", b"\n")
        for value in list(vars(module).values()):
            yield "import", value if isinstance(value, ModuleType) else _home(value)


def _is_users(thing: FunctionType | type) -> bool:
    return thing.__module__ == "__main__" or _home(thing) is not None


def _home(thing: object) -> ModuleType | None:
    """Return the module that defines a function or a class, if it is a file of the user's."""
    module = sys.modules.get(thing.__module__) if isinstance(thing, FunctionType | type) else None
    return module if module and _users_file(module) else None


def _users_file(module: ModuleType) -> Path | None:
    name = vars(module).get("__file__")
    if not name or module.__name__.partition(".")[0] in ("judgeaudit", "keyfix"):
        return None
    file = Path(name)
    if {"site-packages", "dist-packages"} & set(file.parts) or file.is_relative_to(sysconfig.get_path("stdlib")):
        return None
    return file if file.is_file() else None


def _is_plain(value: object) -> bool:
    """Tell whether a value cannot change. Lists and dictionaries can, since a judge may fill them as it runs."""
    return isinstance(value, _PLAIN) or (isinstance(value, tuple) and all(map(_is_plain, value)))


def _in_order(constant: object) -> object:
    """Sort a set, whose order differs from one process to the next. Return any other constant as it is."""
    return tuple(sorted(constant, key=repr)) if isinstance(constant, frozenset) else constant
