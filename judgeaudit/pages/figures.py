"""How numbers are written in every report."""

from collections.abc import Callable

from judgeaudit.stats import Rate

NONE = "–"


def percent(share: float | None, digits: int = 2) -> str:
    return NONE if share is None else f"{share:.{digits}%}"


def points(difference: float | None) -> str:
    """A difference of shares, in percentage points."""
    return NONE if difference is None else f"{difference * 100:+z.2f}"


def decimal(number: float | None, digits: int = 3) -> str:
    return NONE if number is None else f"{number:z,.{digits}f}"


def p_value(p: float | None) -> str:
    return "<0.001" if p is not None and p < 0.001 else decimal(p)


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def with_interval(rate: Rate, write: Callable[[float | None], str] = percent) -> str:
    return f"{write(rate.value)} [{write(rate.low)}, {write(rate.high)}]" if rate.n else NONE


def clustered_interval(rate: Rate) -> str:
    return f"[{percent(rate.clustered.low)}, {percent(rate.clustered.high)}]" if rate.clustered else NONE
