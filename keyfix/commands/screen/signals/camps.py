"""The answers that systems give in place of a gold, and who gives each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from judgeaudit.judges.local import mark_fact
from judgeaudit.records import Question
from judgeaudit.text import find_amounts, find_dates, is_abstention, same_answer, split_facts
from judgeaudit.text.answers import final_answer, short_gold
from judgeaudit.text.choices import chosen_option
from judgeaudit.text.maths import is_expression
from judgeaudit.text.values import is_figure

_MOST_PROPOSALS = 3  # the shortest answers, which the others are then held against
_LONGEST_ANSWER = 300  # characters; a longer answer is no proposal for a gold


@dataclass(frozen=True, slots=True)
class Attempt:
    """One system's answer to a question."""

    system: str
    answer: str
    accepted: float  # the share of its verdicts

    @property
    def failed(self) -> bool:
        return self.accepted < 0.5


def camps(question: Question, attempts: Sequence[Attempt]) -> dict[str, list[Attempt]]:
    """Each rival of the gold, written as a gold would be, with the attempts that give it."""
    if question.choices:
        return _by_option(question, attempts)
    golds = tuple(map(short_gold, question.golds))
    if all(is_figure(gold) or is_expression(gold) for gold in golds):  # a solution gives its final answer alone
        attempts = [replace(one, answer=final_answer(one.answer) or short_gold(one.answer)) for one in attempts]
    return _by_meaning(question.model_copy(update={"golds": golds}), attempts)


def _by_option(question: Question, attempts: Sequence[Attempt]) -> dict[str, list[Attempt]]:
    found: dict[str, list[Attempt]] = {}
    for attempt in attempts:
        if (label := chosen_option(attempt.answer, question.choices)) and label not in question.golds:
            found.setdefault(label, []).append(attempt)
    return found


def _by_meaning(question: Question, attempts: Sequence[Attempt]) -> dict[str, list[Attempt]]:
    exact = not question.unanswerable and bool(find_dates(question.gold) or find_amounts(question.gold))
    doubted = (one for one in attempts if one.failed or (exact and _contradicts(question, one.answer)))
    dissenting = [attempt for attempt in doubted if attempt.answer.strip() and not is_abstention(attempt.answer)]
    proposals = sorted((one.answer for one in dissenting if len(one.answer) <= _LONGEST_ANSWER), key=len)
    distinct = list(dict.fromkeys(proposal.strip() for proposal in proposals))
    return {
        proposal: _camp(proposal, dissenting, question)
        for place, proposal in enumerate(distinct)
        if place < _MOST_PROPOSALS or is_figure(proposal)
    }


def _contradicts(question: Question, answer: str) -> bool:
    """A lenient judge accepts a date that is a day out. An answer that is only vaguer contradicts nothing."""
    pairs = (pair for gold in question.golds for pair in ((gold, answer), (answer, gold)))
    return all(mark_fact(fact, text, question.text) == "contradicted" for fact, text in pairs)


def _camp(proposal: str, dissenting: Sequence[Attempt], question: Question) -> list[Attempt]:
    """Those who say what the proposal says. Where even the gold does, it is vague, and they must say no more."""
    camp = [other for other in dissenting if _repeats(other.answer, proposal, question)]
    if any(_repeats(gold, proposal, question) for gold in question.golds):
        return [other for other in camp if _repeats(proposal, other.answer, question)]
    return camp


def _repeats(answer: str, proposal: str, question: Question) -> bool:
    if is_expression(proposal):
        return same_answer(answer, proposal)
    facts = split_facts(question.text, proposal)
    return all(mark_fact(fact, answer, question.text) == "supported" for fact in facts)
