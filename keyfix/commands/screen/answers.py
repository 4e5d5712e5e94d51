"""Systems' answers with a verdict each, as the systems' signals need them."""

from collections.abc import Mapping, Sequence

from judgeaudit.judges import Judge
from judgeaudit.llm import Models
from judgeaudit.records import Question
from judgeaudit.scoring.grades import Graded, grade_answers
from keyfix.commands.screen.signals import Attempt


async def attempts(
    systems: Mapping[str, Sequence[Graded]], judge: Judge, models: Models
) -> dict[Question, list[Attempt]]:
    """A recorded verdict stands. The judge rules on the answers that have none."""
    made: dict[Question, list[Attempt]] = {}
    for system, recorded in sorted(systems.items()):
        unjudged = [(item.question, item.answer) for item in recorded if item.ruling.share is None]
        for item in [*recorded, *await grade_answers(judge, unjudged, models)]:
            if item.answer and item.ruling.share is not None:
                made.setdefault(item.question, []).append(Attempt(system, item.answer.text, item.ruling.share))
    return made
