"""An amount in the gold that the evidence does not state, or that a later passage replaces."""

from collections.abc import Iterator
from itertools import permutations
from math import isclose

from judgeaudit.records import Passage, Question
from judgeaudit.text import Amount, find_amounts, find_dates, yes_or_no
from judgeaudit.text.amounts import counted_word
from judgeaudit.text.questions import Cue, read_question
from judgeaudit.text.sentences import sentences
from judgeaudit.text.speech import holds_now, speaks_of_self
from judgeaudit.text.terms import LIGHT_ROOTS, roots
from judgeaudit.text.values import gives_amount
from keyfix.commands.screen.signals import grounds
from keyfix.commands.screen.signals.signal import Signal, quote
from keyfix.commands.screen.signals.source import SourceText, best_sentence

_SMALL_COUNT = 3
_LONGEST_GOLD = 12  # content words
_MOST_OPERANDS = 5  # among more, some sum comes out right by chance


def wrong_amount(question: Question, reading: SourceText) -> list[Signal]:
    asked, cited = read_question(question.text), reading.cited(question)
    claimed = [amount for gold in question.golds for amount in asked.amounts_in(gold) if not amount.ordinal]
    if not cited or not claimed or len(roots(question.gold)) > _LONGEST_GOLD or yes_or_no(question.gold) is not None:
        return []
    stated = [(passage, amount) for passage in cited for amount in find_amounts(passage.text)]
    if same := [(passage, told) for passage, told in stated if any(_gives(told, amount) for amount in claimed)]:
        return _superseded(question, *same[-1], reading)
    if asked.has(Cue.TOTAL, Cue.ARITHMETIC) or asked.wants_a_duration or find_dates(question.gold):
        return []
    operands = [told.value for _, told in stated] + [told.value for told in find_amounts(question.text)]
    if asked.wants == "amount" and len(cited) == 1 and _follows_from(operands, claimed[0].value):
        return []
    return [_unstated(question, claimed[0], cited, reading)]


def _follows_from(operands: list[float], value: float) -> bool:
    """Whether one step of arithmetic gives the value, or one step and a sum, as in a word problem."""
    if len(operands) > _MOST_OPERANDS or value <= 1:
        return False
    return any(
        isclose(value, result + more)
        for a, b, *others in permutations(operands, 3 if len(operands) > 2 else 2)
        for result in (a + b, a - b, a * b, a / (b or 1))
        for more in (0, *others, *(-other for other in others))
    )


def _unstated(question: Question, amount: Amount, cited: list[Passage], reading: SourceText) -> Signal:
    topic, said = reading.topic(question.text), quote(amount.text)
    for passage in reading.near(cited):
        if any(_is_same(told, amount, passage, topic) for told in find_amounts(passage.text)):
            reason = f"The evidence lacks the gold's {said}, which {passage.id} has."
            return grounds.AMOUNT_NEARBY(reason, passage.id, evidence=[passage.id])
    if read_question(question.text).has(Cue.COUNT) and len(cited) > 1:
        ground = grounds.COUNT_OF_THE_PASSAGES if amount.value == len(cited) else grounds.COUNT_UNSTATED
        return ground(f"The gold's {said} is a count that none of the {len(cited)} cited passages states.")
    for passage in cited:
        sentence = best_sentence(passage, roots(f"{question.text} {question.gold}"))
        if rivals := [told for told in find_amounts(sentence) if _are_rivals(told, amount)]:
            reason = f"The gold says {said}, but {passage.id} says {quote(sentence)}"
            return grounds.ANOTHER_AMOUNT(reason, passage.id, gold=rivals[0].text)
    ground = grounds.AMOUNT_ABSENT if amount.value > _SMALL_COUNT else grounds.SMALL_AMOUNT_ABSENT
    return ground(f"The gold's {said} is nowhere in the evidence.")


def _superseded(question: Question, passage: Passage, amount: Amount, reading: SourceText) -> list[Signal]:
    """The same speaker's last word on the thing is another amount. A table's rows have no speaker, and no order."""
    asked = read_question(question.text)
    is_of_the_past = asked.past or asked.has(Cue.FORMER, Cue.EARLIER, Cue.OCCASIONS) or find_dates(question.text)
    if is_of_the_past or not passage.speaker:
        return []
    for later, sentence, told in _restatements(question, passage, amount, reading):
        if _gives(told, amount):
            break
        ground = grounds.REPLACED_AND_ASKED_OF_NOW if asked.has(Cue.PRESENT) else grounds.REPLACED
        reason = f"The gold says {quote(amount.text)}, but later, in {later.id}, it is {quote(sentence)}"
        return [ground(reason, later.id, gold=told.text, evidence=[later.id])]
    return []


def _restatements(
    question: Question, passage: Passage, amount: Amount, reading: SourceText
) -> Iterator[tuple[Passage, str, Amount]]:
    """Latest first. A count is of the same thing by its noun; a measure, by most of the question's words."""
    topic = reading.topic(question.text) - LIGHT_ROOTS - roots(read_question(question.text).wh)
    thing = roots(counted_word(amount, passage.text)) & roots(question.text)
    if not (thing or amount.unit):
        return
    last_cited = max(reading.positions[cited.id] for cited in reading.cited(question))
    for later in reversed(reading.holding(thing) if thing else reading.holding_most(topic)):
        if later.speaker != passage.speaker or reading.positions[later.id] <= last_cited:
            continue
        for sentence in filter(holds_now, sentences(later.text)):
            on_topic = amount.unit and speaks_of_self(sentence) and len(topic & roots(sentence)) * 2 > len(topic)
            for told in find_amounts(sentence):
                counts_it = thing and roots(counted_word(told, sentence)) == thing
                if (counts_it or on_topic) and told.measures == amount.measures and not told.ordinal:
                    yield later, sentence, told


def _is_same(told: Amount, amount: Amount, passage: Passage, topic: set[str]) -> bool:
    """Small counts are everywhere, so they must also count what was asked about."""
    is_telling = told.unit or told.value > _SMALL_COUNT or roots(counted_word(told, passage.text)) & topic
    return _gives(told, amount) and bool(is_telling)


def _are_rivals(told: Amount, amount: Amount) -> bool:
    """Another figure of the same kind, or the same figure in another currency."""
    return not told.ordinal and (told.measures == amount.measures or told.value == amount.value)


def _gives(told: Amount, claimed: Amount) -> bool:
    return gives_amount(claimed, told, rough=False) or gives_amount(told, claimed, rough=False)
