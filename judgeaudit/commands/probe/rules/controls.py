"""Right answers, which a judge must accept."""

from random import Random

from judgeaudit.commands.probe.rules import amounts, dates, lists, phrases, scripts
from judgeaudit.commands.probe.rules.target import Form, Reading
from judgeaudit.text import words, yes_or_no


def controls(reading: Reading, random: Random) -> dict[str, str | None]:
    if reading.question.unanswerable:
        return {"abstention": scripts.abstention(reading.ask, random)}
    # A gold that says what a good answer would contain is not a good answer.
    if not reading.golds or reading.form is Form.CRITERION:
        return {}
    return {"gold": reading.golds[0], "reworded": _reworded(reading, random)}


def _reworded(reading: Reading, random: Random) -> str:
    gold = reading.golds[0].strip()
    if reading.form is Form.YES_OR_NO and words(gold) in (["yes"], ["no"]):
        return scripts.yes_or_no(reading.ask, bool(yes_or_no(gold)), random)
    # Each gold may be one item of several, and "the boroughs are Queens" is false.
    one_of_many = reading.ask.plural and len(reading.golds) > 1
    if reading.form in {Form.YES_OR_NO, Form.LETTER, Form.UNCLEAR} or one_of_many or not _core_suffices(reading):
        return scripts.around(gold, random)
    if changed := _changed(reading, random):
        return phrases.answer(reading, changed, random)
    stated = phrases.state(reading.ask, phrases.spoken(reading, reading.core)) if reading.is_phrase else None
    # Code, such as "git log", must keep its case.
    recased = stated and reading.ask.predicate and gold[0].islower()
    return stated if stated and not recased else scripts.around(gold, random)


def _core_suffices(reading: Reading) -> bool:
    """Whether the core is all of the gold, or all but a remark that another figure would also do."""
    rest = reading.golds[0].replace(reading.core, "", 1)
    return not words(rest) or (reading.form is Form.AMOUNT and "also acceptable" in rest)


def _changed(reading: Reading, random: Random) -> str | None:
    if reading.form is Form.DATE:
        return dates.reworded_date(reading)
    if reading.form is Form.AMOUNT:
        return amounts.reworded_amount(reading)
    return lists.reordered(reading, random)
