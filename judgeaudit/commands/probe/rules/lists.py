"""Lists cut short, or put in another order."""

import re
from random import Random

from judgeaudit.commands.probe.rules.target import GoldForm, Target
from judgeaudit.text import list_items, stems
from judgeaudit.text.english import CONJUNCTIONS, PREPOSITIONS
from judgeaudit.text.sentences import joined

_LONGEST_ITEM = 8  # words
_LONGEST_THING = 3


def shortened(target: Target, random: Random) -> str | None:
    """At most half of the items, where the question asks for them all and no gold is content with fewer."""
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
    """The same items from another starting point, where their order says nothing."""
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
    if re.search(r"(?i)\b(?:or|like|such as|including|etc|then|both|between)\b|[:/]| - ", target.core):
        return False
    lengths = [len(item.split()) for item in items]
    by_commas = not re.search(r"(?<!,) and .*,", target.core) and ("," in target.core or lengths[0] == lengths[1])
    leans = any(item.split()[0].lower() in CONJUNCTIONS | PREPOSITIONS for item in items[1:])
    governs = not PREPOSITIONS.isdisjoint(items[0].lower().split()) and max(lengths[1:]) < lengths[0] - 1
    return by_commas and not leans and not governs and max(lengths) <= _LONGEST_ITEM
