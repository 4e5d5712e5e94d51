"""What a wheel holds, and what the public functions say of themselves."""

import inspect
import re
import tomllib
from pathlib import Path

import pytest

import judgeaudit
import keyfix

ROOT = Path(__file__).parents[1]
PUBLIC = [getattr(package, name) for package in (judgeaudit, keyfix) for name in package.__all__]


def test_every_package_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = {file.parent for name in ("judgeaudit", "keyfix") for file in (ROOT / name).rglob("*.py")}
    assert {".".join(folder.relative_to(ROOT).parts) for folder in folders} <= set(listed)


@pytest.mark.parametrize("function", [*filter(inspect.isfunction, PUBLIC)], ids=lambda function: function.__name__)
def test_a_public_function_explains_each_argument_its_result_and_one_call(function):
    told = set(re.findall(r"^ +\**(\w+):", function.__doc__, re.MULTILINE))
    assert {*inspect.signature(function).parameters, "Returns", "Example"} <= told
