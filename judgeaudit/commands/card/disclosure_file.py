"""The disclosure's file: writing the blank, and reading it once it is filled in."""

import tomllib
from importlib.resources import files
from pathlib import Path

from pydantic import ValidationError

from judgeaudit.commands.card.disclosure import FORMAT, Disclosure
from judgeaudit.errors import InputError
from judgeaudit.formats import read_text

DEFAULT = Path("disclosure.toml")


def write_blank(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as blank:
            blank.write(files("judgeaudit.reports").joinpath("disclosure.toml").read_bytes())
    except FileExistsError:
        raise InputError(f"{path} exists, and is left as it is. Name a new file with --disclosure.") from None


def read_disclosure(path: Path) -> Disclosure:
    try:
        declared = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not TOML: {error}. Text needs straight quotation marks.") from error
    if isinstance(version := declared.get("format"), int) and version > FORMAT:
        raise InputError(f"{path} has format {version}, from a later judgeaudit. Upgrade to read it.")
    try:
        return Disclosure.model_validate({name.lower().replace("-", "_"): value for name, value in declared.items()})
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["type"] == "extra_forbidden":
            known = ", ".join(Disclosure.model_fields)
            raise InputError(f"{path}: there is no item {fault['loc'][0]}. The items are {known}.") from error
        why = fault["msg"].removeprefix("Value error, ")
        raise InputError(f"{path}: {fault['loc'][0]} is {fault['input']!r}. {why}.") from error
