"""The calls that --stop-early spends on simulated judges, and how often it stops one that is within the limits.

python -m benchmarks.stop_early KEY [--seeds 100]
"""

import argparse
from collections import Counter
from random import Random
from statistics import median, quantiles

from judgeaudit.commands.probe import Limits, ProbeSet, rule_probes
from judgeaudit.commands.probe.stopping import Schedule
from judgeaudit.formats import read_key, with_sources

LIMITS = Limits()


def default_probes(name):
    key = read_key(name)
    probes = rule_probes(with_sources(key), key.questions, 42)
    sizes = Counter(probe.family for probe in probes)
    return ProbeSet(key.questions, probes, sizes, made_here=frozenset(sizes)).sampled(None, None, 42).probes


def spent(probes, error_rates, seed):
    """The calls made, and whether they ended in a stop. The judge errs at random, at each family's rate."""
    schedule, random, calls = Schedule(probes, LIMITS, seed), Random(seed), 0
    while items := schedule.next_round():
        schedule.note({item: float(random.random() < error_rates.get(item[0], 0)) for item in items})
        calls += len(items)
    return calls, bool(schedule.breaches())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("key")
    parser.add_argument("--seeds", type=int, default=100)
    arguments = parser.parse_args()
    probes = default_probes(arguments.key)
    sides = {probe.family: probe.expect for probe in probes}
    judges = {
        "accepts everything": {family: side == "reject" for family, side in sides.items()},
        "accepts half of vague": {"vague": 0.5},
        "accepts half of near-miss": {"near-miss": 0.5},
        "accepts a fifth of vague": {"vague": 0.2},
        "just within every limit": {family: LIMITS.of(side) - 0.001 for family, side in sides.items()},
    }
    print(f"A whole audit is {len(probes):,} calls.\n{'':<28}{'Stopped':>8}{'Median':>8}{'90%':>8}{'Most':>8}")
    for name, rates in judges.items():
        calls, stops = zip(*(spent(probes, rates, seed) for seed in range(arguments.seeds)), strict=True)
        share, ninth = sum(stops) / len(stops), quantiles(calls, n=10, method="inclusive")[-1]
        print(f"{name:<28}{share:8.0%}{median(calls):8.0f}{ninth:8.0f}{max(calls):8}", flush=True)


if __name__ == "__main__":
    main()
