"""How time and memory grow with the number of answers, and with the size of a key's sources.

python -m benchmarks.scale [--haystacks five-with-haystacks.json]
"""

import argparse
import json
import os
import tempfile
from itertools import cycle
from pathlib import Path
from unittest import mock

from benchmarks.measures import BIN, measure, write_answers

KEY_BYTES = 3_000_000_000
QUESTIONS = 500


def many_answers(folder):
    walls = []
    for size in (15_400, 154_000):
        answers = write_answers(folder / "answers.jsonl", size)
        measured = measure([BIN / "judgeaudit", "grade", answers, "--out", "graded"], folder)
        page = (folder / "graded/report.html").stat().st_size
        print(f"{f'grade, {size:,} answers':<28}{measured}, a report of {page / 1e3:.0f} kB", flush=True)
        walls.append(measured.wall)
    with mock.patch.dict(os.environ, LOKY_MAX_CPU_COUNT="1"):
        alone = measure([BIN / "judgeaudit", "grade", answers, "--out", "graded"], folder)
    print(f"{'the same, on one core':<28}{alone}")
    print(f"{os.cpu_count()} cores are {alone.wall / walls[1]:.2f} times as fast as one.")
    print(f"Ten times the answers take {walls[1] / walls[0]:.1f} times as long.")


def write_large_key(path, records):
    """LongMemEval's M variant in size and shape: 500 questions, each with a haystack of 6 MB."""
    with path.open("w") as file:
        for number, record in zip(range(QUESTIONS), cycle(records), strict=False):
            copies = -(-KEY_BYTES // QUESTIONS // len(json.dumps(record)))
            names = record["haystack_session_ids"]
            grown = record | {
                "question_id": f"q{number}",
                "haystack_dates": record["haystack_dates"] * copies,
                "haystack_sessions": record["haystack_sessions"] * copies,
                "haystack_session_ids": [*names, *(f"copy{n}" for n in range(len(names) * (copies - 1)))],
            }
            file.write(("," if number else "[") + json.dumps(grown))
        file.write("]")
    return path


def large_key(folder, haystacks):
    key = write_large_key(folder / "large.json", json.loads(haystacks.read_bytes()))
    (folder / "fix.jsonl").write_text('{"id": "q499", "gold": "Something else"}\n')
    for command in (["judgeaudit", "probe", key], ["keyfix", "screen", key], ["keyfix", "apply", key, "fix.jsonl"]):
        measured = measure([BIN / command[0], *command[1:]], folder)
        print(f"{f'{command[1]}, {key.stat().st_size / 1e9:.1f} GB key':<28}{measured}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--haystacks", type=Path, help="LongMemEval records, from which a 3 GB key is built")
    haystacks = parser.parse_args().haystacks
    with tempfile.TemporaryDirectory() as scratch:
        many_answers(Path(scratch))
        if haystacks:
            large_key(Path(scratch), haystacks)


if __name__ == "__main__":
    main()
