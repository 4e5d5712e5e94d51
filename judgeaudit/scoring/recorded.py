"""The verdicts that came with a system's answers, as if a judge had just given them."""

from collections.abc import Sequence

from judgeaudit.judges import Ruling
from judgeaudit.records import Answer, Outcome, Verdict
from judgeaudit.scoring.grades import NO_ANSWER, Graded, Pair, graded

_OUTCOMES = {True: Outcome.CORRECT, False: Outcome.WRONG, None: Outcome.UNSCORED}
_VERDICTS = {outcome: Verdict(outcome=outcome) for outcome in Outcome} | {
    Outcome.UNSCORED: Verdict.unscored("no readable verdict was recorded")
}


def as_recorded(pairs: Sequence[Pair]) -> list[Graded]:
    return [graded(question, answer, _ruling(answer) if answer else NO_ANSWER) for question, answer in pairs]


def _ruling(answer: Answer) -> Ruling:
    outcomes = answer.outcomes or [_OUTCOMES[accepted] for accepted in answer.recorded or (None,)]
    verdicts = [_VERDICTS[outcome] for outcome in outcomes]
    if answer.marks:
        verdicts = [one.model_copy(update={"mark": mark}) for one, mark in zip(verdicts, answer.marks, strict=True)]
    return Ruling(tuple(verdicts))
