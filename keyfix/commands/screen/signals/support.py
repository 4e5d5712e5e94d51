"""Words of the gold that the evidence lacks, and items of the evidence that the gold lacks."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nlargest

from judgeaudit.records import Passage, Question
from judgeaudit.text import find_names, list_items, words, yes_or_no
from judgeaudit.text.dialogue import speaks_of_listener, speaks_of_self
from judgeaudit.text.names import is_region
from judgeaudit.text.questions import Cue, read_question
from judgeaudit.text.sentences import sentences
from judgeaudit.text.terms import LIGHT_ROOTS, is_misspelt_from, roots
from judgeaudit.text.values import find_values, without_values
from keyfix.commands.screen.signals import grounds
from keyfix.commands.screen.signals.grounds import Signal, quote
from keyfix.commands.screen.signals.source import SourceText

_LONGEST_FACT = 12  # words; beyond this a gold is prose, in its writer's own words
_WORDS_AN_ITEM = 5  # on average, at most, in a list
_LONGEST_PHRASE = 3  # words; a longer item is often its writer's paraphrase
_LONGEST_ENTRY = 2  # content words; a longer entry of a spoken list is a clause
_ELSEWHERE = 0.4  # the share of its strength that absence has where the source has the word, though not the evidence
_NEXT_DOOR = 0.2  # and where a passage next to the evidence has it


@dataclass(frozen=True)
class _Item:
    """One item of a gold, and those of its words that the evidence should have and does not."""

    text: str
    wanted: set[str]
    lacking: set[str]
    names: set[str]  # the roots of names that the evidence has no part of

    def spelt(self, lost: set[str]) -> str:
        return quote(" ".join(word.strip("\"“”',.;:()") for word in self.text.split() if roots(word) & lost))


def unsupported(question: Question, source: SourceText) -> list[Signal]:
    """Look for each gold in the evidence. Any one is a right answer, so the best supported speaks for them all."""
    findings = [_of_gold(question, gold, source) for gold in question.golds]
    return min(findings, key=lambda signals: sum(signal.strength for signal in signals))


def unknown_premise(question: Question, source: SourceText) -> list[Signal]:
    """Find a name in the question that the source never has. A title in quotation marks is surely one."""
    for name in find_names(_without_figures(question.text)):
        wanted = source.topic(name.text)
        if not name.certain or not wanted or source.people_in(name.text) or is_region(name.text):
            continue
        if _lacking(wanted, name.text, source.cited(question), source) == wanted and not source.holding(wanted):
            is_sure = name.quoted and not read_question(question.text).invites_a_guess
            reason = f"The question speaks of {quote(name.text)}, which the source never names."
            return [grounds.UNKNOWN_PREMISE(reason, share=1 if is_sure else 1 / 3)]
    return []


def short_list(question: Question, source: SourceText) -> list[Signal]:
    """Find a short entry that the gold lacks, in a cited list of which it has two others."""
    items, known = list(map(roots, list_items(question.gold))), roots(f"{question.text} {question.gold}")
    for passage in source.cited(question) if len(items) > 1 and len(question.golds) == 1 else ():
        for listed in map(list_items, sentences(passage.text)):
            taken = [place for place, entry in enumerate(listed) if any(item & roots(entry) for item in items)]
            for entry in listed[taken[0] : taken[-1] + 2] if len(taken) > 1 else ():
                if 0 < len(roots(entry) - LIGHT_ROOTS) <= _LONGEST_ENTRY and not roots(entry) & known:
                    reason = f"{passage.id} also lists {quote(entry)}, which the gold leaves out."
                    return [grounds.ITEM_LEFT_OUT(reason, passage.id)]
    return []


def _of_gold(question: Question, gold: str, source: SourceText) -> list[Signal]:
    cited, asked = source.cited(question), roots(question.text) | LIGHT_ROOTS
    names = [roots(name.text) for name in find_names(gold) if name.certain]
    strange = {root for name in names if not name & source.roots(*cited) for root in name}
    is_prose = _is_prose(question, gold)
    items = []
    for text in list_items(gold):
        wanted = source.topic(_without_figures(text)) - asked
        wanted = wanted & strange if is_prose else wanted
        if len(wanted) <= _LONGEST_FACT:
            items.append(_Item(text, wanted, _lacking(wanted, text, cited, source), strange))
    lacking = sum(len(item.lacking) for item in items) / max(1, sum(len(item.wanted) for item in items))
    faulty = [item for item in items if item.lacking]
    found = (_miscited(question, item, lacking > 0.5, source) for item in faulty if cited and not is_prose)
    miscited = list(filter(None, found))[:1]
    if yes_or_no(gold) is not None:  # What follows is the writer's reasoning, which can show only a wrong citation.
        return miscited
    is_baseless = lacking == 1 and not (is_prose or miscited)
    # Several absences are one fault, so they do not add up.
    absent = (signal for item in faulty for signal in _absent(question, item, is_baseless, source))
    return nlargest(1, absent, key=lambda signal: signal.strength) + miscited


def _absent(question: Question, item: _Item, is_baseless: bool, source: SourceText) -> Iterator[Signal]:
    """Weigh an item's missing words. A gold `is_baseless` if the evidence has none of it, and nothing explains that."""
    cited = source.cited(question)
    distant = item.lacking - source.roots(*source.near(cited))
    nowhere = {root for root in distant if not source.holding({root})}
    for passage in cited + source.near(cited):
        if hidden := distant & roots(passage.hidden):
            reason = f"The gold's {item.spelt(hidden)} is in a field of {passage.id} that no system sees"
            share = 1 if hidden & nowhere else len(hidden) / len(item.wanted) / 2
            yield grounds.ONLY_HIDDEN(f"{reason}: {quote(passage.hidden)}", passage.id, share=share)
    if not (lost := nowhere or (cited and (distant or item.lacking))):
        return
    reason = f"The gold's {item.spelt(lost)} is nowhere in the {'source' if nowhere else 'evidence'}."
    share, reach = len(lost) / len(item.wanted), 1 if nowhere or is_baseless else _ELSEWHERE if distant else _NEXT_DOOR
    if lost & item.names:  # A name has no paraphrase, so even a part of one tells.
        signal = grounds.NAME_ABSENT(reason, share=reach * (1 + share) / 2)
    else:
        is_loose = len(item.text.split()) > _LONGEST_PHRASE
        signal = grounds.WORD_ABSENT(reason, share=1 if is_baseless else reach * share / (2 if is_loose else 1))
    asked = read_question(question.text)
    follows_from_a_town = asked.has(Cue.REGION) and any(is_region(name.text) for name in find_names(item.text))
    yield signal.if_inferred() if asked.invites_a_guess or follows_from_a_town else signal


