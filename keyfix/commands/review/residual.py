"""How many wrong golds are left once the decided corrections are applied.

The key has two strata. The disputed questions were all sent, so they are counted. The rest is known through a simple
random sample, drawn without replacement, so its bounds are the hypergeometric distribution's exact ones.
"""

from bisect import bisect_left
from collections.abc import Sequence

from judgeaudit.records import Record
from judgeaudit.stats import ALPHA, Rate
from judgeaudit.stats.intervals import Clustered, Groups, cluster_variance

TARGET = 0.01


class Stratum(Record):
    """Questions that had the same chance of being sent, and what became of those that were."""

    questions: int
    sound: int = 0
    mended: int = 0  # These were found wrong, and corrected or dropped.
    unmended: int = 0  # These are agreed to be wrong, and have no agreed fix.
    unknown: int = 0  # These are short of votes, or split.

    @property
    def sent(self) -> int:
        return self.known + self.unknown

    @property
    def known(self) -> int:
        return self.sound + self.wrong

    @property
    def wrong(self) -> int:
        return self.mended + self.unmended


class ErrorsLeft(Record):
    """A number of questions. The value is None where nothing has been decided to estimate it from."""

    value: float | None
    low: int
    high: int


def errors_left(stratum: Stratum, looks: int = 0) -> ErrorsLeft:
    """Estimate how many of a stratum's golds are still wrong.

    Unknown questions count as sound in the lower bound and as wrong in the upper, since hard ones are decided last.
    `looks` is how often the sample was enlarged after it could have shown the target. Each halves the upper tail, so
    that sampling until the bound looks good does not pay.
    """
    size, sent = stratum.questions, stratum.sent
    fewest = size - _most(size, sent, sent - stratum.wrong, ALPHA / 2)  # This is all less the most that are sound.
    most = _most(size, sent, stratum.wrong + stratum.unknown, ALPHA / 2 ** (looks + 1))
    low, high = fewest - stratum.mended, most - stratum.mended
    if not stratum.known:
        return ErrorsLeft(value=None if size else 0, low=low, high=high)
    expected = stratum.unmended + stratum.wrong / stratum.known * (size - stratum.known)
    return ErrorsLeft(value=min(max(expected, low), high), low=low, high=high)


def residual_rate(disputed: Stratum, rest: Stratum, dropped: int = 0, looks: int = 0) -> Rate:
    """Estimate the share of the corrected key that is still wrong, once some of the sample is decided."""
    counted, sampled = errors_left(disputed), errors_left(rest, looks)
    size, n = disputed.questions + rest.questions - dropped, disputed.known + rest.known
    if sampled.value is None or not size or not n:
        return Rate()
    disputes = counted.high if counted.value is None else counted.value
    return Rate(
        value=(disputes + sampled.value) / size,
        low=(counted.low + sampled.low) / size,
        high=(counted.high + sampled.high) / size,
        n=n,
    )


def with_groups(residual: Rate, wrong: Sequence[bool], groups: Groups) -> Rate:
    """Add the clustered interval. Its margins grow by the root of the sample's design effect, and never shrink."""
    spread = cluster_variance(wrong, groups) if wrong else None
    if spread is None or residual.value is None:
        return residual
    (variance, count), share, value = spread, sum(wrong) / len(wrong), residual.value
    can_bunch = 1 < sum(wrong) < len(wrong)  # A single error says nothing of whether errors come together.
    growth = max(variance * len(wrong) / (share * (1 - share)), 1) ** 0.5 if can_bunch else 1
    low, high = (min(max(end + (growth - 1) * (end - value), 0), 1) for end in residual.interval)
    return residual.model_copy(update={"clustered": Clustered(low=low, high=high, groups=count)})


def sample_needed(questions: int, rest: int, errors: int = 0, looks: int = 0) -> int:
    """Find the smallest sample that shows the target if it holds this many errors and every dispute is settled."""

    def shows(sent: int) -> bool:
        if sent < max(errors, 1):
            return False
        stratum = Stratum(questions=rest, sound=sent - errors, mended=errors)
        return errors_left(stratum, looks).high / questions < TARGET

    return bisect_left(range(rest), True, key=shows)


def _most(size: int, sent: int, seen: int, tail: float) -> int:
    """Find the most that a stratum can hold while a sample with as few as were seen has a chance above `tail`."""
    from scipy.stats import hypergeom

    possible = range(seen, size - sent + seen + 1)
    if seen == sent:
        return size
    return possible[bisect_left(possible, True, key=lambda total: hypergeom.cdf(seen, size, total, sent) <= tail) - 1]
