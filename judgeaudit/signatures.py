"""Each option is declared once, and a function's signature, its help and its flags are derived from that.

An option of one command is a parameter of its function, described under `Args:`. Options that commands share are the
fields of a `TypedDict`, described the same way, which a function takes as `**options: Unpack[TheGroup]`. A line such as
`judge (J…): Gives the verdicts.` names the flag's value, and `…` says that the flag repeats.
"""

import inspect
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from textwrap import fill, indent
from typing import Any, TypeVar, cast, get_args

from typing_extensions import get_original_bases, is_typeddict

from judgeaudit.errors import InputError

F = TypeVar("F", bound=Callable[..., Any])

_ARGS = re.compile(r"^Args:\n((?: +.*\n?)+)", re.MULTILINE)
_ENTRY = re.compile(r"^ {4}(\w+)(?: \((.+?)\))?: (.*(?:\n {8}.*)*)", re.MULTILINE)
_HELP_WIDTH = 110


@dataclass(frozen=True)
class Option:
    """One argument of a public function."""

    parameter: inspect.Parameter
    help: str
    metavar: str
    repeats: bool
    heading: str | None = None  # `--help` lists the options that have none first


def with_options(
    *, without: Collection[str] = (), first: Sequence[str] = (), helps: Mapping[str, str] | None = None
) -> Callable[[F], F]:
    """Spell a function's shared options out in its signature and its help, and refuse any other keyword.

    Args:
        without: The shared options that this function cannot use.
        first: The options that `--help` shows first. By default, the function's own, the judge, rubric and folder.
        helps: Another description for a shared option that means something else here.
    """

    def decorate(function: F) -> F:
        options = [
            replace(option, help=(helps or {}).get(name, option.help), heading=_heading(option, first))
            for name, option in _declared(function).items()
            if name not in without
        ]
        options.sort(key=lambda option: _place(option, first))

        @wraps(function)
        def checked(*arguments: Any, **given: Any) -> Any:
            refuse_unknown(checked, given)
            return function(*arguments, **given)

        public: Any = checked
        public.__signature__ = inspect.signature(function).replace(parameters=[one.parameter for one in options])
        public.__doc__ = _ARGS.sub(lambda _: _args_section(options), inspect.getdoc(function) or "")
        public.options = options
        return cast(F, public)

    return decorate


def options_of(function: Callable[..., Any]) -> list[Option]:
    """Return the options of a function that `with_options` has decorated."""
    return cast(list[Option], vars(function)["options"])


def refuse_unknown(function: Callable[..., Any], given: Mapping[str, object]) -> None:
    """Refuse a keyword that is none of the function's options, which `**options` would take in silence."""
    if unknown := given.keys() - {option.parameter.name for option in options_of(function)}:
        raise InputError(f"`{function.__name__}` has no option {min(unknown)!r}.")


def _declared(function: Callable[..., Any]) -> dict[str, Option]:
    """Collect a function's own options, and then those of its group that it does not declare itself."""
    options: dict[str, Option] = {}
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind is parameter.VAR_KEYWORD:
            [group] = get_args(parameter.annotation)
            options |= {one.parameter.name: one for one in _shared(group) if one.parameter.name not in options}
        else:
            options[parameter.name] = _described(parameter, function)
    return options


def _shared(group: type) -> Iterator[Option]:
    """Yield a group's own options under the first line of its docstring, and then those that it inherits."""
    parents = [parent for parent in get_original_bases(group) if is_typeddict(parent)]
    heading = (group.__doc__ or "").partition("\n")[0].rstrip(".")
    for name, annotation in group.__annotations__.items():
        if not any(name in parent.__annotations__ for parent in parents):
            parameter = inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
            yield replace(_described(parameter, group), heading=heading)
    for parent in parents:
        yield from _shared(parent)


def _described(parameter: inspect.Parameter, owner: object) -> Option:
    section = _ARGS.search(inspect.getdoc(owner) or "")
    entries = {name: (value, text) for name, value, text in _ENTRY.findall(section[1] if section else "")}
    value, text = entries.get(parameter.name, ("", ""))
    return Option(parameter, " ".join(text.split()), value.rstrip("…"), value.endswith("…"))


def _heading(option: Option, first: Sequence[str]) -> str | None:
    if not first:
        return None if option.parameter.name in ("judge", "rubric", "out") else option.heading
    return None if option.parameter.name in first else option.heading or "More options"


def _place(option: Option, first: Sequence[str]) -> tuple[bool, int]:
    name = option.parameter.name
    return option.parameter.kind is option.parameter.KEYWORD_ONLY, [*first, name].index(name)


def _args_section(options: list[Option]) -> str:
    entries = (fill(f"{one.parameter.name}: {one.help}", _HELP_WIDTH, subsequent_indent="    ") for one in options)
    return "Args:\n" + indent("\n".join(entries), "    ") + "\n"
