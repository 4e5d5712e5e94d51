"""How much of each public benchmark the probe rules cover, and how varied their answers are.

python benchmarks/probe_rules.py DATA            the table
python benchmarks/probe_rules.py DATA --draw 100  so many probes of each family, drawn at random, to read
"""

import argparse
import json
import random
import time
from itertools import zip_longest
from pathlib import Path

from judgeaudit.commands.probe.families import load_families
from judgeaudit.commands.probe.rules import rule_probes
from judgeaudit.formats import read_key, with_sources
from judgeaudit.records import Key, Probe

KEYS = {
    "LoCoMo": "locomo/locomo10.json",
    "LongMemEval": "longmemeval/questions.json",
    "NQ": "evouna/fid.jsonl",
    "GSM8K": "gsm8k/test.jsonl",
    "MMLU": "mmlu-redux/key.parquet",
}


def make(key: Key, seed: int) -> tuple[list[Probe], float]:
    """The probes, and the CPU seconds that the rules took."""
    batches = list(with_sources(key))
    start = time.process_time()
    return rule_probes(batches, key.questions, seed), time.process_time() - start


def tabulate(name: str, key: Key, probes: list[Probe], seconds: float) -> None:
    print(f"\n{name}: {len(probes):,} probes in {seconds:.1f} s")
    print(f"{'family':<12}{'probes':>8}{'covered':>9}{'distinct':>10}")
    for family in load_families().values():
        answers = [probe.answer for probe in probes if probe.family == family.name]
        if answers:
            covered = len(answers) / sum(map(family.applies_to, key.questions))
            print(f"{family.name:<12}{len(answers):>8}{covered:>9.0%}{len(set(answers)) / len(answers):>10.0%}")


def draw(by_key: list[list[Probe]], family: str, size: int, seed: int) -> list[Probe]:
    """From each benchmark in turn, so that the largest does not crowd out the rest."""
    pools = [[probe for probe in probes if probe.family == family] for probes in by_key]
    shuffled = [random.Random(f"{seed} {family}").sample(pool, len(pool)) for pool in pools]
    return [probe for turn in zip_longest(*shuffled) for probe in turn if probe][:size]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder of public benchmarks")
    parser.add_argument("--draw", type=int, default=0, help="print this many probes of each family, as JSON Lines")
    parser.add_argument("--seed", type=int, default=42)
    options = parser.parse_args()
    by_key = []
    for name, path in KEYS.items():
        key = read_key(options.data / path)
        probes, seconds = make(key, options.seed)
        by_key.append(probes)
        if not options.draw:
            tabulate(name, key, probes, seconds)
    for family in load_families():
        for probe in draw(by_key, family, options.draw, options.seed):
            asked = {"question": probe.question.text_with_choices, "gold": probe.question.gold}
            print(json.dumps({"family": family, "expect": probe.expect, **asked, "answer": probe.answer}))


if __name__ == "__main__":
    main()
