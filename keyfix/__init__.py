"""Each command is a function of the same name."""

from judgeaudit.errors import InputError, JudgeauditError, SetupError  # noqa: F401


def __getattr__(name):  # until every command has landed; the lead then lists them in __all__
    import importlib
    import pathlib

    for path in (pathlib.Path(__file__).parent / "commands").rglob("*.py"):
        if f"\ndef {name}(" in path.read_text():
            module = ".".join(path.relative_to(pathlib.Path(__file__).parents[1]).with_suffix("").parts)
            return getattr(importlib.import_module(module), name)
    raise AttributeError(name)
