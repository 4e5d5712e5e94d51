"""A duration in the gold, against the time between its two ends in the evidence."""

from itertools import combinations, product

from judgeaudit.pages import count
from judgeaudit.records import Passage, Question
from judgeaudit.text import Amount, Period, find_durations
from judgeaudit.text.periods import one_day
from judgeaudit.text.questions import Cue, read_question
from judgeaudit.text.speech import is_an_offset, runs_since
from judgeaudit.text.terms import roots
from keyfix.commands.screen.signals import grounds
from keyfix.commands.screen.signals.clues import clues
from keyfix.commands.screen.signals.signal import Signal, quote
from keyfix.commands.screen.signals.source import SourceText, best_sentence

_MOST_ENDS = 40


def wrong_duration(question: Question, reading: SourceText) -> list[Signal]:
    asked, cited = read_question(question.text), reading.cited(question)
    amounts = [amount for gold in question.golds for amount in asked.amounts_in(gold)]
    claimed = [length for length in amounts if length.measures == "time" and length.size >= 1]
    if not claimed or not cited or not asked.wants_a_duration or asked.has(Cue.TOTAL, Cue.TIME_SPENT):
        return []
    stated = [days for passage in cited + reading.near(cited, 1) for days in _stated(question, passage)]
    if any(_allows(length, days, days) for length in claimed for days in stated):
        return []
    ends = list(dict.fromkeys(end for passage in cited for end in _ends(question, passage, reading)))[:_MOST_ENDS]
    if question.asked_on:
        ends.append(("the day of asking", one_day(question.asked_on)))
    pairs = sorted(combinations(ends, 2), key=lambda pair: pair[0][0] == pair[1][0])
    if any(_allows(length, *_between(a, b)) for length, ((_, a), (_, b)) in product(claimed, pairs)):
        return []
    if len(cited) == 1 and (misquoted := _misquoted(question, claimed[0], cited[0], reading)):
        return [misquoted]
    if not pairs or (asked.unit and not asked.has(Cue.SPAN)):  # "How many days did I train?" counts occasions
        return []
    (start_id, start), (end_id, end) = sorted(pairs[0], key=lambda end: end[1].first)
    length = claimed[0]
    computed = count(round(sum(_between(start, end)) / 2 / _unit(length)), length.unit)
    reason = (
        f"The gold says {quote(length.text)}, but from {start.spelt()} ({start_id}) to {end.spelt()} ({end_id}) "
        f"is about {computed}."
    )
    return [grounds.ANOTHER_DURATION(reason, *(one.id for one in cited if one.id in (start_id, end_id)), gold=computed)]


def _stated(question: Question, passage: Passage) -> list[float]:
    """The passage's lengths in days: as told, and grown until the day of asking."""
    since = (question.asked_on - passage.day).days if question.asked_on and passage.day else 0
    return [length.size + more for length in find_durations(passage.text) for more in {0, since}]


def _misquoted(question: Question, length: Amount, passage: Passage, reading: SourceText) -> Signal | None:
    """The only evidence gives the length outright, and it is another."""
    asked = reading.topic(question.text)
    sentence = best_sentence(passage, asked)
    stated = find_durations(sentence)
    if len(stated) != 1 or not asked & roots(sentence) or is_an_offset(stated[0], sentence):
        return None
    reason = f"The gold says {quote(length.text)}, but {passage.id} says {quote(sentence)}"
    return grounds.ANOTHER_DURATION(reason, passage.id, gold=stated[0].text)


def _ends(question: Question, passage: Passage, reading: SourceText) -> list[tuple[str, Period]]:
    """When what a passage tells of happened: at the times it gives, or else on its own day, where "since" ends too."""
    told = clues(question, [passage], reading)
    own_day = [one_day(passage.day)] if passage.day else []
    relevant = [clue.period for clue in told if clue.relevance]
    if any(runs_since(clue.said, passage.text) for clue in told if clue.relevance):
        relevant += own_day
    return [(passage.id, period) for period in relevant or [*own_day, *(clue.period for clue in told)]]


def _between(one: Period, other: Period) -> tuple[int, int]:
    """The fewest and the most days from a day of one period to a day of the other."""
    return one.gap(other), max((one.last - other.first).days, (other.last - one.first).days)


def _allows(length: Amount, fewest: float, most: float) -> bool:
    """Whether the length is a fair rounding. A count of days may include both ends."""
    slack = max(1, _unit(length) / 2)
    return length.size - slack <= most and fewest <= (length.upper or length.value) * _unit(length) + slack


def _unit(length: Amount) -> float:
    return length.size / length.value
