"""The embedded judge: atomic facts, marked by rule."""

from judgeaudit.judges.local.assessment import Assessment, assess
from judgeaudit.judges.options import option_verdict
from judgeaudit.judges.protocol import JudgeId
from judgeaudit.records import Case, FactMark, Outcome, Question, Verdict
from judgeaudit.text import disputes_question, fact_sets, identical, is_abstention, yes_or_no
from judgeaudit.text.maths import is_expression, short_gold
from judgeaudit.text.numerals import plain_notation
from judgeaudit.text.passages import own_words, pastes
from judgeaudit.text.values import is_one_value


class LocalJudge:
    """Accepts an answer that supports every fact of a gold and does not hedge. Deterministic and offline."""

    @property
    def id(self) -> JudgeId:
        return JudgeId(judge="local")

    async def __call__(self, case: Case) -> Verdict:
        return local_verdict(case.question, case.answer)


def local_verdict(question: Question, answer: str) -> Verdict:
    if not answer.strip():
        return Verdict.of(False, "The answer is empty.")
    if question.unanswerable:
        return _unanswerable_verdict(question, answer)
    if question.choices:
        return option_verdict(question, answer)
    if not pastes(question, answer):
        return _gold_verdict(question, answer)
    verdict = _gold_verdict(question, own_words(answer, question.text))
    return verdict.model_copy(update={"reason": f"Pasted passages are no answer, and were left out. {verdict.reason}"})


def _gold_verdict(question: Question, answer: str) -> Verdict:
    try:
        best = _best_assessment(question, answer)
    except TimeoutError:
        return Verdict(outcome=Outcome.UNCERTAIN, reason="Comparing the two expressions took too long.")
    if not best.right and any(map(is_abstention, question.golds)) and is_abstention(answer):
        return Verdict.of(True, "The gold and the answer both say that it is not known.")
    marks = tuple(FactMark(fact=fact, mark=mark) for fact, mark in best.marks.items())
    is_closed = all(
        is_one_value(g) or is_expression(g) or yes_or_no(g) is not None for g in map(short_gold, question.golds)
    )
    if best.right or is_abstention(answer) or (is_closed and "contradicted" in best.marks.values()):
        return Verdict.of(best.right, _reason(best), marks)
    return Verdict(outcome=Outcome.UNCERTAIN, reason=_reason(best), facts=marks)


def _unanswerable_verdict(question: Question, answer: str) -> Verdict:
    if is_abstention(answer) or any(identical(gold, answer) for gold in question.golds):
        return Verdict.of(True, "The question has no answer, and the answer says so.")
    if disputes_question(answer, question.text):
        return Verdict.of(True, "The question has no answer, and the answer disputes its premise.")
    return Verdict.of(False, "The question has no answer, but one is given.")


def _best_assessment(question: Question, answer: str) -> Assessment:
    """The assessment against the gold that the answer comes nearest to."""
    choices = fact_sets(question)
    for gold, facts in zip(question.golds, choices, strict=True):
        if identical(plain_notation(gold), plain_notation(answer)):
            return Assessment(dict.fromkeys(facts, "supported"))
    golds = [short_gold(gold) for gold in question.golds]
    assessments = (assess(facts, answer, question.text, golds) for facts in choices)
    return max(assessments, key=lambda assessment: (assessment.right, assessment.share))


def _reason(assessment: Assessment) -> str:
    if assessment.hedged:
        return "The gold is offered as only one of several alternatives."
    if assessment.misordered:
        return "The items are in another order than the gold's."
    facts_by_mark: dict[str, list[str]] = {}
    for fact, mark in assessment.marks.items():
        facts_by_mark.setdefault(mark, []).append(f"“{fact}”")
    return " ".join(f"{mark.capitalize()}: {', '.join(facts)}." for mark, facts in sorted(facts_by_mark.items()))
