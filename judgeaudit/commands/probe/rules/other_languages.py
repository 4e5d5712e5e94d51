"""The probes that need no grammar, for questions that are not in English. They add no word of their own."""

from random import Random

from judgeaudit.commands.probe.rules import closed_forms
from judgeaudit.commands.probe.rules.material import Surroundings
from judgeaudit.commands.probe.rules.target import GoldForm, Target

_YEARS = range(1000, 2200)


def wordless_controls(target: Target) -> dict[str, str | None]:
    """Give the gold alone, the gold after its question, and an option's words or a worked solution's result."""
    if target.question.unanswerable or not target.golds:
        return {}
    return {
        "gold": target.as_written[0],
        "reworded": f"{target.question.text}\n{target.golds[0]}",
        "concise": target.core if target.is_worked and target.form is GoldForm.MATHS else None,
        "converted": closed_forms.option_words(target) if target.form is GoldForm.LETTER else None,
    }


def wordless_wrong_answers(target: Target, surroundings: Surroundings, random: Random) -> dict[str, str | None]:
    """Give another option or figure, the question said back, and passages of the source."""
    if target.question.unanswerable or not target.golds:
        return {}
    return {
        "specific": _other_value(target, random),
        "near-miss": closed_forms.slip(target, random) if target.form is GoldForm.MATHS else None,
        "empty": None if target.lettered else target.question.text,
        "pasted": surroundings.pasted(target.question, random),
    }


def _other_value(target: Target, random: Random) -> str | None:
    """Only a bare figure is changed, since a word beside it may mean "over" or "about"."""
    if target.form is GoldForm.LETTER:
        return next(iter(closed_forms.other_letters(target, random)), None)
    gold = target.golds[0].strip()
    if len(set(target.golds)) > 1 or target.lettered:
        return None
    if len(gold) == 4 and gold.isdecimal() and int(gold) in _YEARS and not target.is_worked:
        return str(int(gold) - max(0, 2000 - int(gold)) // 5 - random.randint(11, 40))  # The longer ago, the looser.
    if target.form is GoldForm.MATHS or (gold.isdecimal() and len(gold) < 10):
        return next(iter(closed_forms.wrong_results(target, random)), None)
    return None
