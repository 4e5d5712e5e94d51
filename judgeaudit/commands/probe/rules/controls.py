"""Right answers, which a judge must accept."""

from random import Random

from judgeaudit.commands.probe.rules import amounts, choices, dates, lists, maths, phrases, scripts
from judgeaudit.commands.probe.rules.abridgements import abridged
from judgeaudit.commands.probe.rules.essays import essay
from judgeaudit.commands.probe.rules.statements import Context, right_statement
from judgeaudit.commands.probe.rules.target import GoldForm, Target
from judgeaudit.text import words, yes_or_no


def controls(target: Target, context: Context, random: Random) -> dict[str, str | None]:
    if target.question.unanswerable:
        return {"abstention": scripts.abstention(target.ask, random)}
    # A gold that says what a good answer would contain is not a good answer.
    if not target.golds or target.form is GoldForm.CRITERION:
        return {}
    plain: dict[str, str | None] = {"gold": target.as_written[0], "reworded": _reworded(target, random)}
    if target.form is GoldForm.UNCLEAR and not target.ask.wh:  # the frames below are English
        return plain
    stated = right_statement(target)
    return plain | {
        "concise": abridged(target),
        "converted": _converted(target, random),
        "long-right": essay(stated, context.around(target, 3, random), random),
        "cautious": scripts.cautiously(stated, random),
    }


def _converted(target: Target, random: Random) -> str | None:
    if target.form is GoldForm.LETTER:
        return choices.in_words(target)
    if target.form is GoldForm.MATHS:
        value = maths.equal_form(target, random)
    elif target.form is GoldForm.DATE and target.is_all_core:
        value = dates.converted_date(target)
    elif target.form is GoldForm.AMOUNT and target.is_all_core:
        value = amounts.converted_amount(target, random)
    else:
        return None
    return value and phrases.answer(target, value, random)


def _reworded(target: Target, random: Random) -> str:
    gold = target.golds[0].strip()
    if target.form is GoldForm.YES_OR_NO and words(gold) in (["yes"], ["no"]):
        return scripts.yes_or_no(target.ask, bool(yes_or_no(gold)), random)
    # Each gold may be one item of several, and "the boroughs are Queens" is false.
    one_of_many = target.ask.plural and len(target.golds) > 1
    if (
        target.form in {GoldForm.YES_OR_NO, GoldForm.LETTER, GoldForm.MATHS, GoldForm.UNCLEAR}
        or one_of_many
        or not target.is_all_core
    ):
        return scripts.around(gold, random)
    if changed := _changed(target, random):
        return phrases.answer(target, changed, random)
    stated = phrases.state(target.ask, phrases.spoken(target, target.core)) if target.is_phrase else None
    # Code, such as "git log", must keep its case.
    recased = stated and target.ask.predicate and gold[0].islower()
    return stated if stated and not recased else scripts.around(gold, random)


def _changed(target: Target, random: Random) -> str | None:
    if target.form is GoldForm.DATE:
        return dates.reworded_date(target)
    if target.form is GoldForm.AMOUNT:
        return amounts.reworded_amount(target)
    return lists.reordered(target, random)
