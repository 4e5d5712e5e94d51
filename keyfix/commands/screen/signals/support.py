"""Words of the gold that the evidence lacks, and where they are instead."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from judgeaudit.records import Passage, Question
from judgeaudit.text import find_names, list_items, words, yes_or_no
from judgeaudit.text.names import is_region
from judgeaudit.text.questions import Cue, read_question
from judgeaudit.text.sentences import sentences
from judgeaudit.text.speech import addresses_the_asker, find_holidays
from judgeaudit.text.terms import LIGHT_ROOTS, is_misspelt_from, roots
from judgeaudit.text.values import find_values, without_values
from keyfix.commands.screen.signals import grounds
from keyfix.commands.screen.signals.signal import THRESHOLD, Signal, quote, strongest
from keyfix.commands.screen.signals.source import SourceText

_LONGEST_FACT = 12  # content words; beyond this a gold is prose, in its writer's own words
_LONGEST_GOLD = 40
_WORDS_AN_ITEM = 5  # on average, at most, in a list
_LONGEST_PHRASE = 3  # words; a longer item is often its writer's paraphrase
_FEWEST_TO_GENERALISE = 20  # questions of a category
_ELSEWHERE = 0.4  # the share of its strength that absence has where the source has the word, though not the evidence
_PART_OF_A_NAME = 7 / 12  # the least share that a name's absence has: a name has no paraphrase


@dataclass(frozen=True)
class _Item:
    """One item of a gold, and those of its words that the evidence should have and does not."""

    text: str
    wanted: set[str]
    lacking: set[str]
    names: set[str]  # roots of names that the evidence has no part of

    def share(self, lost: set[str]) -> float:
        return len(lost) / len(self.wanted)

    def spelt(self, lost: set[str]) -> str:
        return quote(" ".join(word.strip("\"“”',.;:()") for word in self.text.split() if roots(word) & lost))


def unsupported(question: Question, reading: SourceText) -> list[Signal]:
    """Any one gold is a right answer, so the best supported one speaks for the question."""
    findings = [_of_gold(question, gold, reading) for gold in question.golds]
    return min(findings, key=lambda signals: sum(signal.strength for signal in signals))


def unknown_premise(question: Question, reading: SourceText) -> list[Signal]:
    """The question names something that the source never does."""
    text = _without_figures(question.text)
    dating = roots(" ".join(holiday.text for holiday in find_holidays(text)))
    for name in find_names(text):
        wanted = reading.topic(name.text) - dating
        if not name.certain or not wanted or reading.people_in(name.text) or is_region(name.text):
            continue
        if _lacking(wanted, name.text, reading.cited(question), reading) == wanted and not reading.holding(wanted):
            ground = grounds.UNKNOWN_TITLE if name.quoted else grounds.UNKNOWN_NAME
            if read_question(question.text).invites_a_guess:
                ground = grounds.UNKNOWN_IN_A_GUESS
            return [ground(f"The question speaks of {quote(name.text)}, which the source never names.")]
    return []


def tempered(signals: Sequence[Sequence[Signal]]) -> list[list[Signal]]:
    """The signals of one category's questions. Where a third of its golds go beyond the source, they are meant to."""

    def is_absence(signal: Signal) -> bool:
        return signal.name == grounds.SUPPORT and signal.error_type == "hallucination" and signal.proposed_gold is None

    inferred = grounds.INFERRED.strength
    beyond = sum(any(is_absence(signal) and signal.strength >= inferred for signal in own) for own in signals)
    most = inferred if len(signals) >= _FEWEST_TO_GENERALISE and beyond * 3 >= len(signals) else 1
    return [
        [one.model_copy(update={"strength": min(most, one.strength)}) if is_absence(one) else one for one in own]
        for own in signals
    ]


def _of_gold(question: Question, gold: str, reading: SourceText) -> list[Signal]:
    if len(roots(gold)) > _LONGEST_GOLD:
        return []
    cited, asked = reading.cited(question), roots(question.text) | LIGHT_ROOTS
    names = [roots(name.text) for name in find_names(gold) if name.certain]
    strange = {root for name in names if not name & reading.roots(*cited) for root in name}
    prose = _is_prose(question, gold)
    items = []
    for text in (detail for item in list_items(gold) for detail in item.split(" with ")):
        wanted = reading.topic(_without_figures(text)) - asked
        if prose:
            wanted &= strange
        if len(wanted) <= _LONGEST_FACT:
            items.append(_Item(text, wanted, _lacking(wanted, text, cited, reading), strange))
    mostly_lacking = sum(len(item.lacking) for item in items) * 2 > sum(len(item.wanted) for item in items)
    faulty = [item for item in items if item.lacking]
    absent = strongest(signal for item in faulty for signal in _absent(question, item, cited, reading))
    miscited = strongest(_miscited(question, item, mostly_lacking, reading) for item in faulty if cited and not prose)
    if yes_or_no(gold) is not None:  # what follows is the writer's reasoning, which can show only a wrong citation
        return miscited
    baseless = all(item.lacking == item.wanted for item in items) and not (prose or _is_inferred(question, gold))
    if absent and baseless and not any(signal.strength >= THRESHOLD for signal in absent + miscited):
        # No word of the gold is in the evidence, and no other passage explains it.
        absent = [absent[0].model_copy(update={"strength": grounds.NO_WORD_SUPPORTED.strength})]
    return absent + miscited


