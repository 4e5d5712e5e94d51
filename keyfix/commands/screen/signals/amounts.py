"""An amount or a duration in the gold that the evidence does not bear out, or that a later passage replaces."""

from itertools import combinations, permutations, product
from math import isclose

from judgeaudit.pages import count
from judgeaudit.records import Passage, Question
from judgeaudit.text import Amount, Period, find_amounts, find_dates, find_durations, yes_or_no
from judgeaudit.text.amounts import counted_word
from judgeaudit.text.dialogue import holds_now, speaks_of_self
from judgeaudit.text.periods import one_day
from judgeaudit.text.questions import Cue, read_question
from judgeaudit.text.sentences import sentences
from judgeaudit.text.speech import is_an_offset, runs_since
from judgeaudit.text.terms import LIGHT_ROOTS, roots
from judgeaudit.text.values import gives_amount
from keyfix.commands.screen.signals import grounds
from keyfix.commands.screen.signals.grounds import Signal, quote
from keyfix.commands.screen.signals.source import SourceText, best_sentence

_SMALL_COUNT = 3
_LONGEST_GOLD = 12  # content words
_MOST_OPERANDS = 5  # Among more, some sum comes out right by chance.
_MOST_ENDS = 40


def wrong_amount(question: Question, source: SourceText) -> list[Signal]:
    asked, cited = read_question(question.text), source.cited(question)
    claimed = [amount for gold in question.golds for amount in asked.amounts_in(gold) if not amount.ordinal]
    if not cited or not claimed or len(roots(question.gold)) > _LONGEST_GOLD or yes_or_no(question.gold) is not None:
        return []
    stated = [(passage, amount) for passage in cited for amount in find_amounts(passage.text)]
    if same := [(passage, told) for passage, told in stated if any(_gives(told, amount) for amount in claimed)]:
        return _superseded(question, *same[-1], source)
    if asked.has(Cue.TOTAL, Cue.ARITHMETIC) or asked.wants_a_duration or find_dates(question.gold):
        return []
    operands = [told.value for _, told in stated] + [told.value for told in find_amounts(question.text)]
    if asked.wants == "amount" and len(cited) == 1 and _follows_from(operands, claimed[0].value):
        return []
    amount, said = claimed[0], quote(claimed[0].text)
    is_small = not amount.unit and amount.value <= _SMALL_COUNT  # Small counts turn up everywhere.
    for passage in () if is_small else source.near(cited):
        if any(_gives(told, amount) for told in find_amounts(passage.text)):
            reason = f"The evidence lacks the gold's {said}, which {passage.id} has."
            return [grounds.SAID_ELSEWHERE(reason, passage.id, evidence=[passage.id])]
    is_counted = asked.has(Cue.COUNT) and len(cited) > 1  # The gold's writer may have counted the passages.
    absent = grounds.AMOUNT_ABSENT(
        f"The gold's {said} is nowhere in the evidence.", share=0.5 if is_small or is_counted else 1
    )
    return [absent if is_counted else _another_amount(question, amount, cited) or absent]


def _follows_from(operands: list[float], value: float) -> bool:
    """Tell whether one step of arithmetic gives the value, or one step and a sum, as in a word problem."""
    if len(operands) > _MOST_OPERANDS or value <= 1:
        return False
    return any(
        isclose(value, result + more)
        for a, b, *others in permutations(operands, 3 if len(operands) > 2 else 2)
        for result in (a + b, a - b, a * b, a / (b or 1))
        for more in (0, *others, *(-other for other in others))
    )


def _another_amount(question: Question, amount: Amount, cited: list[Passage]) -> Signal | None:
    """Find another figure of the same kind, or the same figure in another unit, in the sentence on the topic."""
    ground = grounds.ANOTHER_DURATION if amount.measures == "time" else grounds.ANOTHER_AMOUNT
    for passage in cited:
        sentence = best_sentence(passage, roots(f"{question.text} {question.gold}"))
        for told in find_amounts(sentence):
            is_alike = told.measures == amount.measures or told.value == amount.value
            if is_alike and not told.ordinal and not is_an_offset(told, sentence):
                reason = f"The gold says {quote(amount.text)}, but {passage.id} says {quote(sentence)}"
                return ground(reason, passage.id, gold=told.text)
    return None


