"""A gold without the words that its question does not need."""

import re

from judgeaudit.commands.probe.rules.target import GoldForm, Target
from judgeaudit.text import words
from judgeaudit.text.names import is_region

_PLACED = re.compile(r"(?i:in|on|at) (.+)")
_THING = re.compile(r"(?<=[a-z]) (?=an? |\d)")  # where the object of a sentence starts
_YES_OR_NO = re.compile(r"(?i)(yes|no)[,.;:] ")


def abridged(target: Target) -> str | None:
    """None where the gold has nothing to spare but an article."""
    short = _essence(target)
    dropped = set(words(target.as_written[0])) - set(words(short or ""))
    return short if short and dropped - {"a", "an", "the"} else None


def _essence(target: Target) -> str | None:
    core, ask = target.core, target.ask
    if target.form is GoldForm.YES_OR_NO:
        opening = _YES_OR_NO.match(target.golds[0])
        return f"{opening[1].capitalize()}." if opening and ask.clause else None
    if target.form is GoldForm.MATHS:
        return core
    if not _asks_once(target):  # each part of the question needs its part of the gold
        return None
    if target.form is GoldForm.AMOUNT and ask.wh == "how many" and len(target.amounts) == 1 and target.is_exact:
        amount = target.amounts[0]
        return re.sub(r" [a-z]+$", "", amount.text) if amount.unit and amount.unit == ask.unit else amount.text
    if target.form not in {GoldForm.DATE, GoldForm.AMOUNT, GoldForm.WORDS} or target.is_negative:
        return None
    if target.form is GoldForm.WORDS and not target.is_all_core:
        return None
    town, _, region = core.partition(", ")
    if ask.noun in {"city", "town"} and not ask.wants_several and is_region(region):
        return town
    return _trimmed(target) if len(target.items) == 1 and ask.wh not in {"why", "how"} else None


def _asks_once(target: Target) -> bool:
    return len(re.findall(r"(?i)\b(?:how|what|which|who)\b", target.ask.text)) <= 1


def _trimmed(target: Target) -> str | None:
    """The core less an opening that only repeats the question: "She adopted a cat" as "a cat", "in May" as "May"."""
    core = target.core
    if target.ask.wh in {"when", "where"} and not target.is_sentence and (placed := _PLACED.fullmatch(core)):
        return placed[1]
    thing = _THING.search(core) if target.is_sentence and not target.ask.negator else None
    return core[thing.end() :] if thing and not target.news(core[: thing.start()]) else None
