"""Times whole processes, for the benchmarks that compare them."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from judgeaudit.formats import join, read_key, read_results
from judgeaudit.sample import SYSTEMS

BIN = Path(sys.executable).parent


@dataclass(frozen=True)
class Measure:
    wall: float
    cpu: float
    peak_mb: float

    def __str__(self):
        return f"{self.wall:6.1f} s wall {self.cpu:6.1f} s CPU {self.peak_mb:6.0f} MB"


def measure(command, folder):
    log = folder / "output.log"
    started = time.perf_counter()
    with log.open("w") as output:
        process = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed:\n{log.read_text()[-2000:]}")
    return Measure(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def write_answers(path, size):
    """The sample's answers, numbered so that no question, gold or answer repeats and no cache can help."""
    key = read_key("sample")
    pairs = [pair for system in SYSTEMS for pair in join(read_results(system), key).pairs]
    with path.open("w") as file:
        for number, (question, answer) in zip(range(size), cycle(pairs), strict=False):
            texts = {"question": question.text, "gold": question.gold, "answer": answer.text}
            row = {name: f"{text} (case {number})" for name, text in texts.items()}
            file.write(json.dumps(row | {"id": f"q{number}", "category": question.category}) + "\n")
    return path
