"""Flags, and how a public function becomes a command.

A command's parameters, defaults and help come from its function, so that the two cannot drift apart.
"""

import gc
import inspect
import os
from collections.abc import Callable
from typing import Annotated, Any, NoReturn

import typer
import typer.core

from judgeaudit.errors import JudgeauditError
from judgeaudit.runs.display import show
from judgeaudit.runs.run import BAD_INPUT, Run

RUBRIC_HELP = "strict, lenient, by-category, facts, longmemeval, a prompt file or FILE.yaml#section."

_INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # at Python's 700, the collector takes a twentieth of a long run


def argument(help: str, kind: Any = str) -> Any:
    return Annotated[kind, typer.Argument(help=help, show_default=False)]


def option(metavar: str, help: str, kind: Any = str, panel: str | None = None) -> Any:
    return Annotated[kind | None, typer.Option(metavar=metavar, help=help, rich_help_panel=panel)]


def switch(name: str, help: str, panel: str | None = None) -> Any:
    return Annotated[bool, typer.Option(name, help=help, rich_help_panel=panel)]


RUBRICS = option("R", f"{RUBRIC_HELP} Repeats.", list[str])
SIDE_BY_SIDE = switch("--panel", "Audit the judges as one panel, not side by side.")

_SHARED = {
    "key": Annotated[str | None, typer.Option("--key", metavar="KEY", help="The benchmark's questions and golds.")],
    "judge": option(
        "J",
        "openai:MODEL, anthropic:MODEL, gemini:MODEL, local, exact, contains, f1, recorded, "
        "python:module:function or inspect:SCORER. Repeats.",
        list[str],
    ),
    "rubric": option("R", RUBRIC_HELP),
    "scale": option("MARKS", "How to read a judge's marks: 1-5, or A=correct,B=wrong,C=abstained."),
    "pass_mark": option("N", "The lowest mark that is correct, on a scale of numbers.", float),
    "rule": option("unanimous|majority", "What it takes for a panel to agree."),
    "facts": option("FILE", "Atomic facts: an edited copy of a graded run's facts.jsonl."),
    "runs": option("K", "Ask the judge this many times.", int),
    "category": option("NAME", "Count this category only. Repeats.", list[str]),
    "map": option("FIELD=COLUMN", "Where a field is in the input. Repeats.", list[str]),
    "allow_partial": switch("--allow-partial", "Score only the questions that were answered."),
    "seed": option("S", "Seeds every random draw.", int),
    "out": option("DIR", "Where to write. By default, a new folder under runs/."),
}
_PANEL = "Model calls"
_CALLS = {
    "concurrency": option("N", "Calls in flight at once.", int, _PANEL),
    "cache": option("DIR", "Where replies are kept.", str, _PANEL),
    "no_cache": switch("--no-cache", "Neither read nor keep replies.", _PANEL),
    "max_cost": option("USD", "Stop before spending more.", float, _PANEL),
    "price": option("MODEL=IN,OUT", "US dollars for a million tokens. Repeats.", list[str], _PANEL),
    "max_tokens": option("N", "The cap on a reply, reasoning included. By default 4,096.", int, _PANEL),
    "reasoning_effort": option("LEVEL", "none, minimal, low, medium, high, xhigh or max.", str, _PANEL),
    "timeout": option("SECONDS", "How long one call may take.", float, _PANEL),
    "dry_run": switch("--dry-run", "Estimate calls and cost, and send nothing.", _PANEL),
    "batch": switch("--batch", "Use the providers' batch APIs. Run again to collect.", _PANEL),
    "cluster": option("ADDRESS", "Run local and python: judges on this Dask scheduler.", str, _PANEL),
}
_VERBOSE = switch("--verbose", "Print every table, and not only the main one.")
_JSON = switch("--json", "Print the summary alone, as JSON.")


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


def expose(app: typer.Typer, function: Callable[..., Run], name: str | None = None, /, **flags: Any) -> None:
    """Add `function` as a command. `flags` describes the parameters that are not shared, or differ here."""
    described = _SHARED | flags
    parameters = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind is parameter.VAR_KEYWORD:
            parameters += [_parameter(call, flag, None) for call, flag in _CALLS.items()]
        else:
            parameters.append(_parameter(parameter.name, described[parameter.name], parameter.default))
    if "key" in flags and inspect.signature(function).parameters["key"].default is None:
        parameters.append(_parameter("key_flag", _SHARED["key"], None))  # an optional KEY may also come as --key

    def command(**arguments: Any) -> NoReturn:
        as_json, verbose = arguments.pop("as_json"), arguments.pop("verbose")
        if arguments.get("key_flag") and arguments["key"] not in (None, arguments["key_flag"]):
            raise typer.BadParameter("KEY and --key name two keys. Give one.")
        given = {parameter.removesuffix("_flag"): value for parameter, value in arguments.items() if value is not None}
        raise typer.Exit(_carry_out(lambda: function(**given), as_json, verbose))

    parameters += [_parameter("as_json", _JSON, False), _parameter("verbose", _VERBOSE, False)]
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    app.command(name or function.__name__, cls=_Command, help=_purpose(function))(command)


def _purpose(function: Callable[..., Run]) -> str:
    """The rest of a docstring is for callers in Python: each flag has its own help."""
    return (inspect.getdoc(function) or "").partition("\n\nArgs:")[0]


def _parameter(name: str, flag: Any, default: object) -> inspect.Parameter:
    unset = default == ()  # a repeating flag that was not given
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=flag, default=None if unset else default)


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
