"""How early `keyfix screen` ranks LoCoMo's known key errors, and what screening the whole key costs.

    python benchmarks/screen_ranking.py DATA

DATA holds locomo/locomo10.json, locomo/errors-conv0-4.json and locomo/results/*.json. Nothing is fitted here, so no
conversation is left out; each is also shown apart.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean
from typing import Any

from judgeaudit.formats import read_results
from judgeaudit.formats.run_folders import read_cases

LABELLED = [f"locomo_{conversation}_" for conversation in range(5)]

Case = dict[str, Any]


def screen(key: Path, results: list[Path]) -> tuple[list[Case], float]:
    """The ranking, and the whole process's seconds."""
    flags = [part for path in results for part in ("--results", str(path))]
    with tempfile.TemporaryDirectory() as out:
        started = time.monotonic()
        command = [str(Path(sys.executable).with_name("keyfix")), "screen", str(key), *flags, "--out", out]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return read_cases(out), time.monotonic() - started


def figures(ranked: list[Case], errors: set[str]) -> str:
    ranks = [rank for rank, case in enumerate(ranked, 1) if case["id"] in errors]
    in_top_fifth = sum(rank <= len(ranked) // 5 for rank in ranks)
    average_precision = fmean(found / rank for found, rank in enumerate(ranks, 1))
    disputed = [case["id"] for case in ranked if case["status"] == "disputed"]
    return (
        f"{in_top_fifth} of {len(ranks)} | {average_precision:.2f} | "
        f"{len(disputed)} of {len(ranked)} | {len(errors.intersection(disputed))}"
    )


def without_verdicts(results: Path, folder: Path) -> Path:
    """Copy a system's answers alone, which leaves the embedded judge to rule on them."""
    rows = (
        {"question": answer.question, "gold": answer.golds, "group": answer.group, "answer": answer.text}
        for answer in read_results(results).answers
    )
    (folder / results.name).write_text(json.dumps(list(rows)), encoding="utf-8")
    return folder / results.name


def main(locomo: Path, scratch: Path) -> None:
    known = json.loads((locomo / "errors-conv0-4.json").read_text(encoding="utf-8"))
    errors = {error["question_id"] for error in known if error["error_type"] != "WRONG_CITATION"}
    miscited = {error["question_id"] for error in known} - errors
    files = sorted((locomo / "results").glob("*.json"))
    bare = [without_verdicts(file, scratch) for file in files]
    for label, results in {"Key alone": [], "With results": files, "With answers but no verdicts": bare}.items():
        cases, seconds = screen(locomo / "locomo10.json", results)
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
        print(f"\n{label}: {len(cases):,} questions, {len(results)} systems, {seconds:.1f} s, {peak:.0f} MiB\n")
        print("| Conversation | Errors in the top fifth | Average precision | Disputed | Errors among them |")
        print("|---|---|---|---|---|")
        scored = [case for case in cases if case["category"] != "adversarial"]
        for name, prefixes in [("0 to 4", tuple(LABELLED)), *enumerate(LABELLED)]:
            print(f"| {name} | {figures([case for case in scored if case['id'].startswith(prefixes)], errors)} |")
        found = sum(case["id"] in miscited and case["status"] == "disputed" for case in cases)
        print(f"\nWrong citations disputed: {found} of {len(miscited)}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    with tempfile.TemporaryDirectory() as copies:
        main(parser.parse_args().data / "locomo", Path(copies))
