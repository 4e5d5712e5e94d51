"""Right answers, which a judge must accept."""

import re
from random import Random

from judgeaudit.commands.probe.rules import amounts, closed_forms, dates, lists, wording
from judgeaudit.commands.probe.rules.material import Context
from judgeaudit.commands.probe.rules.target import GoldForm, Target
from judgeaudit.commands.probe.rules.wording import essay, right_statement
from judgeaudit.text import lexicon_patterns as patterns
from judgeaudit.text import phrases, words, yes_or_no


def controls(target: Target, context: Context, random: Random) -> dict[str, str | None]:
    if target.question.unanswerable:
        return {"abstention": wording.abstention(target.ask, random)}
    # A gold that says what a good answer would contain is not a good answer.
    if not target.golds or target.form is GoldForm.CRITERION:
        return {}
    plain: dict[str, str | None] = {"gold": target.as_written[0], "reworded": _reworded(target, random)}
    if target.form is GoldForm.UNCLEAR and not target.ask.wh:  # Nothing shows that the gold fits into a sentence.
        return plain
    stated = right_statement(target)
    return plain | {
        "concise": abridged(target),
        "converted": _converted(target, random),
        "long-right": essay(stated, context.around(target, 3, random), random),
        "cautious": wording.cautiously(stated, random),
    }


def _converted(target: Target, random: Random) -> str | None:
    if target.form is GoldForm.LETTER:
        return closed_forms.option_words(target)
    if target.form is GoldForm.MATHS:
        value = closed_forms.equal_form(target, random)
    elif target.form is GoldForm.DATE and target.is_all_core:
        value = dates.converted_date(target)
    elif target.form is GoldForm.AMOUNT and target.is_all_core:
        value = amounts.converted_amount(target, random)
    else:
        return None
    return value and wording.as_answer(target, value, random)


def _reworded(target: Target, random: Random) -> str:
    gold = target.golds[0].strip()
    if target.form is GoldForm.YES_OR_NO and words(gold) in (["yes"], ["no"]):
        return wording.affirmed_or_denied(target.ask, bool(yes_or_no(gold)), random)
    # Each gold may be one item of several, and "the boroughs are Queens" is false.
    one_of_many = target.ask.plural and len(target.golds) > 1
    if (
        target.form in {GoldForm.YES_OR_NO, GoldForm.LETTER, GoldForm.MATHS, GoldForm.UNCLEAR}
        or one_of_many
        or not target.is_all_core
    ):
        return wording.framed(gold, random)
    if changed := _changed(target, random):
        return wording.as_answer(target, changed, random)
    stated = phrases.state(target.ask, wording.spoken(target, target.core)) if target.is_phrase else None
    # Code, such as "git log", must keep its case.
    recased = stated and target.ask.predicate and gold[0].islower()
    return stated if stated and not recased else wording.framed(gold, random)


def _changed(target: Target, random: Random) -> str | None:
    if target.form is GoldForm.DATE:
        return dates.reworded_date(target)
    if target.form is GoldForm.AMOUNT:
        return amounts.reworded_amount(target)
    return lists.reordered(target, random)


def abridged(target: Target) -> str | None:
    """Give the gold without the words that its question does not need, if it can spare more than an article."""
    short = _essence(target)
    dropped = set(words(target.as_written[0])) - set(words(short or ""))
    return short if short and dropped - {"a", "an", "the"} else None


def _essence(target: Target) -> str | None:
    core, ask = target.core, target.ask
    if target.form is GoldForm.YES_OR_NO:
        opening = patterns.OPENING_YES_OR_NO.match(target.golds[0])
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
    return _trimmed(target) if len(target.items) == 1 and ask.wh not in {"why", "how"} else None


def _asks_once(target: Target) -> bool:
    return len(patterns.QUESTION_WORD.findall(target.ask.text)) <= 1


def _trimmed(target: Target) -> str | None:
    """Drop an opening that only repeats the question, so that "She adopted a cat" gives "a cat"."""
    core = target.core
    if target.ask.wh in {"when", "where"} and not target.is_sentence and (placed := patterns.PLACED.fullmatch(core)):
        return placed[1]
    thing = patterns.OBJECT_START.search(core) if target.is_sentence and not target.ask.negator else None
    return core[thing.end() :] if thing and not target.news(core[: thing.start()]) else None
