"""A program's list of commands. Only the one that is run is imported, which keeps start-up short."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any

import typer
import typer.core


def menu(package: str, help: str, commands: Mapping[str, str], steps: Mapping[str, Sequence[str]]) -> typer.Typer:
    """Build a package's command line from its public functions.

    Args:
        package: The package, which has a function named after each command.
        help: What the program is for.
        commands: A line of help for each command.
        steps: The steps of each command that has several. The function of `label push` is `label_push`.
    """

    def load(name: str) -> typer.Typer:
        from judgeaudit.flags import expose

        app = _new_app(commands[name] if name in steps else None)
        for step in steps.get(name, [name]):
            expose(app, step, getattr(import_module(package), f"{name}_{step}" if name in steps else name))
        return app

    class Menu(typer.core.TyperGroup):
        def resolve_command(self, ctx: Any, args: list[str]) -> Any:
            if (name := args[0]) in commands:
                self.commands[name] = typer.main.get_command(load(name))
            return super().resolve_command(ctx, args)

    app = _new_app(help, cls=Menu)
    for name, purpose in commands.items():
        app.command(name, help=purpose)(lambda: None)
    return app


def _new_app(help: str | None, **options: Any) -> typer.Typer:
    return typer.Typer(help=help, no_args_is_help=True, add_completion=False, rich_markup_mode="markdown", **options)
