"""--stop-early: which probes go next, and when the judge has failed.

A stream is a family's questions, or those of one of its categories, in an order that is fixed before any is judged.
A gambler bets on an error at each, at odds that are fair where the error rate is on its limit. By Ville's inequality,
against a judge that keeps the limit his wealth ever grows k-fold with a chance of at most 1/k. He reads a stream
only from its start and with no gaps, so it does not matter how its turns are chosen.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from statistics import fmean

from judgeaudit.commands.probe.gate import Breach, Limits
from judgeaudit.commands.probe.probe_set import lot
from judgeaudit.commands.probe.trials import Named, Trial
from judgeaudit.records import Probe
from judgeaudit.stats import ALPHA

Item = tuple[str, str]  # a family and a question's id

_STAKES = (0.03, 0.1, 0.25, 0.5, 0.8)  # shares of his wealth, a purse each: small ones find slight faults
# A round's size depends on what was judged before it, never on --concurrency, so that a seed gives one result.
_SMALLEST_ROUND = 16
_GROWTH = 8  # a round is this fraction of all the earlier ones, which keeps a long audit's calls in flight
_SUSPECTS = 2  # streams that share half of a round


@dataclass
class Stream:
    """Evidence that a judge errs too often, which stays valid however often it is looked at."""

    family: str
    category: str | None  # None for the whole family
    items: Sequence[Item]
    limit: float
    alpha: float  # its part of the chance of stopping a sound judge
    _read: int = 0
    _errors: list[float] = field(default_factory=list)
    _purses: list[float] = field(default_factory=lambda: [0.0] * len(_STAKES))  # logarithms

    def read(self, errors: Mapping[Item, float | None]) -> None:
        """Bet on the items that have been judged since. None is unscored, on which nothing is staked."""
        while self._read < len(self.items) and self.items[self._read] in errors:
            if (error := errors[self.items[self._read]]) is not None:
                self._errors.append(error)
                gains = (_gain(stake, error, self.limit) for stake in _STAKES)
                self._purses = [purse + gain for purse, gain in zip(self._purses, gains, strict=True)]
            self._read += 1

    @property
    def unread(self) -> Sequence[Item]:
        return self.items[self._read :]

    @property
    def evidence(self) -> float:
        """This is above 0 where errors look too frequent, and 1 or more where that is shown."""
        return _wealth(self._purses) / -math.log(self.alpha)

    def lower_bound(self) -> float:
        """Give the highest error rate that the bets rule out, for a stream whose evidence has reached 1."""
        from scipy.optimize import brentq

        def surplus(rate: float) -> float:
            purses = [math.fsum(_gain(stake, error, rate) for error in self._errors) for stake in _STAKES]
            return _wealth(purses) + math.log(self.alpha)

        return float(brentq(surplus, self.limit, 1))


def _gain(stake: float, error: float, rate: float) -> float:
    return math.log(1 - stake + stake * error / rate)


def _wealth(purses: Sequence[float]) -> float:
    """Give the logarithm of the purses' mean, from their logarithms."""
    most = max(purses)
    return most + math.log(fmean(math.exp(purse - most) for purse in purses))


class Schedule:
    """Rounds of probes: up to half where errors have appeared, and the rest across families and categories in turn."""

    def __init__(self, probes: Iterable[Probe], limits: Limits, seed: int) -> None:
        items = {_item(probe): probe for probe in probes}
        shuffled = sorted(items.values(), key=lambda probe: lot(f"{probe.family}:{probe.question.id}", seed))
        self._streams = _streams(shuffled, limits)
        self._waiting = iter(_in_turns(shuffled))
        self._errors: dict[Item, float | None] = {}
        self._size = len(items)

    def next_round(self) -> list[Item]:
        """Choose the next items. There are none once the judge has failed or every item is judged."""
        if self.breaches():
            return []
        size = max(_SMALLEST_ROUND, len(self._errors) // _GROWTH)
        suspects = [stream for stream in self._streams if stream.unread and stream.evidence > 0]
        chosen: dict[Item, None] = {}

        def fresh(items: Iterable[Item], wanted: int) -> dict[Item, None]:
            return dict.fromkeys(
                islice((one for one in items if one not in self._errors and one not in chosen), wanted)
            )

        for stream in sorted(suspects, key=lambda stream: -stream.evidence)[:_SUSPECTS]:
            chosen |= fresh(stream.unread, size // 2 // _SUSPECTS)
        return list(chosen | fresh(self._waiting, size - len(chosen)))

    def note(self, errors: dict[Item, float | None]) -> None:
        self._errors |= errors
        for stream in self._streams:
            stream.read(self._errors)

    def breaches(self) -> list[Breach]:
        """List what is shown to be over its limit. Once all is judged, that is left to the gate."""
        return [
            Breach(family=stream.family, category=stream.category, errors_at_least=stream.lower_bound())
            for stream in self._streams
            if len(self._errors) < self._size and stream.evidence >= 1
        ]


async def put_until_failed(
    probes: Sequence[Named], put: Callable[[Sequence[Named]], Awaitable[list[Trial]]], limits: Limits, seed: int
) -> tuple[list[Trial], list[Breach]]:
    """Have `put` judge the probes in rounds. Return the trials in the probes' order, and what stopped them."""
    members: defaultdict[Item, list[Named]] = defaultdict(list)
    for id_, probe in probes:
        members[_item(probe)].append((id_, probe))
    schedule = Schedule((probe for _, probe in probes), limits, seed)
    done: dict[str, Trial] = {}
    while items := schedule.next_round():
        asked = [named for item in items for named in members[item]]
        done |= {trial.id: trial for trial in await put(asked)}
        schedule.note({item: _mean_errors(done[id_] for id_, _ in members[item]) for item in items})
    return [done[id_] for id_, _ in probes if id_ in done], schedule.breaches()


def _item(probe: Probe) -> Item:
    return probe.family, probe.question.id


def _mean_errors(trials: Iterable[Trial]) -> float | None:
    errors = [trial.errors for trial in trials if trial.errors is not None]
    return fmean(errors) if errors else None


def _streams(probes: Sequence[Probe], limits: Limits) -> list[Stream]:
    """The families share half of the risk, and their categories the other half.

    Answers that were drawn with unequal chances are no fair sample, and so stop no audit.
    """
    weighted = {probe.family for probe in probes if probe.weight is not None}
    members: defaultdict[tuple[str, str | None], list[Probe]] = defaultdict(list)
    for probe in probes:
        for category in () if probe.family in weighted else (None, probe.question.category):
            members[probe.family, category].append(probe)
    peers = Counter(category is None for _, category in members)
    return [
        Stream(family, category, list(map(_item, own)), limits.of(own[0].expect), ALPHA / 2 / peers[category is None])
        for (family, category), own in members.items()
    ]


def _in_turns(probes: Sequence[Probe]) -> list[Item]:
    """The families take turns. Within each, a small category comes up as often as if all were of one size."""
    cells = {(probe.family, probe.question.category) for probe in probes}
    categories = Counter(family for family, _ in cells)
    seen: Counter[tuple[str, str | None]] = Counter()
    turns = {}
    for probe in probes:
        whole, cell = (probe.family, None), (probe.family, probe.question.category)
        turns[_item(probe)] = min(seen[whole], (seen[cell] + 1) * categories[probe.family])
        seen.update([whole, cell])
    return sorted(turns, key=turns.__getitem__)
