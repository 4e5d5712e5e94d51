"""A duration in the gold, against the time between its two ends in the evidence."""

import re
from itertools import combinations, product

from judgeaudit.facts import Amount, Period, find_durations
from judgeaudit.facts.periods import one_day
from judgeaudit.records import Passage, Question
from judgeaudit.reporting import count
from keyfix.signals.clues import clues, gap, spell
from keyfix.signals.dates import NAME
from keyfix.signals.reading import Reading
from keyfix.signals.signal import Signal, quote

_ASKS_LENGTH = re.compile(r"\bhow (?:long|much time|many (?:day|week|month|year)s)\b|\bduration\b", re.IGNORECASE)
_ASKS_SUM = re.compile(r"\b(?:total|combined|altogether|in all|spen[dt]|(?:a|per|each) (?:week|month|year))\b", re.I)
_MOST_ENDS = 40


def wrong_duration(question: Question, reading: Reading) -> list[Signal]:
    claimed = [length for gold in question.golds for length in find_durations(gold) if length.size >= 1]
    cited = reading.cited(question)
    if not claimed or not cited or not _ASKS_LENGTH.search(question.text) or _ASKS_SUM.search(question.text):
        return []
    stated = [length for passage in cited + reading.near(cited, 1) for length in find_durations(passage.text)]
    if any(_allows(length, told.size, told.size) for length in claimed for told in stated):
        return []
    ends = list(dict.fromkeys(end for passage in cited for end in _ends(question, passage, reading)))[:_MOST_ENDS]
    if question.asked_on:
        ends.append(("the day of asking", one_day(question.asked_on)))
    pairs = sorted(combinations(ends, 2), key=lambda pair: pair[0][0] == pair[1][0])
    if not pairs or any(_allows(length, *_between(a, b)) for length, ((_, a), (_, b)) in product(claimed, pairs)):
        return []
    (start_id, start), (end_id, end) = sorted(pairs[0], key=lambda end: end[1].first)
    length = claimed[0]
    computed = count(round(sum(_between(start, end)) / 2 / _unit(length)), length.unit)
    reason = (
        f"The gold says {quote(length.text)}, but from {spell(start)} ({start_id}) to {spell(end)} ({end_id}) "
        f"is about {computed}."
    )
    return [Signal(name=NAME, strength=0.5, reason=reason, error_type="temporal", proposed_gold=computed)]


def _ends(question: Question, passage: Passage, reading: Reading) -> list[tuple[str, Period]]:
    """When what a passage tells of happened: at the times it gives, or else on its own day."""
    told = clues(question, [passage], reading)
    own_day = [one_day(passage.day)] if passage.day else []
    relevant = [clue.period for clue in told if clue.relevance]
    return [(passage.id, period) for period in relevant or [*own_day, *(clue.period for clue in told)]]


def _between(one: Period, other: Period) -> tuple[int, int]:
    """The fewest and the most days from a day of one period to a day of the other."""
    return gap(one, other), max((one.last - other.first).days, (other.last - one.first).days)


def _allows(length: Amount, fewest: float, most: float) -> bool:
    """Whether the length is a fair rounding. A count of days may include both ends."""
    slack = max(1, _unit(length) / 2)
    return length.size - slack <= most and fewest <= (length.upper or length.value) * _unit(length) + slack


def _unit(length: Amount) -> float:
    return length.size / length.value
