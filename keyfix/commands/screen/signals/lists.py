"""A list in the gold that stops short of what the source gives."""

import re
from collections.abc import Iterator

from judgeaudit.records import Question
from judgeaudit.text import list_items, words
from judgeaudit.text.sentences import sentences
from keyfix.commands.screen.signals.signal import Signal, quote
from keyfix.commands.screen.signals.source import SourceText, roots
from keyfix.commands.screen.signals.speaker import subject_of
from keyfix.commands.screen.signals.support import NAME

_LONGEST_ITEM = 3  # words
_LEAD_IN = re.compile(r"^I (?:also )?(?:like|love|enjoy) ")
_CLAUSE = re.compile(r"\b(?:I|it|you|we|they|which|that|but|so|too|though)\b|[=(){}]", re.IGNORECASE)
_MOST_LEADS = 2  # a deed that the source tells of more often is too common to point anywhere
_DEED = re.compile(r"\bha(?:s|ve) [A-Z]\w+ (\w+(?: (?:up|out|on|to|in|at|for|with))?)\b")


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
                    return [Signal(name=NAME, strength=0.25, reason=reason, error_type="incomplete")]
    return []


def _passed_over(listed: list[str], items: list[set[str]]) -> Iterator[str]:
    """The short entries of a list that stand between two which the gold has, or end it after two."""
    taken = [any(item & roots(entry) for item in items) for entry in listed]
    for place, entry in enumerate(listed):
        inside = any(taken[:place]) and any(taken[place + 1 :])
        last = place == len(listed) - 1 and taken[-3:-1] == [True, True]
        bare = _LEAD_IN.sub("", entry)
        if (inside or last) and len(words(bare)) <= _LONGEST_ITEM and not _CLAUSE.search(bare):
            yield bare.rstrip("!?")


def _deed_left_out(question: Question, reading: SourceText) -> list[Signal]:
    """The question asks what someone has done, and they tell of doing it in a passage that is not cited."""
    deed, subject = _DEED.search(question.text), subject_of(question, reading)
    if not deed or not subject:
        return []
    told = re.compile(rf"\bI(?:['’]ve| have)? (?:just |also |recently |finally )?{deed[1]}\b")
    cited, gold = reading.cited(question), roots(question.gold) - roots(question.text)
    leads = [
        (passage, sentence)
        for passage in reading.passages
        if passage.speaker == subject and told.search(passage.text) and passage not in cited
        for sentence in sentences(passage.text)
        if told.search(sentence) and not gold & reading.roots(passage)
    ]
    if not 0 < len(leads) <= _MOST_LEADS:
        return []
    passage, sentence = leads[0]
    strength = 0.33 if " " in deed[1] else 0.1  # "taken up" has one meaning, "made" has many
    reason = f"{passage.id} may add to the gold's list: {quote(sentence)}"
    return [
        Signal(
            name=NAME,
            strength=strength,
            reason=reason,
            error_type="incomplete",
            proposed_evidence=(*question.evidence, passage.id),
        )
    ]
