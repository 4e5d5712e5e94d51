"""Count the calls and votes that each run of `publish` needs, on LoCoMo's published results.

    python -m benchmarks.publish DATA/locomo FOLDER

The judge is a stand-in server and the reviewer a script, so the counts are real and the scores mean nothing.
"""

import os
import re
import sys
from pathlib import Path

import judgeaudit
import keyfix
from judgeaudit.formats import read_results
from tests.people import fill, rows
from tests.standin import serving, verdict

SYSTEMS = ("zep", "memobase", "evermemos", "gpt-4o-mini-memos")


def words(text):
    return set(re.findall(r"\w+", str(text).lower()))


def filled(sheet):
    """Call an answer right if it has half of the gold's words."""

    def label(row):
        return "right" if 2 * len(words(row["gold"]) & words(row["answer"])) >= len(words(row["gold"])) else "wrong"

    return fill(
        sheet, "filled.xlsx", {row["id"]: {"human": label(row), "reviewer": "model:script"} for row in rows(sheet)}
    )


def to_the_end(step, results, key):
    sheet = None
    while True:
        run = judgeaudit.publish(
            results, key=key, judge="openai:stand-in", audit_questions=50, sheet=sheet, out="paper"
        )
        calls, waiting = run.summary["usage"]["calls"], run.summary["waiting"]
        print(f"| {step} | {calls:,} | {waiting:,} | {run.status} |", flush=True)
        if not waiting:
            return
        step, sheet = "The filled sheet", filled("paper/next.xlsx")


def main(data, folder):
    files = [data / "results" / f"{name}.json" for name in SYSTEMS]
    accepted = {answer.text for file in files for answer in read_results(file).answers if any(answer.recorded)}
    folder.mkdir(exist_ok=True)
    os.chdir(folder)
    print("| Run | Calls | Votes wanted | Exit status |\n|---|--:|--:|--:|")
    with serving(lambda call: verdict(call.answer in accepted)):
        to_the_end("Three systems", files[:3], data / "locomo10.json")
        release = keyfix.apply(data / "locomo10.json", data / "errors-conv0-4.json", release="1.1", out="key")
        to_the_end(f"A key with {release.summary['changed']} corrections", files[:3], release)
        to_the_end("A fourth system", files, release)


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
