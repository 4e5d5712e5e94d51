"""Faults as a user meets them: through the real command, in a process of its own."""

import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.standin import KEY, Error, Say, verdict

COMMAND = [Path(sys.executable).with_name("judgeaudit"), "grade", "answers.jsonl", "--out", "run", "--concurrency", "4"]
ANSWERS = 30


@pytest.fixture(autouse=True)
def answers(server):
    server.script = lambda call: verdict(True)
    rows = [
        {"id": f"q{n}", "question": f"What is {n}?", "gold": str(n), "answer": f"It is {n}."} for n in range(ANSWERS)
    ]
    Path("answers.jsonl").write_text("\n".join(map(json.dumps, rows)))


def start(*flags):
    command = [*COMMAND, "--judge", "openai:gpt-4o-mini", *flags]
    # Tests run as a background job ignore Ctrl-C, and the command would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    finally:
        signal.signal(signal.SIGINT, before)


def finish(process):
    errors = process.communicate(timeout=60)[1]
    assert "Traceback" not in errors
    return process.returncode, errors


def outcomes():
    return {name: n for name, n in json.loads(Path("run/summary.json").read_text())["outcomes"].items() if n}


@pytest.mark.parametrize(("how", "status"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)], ids=["kill -9", "Ctrl-C"])
def test_an_interrupted_run_pays_again_only_for_the_calls_in_flight(server, how, status):
    server.script = lambda call: verdict(True) if len(server.calls) <= 10 else Say(delay=60)
    process = start()
    while len(server.calls) < 10 + 4 and process.poll() is None:
        time.sleep(0.02)
    process.send_signal(how)
    assert finish(process)[0] == status
    assert not Path("run/summary.json").exists()
    server.script = lambda call: verdict(True)
    assert finish(start())[0] == 0
    assert (outcomes(), len(server.calls)) == ({"correct": ANSWERS}, ANSWERS + 4)


def test_a_wrong_key_is_one_line_and_status_2(server):
    server.script = lambda call: Error(401, f"Incorrect API key provided: {KEY}")
    status, errors = finish(start())
    assert (status, errors.count("\n"), KEY in errors) == (2, 1, False)


def test_credit_that_runs_out_is_status_3_with_no_case_counted_wrong(server):
    server.script = lambda call: verdict(True) if len(server.calls) <= 10 else Error(429, code="insufficient_quota")
    assert finish(start())[0] == 3
    assert outcomes() == {"correct": 10, "unscored": ANSWERS - 10}


def test_a_batch_is_status_3_until_it_is_collected(server):
    assert finish(start("--batch"))[0] == 3
    server.finish_batches()
    assert finish(start("--batch"))[0] == 0
    assert (outcomes(), len(server.batches), server.calls) == ({"correct": ANSWERS}, 1, [])
