"""Systems' answers with a verdict each, as the systems' signals need them."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from judgeaudit.judges import Judge
from judgeaudit.llm import Models
from judgeaudit.records import Answer, Question
from judgeaudit.scoring.grading import grade_answers
from keyfix.signals import Attempt

Answered = Sequence[tuple[Question, Answer]]


def recorded_share(answer: Answer) -> float | None:
    readable = [verdict for verdict in answer.recorded if verdict is not None]
    return fmean(readable) if readable else None


async def attempts(systems: Mapping[str, Answered], judge: Judge, models: Models) -> dict[Question, list[Attempt]]:
    """A recorded verdict stands. The judge rules on the answers that have none."""
    made: dict[Question, list[Attempt]] = {}
    for system, answered in sorted(systems.items()):
        unjudged = [(question, answer) for question, answer in answered if recorded_share(answer) is None]
        judged = {item.question.id: item.ruling.share for item in await grade_answers(judge, unjudged, models)}
        for question, answer in answered:
            if (share := judged.get(question.id, recorded_share(answer))) is not None:
                made.setdefault(question, []).append(Attempt(system, answer.text, share))
    return made
