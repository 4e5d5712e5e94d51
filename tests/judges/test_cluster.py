import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from judgeaudit.errors import SetupError
from tests.judges.helpers import case, judge

CASES = [case(answer, id=str(number)) for number, answer in enumerate(["Lisbon", "Porto", "In Lisbon", "?"] * 15)]
JUDGE = """
import os, pathlib, signal

def rule(question, gold, answer, id):
    if os.getpid() != {here} and id == "30" and not pathlib.Path({mark!r}).exists():
        pathlib.Path({mark!r}).write_text(str(os.getpid()))
        os.kill(os.getpid(), signal.SIGKILL)
    return gold in answer if answer != "?" else None
"""


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A real scheduler and two workers, in a folder that does not hold the judge's module."""
    pytest.importorskip("distributed")
    folder = tmp_path_factory.mktemp("cluster")
    file = folder / "scheduler.json"

    def start(*arguments):
        shared = [
            "--host",
            "127.0.0.1",
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
            "--scheduler-file",
            file,
        ]
        return subprocess.Popen(
            [sys.executable, "-m", "dask", *arguments, *shared], cwd=folder, stderr=subprocess.DEVNULL
        )

    processes = [start("scheduler", "--port", "0"), *(start("worker", "--no-nanny", "--nthreads", "1") for _ in "ab")]
    try:
        deadline = time.monotonic() + 60
        while not (file.exists() and file.read_text().endswith("}")) and time.monotonic() < deadline:
            time.sleep(0.1)
        yield json.loads(file.read_text())["address"], [worker.pid for worker in processes[1:]]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.parametrize("specs", ["local", "local f1"])
def test_the_cluster_gives_the_same_verdicts(cluster, specs):
    assert judge(specs, CASES, cluster=cluster[0]) == judge(specs, CASES)


def test_a_worker_killed_on_the_way_changes_nothing(cluster):
    address, workers = cluster
    mark = Path("killed").absolute()
    Path("mine.py").write_text(JUDGE.format(here=os.getpid(), mark=str(mark)))
    assert judge("python:mine:rule", CASES, cluster=address) == judge("python:mine:rule", CASES)
    assert int(mark.read_text()) in workers


def test_an_import_that_the_workers_lack_is_explained(cluster):
    Path("only_here.py").write_text("ANSWER = True")
    Path("mine.py").write_text("import only_here\ndef rule(question, gold, answer): return only_here.ANSWER")
    with pytest.raises(SetupError, match="only_here"):
        judge("python:mine:rule", CASES, cluster=cluster[0])


def test_a_missing_extra_gets_one_line(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(SetupError, match=r"judgeaudit\[cluster\]"):
        judge("local", CASES, cluster="unused")
