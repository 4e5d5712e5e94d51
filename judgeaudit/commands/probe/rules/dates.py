"""Dates made wrong, vague or differently written."""

import re
from datetime import date, timedelta
from random import Random

from judgeaudit.commands.probe.rules.target import Target
from judgeaudit.text import MONTHS, DateMention, Period, find_dates
from judgeaudit.text import lexicon_patterns as patterns
from judgeaudit.text.english import AUXILIARIES

_YEARS = range(1000, 2200)  # in which `facts` reads a date


def wrong_dates(target: Target, days: list[date], random: Random) -> list[str]:
    """Give dates written as the gold's is, each well clear of every gold's. Days of the source come first."""
    gold = target.dates[0]
    if patterns.OPEN_ENDED.search(target.core[: gold.start]):
        return []
    golds = find_dates(target.every_gold)
    margin = _margin(gold)
    if patterns.ROUGH_DATE.search(target.every_gold):  # the longer ago, the looser: "around 1200" takes in 1196
        margin = max(2 * margin, (date(2000, 1, 1) - gold.first).days // 10 if gold.days > 360 else 0)
    reach = max(margin * 3, 120) + gold.days
    told = [day for day in days if not gold.has_year or abs((day - gold.first).days) <= reach]
    shifts = [random.randint(margin, reach) * (-1 if gold.days > 360 else random.choice((-1, 1))) for _ in range(6)]
    candidates = random.sample(told, min(len(told), 6)) + [gold.first + timedelta(shift) for shift in shifts]
    wrong: list[str] = []
    for day in candidates:
        text = _like(gold, day)
        found = find_dates(text) if day.year in _YEARS else []
        if found and text not in wrong and all(_clear(found[0], other, margin) for other in golds):
            wrong.append(text)
        if len(wrong) == 2:
            break
    return wrong


def vague_date(target: Target, days: list[date], random: Random) -> str | None:
    """Give a time too wide to answer. The year is given only where the source's own dates give it away."""
    golds = find_dates(target.every_gold)
    year = target.dates[0].first.year
    if not golds or (patterns.ROUGH_DATE.search(target.core) and target.dates[0].days > 360):
        return None
    fine = all(gold.has_year and gold.days <= 31 for gold in golds) and target.ask.noun != "year"
    if fine and any(day.year == year for day in days):
        return random.choice((f"at some point in {year}", f"sometime in {year}", f"sometime during {year}"))
    if target.ask.auxiliary in AUXILIARIES and not target.ask.past:
        return random.choice(("at some point in the year", "on a particular date"))
    return random.choice(("a while back", "some time ago", "quite a while ago"))


def reworded_date(target: Target) -> str | None:
    """Give the core with its day and month the other way round, or its month in another spelling."""
    gold = target.dates[0]
    if re.search(r"\d", target.core.replace(gold.text, "", 1)):  # a second date, or the other end of a range
        return None
    named = gold.anchor or gold
    lead = _lead(gold)
    if patterns.AMBIGUOUS_DATE.search(gold.text):
        return None  # 03/04/2020 is one day in London and another in New York
    if named.precision == "day":
        text = lead + _day(named.first, gold.has_year, month_first=not _month_first(gold))
    elif gold.precision == "month" and gold.has_year and not lead:
        text = f"{MONTHS[gold.first.month - 1]} of {gold.first.year}"
    else:
        return None
    same = [(found.first, found.last) for found in find_dates(text)] == [(gold.first, gold.last)]
    return target.core[: gold.start] + text + target.core[gold.end :] if same else None


def neighbouring_date(target: Target, random: Random) -> str | None:
    """Give the core with the day, month or year next to its own. A day is two off, since midnight differs by place."""
    gold = _only_date(target)
    if not gold or gold.anchor or _lead(gold) or gold.precision not in {"day", "month", "year"}:
        return None
    step = timedelta(2 if gold.precision == "day" else 1)
    day = random.choice((gold.first - step, gold.last + step))
    return target.core[: gold.start] + _like(gold, day) + target.core[gold.end :]


def converted_date(target: Target) -> str | None:
    """Give a day that the gold gives by another, worked out; or else a day in ISO form."""
    gold = _only_date(target)
    if not gold or gold.days != 1 or not gold.has_year or target.core[gold.end :] or gold.start > len("on the "):
        return None
    return _day(gold.first, has_year=True, month_first=False) if gold.anchor else gold.first.isoformat()


def _only_date(target: Target) -> DateMention | None:
    gold = target.dates[0]
    has_more = patterns.MORE_THAN_A_DATE.search(target.core.replace(gold.text, "", 1))
    is_ambiguous = patterns.AMBIGUOUS_DATE.search(gold.text)
    return None if has_more or is_ambiguous or patterns.OPEN_ENDED.search(target.core[: gold.start]) else gold


def any_date(days: list[date], random: Random) -> str:
    day = random.choice(days) if days else date(2001, 1, 1) + timedelta(random.randrange(365))
    return _day(day, has_year=bool(days), month_first=False)


def _margin(gold: Period) -> int:
    """Give the days to keep clear. A neighbouring date is too often the key's own slip, or another way to count."""
    return 366 if gold.days > 360 else 31 if gold.days > 20 else 10


def _clear(one: Period, other: Period, margin: int) -> bool:
    if one.has_year != other.has_year:
        one, other = one.in_year(2000), other.in_year(2000)
    return max((one.first - other.last).days, (other.first - one.last).days) >= margin


def _like(gold: DateMention, day: date) -> str:
    lead, year = _lead(gold), f" {day.year}" * gold.has_year
    if gold.days > 360:
        return str(day.year)
    if gold.precision == "season":
        return patterns.SEASONS[day.month % 12 // 3] + year
    if (gold.anchor or gold).days > 20 or (lead and not gold.anchor):
        return lead + MONTHS[day.month - 1] + year
    return lead + _day(day, gold.has_year, _month_first(gold))


def _lead(gold: DateMention) -> str:
    return lead[0] if (lead := patterns.DATE_LEAD.match(gold.text)) else ""


def _month_first(gold: DateMention) -> bool:
    return not patterns.DAY_FIRST.search(gold.text[len(_lead(gold)) :])


def _day(day: date, has_year: bool, month_first: bool) -> str:
    month = MONTHS[day.month - 1]
    if month_first:
        return f"{month} {day.day}" + f", {day.year}" * has_year
    return f"{day.day} {month}" + f" {day.year}" * has_year
