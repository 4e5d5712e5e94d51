"""How far judges' marks on criteria agree with people's, on REALSumm's summaries.

    python -m benchmarks.criteria DATA                          # local, on all 300 summaries
    python -m benchmarks.criteria DATA --model ollama:smollm3   # and a model, on 30 of them

The model marks 30 summaries under the `criteria` rubric, and the first of them under `facts`, whose replies are far
longer. Calls go one at a time, so that a server reuses what it has read of a summary. A rerun resumes from the cache.
"""

import argparse
import json
import random
from pathlib import Path

from judgeaudit import calibrate
from judgeaudit.pages import decimal, with_interval
from judgeaudit.stats import Rate


def summaries(data):
    """Read every system's summaries, each under an id of its own. Those of one article form a group."""
    return [
        row | {"id": f"{path.stem}:{row['id']}", "group": row["id"]}
        for path in sorted((data / "realsumm").glob("*.jsonl"))
        for row in map(json.loads, path.read_text().splitlines())
    ]


def one_of_each_article(rows, size, seed):
    shuffled = random.Random(seed).sample(rows, len(rows))
    return list({row["group"]: row for row in shuffled}.values())[:size]


def measure(rows, **options):
    summary = calibrate(rows, **options).summary
    [judge] = summary["judges"]
    agrees, fpr, fnr = (with_interval(Rate(**judge[name])) for name in ("accuracy", "fpr", "fnr"))
    print(
        f"{judge['judge']} {judge['rubric'] or ''}: {len(rows)} summaries, {judge['accuracy']['n']:,} criteria, "
        f"{judge['uncertain']:,} left open, {judge['unscored']:,} unscored, {summary['usage']['seconds']:.0f} s\n"
        f"  agrees {agrees}, kappa {decimal(judge['kappa'])}\n"
        f"  not found by people, marked met: {judge['wrong']['accepted']:,} of {judge['fpr']['n']:,}, {fpr}\n"
        f"  found by people, not marked met: {fnr} of {judge['fnr']['n']:,}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder of public benchmarks")
    parser.add_argument("--model", help="a model judge, such as ollama:smollm3")
    parser.add_argument("--summaries", type=int, default=30, help="how many the model marks under `criteria`")
    parser.add_argument("--with-facts", type=int, default=1, help="how many it marks under `facts`")
    parser.add_argument("--cache", type=Path)
    parser.add_argument("--seed", type=int, default=42)
    options = parser.parse_args()
    rows = summaries(options.data)
    if not options.model:
        measure(rows)
        return
    drawn = one_of_each_article(rows, options.summaries, options.seed)
    measure(drawn)
    for rubric, own in {"criteria": drawn, "facts": drawn[: options.with_facts]}.items():
        if own:
            measure(own, judge=options.model, rubric=rubric, concurrency=1, cache=options.cache)


if __name__ == "__main__":
    main()