def _superseded(question: Question, passage: Passage, amount: Amount, source: SourceText) -> list[Signal]:
    """Find the same speaker's last word on the thing: a count by its noun, a measure by the question's words."""
    asked = read_question(question.text)
    thing = roots(counted_word(amount, passage.text)) & roots(question.text)
    is_of_the_past = asked.past or asked.has(Cue.FORMER, Cue.EARLIER, Cue.OCCASIONS) or find_dates(question.text)
    if is_of_the_past or not passage.speaker or not (thing or amount.unit):
        return []
    topic = source.topic(question.text) - LIGHT_ROOTS - roots(asked.wh)
    last_cited = max(source.positions[cited.id] for cited in source.cited(question))
    places = {source.positions[later.id] for root in thing or topic for later in source.holding({root})}
    turns = (source.passages[place] for place in sorted(places, reverse=True) if place > last_cited)
    for later in (turn for turn in turns if turn.speaker == passage.speaker):
        for sentence in filter(holds_now, sentences(later.text)):
            on_topic = amount.unit and speaks_of_self(sentence) and len(topic & roots(sentence)) * 2 > len(topic)
            for told in find_amounts(sentence) if thing or on_topic else ():
                counts_it = thing and roots(counted_word(told, sentence)) == thing
                if (counts_it or on_topic) and told.measures == amount.measures and not told.ordinal:
                    reason = f"The gold says {quote(amount.text)}, but later, in {later.id}, it is {quote(sentence)}"
                    replaced = grounds.AMOUNT_REPLACED(reason, later.id, gold=told.text, evidence=[later.id])
                    return [] if _gives(told, amount) else [replaced]
    return []


def _gives(told: Amount, claimed: Amount) -> bool:
    return gives_amount(claimed, told, rough=False) or gives_amount(told, claimed, rough=False)


def wrong_duration(question: Question, source: SourceText) -> list[Signal]:
    asked, cited = read_question(question.text), source.cited(question)
    amounts = [amount for gold in question.golds for amount in asked.amounts_in(gold)]
    claimed = [length for length in amounts if length.measures == "time" and length.size >= 1]
    if not claimed or not cited or not asked.wants_a_duration or asked.has(Cue.TOTAL, Cue.TIME_SPENT):
        return []
    for passage in cited + source.near(cited, 1):  # A length may be as told, or have grown until the day of asking.
        since = (question.asked_on - passage.day).days if question.asked_on and passage.day else 0
        stated = [told.size + more for told in find_durations(passage.text) for more in (0, since)]
        if any(_allows(length, days, days) for length, days in product(claimed, stated)):
            return []
    ends = list(dict.fromkeys(end for passage in cited for end in _ends(question, passage, source)))[:_MOST_ENDS]
    if question.asked_on:
        ends.append(("the day of asking", one_day(question.asked_on)))
    pairs = sorted(combinations(ends, 2), key=lambda pair: pair[0][0] == pair[1][0])
    if any(_allows(length, *_between(a, b)) for length, ((_, a), (_, b)) in product(claimed, pairs)):
        return []
    if len(cited) == 1 and (misquoted := _another_amount(question, claimed[0], cited)):
        return [misquoted]
    if not pairs or (asked.unit and not asked.has(Cue.SPAN)):  # "How many days did I train?" counts occasions.
        return []
    (start_id, start), (end_id, end) = sorted(pairs[0], key=lambda end: end[1].first)
    length = claimed[0]
    computed = count(round(sum(_between(start, end)) / 2 / _unit(length)), length.unit)
    reason = (
        f"The gold says {quote(length.text)}, but from {start.spelt()} ({start_id}) to {end.spelt()} ({end_id}) "
        f"is about {computed}."
    )
    return [grounds.ANOTHER_DURATION(reason, *(one.id for one in cited if one.id in (start_id, end_id)), gold=computed)]


def _ends(question: Question, passage: Passage, source: SourceText) -> list[tuple[str, Period]]:
    """Date what a passage tells of: by the times that it gives, or else by its own day, where "since" ends too."""
    told = source.times(question, [passage])
    own_day = [one_day(passage.day)] if passage.day else []
    relevant = [time.period for time in told if time.relevance]
    if any(runs_since(time.said, passage.text) for time in told if time.relevance):
        relevant += own_day
    return [(passage.id, period) for period in relevant or [*own_day, *(time.period for time in told)]]


def _between(one: Period, other: Period) -> tuple[int, int]:
    """Return the fewest and the most days from a day of one period to a day of the other."""
    return one.gap(other), max((one.last - other.first).days, (other.last - one.first).days)


def _allows(length: Amount, fewest: float, most: float) -> bool:
    """Tell whether the length is a fair rounding. A count of days may include both ends."""
    slack = max(1, _unit(length) / 2)
    return length.size - slack <= most and fewest <= (length.upper or length.value) * _unit(length) + slack


def _unit(length: Amount) -> float:
    return length.size / length.value
