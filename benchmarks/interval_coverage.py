"""How often each kind of 95% interval holds the truth, in a seeded simulation.

    python benchmarks/interval_coverage.py [--trials 1000] [--seed 42]
    python benchmarks/interval_coverage.py --orders --trials 400

A cell is one true rate, one n and one setting. It exits with 1 if a kind's mean coverage is under 93%. With --orders
it counts how often two equal systems in ten groups are called different, and exits with 1 if that is ever over 7%.
"""

import argparse
from collections.abc import Callable
from functools import cache
from itertools import product
from statistics import fmean

import numpy as np
from numpy.random import Generator

from judgeaudit.stats import SEED, Rate, adjusted, paired, rate

TARGET = 0.93
MOST_FALSE_ORDERS = 0.07
RATES = (0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99)
SIZES = (30, 100, 500, 1540)
RUNS = 3
GROUPS = 10

Trial = Callable[[Generator, float, int, float], bool]  # draws one benchmark, and says if its interval held the truth


def plain(random: Generator, truth: float, n: int, _: float) -> bool:
    estimate = rate(random.binomial(1, truth, n).tolist())
    return estimate.low <= truth <= estimate.high


def repeated_runs(random: Generator, truth: float, n: int, correlation: float) -> bool:
    """Each question has a chance of its own, and is judged `RUNS` times."""
    estimate = rate((random.binomial(RUNS, chances(random, truth, correlation, n)) / RUNS).tolist())
    return estimate.low <= truth <= estimate.high


def ten_groups(random: Generator, truth: float, n: int, correlation: float) -> bool:
    """Each group has a chance of its own."""
    groups = uneven_groups(n)
    verdicts = random.binomial(1, chances(random, truth, correlation, GROUPS)[groups])
    interval = rate(verdicts.tolist(), groups.astype(str).tolist()).clustered
    return interval.low <= truth <= interval.high


def uneven_groups(n: int) -> np.ndarray:
    """Give each question's group. The largest is three times the size of the smallest."""
    sizes = np.linspace(1, 3, GROUPS)
    return np.searchsorted(np.cumsum(sizes) / sizes.sum(), (np.arange(n) + 0.5) / n)


def false_orders(trials: int, seed: int) -> int:
    """Compare two systems that are equal on average, though each has its own luck in each group."""
    print("| Rate | Correlation | McNemar's test alone | Order claimed | Quoted interval excludes 0 |")
    print("|--:|--:|--:|--:|--:|")
    random, groups, worst = np.random.default_rng(seed), uneven_groups(SIZES[-1]), 0.0
    names = groups.astype(str).tolist()
    for truth, correlation in product((0.5, 0.75, 0.9), (0.005, 0.03, 0.1)):
        calls = []
        for _ in range(trials):
            a, b = (random.binomial(1, chances(random, truth, correlation, GROUPS)[groups]).tolist() for _ in "ab")
            [gap] = adjusted([paired(a, b, names)])
            low, high = gap.delta.interval
            calls.append((gap.significant, gap.shown, not low <= 0 <= high))
        alone, claimed, excluded = np.mean(calls, axis=0)
        worst = max(worst, claimed)
        print(f"| {truth:.0%} | {correlation} | {alone:.1%} | {claimed:.1%} | {excluded:.1%} |", flush=True)
    return int(worst > MOST_FALSE_ORDERS)


def equal_systems(random: Generator, truth: float, n: int, redrawn: float) -> bool:
    return difference_held(random, truth, truth, n, redrawn)


def unequal_systems(random: Generator, truth: float, n: int, redrawn: float) -> bool:
    return difference_held(random, truth, truth / 2, n, redrawn)


def difference_held(random: Generator, first: float, second: float, n: int, redrawn: float) -> bool:
    """The second system repeats the first one's verdicts, but for a share that it draws at its own rate."""
    only_a, only_b = redrawn * first * (1 - second), redrawn * (1 - first) * second
    estimate = difference(*random.multinomial(n, [only_a, only_b, 1 - only_a - only_b]).tolist())
    return estimate.low <= only_a - only_b <= estimate.high


@cache
def difference(only_a: int, only_b: int, alike: int) -> Rate:
    return paired([1] * only_a + [0] * (only_b + alike), [0] * only_a + [1] * only_b + [0] * alike).delta


def chances(random: Generator, mean: float, correlation: float, size: int) -> np.ndarray:
    """Chances around `mean`, spread so that two verdicts which share one have this correlation."""
    weight = 1 / correlation - 1
    return random.beta(mean * weight, (1 - mean) * weight, size)


KINDS: dict[str, tuple[Trial, str, tuple[float, ...]]] = {
    "plain": (plain, "", (0,)),
    "repeated runs": (repeated_runs, "correlation", (0.5, 0.95)),
    "ten groups": (ten_groups, "correlation", (0.005, 0.03, 0.1)),
    "paired difference, equal systems": (equal_systems, "share redrawn", (0.05, 0.5)),
    "paired difference, unequal systems": (unequal_systems, "share redrawn", (0.05, 0.5)),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--trials", type=int, default=1000, help="simulated benchmarks a cell")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--orders", action="store_true", help="count false orders in ten groups instead")
    arguments = parser.parse_args()
    if arguments.orders:
        return false_orders(arguments.trials, arguments.seed)
    print("| Interval | Cells | Mean coverage | Worst cell | Where |\n|---|--:|--:|--:|---|")
    means = []
    for name, (trial, setting, levels) in KINDS.items():
        random = np.random.default_rng(arguments.seed)
        coverage = {
            cell: fmean(trial(random, *cell) for _ in range(arguments.trials)) for cell in product(RATES, SIZES, levels)
        }
        truth, n, level = worst = min(coverage, key=coverage.__getitem__)
        where = f"rate {truth:.0%}, n = {n:,}" + (f", {setting} {level}" if setting else "")
        means.append(fmean(coverage.values()))
        print(f"| {name} | {len(coverage)} | {means[-1]:.1%} | {coverage[worst]:.1%} | {where} |", flush=True)
    return int(min(means) < TARGET)


if __name__ == "__main__":
    raise SystemExit(main())
