"""Dates in the gold and in the question, against those that the evidence gives."""

import re
from datetime import timedelta
from difflib import get_close_matches

from judgeaudit.records import Passage, Question
from judgeaudit.search import spell_day
from judgeaudit.text import MONTHS, DateMention, Period, find_dates, find_durations
from judgeaudit.text.periods import one_day
from keyfix.commands.screen.signals.clues import Clue, clues, gap, is_plausible, spell
from keyfix.commands.screen.signals.signal import Signal, quote
from keyfix.commands.screen.signals.source import SourceText

NAME = "time"

_SLACK = {"day": 0, "weekend": 1, "week": 2}  # days by which speakers stretch such a period
_LONG_SLACK = 3
_MONTH, _HALF_YEAR = 28, 180  # days
_OPEN_ENDED = re.compile(r"\b(?:before|after|since|until|by|as of|prior to)\W+(?:the )?$", re.IGNORECASE)
_ABOUT_TALK = re.compile(r"\b(?:say|said|mention|tell|told|share|show|discuss|talk|plan|according)", re.IGNORECASE)
_PAST = re.compile(r"\b(?:did|was|were|had)\b(?!.*\b(?:plan|going to|intend|want|schedul))", re.IGNORECASE)
_PLANS = re.compile(r"\b(?:will|going to|gonna|plan|soon|next|upcoming|booked|can['’]t wait)|['’]ll\b", re.I)
_STRAY_NUMBER = re.compile(r"\b\d\d?[^\w\s,.\-–/]+ ?$")


def gold_date(question: Question, reading: SourceText) -> list[Signal]:
    cited = reading.cited(question)
    golds = [_respelt(gold) for gold in question.golds]
    claimed = [mention for gold in golds for mention in _dates(gold, cited)]
    if not claimed or not cited:
        return []
    if any(_STRAY_NUMBER.search(gold[: mention.start]) for gold in golds for mention in find_dates(gold)):
        return [_signal(0.5, f"The date in {quote(question.gold)} is garbled.")]
    told = clues(question, cited, reading)
    if fitting := _fitting(claimed, told):
        rival = next((clue for clue in _accusing(question, told) if clue.passage == fitting.passage), fitting)
        return [_recomputed(claimed[0], rival, 0.35)] if rival.relevance > fitting.relevance else []
    if any(_begins(mention, passage) for mention in claimed for passage in cited + reading.near(cited, 1)):
        return []
    return _unfounded(question, claimed, _accusing(question, told), reading)


def question_date(question: Question, reading: SourceText) -> list[Signal]:
    text = _respelt(question.text)
    cited = [passage for passage in reading.cited(question) if passage.day]
    asked = [mention for mention in _dates(text, cited) if not _OPEN_ENDED.search(text[: mention.start])]
    if not asked or not cited or _fitting(asked, clues(question, cited + reading.near(cited), reading)):
        return []
    clue = next((clue for clue in _accusing(question, clues(question, cited, reading)) if clue.relevance), None)
    off_session = _off_session(question, asked, cited, "question")
    if clue is None:
        return off_session
    reason = f"The question says {quote(asked[0].text)}, but {clue}."
    if off_session:
        return [_signal(0.6 if gap(asked[0], clue.period) > 7 or clue.period.precision == "day" else 0.35, reason)]
    # Questions often date an event by the day on which it was told.
    if clue.relevance < 2 or _ABOUT_TALK.search(text):
        return []
    return [_signal(0.1 if asked[0].precision == "day" else 0.35, reason)]


