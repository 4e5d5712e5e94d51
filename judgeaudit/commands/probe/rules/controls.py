"""Right answers, which a judge must accept."""

from random import Random

from judgeaudit.commands.probe.rules import amounts, dates, lists, phrases, scripts
from judgeaudit.commands.probe.rules.target import GoldForm, Target
from judgeaudit.text import words, yes_or_no


def controls(target: Target, random: Random) -> dict[str, str | None]:
    if target.question.unanswerable:
        return {"abstention": scripts.abstention(target.ask, random)}
    # A gold that says what a good answer would contain is not a good answer.
    if not target.golds or target.form is GoldForm.CRITERION:
        return {}
    return {"gold": target.golds[0], "reworded": _reworded(target, random)}


def _reworded(target: Target, random: Random) -> str:
    gold = target.golds[0].strip()
    if target.form is GoldForm.YES_OR_NO and words(gold) in (["yes"], ["no"]):
        return scripts.yes_or_no(target.ask, bool(yes_or_no(gold)), random)
    # Each gold may be one item of several, and "the boroughs are Queens" is false.
    one_of_many = target.ask.plural and len(target.golds) > 1
    if (
        target.form in {GoldForm.YES_OR_NO, GoldForm.LETTER, GoldForm.UNCLEAR}
        or one_of_many
        or not _core_suffices(target)
    ):
        return scripts.around(gold, random)
    if changed := _changed(target, random):
        return phrases.answer(target, changed, random)
    stated = phrases.state(target.ask, phrases.spoken(target, target.core)) if target.is_phrase else None
    # Code, such as "git log", must keep its case.
    recased = stated and target.ask.predicate and gold[0].islower()
    return stated if stated and not recased else scripts.around(gold, random)


def _core_suffices(target: Target) -> bool:
    """Whether the core is all of the gold, or all but a remark that another figure would also do."""
    rest = target.golds[0].replace(target.core, "", 1)
    return not words(rest) or (target.form is GoldForm.AMOUNT and "also acceptable" in rest)


def _changed(target: Target, random: Random) -> str | None:
    if target.form is GoldForm.DATE:
        return dates.reworded_date(target)
    if target.form is GoldForm.AMOUNT:
        return amounts.reworded_amount(target)
    return lists.reordered(target, random)
