import inspect
import json
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import judgeaudit
import keyfix
from judgeaudit.cli import main
from judgeaudit.signatures import options_of
from keyfix.cli import main as keyfix_main

HEAVY = {"openai", "anthropic", "google.genai", "argilla", "pandas", "scipy", "statsmodels", "numpy"}


def run(*arguments):
    return CliRunner().invoke(main, arguments)


@pytest.mark.parametrize("package", ["judgeaudit", "keyfix"])
def test_help_imports_nothing_heavy(package):
    script = f"import sys, {package}.cli; {package}.cli.main(['--help'], standalone_mode=False); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "Usage" in printed
    assert not HEAVY & set(printed.split())


@pytest.mark.parametrize(("package", "app"), [(judgeaudit, main), (keyfix, keyfix_main)])
def test_every_function_that_gives_a_run_is_a_command(package, app):
    for name in filter(str.islower, package.__all__):
        if inspect.signature(getattr(package, name)).return_annotation is judgeaudit.Run:
            shown = CliRunner().invoke(app, [*name.split("_"), "--help"])
            assert (shown.exit_code, "Returns:" in shown.stdout) == (0, False), name


def test_json_prints_the_summary_alone():
    result = run("probe", "--key", "sample", "--judge", "exact", "--sample", "5", "--out", "run", "--json")
    assert json.loads(result.stdout) == json.loads(Path("run/summary.json").read_text())
    assert {"summary.json", "cases.jsonl", "report.md", "report.html"} < {path.name for path in Path("run").iterdir()}


@pytest.mark.parametrize(("flags", "status"), [([], 0), (["--gate"], 1)])
def test_a_failed_audit_is_an_error_only_under_the_gate(flags, status):
    result = run("probe", "sample", "--judge", "contains", "--sample", "40", *flags)
    assert (result.exit_code, "FAIL: contains" in result.stdout) == (status, True)


@pytest.mark.parametrize(
    "arguments",
    [["grade", "nowhere.csv"], ["grade", "sample", "--judge", "oracle"], ["grade", "sample", "--map", "colour=x"]],
)
def test_bad_input_is_one_line_and_status_2(arguments):
    result = run(*arguments)
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    assert "fault in judgeaudit" not in result.stderr


@pytest.mark.parametrize("package", [judgeaudit, keyfix])
def test_every_option_is_described_and_its_flag_names_its_value(package):
    for name in filter(str.islower, package.__all__):
        if inspect.signature(function := getattr(package, name)).return_annotation is judgeaudit.Run:
            for option in options_of(function):
                parameter = option.parameter
                takes_value = parameter.kind is parameter.KEYWORD_ONLY and parameter.annotation not in (
                    bool,
                    bool | None,
                )
                assert option.help.endswith(".") and (option.metavar or not takes_value), (name, parameter.name)


def test_a_command_offers_only_the_options_that_it_can_use():
    assert "--batch" in run("probe", "--help").stdout
    assert "--batch" not in run("harden", "--help").stdout
    with pytest.raises(judgeaudit.InputError, match="`harden` has no option 'batch'"):
        judgeaudit.harden("sample", batch=True)
