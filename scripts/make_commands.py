"""Print docs/commands.md from the commands' own options.

Usage: ./run python scripts/make_commands.py > docs/commands.md
"""

import inspect
from collections import Counter
from collections.abc import Callable, Iterator

import judgeaudit
import keyfix
from judgeaudit.signatures import Option, options_of

SHARED_BY = 3  # An option that this many commands describe alike is listed once.
OPENING = """# Commands

This page is written by `scripts/make_commands.py` from the flags themselves, so it says what `--help` says.

A flag that ends in `…` repeats. Every command also takes `--json`, which prints the summary alone, and `--verbose`,
which prints every table. In Python, `label push --by-category` is `judgeaudit.label_push(by_category=True)`.
"""


def commands() -> Iterator[tuple[str, Callable[..., object]]]:
    for package in (judgeaudit, keyfix):
        for name in package.__all__:
            function = getattr(package, name)
            if inspect.isfunction(function) and inspect.signature(function).return_annotation is judgeaudit.Run:
                yield f"{package.__name__} {name.replace('_', ' ')}", function


def is_flag(option: Option) -> bool:
    return option.parameter.kind is option.parameter.KEYWORD_ONLY


def flag(option: Option) -> str:
    return f"--{option.parameter.name.replace('_', '-')}"


def spelt(option: Option) -> str:
    name = f"{flag(option)} {option.metavar}".strip() if is_flag(option) else option.parameter.name.upper()
    return name + "…" * option.repeats


def row(option: Option) -> str:
    default = option.parameter.default
    told = f" By default, {default:,}." if type(default) in (int, float) and default else ""
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in (f"`{spelt(option)}`", option.help + told)) + " |"


def page() -> Iterator[str]:
    uses = Counter(row(option) for _, function in commands() for option in options_of(function) if is_flag(option))
    shared = {line for line, count in uses.items() if count >= SHARED_BY and line == most_used(uses, line)}
    yield OPENING
    for name, function in commands():
        purpose = (inspect.getdoc(function) or "").partition("\n\nArgs:")[0]
        yield f"## {name}\n\n{purpose}\n\n| Argument | Meaning |\n|---|---|"
        yield from (row(option) for option in options_of(function) if row(option) not in shared)
        if others := [f"`{flag(option)}`" for option in options_of(function) if row(option) in shared]:
            yield f"\n[Shared options](#shared-options): {', '.join(others)}."
        yield ""
    yield "## Shared options\n\n| Option | Meaning |\n|---|---|"
    yield from sorted(shared)


def most_used(uses: Counter[str], line: str) -> str:
    """Return the commonest description of this line's flag, which alone may stand among the shared options."""
    return next(other for other, _ in uses.most_common() if other.split("`")[1] == line.split("`")[1])


if __name__ == "__main__":
    print(*page(), sep="\n")
