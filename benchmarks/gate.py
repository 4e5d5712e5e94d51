"""How often the gate fails a simulated judge, which errs at random at a multiple of every limit.

python -m benchmarks.gate KEY [--seeds 400]
"""

import argparse
from collections import Counter, defaultdict

import numpy as np

from benchmarks.stop_early import LIMITS, default_probes
from judgeaudit.commands.probe import ReplyCounts
from judgeaudit.commands.probe.gate import FamilyRates, gate_verdict, hold_to_limits
from judgeaudit.stats import Rate, wilson

UNREAD = {"counts": ReplyCounts.of([]), "category_counts": {}, "firm_errors": Rate(), "made_by": [], "written": 0}


def share_of(hits, size):
    low, high = wilson(hits / size, size)
    return Rate(value=hits / size, low=low, high=high, n=size)


def simulated(expect, sizes, error_rate, generator):
    """Draw one family's errors, category by category. The gate does not read the fields in UNREAD."""
    errors = {category: int(generator.binomial(size, error_rate)) for category, size in sizes.items()}
    accepted = errors if expect == "reject" else {category: sizes[category] - errors[category] for category in sizes}
    return FamilyRates(
        expect=expect,
        accepted=share_of(sum(accepted.values()), sizes.total()),
        categories={category: share_of(accepted[category], size) for category, size in sizes.items()},
        errors_at_worst=share_of(sum(errors.values()), sizes.total()),
        unscored=0,
        in_key=sizes.total(),
        basis="rules",
        alters_content=expect == "reject",
        weighted=False,
        sizes=sizes,
        **UNREAD,
    )


def verdict_on(cells, multiple, seed):
    generator = np.random.default_rng(seed)
    families = {
        family: simulated(expect, sizes, multiple * LIMITS.of(expect), generator)
        for (family, expect), sizes in cells.items()
    }
    return gate_verdict(list(hold_to_limits(families, LIMITS).values()))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("key")
    parser.add_argument("--seeds", type=int, default=400)
    arguments = parser.parse_args()
    cells = defaultdict(Counter)
    for probe in default_probes(arguments.key):
        cells[probe.family, probe.expect][probe.question.category] += 1
    for multiple in (0.5, 1, 2):
        fails = sum(verdict_on(cells, multiple, seed) == "fail" for seed in range(arguments.seeds))
        rate = share_of(fails, arguments.seeds)
        print(f"At {multiple} times every limit, {fails} of {rate.n} audits fail [{rate.low:.1%}, {rate.high:.1%}].")


if __name__ == "__main__":
    main()
