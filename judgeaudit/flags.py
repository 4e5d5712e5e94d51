"""How a public function becomes a command, whose flags, defaults and help are the function's own."""

import gc
import inspect
import os
from collections.abc import Callable
from typing import Annotated, Any, NoReturn, get_args

import typer
import typer.core

from judgeaudit.errors import JudgeauditError
from judgeaudit.runs.display import show
from judgeaudit.runs.run import BAD_INPUT, Run
from judgeaudit.signatures import Option, options_of

_INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # at Python's 700, the collector takes a twentieth of a long run


def _flag(name: str, kind: Any, default: object, flag: object) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=Annotated[kind, flag], default=default)


_KEY_AS_FLAG = _flag("key_flag", str | None, None, typer.Option("--key", hidden=True))
_PRINTING = [
    _flag(name, bool, False, typer.Option(flag, help=help, rich_help_panel="The run"))
    for name, flag, help in [
        ("as_json", "--json", "Print the summary alone, as JSON."),
        ("verbose", "--verbose", "Print every table, and not only the main one."),
    ]
]


class _Command(typer.core.TyperCommand):
    """A flag that repeats also takes several values at once, as in `--results a.json b.json`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        flags = {name: one for one in self.params for name in one.opts if name.startswith("--")}
        wanted = [one.nargs for one in self.params if one.param_type_name == "argument"]
        loose, flag = {}, None  # the words that are no flag's value, each with the repeating flag that it follows
        for at, word in enumerate(args):
            if word.startswith("--"):
                flag = word.partition("=")[0]
            elif not (at and args[at - 1] in flags and not getattr(flags[args[at - 1]], "is_flag", False)):
                loose[at] = flag if flag in flags and flags[flag].multiple else None
        spare = 0 if -1 in wanted else max(0, len(loose) - len(wanted))
        taken = [at for at, flag in loose.items() if flag][:spare]
        taken += [at for at, flag in loose.items() if flag and flags[flag].metavar == "N" and args[at].isdecimal()]
        return super().parse_args(ctx, [f"{loose[at]}={word}" if at in taken else word for at, word in enumerate(args)])


def expose(app: typer.Typer, name: str, function: Callable[..., Run]) -> None:
    """Add a function to the app as the command `name`."""
    options = options_of(function)
    parameters = [*map(_as_parameter, options), *_PRINTING]
    if (options[0].parameter.name, options[0].parameter.default) == ("key", None):
        parameters.append(_KEY_AS_FLAG)  # an optional KEY may also come as --key, as it does in other commands

    def command(**arguments: Any) -> NoReturn:
        as_json, verbose, key_flag = arguments.pop("as_json"), arguments.pop("verbose"), arguments.pop("key_flag", None)
        if key_flag and arguments["key"] not in (None, key_flag):
            raise typer.BadParameter("KEY and --key name two keys. Give one.")
        given = {name: value for name, value in arguments.items() if value is not None}
        if key_flag:
            given["key"] = key_flag
        raise typer.Exit(_carry_out(lambda: function(**given), as_json, verbose))

    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    purpose = (inspect.getdoc(function) or "").partition("\n\nArgs:")[0]
    app.command(name, cls=_Command, help=purpose)(command)


def _as_parameter(option: Option) -> inspect.Parameter:
    """Declare an option to typer. Where Python takes several types, the command line takes the first, or else text."""
    parameter = option.parameter
    first = (get_args(parameter.annotation) or [parameter.annotation])[0]
    name = f"--{parameter.name.replace('_', '-')}"
    if first is bool:
        return _flag(parameter.name, bool, False, typer.Option(name, help=option.help, rich_help_panel=option.heading))
    kind: Any = first if first in (int, float) else str
    if option.repeats:
        kind = list[kind]
    if parameter.kind is parameter.KEYWORD_ONLY:
        help = f"{option.help} Repeats." if option.repeats else option.help
        flag = typer.Option(name, metavar=option.metavar, help=help, rich_help_panel=option.heading)
    else:
        flag = typer.Argument(help=option.help, show_default=False)
    return _flag(parameter.name, kind | None, parameter.default, flag)


def _carry_out(work: Callable[[], Run], as_json: bool, verbose: bool) -> int:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        run = work()
        show(run, as_json, verbose)
    except KeyboardInterrupt:
        typer.echo("Interrupted. Replies so far are in the cache: run the same command to go on.", err=True)
        return _INTERRUPTED
    except Exception as error:
        if os.environ.get("JUDGEAUDIT_DEBUG"):
            raise
        typer.echo(f"Error: {_explain(error)}", err=True)
        return BAD_INPUT
    return run.status


def _explain(error: Exception) -> str:
    if isinstance(error, JudgeauditError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return f"{type(error).__name__}: {error}. This is a fault in judgeaudit; JUDGEAUDIT_DEBUG=1 shows where."
