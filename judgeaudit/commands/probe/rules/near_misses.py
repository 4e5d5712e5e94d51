"""The smallest change that makes a gold wrong."""

from random import Random

from judgeaudit.commands.probe.rules import amounts, dates, maths, names
from judgeaudit.commands.probe.rules.lists import is_a_list
from judgeaudit.commands.probe.rules.target import GoldForm, Target
from judgeaudit.commands.probe.rules.things import Swapper
from judgeaudit.text.sentences import joined


def near_miss(target: Target, swapper: Swapper, random: Random) -> str | None:
    """A stand-in for the core. There is none for an estimate, nor where another gold might be that stand-in."""
    if target.form is GoldForm.MATHS:
        return maths.slip(target, random)
    if len(target.golds) > 1 or target.is_negative or not (target.is_exact and target.is_all_core):
        return None
    if target.form is GoldForm.DATE:
        return dates.neighbouring_date(target, random)
    if target.form is GoldForm.AMOUNT:
        return amounts.neighbouring_amount(target)
    if target.form is not GoldForm.WORDS or target.ask.any_will_do:
        return None
    return _one_item_changed(target, swapper, random) if is_a_list(target) else names.relative_of(target, random)


def _one_item_changed(target: Target, swapper: Swapper, random: Random) -> str | None:
    items = target.items
    if len(items) > 4 or not target.ask.wants_several:  # one slip in a long list may be forgiven
        return None
    for at in random.sample(range(len(items)), len(items)):
        if other := swapper.swap(items[at]):
            return joined([*items[:at], other, *items[at + 1 :]])
    return None
