"""The embedded judge: atomic facts, marked by rule."""

from judgeaudit.facts import is_abstention, mark_fact, split_facts
from judgeaudit.judges.protocol import JudgeId
from judgeaudit.records import Case, FactMark, Verdict


class LocalJudge:
    id = JudgeId(judge="local")

    async def __call__(self, case: Case) -> Verdict:
        question = case.question
        if question.unanswerable:
            return Verdict.of(is_abstention(case.answer) or case.answer in question.golds, "It is unanswerable.")
        for gold in question.golds:
            facts = question.facts or split_facts(question.text, gold)
            marks = tuple(FactMark(fact=fact, mark=mark_fact(fact, case.answer, question.text)) for fact in facts)
            if case.answer == gold or all(mark.mark == "supported" for mark in marks):
                return Verdict.of(True, "Every fact is supported.", marks)
        return Verdict.of(False, "Not every fact is supported.", marks)
