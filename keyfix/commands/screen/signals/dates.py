"""Dates in the gold and in the question, against the times that the evidence speaks of."""

from datetime import timedelta

from judgeaudit.records import Passage, Question
from judgeaudit.search import spell_day
from judgeaudit.text import DateMention, Period, find_dates, find_durations
from judgeaudit.text.periods import one_day
from judgeaudit.text.questions import Cue, read_question
from judgeaudit.text.speech import is_open_ended, is_plausible, recalled_dates
from keyfix.commands.screen.signals.grounds import ANOTHER_DATE, FAR_FROM_THE_SESSION, SAID_ELSEWHERE, Signal, quote
from keyfix.commands.screen.signals.source import SourceText, SpokenTime

_SLACK = {"day": 0, "weekend": 1, "week": 2}  # days by which speakers stretch such a period
_LONG_SLACK = 3
_MONTH, _HALF_YEAR = 28, 180  # days


def gold_date(question: Question, source: SourceText) -> list[Signal]:
    cited = source.cited(question)
    claimed = [mention for gold in question.golds for mention in _dates(gold, cited)]
    if not claimed or not cited:
        return []
    told = source.times(question, cited)
    fitting, rival = _fitting(claimed, told), _rival(question, told)
    # A passage may give the gold's date, but to another event than the one that was asked about.
    if fitting and not (rival and rival.passage == fitting.passage and rival.relevance > fitting.relevance):
        return []
    if any(_begins(mention, passage) for mention in claimed for passage in cited + source.near(cited, 1)):
        return []
    off_session = _off_session(claimed, cited, "gold")
    beside = _fitting(claimed, source.times(question, source.near(cited)))
    if beside and (rival or off_session) and not (rival and rival.relevance > beside.relevance):
        reason = f"The evidence does not give the gold's date. {beside}."
        return [SAID_ELSEWHERE(reason, beside.passage.id, evidence=[beside.passage.id])]
    if not rival:
        return off_session
    # A time counts for less where its sentence may be of another event, or where it is as vague as "weeks ago".
    share = (1 if rival.relevance and not fitting else 0.6) * (0.5 if rival.period.precision == "range" else 1)
    reason = f"The gold says {quote(claimed[0].text)}, but {rival}."
    return [ANOTHER_DATE(reason, rival.passage.id, share=share, gold=rival.period.spelt())]


def question_date(question: Question, source: SourceText) -> list[Signal]:
    cited = [passage for passage in source.cited(question) if passage.day]
    form, asked = read_question(question.text), _dates(question.text, cited)
    # Where the answer is itself a time, "two weeks ago" dates some other event.
    if question.asked_on and not (asked or form.wants_a_time or form.wants_a_duration):
        asked = recalled_dates(question.text, question.asked_on)
    asked = [mention for mention in asked if cited and not is_open_ended(question.text, mention.start)]
    if not asked or _fitting(asked, source.times(question, cited + source.near(cited))):
        return []
    rival, off_session = _rival(question, source.times(question, cited)), _off_session(asked, cited, "question")
    if not rival or not rival.relevance:
        return off_session
    # Questions often date an event by the day on which it was told, which is loose and seldom wrong.
    reason = f"The question says {quote(asked[0].text)}, but {rival}."
    return [ANOTHER_DATE(reason, rival.passage.id, share=0.8 if off_session else 0.1 * min(rival.relevance, 3))]


def _off_session(claimed: list[DateMention], cited: list[Passage], part: str) -> list[Signal]:
    """Hold a date to the day of speaking, where the evidence speaks of no time. The farther off, the more it counts."""
    distances = [
        (min(mention.gap(one_day(day)), (mention.anchor or mention).gap(one_day(day))), day, passage.id, mention)
        for mention in claimed
        for passage in cited
        if (day := passage.day)
    ]
    if not distances or not (nearest := min(distances, key=lambda found: found[0]))[0]:
        return []
    distance, day, id_, mention = nearest
    is_plain = distance > _MONTH or (mention.anchor or mention).precision == "day"
    reason = f"The {part} says {quote(mention.text)}, but {id_} is from {spell_day(day)} and gives no such date."
    return [FAR_FROM_THE_SESSION(reason, id_, share=1 if distance > _HALF_YEAR else 0.6 if is_plain else 0.3)]


def _fitting(claimed: list[DateMention], told: list[SpokenTime]) -> SpokenTime | None:
    return next((time for time in told if any(_fits(mention, time.period) for mention in claimed)), None)


def _fits(claimed: DateMention, told: Period) -> bool:
    if claimed.precision == "range":  # "early May"
        return claimed.gap(told) <= _LONG_SLACK
    exact = claimed.days >= _MONTH or (claimed.anchor and claimed.precision == told.precision)
    return claimed.gap(told) <= (0 if exact else _SLACK.get(told.precision, _LONG_SLACK))


def _rival(question: Question, told: list[SpokenTime]) -> SpokenTime | None:
    """Pick the time that bears most on the question. One still to come seldom dates an event that is over."""
    asked = read_question(question.text)
    is_over = asked.past and not asked.has(Cue.PLAN)
    ahead = [time for time in told if time.passage.day and time.period.first > time.passage.day] if is_over else []
    return next((time for time in told if time not in ahead or time.relevance > 1), None)


def _begins(claimed: DateMention, passage: Passage) -> bool:
    """Tell whether a date is the start of something that has gone on "for three years"."""
    if passage.day is None:
        return False
    lengths = [length for length in find_durations(passage.text) if 1 <= length.size < passage.day.toordinal()]
    starts = [(one_day(passage.day - timedelta(length.size)), length.size / length.value / 2) for length in lengths]
    return any(claimed.gap(start) <= slack <= claimed.days for start, slack in starts)


def _dates(text: str, cited: list[Passage]) -> list[DateMention]:
    return [mention for mention in find_dates(text) if all(is_plausible(mention, one.day) for one in cited if one.day)]
