"""Counts, measures, money and times of day made wrong, vague or differently written."""

import math
import re
from collections.abc import Callable
from random import Random

from judgeaudit.commands.probe.rules.target import Target
from judgeaudit.text import Amount
from judgeaudit.text import lexicon_patterns as patterns
from judgeaudit.text.amounts import UNITS
from judgeaudit.text.inflection import plural
from judgeaudit.text.numerals import DIGITS, in_words, number_value

_FACTORS = (0.3, 0.4, 0.5, 0.6, 0.7, 1.4, 1.5, 1.75, 2, 2.5, 3)


def wrong_amounts(target: Target, told: Callable[[str], list[float]], random: Random) -> list[str]:
    """Move all of the core's amounts clear of every gold's. `told` gives the source's values in a unit."""
    golds = target.gold_amounts
    wrong = []
    for _ in range(2):
        text = _claim(target)
        for amount in reversed([amount for amount in target.amounts if amount.end <= len(text)]):
            moved = _moved(amount, golds, target.every_gold, told(amount.unit) if amount.unit else [], random)
            if moved is None:
                return []
            after = text[amount.end :]
            if amount.text.lower() in {"1", "one"}:
                after = re.sub(r"^ [a-z]+$", lambda noun: plural(noun[0]), after)
            text = text[: amount.start] + moved + after
        wrong.append(text)
    return [text for text in dict.fromkeys(wrong) if text != _claim(target)]


def vague_amount(target: Target, random: Random) -> str | None:
    amount, ask = target.amounts[0], target.ask
    if amount.unit == "clock":
        return "at some point in the day"
    if ask.wh == "how many":
        # Not "several", which is close enough to three or four to be right.
        return random.choice(("a number of", "quite a few", "a certain number of" if amount.value < 15 else "a lot of"))
    if ask.wh == "how often":
        return random.choice(("fairly regularly", "every so often", "on a regular basis"))
    if ask.wh == "how old" or ask.noun == "age":
        return "fairly young" if amount.value < 35 else "not so young any more"
    if amount.measures == "time":
        ago = " ago" * (ask.wh == "when" or target.core.endswith(" ago"))
        return random.choice(("quite a while", "some time", "a fair amount of time")) + ago
    if amount.measures in patterns.MONEY:
        return random.choice(("a fair amount", "a decent sum", "a good bit of money", "a fair bit"))
    if amount.measures or ask.wh == "how much":
        return {"share": "a sizeable share", "length": "a fair length"}.get(amount.measures, "a fair amount")
    # A figure that "which" or "when" asks for is a label, and has no size.
    if ask.head or ask.wh == "when" or target.core != amount.text or amount.value < 0:
        return None
    return f"{random.choice(('a fairly', 'quite a', 'a rather'))} {'small' if amount.value < 50 else 'large'} number"


def reworded_amount(target: Target) -> str | None:
    """Give the core with a small whole number in words, or with a number in words as digits."""
    amount, core = target.amounts[0], target.core
    number = patterns.NUMBER.match(amount.text.lower())
    if not number or number_value(number[0]) != amount.value or amount.upper or amount.value % 1:
        return None
    if len(target.amounts) > 1 and not amount.unit:  # "two and 3"
        return None
    if re.search(r"\d[-:/+]|[-:/#]\d|\b0\d|\d[A-Za-z]|[A-Za-z]\d|\.0", core) or amount.value >= 100:
        return None
    written = in_words(int(amount.value)) if number[0][0].isdigit() else str(int(amount.value))
    return core[: amount.start] + written + core[amount.start + number.end() :].replace("%", " percent", 1)


def neighbouring_amount(target: Target) -> str | None:
    """Raise the core's one whole amount by a step. A time goes up by two, since either end may be counted."""
    amount = _only_amount(target)
    if not amount or amount.unit == "clock" or amount.value % 1 or amount.value < 2 or _claim(target) != target.core:
        return None
    if amount.measures not in {"", "time", *patterns.MONEY}:  # a measurement is rounded, whether or not it says so
        return None
    roundness = math.gcd(int(amount.value), 10 ** (len(str(int(amount.value))) - 2)) if amount.value >= 100 else 1
    is_time = amount.measures == "time" or target.ask.wants_a_duration
    moved = _written(amount, amount.value + roundness * (2 if is_time else 1))
    return target.core[: amount.start] + moved + target.core[amount.end :]


def converted_amount(target: Target, random: Random) -> str | None:
    """Give the core with its one amount in a neighbouring unit, on the 24-hour clock, or spelt out."""
    if not (amount := _only_amount(target)):
        return None
    forms = []
    if (unit := patterns.SMALLER_UNIT.get(amount.unit)) and not target.ask.unit and not target.core[amount.end :]:
        forms.append(f"{round(amount.in_unit(unit), 6):,}".removesuffix(".0") + f" {plural(unit)}")
    if amount.unit == "clock" and re.search(r"(?i)p\.?m", amount.text):
        forms.append("{}:{:02}".format(*divmod(int(amount.value), 60)))
    in_digits = re.fullmatch(rf"(\$)?{DIGITS}( [a-z]+)?", amount.text)
    if in_digits and amount.unit != "clock" and amount.value % 1 == 0 and 1 < amount.value < 1_000_000:
        forms.append(in_words(int(amount.value)) + (" dollars" if in_digits[1] else in_digits[2] or ""))
    return target.core[: amount.start] + random.choice(forms) + target.core[amount.end :] if forms else None


