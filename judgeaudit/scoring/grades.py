"""A system's answers, judged."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from judgeaudit.judges import Judge, Ruling, rule_on
from judgeaudit.llm import Models
from judgeaudit.records import Answer, Case, Outcome, Question, Verdict
from judgeaudit.stats import Bounds
from judgeaudit.text import is_abstention

Pair = tuple[Question, Answer | None]

NO_ANSWER = Ruling((Verdict.of(False, "No answer was given."),))


@dataclass(frozen=True, slots=True)
class Graded:
    question: Question
    answer: Answer | None
    ruling: Ruling

    @property
    def bounds(self) -> Bounds:
        """What the answer earns at least and at most. Rates and differences of these become ranges where they must."""
        question, answer, scored = self.question, self.answer, self.ruling.scored
        texts = tuple(attempt.text for attempt in answer.attempts) if answer else ()
        subject = (question.text, question.gold, question.unanswerable, texts) if any(texts) else None
        if not scored:
            return Bounds(0.0, 1.0, scored=False, subject=subject)
        correct, uncertain = scored.count(Outcome.CORRECT), scored.count(Outcome.UNCERTAIN)
        return Bounds(correct / len(scored), (correct + uncertain) / len(scored), subject=subject)

    @property
    def share_supported(self) -> float | None:
        """The share of the gold's facts that the answer supports, where the judge marks facts."""
        runs = [verdict.facts for verdict in self.ruling.verdicts if verdict.facts]
        return fmean([fmean([fact.mark == "supported" for fact in facts]) for facts in runs]) if runs else None

    @property
    def recorded_share(self) -> float | None:
        """The share of the file's own verdicts that accepted the answer."""
        if self.answer is None:
            return 0.0
        readable = [verdict for verdict in self.answer.recorded if verdict is not None]
        return fmean(readable) if readable else None

    def row(self) -> dict[str, Any]:
        """A line of cases.jsonl. `formats.read_results` reads it back."""
        answer = self.answer
        ours = {
            "id": self.question.id,
            **self.question.columns(),
            "answer": answer and answer.text,
            **self.ruling.columns(),
            "share_supported": self.share_supported,
            "latency_ms": answer and answer.latency_ms,
            "tokens": answer and answer.tokens,
            "cost": answer and answer.cost,
        }
        return with_users_columns(ours, self.question, answer)


def with_users_columns(row: dict[str, Any], question: Question, answer: Answer | None) -> dict[str, Any]:
    """A column that has the name of one of ours is kept as `input_NAME`."""
    theirs = dict(question.extra)
    if answer:
        fields = {
            "human": answer.human,
            "human_mark": answer.human_mark,
            "human_unsure": answer.human_unsure or None,
            "draw_weight": answer.weight,
            "tier": answer.tier,
            "retrieved": answer.retrieved,
        }
        row = row | {name: value for name, value in fields.items() if value is not None}
        theirs |= answer.extra
    return row | {f"input_{name}" if name in row else name: value for name, value in theirs.items()}


async def grade_answers(judge: Judge, pairs: Sequence[Pair], models: Models, runs: int = 1) -> list[Graded]:
    """Judge every answer. One that is missing is wrong, and costs no call."""
    cases = [Case.of(question, answer) for question, answer in pairs if answer]
    rulings = iter(await rule_on(judge, cases, models, runs))
    return [graded(question, answer, next(rulings) if answer else NO_ANSWER) for question, answer in pairs]


def graded(question: Question, answer: Answer | None, ruling: Ruling) -> Graded:
    """The judge's `correct` stands: only a `wrong` can become `abstained`."""
    if answer and Outcome.WRONG in ruling.scored and is_abstention(answer.text):
        abstained = {"outcome": Outcome.ABSTAINED}
        ruling = Ruling(
            tuple(run.model_copy(update=abstained) if run.outcome is Outcome.WRONG else run for run in ruling.verdicts)
        )
    return Graded(question, answer, ruling)
