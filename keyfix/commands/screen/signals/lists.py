"""A list in the gold that stops short of what the source gives."""

from collections.abc import Iterator

from judgeaudit.records import Question
from judgeaudit.text import list_items, words
from judgeaudit.text.questions import read_question
from judgeaudit.text.sentences import sentences
from judgeaudit.text.speech import listed_thing, tells_of_own_deed
from judgeaudit.text.terms import roots
from keyfix.commands.screen.signals import grounds
from keyfix.commands.screen.signals.signal import Signal, quote
from keyfix.commands.screen.signals.source import SourceText
from keyfix.commands.screen.signals.speaker import subject_of

_LONGEST_ITEM = 3  # words
_MOST_LEADS = 2  # a deed that the source tells of more often is too common to point anywhere


def short_list(question: Question, reading: SourceText) -> list[Signal]:
    items = [found for item in list_items(question.gold) if (found := roots(item))]
    if len(items) < 2 or len(question.golds) > 1:
        return []
    return _item_left_out(question, items, reading) or _deed_left_out(question, reading)


def _item_left_out(question: Question, items: list[set[str]], reading: SourceText) -> list[Signal]:
    known = roots(f"{question.text} {question.gold}")
    for passage in reading.cited(question):
        for sentence in sentences(passage.text):
            for entry in _passed_over(list_items(sentence), items):
                if roots(entry) and not any(root in known or root in question.gold.lower() for root in roots(entry)):
                    reason = f"{passage.id} also lists {quote(entry)}, which the gold leaves out."
                    return [grounds.ITEM_LEFT_OUT(reason, passage.id)]
    return []


def _passed_over(listed: list[str], items: list[set[str]]) -> Iterator[str]:
    """The short entries of a list that stand between two which the gold has, or end it after two."""
    taken = [any(item & roots(entry) for item in items) for entry in listed]
    for place, entry in enumerate(listed):
        inside = any(taken[:place]) and any(taken[place + 1 :])
        last = place == len(listed) - 1 and taken[-3:-1] == [True, True]
        if (inside or last) and 0 < len(words(thing := listed_thing(entry))) <= _LONGEST_ITEM:
            yield thing


def _deed_left_out(question: Question, reading: SourceText) -> list[Signal]:
    """The question asks what someone has done, and they tell of doing it in a passage that is not cited."""
    deed, subject = read_question(question.text).deed, subject_of(question, reading)
    if not deed or not subject:
        return []
    cited, gold = reading.cited(question), roots(question.gold) - roots(question.text)
    leads = [
        (passage, sentence)
        for passage in reading.passages
        if passage.speaker == subject and tells_of_own_deed(passage.text, deed) and passage not in cited
        for sentence in sentences(passage.text)
        if tells_of_own_deed(sentence, deed) and not gold & reading.roots(passage)
    ]
    if not 0 < len(leads) <= _MOST_LEADS:
        return []
    passage, sentence = leads[0]
    ground = grounds.DEED_LEFT_OUT if " " in deed else grounds.COMMON_DEED_LEFT_OUT
    reason = f"{passage.id} may add to the gold's list: {quote(sentence)}"
    return [ground(reason, passage.id, evidence=[*question.evidence, passage.id])]
