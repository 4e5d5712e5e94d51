"""How `exact`, `contains` and `f1` rule on a multiple-choice question."""

from judgeaudit.records import Question, Verdict
from judgeaudit.text.choices import picked_options, picks_gold


def option_verdict(question: Question, answer: str) -> Verdict:
    """Rule on the options that an answer names, by label or by their words. To add a wrong one is to be wrong."""
    picked = picked_options(answer, question.choices)
    if not picked:
        return Verdict.of(False, "The answer picks none of the options.")
    right = picks_gold(picked, question)
    verb = "picks" if right or len(picked) == 1 else "hedges between"
    return Verdict.of(right, f"The answer {verb} {' and '.join(picked)}, and the gold is {question.gold}.")