def _only_amount(target: Target) -> Amount | None:
    """Give the core's amount, if it is one plain quantity."""
    if (
        len(target.amounts) != 1
        or len(patterns.NUMBER.findall(target.core.lower())) != 1
        or patterns.NO_QUANTITY.search(target.core)
    ):
        return None
    [amount] = target.amounts
    number = patterns.NUMBER.search(amount.text.lower())
    return (
        amount
        if not amount.upper and number and (amount.unit == "clock" or number_value(number[0]) == amount.value)
        else None
    )


def _claim(target: Target) -> str:
    """Give the core without the items that follow a count, which would give the right count away."""
    return re.split(r": | - |, (?=[a-z])", target.core)[0]


def _moved(amount: Amount, golds: list[Amount], wording: str, told: list[float], random: Random) -> str | None:
    if amount.unit == "clock":
        is_a_point = re.search(r"(?i)[ap]\.?m", amount.text) and not patterns.BOUNDED_TIME.search(wording)
        return _another_time(amount, golds, random) if is_a_point else None
    if amount.value < 0 or patterns.SPAN.search(wording) or patterns.NO_QUANTITY.search(wording):
        return None
    near = [value for value in told if amount.value / 3 <= value <= amount.value * 3 and value % 1 == 0]
    made = [_rounded(amount.value * factor, amount.value) for factor in _FACTORS]
    made += [float(int(amount.value) + step) for step in (2, 3, 4) if amount.value < 10]
    for value in [*random.sample(near, min(len(near), 5)), *random.sample(made, len(made))]:
        is_a_fraction = 0 < amount.value < 1 and not amount.unit
        possible = 0 < value < 1 if is_a_fraction else value >= 2
        possible &= not (amount.unit == "percent" and amount.value <= 100 <= value)
        if possible and all(_clear(value, amount, gold, wording) for gold in golds):
            return _written(amount, value)
    return None


def _another_time(time: Amount, golds: list[Amount], random: Random) -> str | None:
    """Give a time an hour and a half or more from every time in the golds, and not between two of them."""
    minutes = (time.value + random.choice((-150, -120, -90, 90, 120, 180))) % 1440
    times = [gold.value for gold in golds if gold.unit == "clock"] or [time.value]
    if min(times) - 90 < minutes < max(times) + 90:
        return None
    hour, minute = divmod(int(minutes), 60)
    return f"{(hour - 1) % 12 + 1}:{minute:02} {'am' if hour < 12 else 'pm'}"


def _rounded(value: float, like: float) -> float:
    """Make the value as round as the gold's, so that its look gives nothing away."""
    if like % 1 == 0.5:
        return math.floor(value) + 0.5
    if like % 1:
        places = len(str(like).partition(".")[2])
        return round(value, places if places <= 2 else 0)  # more come of "1 year and 5 months"
    step = math.gcd(int(like), 10 ** max(0, len(str(int(like))) - 2) * 5) if like >= 20 else 1
    return float(round(value / step) * step)


def _clear(value: float, amount: Amount, gold: Amount, wording: str) -> bool:
    """Whether no reading of the gold, rounded or counted from the other end, reaches the value."""
    convertible = gold.unit and gold.measures == amount.measures
    scale = UNITS[gold.unit].size / UNITS[amount.unit].size if convertible else 1
    low, high = gold.value * scale, (gold.upper or gold.value) * scale
    ratio = (
        2
        if patterns.ROUGH_AMOUNT.search(wording) or patterns.FLOOR.search(wording) or patterns.CEILING.search(wording)
        else 1.25
    )
    gap = 2 if amount.measures == "time" else 0 if 0 < low < 1 else 1
    below = value <= min(low / ratio, low - gap) and not patterns.CEILING.search(wording)
    return below or (value >= max(high * ratio, high + gap) and not patterns.FLOOR.search(wording))


def _written(amount: Amount, value: float) -> str:
    number = patterns.NUMBER.search(amount.text.lower())
    digits = f"{value:,.2f}" if value % 1 and "$" in amount.text else f"{value:,}".removesuffix(".0")
    digits = digits if "," in amount.text or amount.unit or value >= 10_000 else digits.replace(",", "")
    spelt = not re.search(r"\d", amount.text) and value < 100 and value % 1 == 0
    figure = in_words(int(value)) if spelt else digits
    if amount.text.lower() in {"once", "twice", "thrice"}:
        return f"{figure} times"
    keeps_its_unit = not amount.upper and (amount.value != 1 or not amount.unit)
    if number and number_value(number[0]) == amount.value and keeps_its_unit:
        return amount.text[: number.start()] + figure + amount.text[number.end() :]
    if not amount.text[0].isalnum():
        return amount.text[0] + digits
    unit = amount.unit if amount.unit in {"percent", ""} else plural(amount.unit)
    return f"{figure} {unit}".strip()
