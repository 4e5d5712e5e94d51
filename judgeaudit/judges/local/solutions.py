"""Answers to a question in maths: what a solution finally claims, and whether that is the gold."""

import re

from judgeaudit.judges.local.fact import Mark
from judgeaudit.text.maths import (
    closing_statement,
    expressions,
    final_answer,
    is_expression,
    is_worked,
    marked_answer,
    same_expression,
)
from judgeaudit.text.numerals import exact_number
from judgeaudit.text.questions import Asked
from judgeaudit.text.sentences import concludes, sentences
from judgeaudit.text.stance import affirmed
from judgeaudit.text.terms import LIGHT_TERMS, terms
from judgeaudit.text.values import is_figure, is_one_value

_RESULT = re.compile(r"(?<![<>!])=(?=[^=]*$)")  # the last "=" of "x = 4 * 5 = 20"
_RESTATES = 0.75  # the share of the question's terms that an opening sentence has, where it answers outright


def claim(fact: str, answer: str, asked: Asked) -> str:
    """Where the gold is one figure, the part of a worked answer that it stands by. Else the whole answer."""
    if not is_one_value(fact):
        return answer
    if (marked := marked_answer(answer)) is not None:
        return marked
    if not is_worked(answer):
        return answer
    return final_answer(answer) or (answer if _answers_first(answer, asked) else closing_statement(answer, asked.text))


def mark_expression(fact: str, answer: str, asked: Asked) -> Mark | None:
    """How the answer stands to a gold such as "y - 4", or "\\sqrt{9}" to a gold of 3. None where neither is algebra."""
    if exact_number(fact) is not None:
        is_algebra = is_expression(answer) and not is_figure(_RESULT.split(answer)[-1])
        return _compared(fact, answer) if is_algebra else None
    if (wanted := _sole_expression(fact, asked)) is None:
        return None
    given = _final_expression(answer, asked)
    return "missing" if given is None else _compared(wanted, given)


def _compared(wanted: str, given: str) -> Mark:
    return "supported" if same_expression(wanted, given) else "contradicted"


def _answers_first(answer: str, asked: Asked) -> bool:
    """Whether the figure comes before its working: "18. She sells 9 at $2, and 9 * 2 = 18." """
    opening = sentences(answer)[0]
    restates = len(asked.terms.intersection(terms(opening))) >= _RESTATES * len(asked.terms)
    return not is_worked(opening) and (restates or is_one_value(opening))


def _sole_expression(fact: str, asked: Asked) -> str | None:
    """The expression that is all that a fact adds to the question: "y - 4", or "The factor is y - 4"."""
    if is_expression(fact):
        return None if is_figure(fact) else fact
    found = [expression for expression in expressions(fact) if is_expression(expression)]
    if len(found) != 1 or is_figure(found[0]) or found[0] in asked.text:
        return None
    return found[0] if asked.terms.union(LIGHT_TERMS).issuperset(terms(fact.replace(found[0], " "))) else None


def _final_expression(answer: str, asked: Asked) -> str | None:
    """The last expression of the final answer, of the conclusion, or else of the last sentence that has one."""
    stated = final_answer(answer) or answer
    if is_expression(stated):
        return stated
    backwards = sentences(stated)[::-1]
    for sentence in (*filter(concludes, backwards[:1]), *backwards):
        standing = affirmed(sentence)
        if found := [expression for expression in expressions(standing) if expression not in asked.text]:
            return next(filter(is_expression, reversed(found)), found[-1])
    return None
