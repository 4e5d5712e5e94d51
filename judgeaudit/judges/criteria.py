"""Which judges can mark criteria, and how the marks on an answer's criteria add up to one verdict."""

from collections.abc import Iterable, Sequence
from itertools import islice, zip_longest

from judgeaudit.errors import InputError
from judgeaudit.formats.criteria import criterion_questions, is_met
from judgeaudit.judges.kinds import JudgeOptions
from judgeaudit.judges.panel import members_of
from judgeaudit.judges.prompted import ModelJudge
from judgeaudit.judges.protocol import RECORDED, Judge
from judgeaudit.judges.rubric.prompts import Rubric
from judgeaudit.judges.rulings import Ruling, rule_on
from judgeaudit.llm import Models
from judgeaudit.records import Case, Criterion, Outcome, Question, Verdict
from judgeaudit.text.prohibitions import is_prohibition

_NO_MARK = Verdict.unscored("This run has no mark for it.")
_MOST_CREDIT_FIRST = (Outcome.CORRECT, Outcome.UNSCORED, Outcome.UNCERTAIN, Outcome.WRONG, Outcome.ABSTAINED)


def marks_criteria(judge: Judge) -> bool:
    """Tell whether a judge can be asked about a criterion. A prompt that compares an answer with a gold cannot."""
    return all(rubric.reply == "facts" or _names_criterion(rubric) for rubric in _rubrics(judge))


def marks_criteria_alone(judge: Judge) -> bool:
    """Tell whether a judge has a prompt with `{criterion}`, which is sent for each criterion and not for the gold."""
    return any(map(_names_criterion, _rubrics(judge)))


def use_facts_by_default(options: JudgeOptions, questions: Iterable[Question]) -> None:
    """Choose the `facts` rubric where none is named and some criteria have no gold beside them."""
    if not options.get("rubric") and any(question.has_criteria_alone or question.criterion for question in questions):
        options["rubric"] = "facts"


def require_marker(judge: Judge) -> None:
    if not marks_criteria(judge):
        raise InputError(
            f"{judge.id.label} holds an answer to a gold, and cannot mark criteria. "
            "Give --rubric facts, or a prompt that has {criterion}."
        )


def _rubrics(judge: Judge) -> list[Rubric]:
    return [member.rubric for member in members_of(judge) if isinstance(member, ModelJudge)]


def _names_criterion(rubric: Rubric) -> bool:
    return "criterion" in (rubric.general.spelling("gold"), *rubric.general.columns)


async def rule_by_criteria(
    judge: Judge, cases: Sequence[Case], any_credit: Sequence[bool], models: Models, runs: int = 1
) -> list[Ruling]:
    """Do as `rule_on` does, but by its criteria for each case that has no gold.

    Such a case is correct if it has full marks or, where `any_credit` says so, if it earns any points at all.
    """
    asked = [cases_asked(judge, case, lenient) for case, lenient in zip(cases, any_credit, strict=True)]
    flat = [case for own in asked for case in own]
    if any(case.question.criterion for case in flat):
        require_marker(judge)
    in_order, rulings = iter(await rule_on(judge, flat, models, runs)), []
    for case, own, lenient in zip(cases, asked, any_credit, strict=True):
        marks = list(islice(in_order, len(own)))
        if own[0] is case:
            rulings += marks
        else:
            rulings.append(_any_credit(own, marks) if lenient else full_marks(case.question.criteria, marks))
    return rulings


def must_be_earned(criterion: Criterion) -> bool:
    """Tell whether a criterion gives points for something said. A penalty does not, and nor does "Avoids jargon"."""
    return criterion.points > 0 and not is_prohibition(criterion.text)


def cases_asked(judge: Judge, case: Case, any_credit: bool) -> list[Case]:
    """List what a judge is asked about a case. For `any_credit`, only the criteria that must be earned count."""
    if not case.question.has_criteria_alone or judge.id.judge == RECORDED:
        return [case]
    parts = [
        Case(question=part, answer=case.answer, columns=case.columns | part.extra)
        for criterion, part in zip(case.question.criteria, criterion_questions(case.question), strict=True)
        if must_be_earned(criterion) or not any_credit
    ]
    return parts or [case]


def _any_credit(cases: Sequence[Case], rulings: Sequence[Ruling]) -> Ruling:
    def best(run: Sequence[Verdict]) -> Verdict:
        verdict, case = min(zip(run, cases, strict=True), key=lambda one: _MOST_CREDIT_FIRST.index(one[0].outcome))
        reason = f"It is given the points for {case.question.gold!r}. {verdict.reason}".strip()
        return verdict.model_copy(update={"reason": reason}) if verdict.correct else verdict

    return Ruling(tuple(map(best, zip(*(ruling.verdicts for ruling in rulings), strict=True))))


def full_marks(criteria: Sequence[Criterion], rulings: Sequence[Ruling]) -> Ruling:
    """Rule an answer correct if it meets every criterion and incurs no penalty, as if they were a gold's facts."""
    runs = zip_longest(*(ruling.verdicts for ruling in rulings), fillvalue=_NO_MARK)
    return Ruling(tuple(_full_marks(criteria, run) for run in runs))


def _full_marks(criteria: Sequence[Criterion], verdicts: Sequence[Verdict]) -> Verdict:
    if failure := next((verdict for verdict in verdicts if verdict.outcome is Outcome.UNSCORED), None):
        return Verdict.unscored(f"A criterion has no mark: {failure.reason}")
    marks = [(one, is_met(verdict.outcome)) for one, verdict in zip(criteria, verdicts, strict=True) if one.points]
    if lost := sum(met is (one.points < 0) for one, met in marks):
        return Verdict.of(False, f"It loses points on {lost} of {len(criteria)} criteria.")
    if left_open := sum(met is None for _, met in marks):
        return Verdict(
            outcome=Outcome.UNCERTAIN, reason=f"The judge left open {left_open} of {len(criteria)} criteria."
        )
    return Verdict.of(True, "It earns every point.")
