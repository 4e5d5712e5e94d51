"""Dates in the gold and in the question, against those that the evidence gives."""

from dataclasses import asdict
from datetime import date, timedelta

from judgeaudit.records import Passage, Question
from judgeaudit.search import spell_day
from judgeaudit.text import DateMention, Period, find_dates, find_durations
from judgeaudit.text.dates import with_months_mended
from judgeaudit.text.periods import one_day
from judgeaudit.text.questions import Cue, read_question
from judgeaudit.text.speech import find_holidays, is_open_ended, is_plausible, recalled_dates, tells_a_plan
from keyfix.commands.screen.signals import grounds
from keyfix.commands.screen.signals.clues import Clue, clues
from keyfix.commands.screen.signals.signal import Ground, Signal, quote
from keyfix.commands.screen.signals.source import SourceText

_SLACK = {"day": 0, "weekend": 1, "week": 2}  # days by which speakers stretch such a period
_LONG_SLACK = 3
_WEEK, _MONTH, _HALF_YEAR = 7, 28, 180  # days


def gold_date(question: Question, reading: SourceText) -> list[Signal]:
    cited = reading.cited(question)
    claimed = [mention for gold in question.golds for mention in _dates(with_months_mended(gold), cited)]
    if not claimed or not cited:
        return []
    told = clues(question, cited, reading)
    if fitting := _fitting(claimed, told):
        rival = next((clue for clue in _accusing(question, told) if clue.passage == fitting.passage), fitting)
        is_closer = rival.relevance > fitting.relevance
        return [_recomputed(grounds.DATE_OF_ANOTHER_EVENT, claimed[0], rival)] if is_closer else []
    if any(_begins(mention, passage) for mention in claimed for passage in cited + reading.near(cited, 1)):
        return []
    return _unfounded(question, claimed, _accusing(question, told), reading)


def question_date(question: Question, reading: SourceText) -> list[Signal]:
    cited = [passage for passage in reading.cited(question) if passage.day]
    asked = _asked_dates(question, cited, reading) if cited else []
    if not asked or _fitting(asked, clues(question, cited + reading.near(cited), reading)):
        return []
    clue = next((clue for clue in _accusing(question, clues(question, cited, reading)) if clue.relevance), None)
    off_session = _off_session(question, asked, cited, "question")
    if clue is None:
        return off_session
    if off_session:
        is_plain = asked[0].gap(clue.period) > _WEEK or clue.period.precision == "day"
        ground = grounds.QUESTION_CONTRADICTED if is_plain else grounds.QUESTION_DIFFERS
    elif clue.relevance < 2 or read_question(question.text).has(Cue.SPEECH, Cue.PLAN):
        return []  # questions often date an event by the day on which it was told
    else:
        by_calendar = asked[0].precision == "day" and not asked[0].relative
        ground = grounds.DATED_BY_THE_TELLING if by_calendar else grounds.QUESTION_DIFFERS
    return [ground(f"The question says {_spelt_out(asked[0])}, but {clue}.", clue.passage.id)]


def _asked_dates(question: Question, cited: list[Passage], reading: SourceText) -> list[DateMention]:
    """The days to which the question ties an event: by a holiday, by the calendar, or back from the day of asking."""
    text = with_months_mended(question.text)
    holidays = find_holidays(text)
    around = cited + reading.near(cited)
    if any(holiday.is_named_in(passage.text) for holiday in holidays for passage in around):
        return []
    told_on = max(passage.day or date.min for passage in cited)
    asked = [
        DateMention(**asdict(period), text=holiday.text, start=holiday.start, end=holiday.end, relative=True)
        for holiday in holidays
        for period in holiday.periods(told_on)
    ] or _dates(text, cited)
    # Where the answer is itself a time, "two weeks ago" dates some other event.
    times_it = read_question(text).wants_a_time or read_question(text).wants_a_duration
    if question.asked_on and not asked and not times_it:
        asked = recalled_dates(text, question.asked_on)
    return [mention for mention in asked if not is_open_ended(text, mention.start)]


