"""What a wheel holds, and what the public functions say of themselves."""

import inspect
import re
import subprocess
import sys
import tomllib
from collections import Counter
from importlib.metadata import packages_distributions, requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import judgeaudit
import keyfix

ROOT = Path(__file__).parents[1]
# `acheck` points to the arguments of `check`.
PUBLIC = [getattr(package, name) for package in (judgeaudit, keyfix) for name in package.__all__ if name != "acheck"]


def test_the_wheel_lists_just_the_packages_that_exist():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
    folders = {file.parent for name in ("judgeaudit", "keyfix") for file in (ROOT / name).rglob("*.py")}
    assert {".".join(folder.relative_to(ROOT).parts) for folder in folders} | {*wheel["package-dir"]} == {
        *wheel["packages"]
    }


@pytest.mark.parametrize("function", [*filter(inspect.isfunction, PUBLIC)], ids=lambda function: function.__name__)
def test_a_public_function_explains_each_argument_its_result_and_one_call(function):
    told = set(re.findall(r"^ *(\w+):", function.__doc__, re.MULTILINE))
    assert {*inspect.signature(function).parameters, "Returns", "Example"} <= told


def with_dependencies(names):
    for name in names:
        yield canonicalize_name(name)
        needed = [Requirement(line) for line in requires(name) or []]
        yield from with_dependencies(one.name for one in needed if not one.marker or one.marker.evaluate({"extra": ""}))


def test_the_first_command_needs_only_what_run_installs_for_it():
    group = tomllib.loads((ROOT / "pyproject.toml").read_text())["dependency-groups"]["sample"]
    wanted = [one.name for one in map(Requirement, group) if not one.marker or one.marker.evaluate()]
    installed = {"judgeaudit", *with_dependencies(wanted)}
    absent = [name for name, of in packages_distributions().items() if installed.isdisjoint(map(canonicalize_name, of))]
    assert {"pandas", "openai"} < set(absent)
    script = f"import sys; sys.modules |= dict.fromkeys({absent}); from judgeaudit.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", script, "probe", "sample"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_no_two_public_classes_share_a_name():
    files = [file for name in ("judgeaudit", "keyfix") for file in (ROOT / name).rglob("*.py")]
    names = Counter(name for file in files for name in re.findall(r"^class ([A-Z]\w*)", file.read_text("utf-8"), re.M))
    assert [name for name, uses in names.items() if uses > 1] == []
