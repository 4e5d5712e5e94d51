"""What a judge's marks say beyond pass and fail."""

import random
from collections.abc import Sequence
from statistics import fmean

from judgeaudit.commands.calibrate.labelled import Labelled, rate_over
from judgeaudit.records import Record
from judgeaudit.stats import SEED, Rate
from judgeaudit.stats.agreement import weighted_kappa

Marked = Sequence[tuple[Labelled, float]]


class BestPassMark(Record):
    """Chosen on half of the questions or groups, and measured on the others."""

    mark: float
    chosen_on: int  # answers
    accuracy: Rate
    accuracy_as_given: Rate  # on the same held-out answers


def kappa_of_marks(labelled: Sequence[Labelled]) -> float | None:
    """None unless the people gave numbers too."""
    both = [
        (item, mark, own) for item, mark in _marked(labelled) if isinstance(own := item.answer.human_mark, int | float)
    ]
    return weighted_kappa([own for *_, own in both], [mark for _, mark, _ in both], [item.weight for item, *_ in both])


def best_pass_mark(labelled: Sequence[Labelled]) -> BestPassMark | None:
    marked = _marked(labelled)
    clusters = sorted({item.cluster for item, _ in marked})
    if len(clusters) < 2:
        return None
    chosen_on = set(random.Random(SEED).sample(clusters, len(clusters) // 2))
    tuning = [pair for pair in marked if pair[0].cluster in chosen_on]
    held_out = [pair for pair in marked if pair[0].cluster not in chosen_on]

    def merit(lowest: float) -> tuple[float, int]:
        """Of equals, the one that changes the fewest verdicts."""
        agreed = sum(item.weight for item, mark in tuning if (mark >= lowest) == item.human)
        return round(agreed, 9), sum((mark >= lowest) == item.accepted for item, mark in tuning)

    best = max(sorted({mark for _, mark in tuning}), key=merit)
    items = [item for item, _ in held_out]
    return BestPassMark(
        mark=best,
        chosen_on=len(tuning),
        accuracy=rate_over(items, [(mark >= best) == item.human for item, mark in held_out]),
        accuracy_as_given=rate_over(items, [not item.disagrees for item in items]),
    )


def _marked(labelled: Sequence[Labelled]) -> Marked:
    """Over several runs, the mean mark."""
    marks = ([run.mark for run in item.ruling.verdicts if isinstance(run.mark, int | float)] for item in labelled)
    return [(item, fmean(own)) for item, own in zip(labelled, marks, strict=True) if own]
