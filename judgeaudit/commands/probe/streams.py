"""Evidence that a judge errs too often, which stays valid however often it is looked at.

A stream is a family's questions, or those of one of its categories, in an order that is fixed before any is judged.
A gambler bets on an error at each, at odds that are fair where the error rate is on its limit. By Ville's inequality,
against a judge that keeps the limit his wealth ever grows k-fold with a chance of at most 1/k. He reads a stream
only from its start and with no gaps, so it does not matter how its turns are chosen.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean

Item = tuple[str, str]  # a family and a question's id

_STAKES = (0.03, 0.1, 0.25, 0.5, 0.8)  # shares of his wealth, a purse each: small ones find slight faults


@dataclass
class Stream:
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
        """Above 0 where errors look too frequent, and 1 or more where that is shown."""
        return _wealth(self._purses) / -math.log(self.alpha)

    def lower_bound(self) -> float:
        """The highest error rate that the bets rule out, for a stream whose evidence has reached 1."""
        from scipy.optimize import brentq

        def surplus(rate: float) -> float:
            purses = [math.fsum(_gain(stake, error, rate) for error in self._errors) for stake in _STAKES]
            return _wealth(purses) + math.log(self.alpha)

        return float(brentq(surplus, self.limit, 1))


def _gain(stake: float, error: float, rate: float) -> float:
    return math.log(1 - stake + stake * error / rate)


def _wealth(purses: Sequence[float]) -> float:
    """The logarithm of their mean, from their logarithms."""
    most = max(purses)
    return most + math.log(fmean(math.exp(purse - most) for purse in purses))
