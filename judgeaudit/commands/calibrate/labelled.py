"""An answer with a person's label and a judge's ruling."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from judgeaudit.judges import JudgeId, Ruling
from judgeaudit.records import Answer, Outcome, Question
from judgeaudit.scoring.grades import with_users_columns
from judgeaudit.stats import Rate, weighted_rate


@dataclass(frozen=True, slots=True)
class Labelled:
    question: Question
    answer: Answer
    ruling: Ruling

    @property
    def human(self) -> bool:
        return bool(self.answer.human)

    @property
    def weight(self) -> float:
        return self.answer.weight or 1.0

    @property
    def cluster(self) -> str:
        """Answers to one question are alike."""
        return self.question.group or self.question.text or self.question.id

    @property
    def scored(self) -> bool:
        return self.ruling.outcome is not Outcome.UNSCORED

    @property
    def accepted(self) -> bool:
        return self.ruling.outcome is Outcome.CORRECT

    @property
    def disagrees(self) -> bool:
        return self.scored and self.accepted != self.human

    def row(self, judge: JudgeId) -> dict[str, Any]:
        ours = {
            "id": self.answer.id or self.question.id,
            **self.question.columns(),
            "answer": self.answer.text,
            "judge": judge.judge,
            "rubric": judge.rubric,
            **self.ruling.columns(),
            "disagrees": self.disagrees,
        }
        return with_users_columns(ours, self.question, self.answer)


def rate_over(items: Sequence[Labelled], values: Sequence[float], heaviest: float = 0) -> Rate:
    """Each labelled answer is an observation, with the weight that its draw gave it."""
    return weighted_rate(values, [item.weight for item in items], [item.cluster for item in items], heaviest)
