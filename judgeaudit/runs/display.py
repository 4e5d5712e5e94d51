"""A finished run on the terminal."""

import io
import json
import os
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping

from judgeaudit.pages.terminal import next_step_line, print_report
from judgeaudit.runs.run import Run
from judgeaudit.runs.setup import usage_sentence
from judgeaudit.text.tokens import printable

_TOLD = ("question", "gold", "answer", "verdict", "human", "choices")  # A figure turns on these fields.


def show(run: Run, as_json: bool, verbose: bool) -> None:
    """Print a run. A reader that stops early, as `head` does, leaves the exit status as it was."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        if as_json:
            print(json.dumps(run.summary, indent=2), flush=True)
        else:
            _print(run, verbose)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more as it exits


def _print(run: Run, verbose: bool) -> None:
    for line in _readings(run.summary["setup"].get("columns", {})):
        print(printable(line))
    print_report(run._report, verbose=verbose)
    usage = run.summary["usage"]
    if (usage["calls"] or usage["cached"]) and not run.summary.get("dry_run"):
        print(usage_sentence(usage))
    if run.folder:
        print(f"Report: {run.folder / 'report.html'}")
        if step := run._report.next_step:
            print(next_step_line(step, run.folder))
    sys.stdout.flush()


def _readings(inputs: Mapping[str, Mapping[str, str]]) -> Iterator[str]:
    """Say which columns were read as what. Files that were read alike share a line."""
    alike = defaultdict(list)
    for name, columns in inputs.items():
        told = [f"{field}={columns[field]}" for field in _TOLD if field in columns]
        form = f" (each gold is an option's {columns['gold_form']})" if "gold_form" in columns else ""
        alike[", ".join(told) + form].append(name)
    for reading, names in alike.items():
        yield f"Columns of {names[0]}{f' and {len(names) - 1} more' * (len(names) > 1)}: {reading}"
