"""A program's list of commands. Only the one that is run is imported, which keeps start-up short."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

import typer
import typer.core


def new_app(help: str | None = None, **options: Any) -> typer.Typer:
    return typer.Typer(help=help, no_args_is_help=True, add_completion=False, rich_markup_mode="markdown", **options)


def menu(package: str, help: str, commands: Mapping[str, str]) -> typer.Typer:
    """`commands` has a line of help for each folder of `package.commands`, whose flags.py has its `app`."""

    class Menu(typer.core.TyperGroup):
        def resolve_command(self, ctx: Any, args: list[str]) -> Any:
            if (name := args[0]) in commands:
                self.commands[name] = typer.main.get_command(import_module(f"{package}.commands.{name}.flags").app)
            return super().resolve_command(ctx, args)

    app = new_app(help, cls=Menu)
    for name, purpose in commands.items():
        app.command(name, help=purpose)(lambda: None)
    return app
