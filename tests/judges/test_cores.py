import os
import subprocess
import sys
from pathlib import Path

import loky

from judgeaudit import grade
from judgeaudit.judges import dispatch

SCRIPT = """
import asyncio, loky, judgeaudit
from judgeaudit.judges import dispatch

print("started")
dispatch.CASES_A_CORE, dispatch._CORE_CHUNK, loky.cpu_count = 10, 7, lambda: 2

async def cell():
    run = judgeaudit.grade("sample:retrieval", judge=["local", "f1"], out="spread")
    print(run.summary["warnings"])

asyncio.run(cell())
"""


def test_a_script_with_no_guard_gets_the_same_verdicts_inside_a_running_loop():
    Path("script.py").write_text(SCRIPT)
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, timeout=120, check=True)
    alone = grade("sample:retrieval", judge=["local", "f1"], out="alone")
    assert (done.stdout, done.stderr) == (f"started\n{alone.summary['warnings']}\n", "")
    assert Path("spread/cases.jsonl").read_text() == Path("alone/cases.jsonl").read_text()


def test_a_lost_process_costs_time_but_no_verdict(monkeypatch):
    alone = grade("sample:retrieval")
    monkeypatch.setattr(dispatch, "CASES_A_CORE", 10)
    monkeypatch.setattr(dispatch, "_work_on_core", lambda pairs: os._exit(1))
    monkeypatch.setattr(loky, "cpu_count", lambda: 2)
    run = grade("sample:retrieval")
    assert run.cases.equals(alone.cases)
    assert any("ran on one core" in warning for warning in run.summary["warnings"])