def _unfounded(question: Question, claimed: list[DateMention], told: list[Clue], reading: SourceText) -> list[Signal]:
    """No time in the evidence is the gold's. Perhaps a neighbour gives it, or gives another."""
    cited = reading.cited(question)
    beside = clues(question, reading.near(cited), reading)
    fitting, off_session = _fitting(claimed, beside), _off_session(question, claimed, cited, "gold")
    if told and told[0].relevance > (fitting.relevance if fitting else 0):
        return [_recomputed(grounds.DATE_CONTRADICTED, claimed[0], told[0])]
    if fitting and (told or off_session or claimed[0].anchor):
        reason = f"The evidence does not give the gold's date. {fitting}."
        return [grounds.DATE_NEARBY(reason, fitting.passage.id, evidence=[fitting.passage.id])]
    if told:
        ground = grounds.DATE_DIFFERS if off_session or claimed[0].days < _MONTH else grounds.MONTH_DIFFERS
        return [_recomputed(ground, claimed[0], told[0])]
    if not fitting and (rivals := [clue for clue in _accusing(question, beside) if clue.relevance > 1]):
        return [_recomputed(grounds.DATE_DIFFERS, claimed[0], rivals[0])]
    return off_session


def _off_session(question: Question, claimed: list[DateMention], cited: list[Passage], part: str) -> list[Signal]:
    """With no time spoken of, a date should at least be near the day of speaking."""
    days = {passage.day: passage.id for passage in cited if passage.day}
    distances = [
        (min(mention.gap(one_day(day)), (mention.anchor or mention).gap(one_day(day))), day, mention)
        for mention in claimed
        for day in days
    ]
    if not distances or not (nearest := min(distances, key=lambda found: found[0]))[0]:
        return []
    distance, day, mention = nearest
    ahead = mention.has_year and mention.first > day
    if distance > _HALF_YEAR:
        ground = grounds.HALF_A_YEAR_OFF
    elif ahead and any(tells_a_plan(passage.text) for passage in cited):
        ground = grounds.PERHAPS_PLANNED
    elif ahead and _is_over(question):
        ground = grounds.TOLD_BEFORE_IT_HAPPENED
    elif (mention.anchor or mention).precision == "day" or distance > _MONTH:
        ground = grounds.OFF_THE_SESSION
    else:
        ground = grounds.A_LITTLE_OFF
    reason = f"The {part} says {_spelt_out(mention)}, but {days[day]} is from {spell_day(day)} and gives no such date."
    return [ground(reason, days[day])]


def _fitting(claimed: list[DateMention], told: list[Clue]) -> Clue | None:
    return next((clue for clue in told if any(_fits(mention, clue.period) for mention in claimed)), None)


def _fits(claimed: DateMention, told: Period) -> bool:
    if claimed.precision == "range":  # "early May"
        return claimed.gap(told) <= _LONG_SLACK
    exact = claimed.days >= _MONTH or (claimed.anchor and claimed.precision == told.precision)
    return claimed.gap(told) <= (0 if exact else _SLACK.get(told.precision, _LONG_SLACK))


def _accusing(question: Question, told: list[Clue]) -> list[Clue]:
    """A time still to come says nothing against an event that the question puts in the past, unless it is the topic."""
    return [clue for clue in told if not (clue.is_ahead and _is_over(question)) or clue.relevance > 1]


def _is_over(question: Question) -> bool:
    asked = read_question(question.text)
    return asked.past and not asked.has(Cue.PLAN)


def _begins(claimed: DateMention, passage: Passage) -> bool:
    """Whether the date is the start of something that has gone on "for three years"."""
    if passage.day is None:
        return False
    lengths = [length for length in find_durations(passage.text) if 1 <= length.size < passage.day.toordinal()]
    starts = [(one_day(passage.day - timedelta(length.size)), length.size / length.value / 2) for length in lengths]
    return any(claimed.gap(start) <= slack <= claimed.days for start, slack in starts)


def _dates(text: str, cited: list[Passage]) -> list[DateMention]:
    return [mention for mention in find_dates(text) if all(is_plausible(mention, one.day) for one in cited if one.day)]


def _spelt_out(mention: DateMention) -> str:
    days = Period(first=mention.first, last=mention.last, precision="range").spelt()
    return f"{quote(mention.text)} ({days})" if mention.relative else quote(mention.text)


def _recomputed(ground: Ground, claimed: DateMention, clue: Clue) -> Signal:
    vague = clue.period.precision == "range"  # "a few weeks ago"
    reason = f"The gold says {quote(claimed.text)}, but {clue}."
    return ground(reason, clue.passage.id, share=0.5 if vague else 1, gold=clue.period.spelt())
