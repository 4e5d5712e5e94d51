"""How numbers are written in every report."""

from collections import Counter
from collections.abc import Callable
from textwrap import shorten

from judgeaudit.stats import Gap, Rate

NONE = "–"
_LONGEST_CAUSE = 300  # This is in characters.

Writer = Callable[[float | None], str]


def percent(share: float | None, digits: int = 2) -> str:
    return NONE if share is None else f"{share:.{digits}%}"


def points(difference: float | None) -> str:
    """Write a difference of shares in percentage points."""
    return NONE if difference is None else f"{difference * 100:+z.2f}"


def decimal(number: float | None, digits: int = 3) -> str:
    return NONE if number is None else f"{number:z,.{digits}f}"


def p_value(p: float | None) -> str:
    return "<0.001" if p is not None and p < 0.001 else decimal(p)


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def figure(rate: Rate, write: Writer = percent) -> str:
    """Write a rate without its interval: "69.60%", or "between 69.60% and 94.00%" where it is a range."""
    least, most = map(write, rate.ends)
    return NONE if not rate.known else least if least == most else f"between {least} and {most}"


def short_figure(rate: Rate) -> str:
    """Write a rate where there is little room: "69.6%", or "69.6% to 94.0%" where it is a range."""
    return " to ".join(dict.fromkeys(percent(end, 1) for end in rate.ends)) if rate.known else NONE


def with_interval(rate: Rate, write: Writer = percent) -> str:
    """Write a rate or a range with the interval to quote, which is the clustered one where there are groups."""
    low, high = map(write, rate.interval)
    return f"{figure(rate, write)} [{low}, {high}]" if rate.known else NONE


def plain_interval(rate: Rate, write: Writer = percent) -> str:
    """Write the interval that holds for these very questions, and takes no account of their groups."""
    return f"[{write(rate.low)}, {write(rate.high)}]" if rate.n else NONE


def why_a_range(*rates: Rate) -> str:
    """Say how many of these scores' answers are open, and how to settle them. It is empty where none is a range."""
    ranges = [rate.range for rate in rates if rate.range]
    uncertain, unscored = sum(one.uncertain for one in ranges), sum(one.unscored for one in ranges)
    kinds = {"uncertain": uncertain, "unscored": unscored}
    left = " and ".join(f"{number:,} {kind}" for kind, number in kinds.items() if number)
    if not left:
        return ""
    total = count(sum(rate.asked for rate in rates), "answer")
    ways = "a second judge (--fallback JUDGE) or people's labels (judgeaudit label push)"
    again = "" if uncertain else "grade them again, or "
    return f"Of {total}, the judge left {left}. To close the range, {again}use {ways}."


def why_incomplete(lacking: str, causes: Counter[str], score: Rate) -> str:
    """Say what had no verdict, and the commonest cause. A range counts the unscored, and any other score does not."""
    fate = "" if score.range else " and stayed out of n"
    cause = shorten(causes.most_common(1)[0][0], _LONGEST_CAUSE)
    return f"Incomplete: {lacking} had no verdict{fate}. The commonest cause: {cause}"


def order_in_words(gap: Gap, a: str, b: str) -> str:
    """Say what a paired test of a minus b shows, and no more."""
    leader = a if gap.a_leads else b
    if gap.shown:
        return f"{leader} is better"
    limits = {"on proven answers alone": gap.proven_only, "in these conversations only": gap.these_groups_only}
    if within := [limit for limit, applies in limits.items() if applies]:
        return f"{leader} leads {', and '.join(within)}"
    return "not shown to differ"
