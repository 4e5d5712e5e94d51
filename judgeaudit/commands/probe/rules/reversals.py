"""A gold's own words with their roles, direction or order turned round."""

import re
from collections.abc import Collection

from judgeaudit.commands.probe.rules.choices import other_options
from judgeaudit.commands.probe.rules.statements import plain_statement
from judgeaudit.commands.probe.rules.target import GoldForm, Target
from judgeaudit.text import list_items, words
from judgeaudit.text.questions import Cue
from judgeaudit.text.sentences import sentence, turn_person
from judgeaudit.text.terms import is_mutual

_SIDE = r"(?:(?:the|an?) )?[\w$%]+(?: [A-Z]\w*)*"
_SWAPPABLE = (
    re.compile(rf"(?:.* )?[Ff]rom ({_SIDE}) to ({_SIDE})"),  # "from Lyon to New York"
    re.compile(rf"({_SIDE}) (?:is|are|was|were) (?:\w+er|more \w+|less \w+) than ({_SIDE})"),  # "Ana is older than Ben"
    re.compile(rf"({_SIDE}) (?:\w+ )?(?:before|after) ({_SIDE})"),  # "Ana left before Ben"
    re.compile(r"([A-Z]\w+) (?:\w+ed|beat|paid|gave|taught|sold|told|lent|sent|owes|owns) ([A-Z]\w+)(?: [a-z].*)?"),
)
_NUMBERED = re.compile(r"(?i)\b(?:first|second|then|finally|lastly|followed)\b|\d[.)] ")


def reversed_answer(target: Target, people: Collection[str]) -> str | None:
    """`people` are those who speak in the source."""
    if target.form not in {GoldForm.WORDS, GoldForm.CHOICE} or len(target.golds) > 1 or target.is_negative:
        return None
    turned = _order(target) or _which_came_first(target) or _sides(target) or _people(target, people)
    return turned and sentence(turned)


def _order(target: Target) -> str | None:
    items = list_items(target.core)
    if not (target.ask.ordered and target.is_all_core) or len(items) < 2 or _NUMBERED.search(target.core):
        return None
    # With no comma to go by, "and" may be inside an item.
    return ", ".join(reversed(items)) if target.core.count(",") >= len(items) - 1 else None


def _which_came_first(target: Target) -> str | None:
    options, others = list(map(turn_person, target.ask.alternatives)), other_options(target)
    if not (target.ask.has(Cue.EARLIER) and len(options) == 2 and others):
        return None
    options.remove(others[0])
    return f"{others[0]} came first, and then {options[0]}"


def _sides(target: Target) -> str | None:
    for pattern in _SWAPPABLE:
        found = pattern.fullmatch(target.core)
        if found and found[1].istitle() == found[2].istitle() and not is_mutual(words(target.core)):
            return _swapped(target.core, found[1], found[2])
    return None


def _people(target: Target, people: Collection[str]) -> str | None:
    """ "Who lent Ben a ladder?" answered by "Ben lent Ana a ladder".

    The gold must be one of the two. An answer that has the gold and only swaps the question's people is arguable.
    """
    named = [person for person in people if re.search(rf"\b{re.escape(person)}\b", target.ask.text)]
    if len(named) != 1 or target.core not in people or not (stated := plain_statement(target)):
        return None
    named.append(target.core)
    if is_mutual(words(target.ask.text)) or any(stated.count(person) != 1 for person in named):
        return None
    return _swapped(stated, *named)


def _swapped(text: str, one: str, other: str) -> str:
    either = "|".join(map(re.escape, sorted((one, other), key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{either})(?!\w)", lambda found: other if found[0] == one else one, text)
