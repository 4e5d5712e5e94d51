"""Holding a judge's marks against people's, criterion by criterion."""

from collections.abc import Sequence
from dataclasses import replace

from judgeaudit.commands.calibrate.summary import Concordance
from judgeaudit.formats.criteria import criterion_id, criterion_rows
from judgeaudit.records import Answer, Outcome, Question


def labelled_criteria(rows: Sequence[tuple[Question, Answer]]) -> list[tuple[Question, Answer]]:
    """Give a row for every criterion, if people marked any. Labels of whole answers are then not used."""
    if not any(marked.human is not None for _, answer in rows for marked in answer.criteria):
        return []
    return [
        (part, replace(own, id=criterion_id(question, number), recorded=tuple(map(_accepted, own.outcomes))))
        for question, answer in rows
        for number, (part, own) in enumerate(criterion_rows(question, answer), 1)
    ]


def errors_on_criteria(judge: Concordance) -> str:
    met, unmet = judge.right, judge.wrong
    left_open = f", and leaves {left:,} open" if (left := met.left_open + unmet.left_open) else ""
    return (
        f"marks as met {met.accepted:,} of the {met.total:,} that are labelled met and {unmet.accepted:,} of the "
        f"{unmet.total:,} that are not{left_open}"
    )


def _accepted(outcome: Outcome) -> bool | None:
    """A mark that a run left open counts as not accepted, as it did when the judge gave it."""
    return None if outcome is Outcome.UNSCORED else outcome is Outcome.CORRECT
