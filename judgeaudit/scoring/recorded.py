"""The verdicts that came with a system's answers, as if a judge had just given them."""

from collections.abc import Sequence

from judgeaudit.judges.rulings import Ruling
from judgeaudit.records import Answer, Outcome, Verdict
from judgeaudit.scoring.grading import _MISSING, Graded, Pair, graded

_OUTCOMES = {True: Outcome.CORRECT, False: Outcome.WRONG, None: Outcome.UNSCORED}
_VERDICTS = {outcome: Verdict(outcome=outcome) for outcome in Outcome} | {
    Outcome.UNSCORED: Verdict.unscored("no readable verdict was recorded")
}


def as_recorded(pairs: Sequence[Pair]) -> list[Graded]:
    has_text = any(answer and answer.text for _, answer in pairs)
    return [
        Graded(question, None, _MISSING)
        if answer is None or (has_text and _was_missing(answer))
        else graded(question, answer, _ruling(answer))
        for question, answer in pairs
    ]


def _ruling(answer: Answer) -> Ruling:
    outcomes = answer.outcomes or [_OUTCOMES[accepted] for accepted in answer.recorded or (None,)]
    return Ruling(tuple(_VERDICTS[outcome] for outcome in outcomes))


def _was_missing(answer: Answer) -> bool:
    """One of our runs writes a missing answer as no text and one `wrong`, however often the rest were judged."""
    return not answer.text and answer.outcomes == (Outcome.WRONG,)