def _absent(question: Question, item: _Item, cited: list[Passage], reading: SourceText) -> Iterator[Signal]:
    near = reading.near(cited)
    distant = item.lacking - reading.roots(*near)
    nowhere = {root for root in distant if not reading.has(root)}
    for passage in cited + near:
        if hidden := distant & roots(passage.hidden):
            reason = (
                f"The gold's {item.spelt(hidden)} is in a field of {passage.id} that no system sees "
                f"({quote(passage.hidden)}), and not in the {'source' if hidden & nowhere else 'evidence'}'s text."
            )
            if hidden & nowhere:
                yield grounds.ONLY_HIDDEN(reason, passage.id)
            else:
                yield grounds.HIDDEN_AND_FAR_OFF(reason, passage.id, share=item.share(hidden))
    lost, place = (nowhere, "source") if nowhere else (distant, "evidence")
    if nowhere or (distant and cited):
        ground = grounds.WORD_OF_A_PHRASE_ABSENT if len(item.text.split()) > _LONGEST_PHRASE else grounds.WORD_ABSENT
        share = item.share(lost)
        if lost & item.names:
            ground, share = grounds.NAME_ABSENT, _PART_OF_A_NAME + (1 - _PART_OF_A_NAME) * share
        share *= 1 if nowhere else _ELSEWHERE
        if _is_inferred(question, item.text) and ground.strength * share > grounds.INFERRED.strength:
            ground, share = grounds.INFERRED, 1
        yield ground(f"The gold's {item.spelt(lost)} is nowhere in the {place}.", share=share)


def _miscited(question: Question, item: _Item, mostly_lacking: bool, reading: SourceText) -> Signal | None:
    """One common word turning up elsewhere is chance, unless that passage is also about what was asked."""
    if item.share(item.lacking) <= 0.5:
        return None
    asked, people = reading.topic(question.text) - LIGHT_ROOTS, reading.people_in(question.text)
    near = reading.near(reading.cited(question))
    beside = [passage for passage in near if len(item.lacking & reading.roots(passage)) * 2 > len(item.lacking)]
    other = max(
        beside or reading.holding(item.lacking),
        key=lambda passage: (len((asked | item.lacking) & reading.roots(passage)), passage.speaker in people),
        default=None,
    )
    if other is None:
        return None
    shared = (asked | item.lacking) & reading.roots(other)
    off_topic = mostly_lacking and not asked & reading.roots(*reading.cited(question))
    signs = len(shared) + bool(beside) + mostly_lacking + off_topic + bool(item.lacking & item.names)
    if signs < 2:
        return None
    reason = f"The evidence lacks the gold's {item.spelt(item.lacking)}, which {other.id} has."
    if signs > 3 or (beside and mostly_lacking):
        return grounds.WORDS_ELSEWHERE(reason, other.id, evidence=[other.id])
    return grounds.WORDS_PERHAPS_ELSEWHERE(reason, other.id, share=signs, evidence=[other.id])


def _lacking(wanted: set[str], text: str, cited: list[Passage], reading: SourceText) -> set[str]:
    """The wanted roots that the passages lack, even allowing for a slip of the pen or a lost space."""
    known = reading.roots(*cited)
    if not (lacking := wanted - known):
        return lacking
    written = [word for passage in cited for word in words(passage.text)]
    slips = (word for word in words(text) if roots(word) & lacking and is_misspelt_from(word, written, known))
    return lacking.difference(*map(roots, slips))


def _is_prose(question: Question, gold: str) -> bool:
    """Whether the gold is in its writer's own words, or wraps a figure in them. Then only its names must be found."""
    if read_question(question.text).wants in ("amount", "date") and _without_figures(gold) != gold:
        return True
    length = len(gold.split())
    return length > _LONGEST_FACT and (
        len(sentences(gold)) > 1 or addresses_the_asker(gold) or length > _WORDS_AN_ITEM * len(list_items(gold))
    )


def _is_inferred(question: Question, gold: str) -> bool:
    """A country or state follows from a town, if the question asks for one."""
    asked = read_question(question.text)
    return asked.invites_a_guess or (asked.has(Cue.REGION) and any(is_region(name.text) for name in find_names(gold)))


def _without_figures(text: str) -> str:
    """Dates and amounts are often worked out, not quoted. They have signals of their own."""
    return without_values(text, find_values(text))