def _unfounded(question: Question, claimed: list[DateMention], told: list[Clue], reading: SourceText) -> list[Signal]:
    """No time in the evidence is the gold's. Perhaps a neighbour gives it, or gives another."""
    cited = reading.cited(question)
    beside = clues(question, reading.near(cited), reading)
    fitting, off_session = _fitting(claimed, beside), _off_session(question, claimed, cited, "gold")
    if told and told[0].relevance > (fitting.relevance if fitting else 0):
        return [_recomputed(claimed[0], told[0], 0.75)]
    if fitting and (told or off_session or claimed[0].anchor):
        reason = f"The evidence does not give the gold's date. {fitting}."
        proposed = (fitting.passage.id,)
        return [Signal(name=NAME, strength=0.4, reason=reason, error_type="citation", proposed_evidence=proposed)]
    if told:
        return [_recomputed(claimed[0], told[0], 0.5 if off_session or claimed[0].days < _MONTH else 0.25)]
    if not fitting and (rivals := [clue for clue in _accusing(question, beside) if clue.relevance > 1]):
        return [_recomputed(claimed[0], rivals[0], 0.5)]
    return off_session


def _off_session(question: Question, claimed: list[DateMention], cited: list[Passage], part: str) -> list[Signal]:
    """With no time spoken of, a date should at least be near the day of speaking."""
    days = {passage.day: passage.id for passage in cited if passage.day}
    distances = [
        (min(gap(mention, one_day(day)), gap(mention.anchor or mention, one_day(day))), day, mention)
        for mention in claimed
        for day in days
    ]
    if not distances or not (nearest := min(distances, key=lambda found: found[0]))[0]:
        return []
    distance, day, mention = nearest
    ahead = mention.has_year and mention.first > day
    if distance > _HALF_YEAR:
        strength = 0.65
    elif ahead and any(_PLANS.search(passage.text) for passage in cited):
        strength = 0.2
    elif ahead and _PAST.search(question.text):
        strength = 0.55
    else:
        strength = 0.35 if (mention.anchor or mention).precision == "day" or distance > _MONTH else 0.15
    reason = f"The {part} says {quote(mention.text)}, but {days[day]} is from {spell_day(day)} and gives no such date."
    return [_signal(strength, reason)]


def _fitting(claimed: list[DateMention], told: list[Clue]) -> Clue | None:
    return next((clue for clue in told if any(_fits(mention, clue.period) for mention in claimed)), None)


def _fits(claimed: DateMention, told: Period) -> bool:
    if claimed.precision == "range":  # "early May"
        return gap(claimed, told) <= _LONG_SLACK
    exact = claimed.days >= _MONTH or (claimed.anchor and claimed.precision == told.precision)
    return gap(claimed, told) <= (0 if exact else _SLACK.get(told.precision, _LONG_SLACK))


def _accusing(question: Question, told: list[Clue]) -> list[Clue]:
    """A time still to come says nothing against an event that the question puts in the past, unless it is the topic."""
    return [clue for clue in told if not (clue.is_ahead and _PAST.search(question.text)) or clue.relevance > 1]


def _begins(claimed: DateMention, passage: Passage) -> bool:
    """Whether the date is the start of something that has gone on "for three years"."""
    if passage.day is None:
        return False
    lengths = [length for length in find_durations(passage.text) if 1 <= length.size < passage.day.toordinal()]
    starts = [(one_day(passage.day - timedelta(length.size)), length.size / length.value / 2) for length in lengths]
    return any(gap(claimed, start) <= slack <= claimed.days for start, slack in starts)


def _dates(text: str, cited: list[Passage]) -> list[DateMention]:
    return [mention for mention in find_dates(text) if all(is_plausible(mention, one.day) for one in cited if one.day)]


def _respelt(text: str) -> str:
    """With any slip of the pen in the name of a month mended."""
    return re.sub(r"[A-Z][a-z]{4,}", lambda word: (get_close_matches(word[0], MONTHS, 1, 0.88) or [word[0]])[0], text)


def _recomputed(claimed: DateMention, clue: Clue, strength: float) -> Signal:
    vague = clue.period.precision == "range"  # "a few weeks ago"
    reason = f"The gold says {quote(claimed.text)}, but {clue}."
    return _signal(strength / 2 if vague else strength, reason, spell(clue.period))


def _signal(strength: float, reason: str, gold: str | None = None) -> Signal:
    return Signal(name=NAME, strength=strength, reason=reason, error_type="temporal", proposed_gold=gold)
