"""Signs that the rows of a file which have labels are no random sample of it."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator

from judgeaudit.commands.estimate.samples import Sample, accepted
from judgeaudit.commands.label import MISSING, Unit

_PLAINLY = 0.001  # the chance of so lopsided a random sample
_SHUFFLES = 4_999


def signs_of_selection(sample: Sample, row_order: list[str]) -> list[str]:
    """`row_order` has the questions' ids as the file lists them."""
    units = [unit for unit in sample.units if unit.stratum != MISSING]
    if not 0 < len(sample.labels) < len(units):
        return []
    signs = list(_lopsided(sample, units))
    if _bunched([id_ in sample.labels for id_ in row_order]):
        signs.append("they are bunched in one part of the file")
    if not signs:
        return []
    return [
        f"The labelled rows of {sample.name} are plainly no random sample: {'; '.join(signs)}. The corrected score "
        "may be biased. `judgeaudit label push` makes a fair draw."
    ]


def _lopsided(sample: Sample, units: list[Unit]) -> Iterator[str]:
    traits: dict[str, Callable[[Unit], Hashable]] = {
        "the judge's verdict": accepted,
        "how doubtful the verdict is": lambda unit: unit.stratum,
        "category": lambda unit: unit.category,
        "group": lambda unit: unit.group,
    }
    for name, trait in traits.items():
        sizes, drawn = Counter(map(trait, units)), Counter(trait(unit) for unit in units if unit.id in sample.labels)
        if _chance_of(list(sizes.values()), [drawn[value] for value in sizes]) < _PLAINLY:
            yield f"they differ from the rest in {name}"


def _chance_of(sizes: list[int], drawn: list[int]) -> float:
    """By simulation, since the chi-squared approximation fails where there are many small groups."""
    import numpy as np

    expected = np.array(sizes) * sum(drawn) / sum(sizes)
    fair = np.random.default_rng(0).multivariate_hypergeometric(sizes, sum(drawn), size=_SHUFFLES)
    distances = ((np.vstack([drawn, fair]) - expected) ** 2 / expected).sum(axis=1)
    return float((distances >= distances[0] - 1e-9).mean())


def _bunched(labelled: list[bool]) -> bool:
    from scipy.stats import ks_2samp

    places = [[at for at, own in enumerate(labelled) if own is side] for side in (True, False)]
    return all(places) and bool(ks_2samp(*places, method="asymp").pvalue < _PLAINLY)