def _miscited(question: Question, item: _Item, mostly_lacking: bool, source: SourceText) -> Signal | None:
    """Find the passage that has an item's missing words. One word elsewhere is chance, so it takes several signs."""
    cited, asked = source.cited(question), source.topic(question.text) - LIGHT_ROOTS
    beside = [one for one in source.near(cited) if len(item.lacking & source.roots(one)) * 2 > len(item.lacking)]
    candidates = beside or source.holding(item.lacking)
    if len(item.lacking) * 2 <= len(item.wanted) or not candidates:
        return None
    shared = {passage: len((asked | item.lacking) & source.roots(passage)) for passage in candidates}
    other = max(candidates, key=shared.__getitem__)
    off_topic = mostly_lacking and not asked & source.roots(*cited)
    signs = shared[other] + bool(beside) + mostly_lacking + off_topic + bool(item.lacking & item.names)
    reason = f"The evidence lacks the gold's {item.spelt(item.lacking)}, which {other.id} has."
    is_shown = signs > 3 or (beside and mostly_lacking)
    return grounds.SAID_ELSEWHERE(reason, other.id, evidence=[other.id]) if is_shown else None


def _lacking(wanted: set[str], text: str, cited: list[Passage], source: SourceText) -> set[str]:
    """Return the wanted roots that the passages lack, even allowing for a slip of the pen or a lost space."""
    known = source.roots(*cited)
    if not (lacking := wanted - known):
        return lacking
    written = [word for passage in cited for word in words(passage.text)]
    slips = (word for word in words(text) if roots(word) & lacking and is_misspelt_from(word, written, known))
    return lacking.difference(*map(roots, slips))


def _is_prose(question: Question, gold: str) -> bool:
    """Tell whether a gold is in its writer's own words, or wraps a figure in them. Then only its names are sought."""
    if read_question(question.text).wants in ("amount", "date") and _without_figures(gold) != gold:
        return True
    length = len(gold.split())
    is_list = len(sentences(gold)) == 1 and length <= _WORDS_AN_ITEM * len(list_items(gold))
    return length > _LONGEST_FACT and (speaks_of_self(gold) or speaks_of_listener(gold) or not is_list)


def _without_figures(text: str) -> str:
    """Take out dates and amounts, which are often worked out and not quoted. They have signals of their own."""
    return without_values(text, find_values(text))
