"""Measures the built-in `pairwise` rubric on a real model, on the shortest pairs of LLMBar's natural set.

    python benchmarks/pairs_real_model.py DATA ollama:smollm3

Replies are cached, so a run can be stopped and taken up again, and a larger --minutes reuses a smaller one's calls.
The rubric was written before any of these pairs was put to a model.
"""

import argparse
import gzip
import json
from itertools import accumulate
from pathlib import Path

import judgeaudit
from judgeaudit.pages import with_interval
from judgeaudit.stats import Rate

TOKENS_A_SECOND = 20  # A model of 3B reads this many on two cores. It reads the rubric's opening only once.
OPENING = 600  # tokens
FRAME = 65  # These tokens stand around a pair, with the reply's time counted in.


def tokens(row):
    return 2 * (len(row["input"] + row["output_1"] + row["output_2"]) / 4 + FRAME)


def show(name, run):
    summary = run.summary
    print(f"{name}: {summary['preferences']}, unscored {summary['unscored']}")
    rates = {field: summary[field] for field in ("accuracy", "consistent", "first", "longer")}
    for field, rate in (rates | {"ties": summary["biases"]["ties"]["rate"]}).items():
        print(f"  {field:<11}{with_interval(Rate(**rate))}  n = {rate['n']}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("model")
    parser.add_argument("--minutes", type=float, default=12, help="How much of a slow model's time to fill.")
    parser.add_argument("--out", type=Path, default=Path("runs/pairs-real-model"))
    arguments = parser.parse_args()

    def shortest(judge):
        rows = json.loads(gzip.decompress((arguments.data / f"pairs/llmbar-natural-{judge}.json.gz").read_bytes()))
        rows.sort(key=tokens)
        budget = arguments.minutes * 60 * TOKENS_A_SECOND - OPENING
        return [row for row, spent in zip(rows, accumulate(map(tokens, rows)), strict=True) if spent <= budget]

    rows = shortest("gpt-4")
    print(f"The {len(rows)} shortest of 100 pairs, each in both orders.")
    for judge in ("gpt-4", "falcon"):
        show(f"{judge}, as published", judgeaudit.pairwise(shortest(judge), out=arguments.out / judge))
    run = judgeaudit.pairwise(rows, judge=arguments.model, cache=arguments.out / "cache", out=arguments.out / "model")
    show(arguments.model, run)
    print(run.summary["usage"])


if __name__ == "__main__":
    main()
