"""What a command does with the terminal, pipe or folder that it is given."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from judgeaudit import InputError, probe
from judgeaudit.cli import main
from judgeaudit.pages import Report, Section, Table
from judgeaudit.pages.terminal import print_report

COMMAND = [sys.executable, "-c", "from judgeaudit.cli import main; main()", "probe", "key.csv", "--judge", "exact"]


@pytest.fixture(autouse=True)
def key(scratch_directory):
    Path("key.csv").write_text("question,gold,category\nWho rang?,Ines,人名\n", encoding="utf-8")


def test_a_wide_table_goes_on_below_with_no_figure_broken(monkeypatch, capsys):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("COLUMNS", "80")
    figures = [f"{n}0.00% [1.00%, 99.00%]" for n in range(1, 8)]
    table = Table(["Family", *"abcdefg"], [["vague", *figures]])
    print_report(Report("Audit", [], [Section("Rates", [table], terminal=True)]), verbose=True)
    printed = capsys.readouterr().out
    assert all(figure in printed for figure in figures)
    assert printed.count("vague") == 3


def test_a_closed_pipe_is_not_taken_for_a_failed_gate():
    read, write = os.pipe()
    os.close(read)
    done = subprocess.run(COMMAND, stdout=write, stderr=subprocess.PIPE, check=False)
    os.close(write)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_terminal_that_lacks_a_letter_still_gets_the_report():
    done = subprocess.run(COMMAND, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, check=True)
    assert b"Report:" in done.stdout


def test_two_keys_are_refused():
    assert CliRunner().invoke(main, ["probe", "sample", "--key", "key.csv"]).exit_code == 2


def test_an_out_that_cannot_be_written_is_refused_before_any_work():
    with pytest.raises(InputError, match="cannot be written"):
        probe("nowhere.csv", out="key.csv/run")
