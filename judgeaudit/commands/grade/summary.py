"""What `grade` reports."""

from collections.abc import Sequence

from judgeaudit.commands.grade.agreement import Agreement, Stability, measure_agreement, measure_stability
from judgeaudit.formats import Joined
from judgeaudit.records import Record
from judgeaudit.scoring.accuracy import Accuracy, measure_accuracy
from judgeaudit.scoring.grades import Graded
from judgeaudit.stats import Rate, bootstrap_mean, question_rate


class Unmatched(Record):
    """The rows and questions that did not pair up one to one."""

    missing: int
    unknown: int
    doubled: int
    removed: int

    @classmethod
    def of(cls, joined: Joined) -> "Unmatched":
        return cls(**{name: len(getattr(joined, name)) for name in cls.model_fields})


class GradeSummary(Accuracy):
    system: str
    unmatched: Unmatched
    facts_supported: Rate | None  # the mean share of a gold's facts that the answer supports
    recorded: Rate | None  # the accuracy by the verdicts that came with the file
    agreement: Agreement | None
    stability: Stability | None


def summarise_grading(system: str, joined: Joined, graded: Sequence[Graded], seed: int) -> GradeSummary:
    supported = [share for item in graded if (share := item.share_supported) is not None]
    recorded = [(item.question, item.recorded_share) for item in graded]
    any_recorded = any(item.answer and item.recorded_share is not None for item in graded)
    return GradeSummary(
        **dict(measure_accuracy(graded, seed)),
        system=system,
        unmatched=Unmatched.of(joined),
        facts_supported=bootstrap_mean(supported, seed, extremes=(0, 1)) if supported else None,
        recorded=question_rate(recorded) if any_recorded else None,
        agreement=measure_agreement(graded),
        stability=measure_stability(graded),
    )
