"""Lists cut short or put in another order, and golds whose roles or order are turned round."""

import re
from random import Random

from judgeaudit.commands.probe.rules.closed_forms import other_options
from judgeaudit.commands.probe.rules.target import GoldForm, Target
from judgeaudit.text import lexicon_patterns as patterns
from judgeaudit.text import list_items, stems, words
from judgeaudit.text.english import CONJUNCTIONS, PREPOSITIONS
from judgeaudit.text.questions import Cue
from judgeaudit.text.sentences import joined, sentence, turn_person
from judgeaudit.text.terms import is_mutual

_LONGEST_ITEM = 8  # words
_LONGEST_THING = 3


def shortened(target: Target, random: Random) -> str | None:
    """Give at most half of the items, where the question asks for them all and no gold is content with fewer."""
    ask, items = target.ask, target.items
    if not is_a_list(target) or ask.any_will_do or ask.invites_a_guess or ask.wh in {"how", "why"}:
        return None
    if not (ask.wants_several or ask.order_may_matter) and not _names_things(target):
        return None
    kept = sorted(random.sample(range(len(items)), random.randint(1, len(items) // 2)))
    answer = joined([items[at] for at in kept])
    said = set(stems(answer))
    left_out = [item for item in items if target.news(item) and not target.news(item) & said]
    lists_more = all(len(list_items(gold)) >= 2 * len(kept) for gold in target.golds[1:])
    return answer if 2 * len(left_out) >= len(items) and lists_more else None


def _names_things(target: Target) -> bool:
    """ "What did she pack?" asks for every item. Longer items are an account, of which a part may give the gist."""
    is_brief = all(len(item.split()) <= _LONGEST_THING for item in target.items)
    return target.ask.wh == "what" and not target.ask.noun and len(target.items) >= 3 and is_brief


def reordered(target: Target, random: Random) -> str | None:
    """Give the same items from another starting point, where their order says nothing."""
    items = target.items
    if not is_a_list(target) or target.ask.order_may_matter or not target.ask.wants_several:
        return None
    # In "soup, fish and chips", the last two may be one thing.
    paired = len(items) > 2 and " and " in target.core.rpartition(",")[2].lstrip()
    items = [*items[:-2], joined(items[-2:])] if paired else items
    start = random.randrange(1, len(items))
    turned = items[start:] + items[:start]
    return ", ".join(turned) if paired else joined(turned)


def is_a_list(target: Target) -> bool:
    """Whether each item stands alone. In "red and blue lamps" or "a bowl of rice and beans", they do not."""
    items = target.items
    if target.form is not GoldForm.WORDS or len(items) < 2 or target.is_negative:
        return False
    if patterns.NO_PLAIN_LIST.search(target.core):
        return False
    lengths = [len(item.split()) for item in items]
    by_commas = not re.search(r"(?<!,) and .*,", target.core) and ("," in target.core or lengths[0] == lengths[1])
    leans = any(item.split()[0].lower() in CONJUNCTIONS | PREPOSITIONS for item in items[1:])
    governs = not PREPOSITIONS.isdisjoint(items[0].lower().split()) and max(lengths[1:]) < lengths[0] - 1
    return by_commas and not leans and not governs and max(lengths) <= _LONGEST_ITEM


def reversed_answer(target: Target) -> str | None:
    """Give the gold's own words with their roles, direction or order turned round."""
    if target.form not in {GoldForm.WORDS, GoldForm.CHOICE} or len(target.golds) > 1 or target.is_negative:
        return None
    turned = _order(target) or _which_came_first(target) or _sides(target)
    return turned and sentence(turned)


def _order(target: Target) -> str | None:
    items = list_items(target.core)
    if not (target.ask.ordered and target.is_all_core) or len(items) < 2 or patterns.NUMBERED.search(target.core):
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
    for pattern in patterns.SWAPPABLE:
        found = pattern.fullmatch(target.core)
        if found and found[1].istitle() == found[2].istitle() and not is_mutual(words(target.core)):
            return _swapped(target.core, found[1], found[2])
    return None


def _swapped(text: str, one: str, other: str) -> str:
    either = "|".join(map(re.escape, sorted((one, other), key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{either})(?!\w)", lambda found: other if found[0] == one else one, text)
