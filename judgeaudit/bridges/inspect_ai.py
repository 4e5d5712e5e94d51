"""Any of our judges as a scorer for Inspect."""

from collections.abc import Sequence
from os import PathLike, fspath
from statistics import fmean
from typing import TYPE_CHECKING, Unpack

from judgeaudit.judges import DEFAULT_JUDGE, AnyJudge, ScaleOptions
from judgeaudit.judges.inspect_scorers import require_inspect
from judgeaudit.judges.kinds import SecondOpinionOptions
from judgeaudit.llm import CallOptions
from judgeaudit.records import Outcome, Verdict
from judgeaudit.scoring.check import acheck
from judgeaudit.signatures import with_options

if TYPE_CHECKING:
    from inspect_ai.scorer import Score, Scorer

_OF_A_WHOLE_RUN = ("max_cost", "batch", "dry_run", "cluster", "concurrency")  # A scorer sees one answer at a time.


class ScorerOptions(SecondOpinionOptions, ScaleOptions, CallOptions, total=False):
    """The options of `check` that are the same for every sample."""


@with_options(without=_OF_A_WHOLE_RUN)
def inspect_scorer(
    judge: AnyJudge | Sequence[AnyJudge] = DEFAULT_JUDGE,
    rubric: str | PathLike[str] | None = None,
    **options: Unpack[ScorerOptions],
) -> "Scorer":
    """Score an Inspect evaluation with one of our judges.

    A sample's `target` is the gold, and its `metadata` fills a rubric's placeholders. A sample with
    `metadata={"unanswerable": True}` is right to decline.

    Args:
        judge: A judge's name, such as "local" or "openai:MODEL"; a function; or a `Judge`. Several form a panel.
        rubric: For a model judge, a built-in rubric's name or the file that holds a prompt.

    Returns:
        A scorer that gives C, I or, for an abstention, N. An answer with no verdict is left out of the metrics.
        An uncertain one is I, so `accuracy` is the lower end of a range and `accuracy_with_uncertain` the upper.

    Example:
        Task(dataset=samples, scorer=judgeaudit.inspect_scorer("openai:gpt-5.4-mini", "strict"))
    """
    require_inspect()
    from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, accuracy, metric, scorer, stderr
    from inspect_ai.solver import TaskState

    async def score(state: TaskState, target: Target) -> Score:
        answer = state.output.completion
        verdict = await acheck(
            state.input_text,
            list(target),
            answer,
            judge,
            rubric,
            unanswerable=state.metadata.get("unanswerable") is True,
            choices=[choice.value for choice in sorted(state.choices, key=lambda choice: choice.original_position)],
            columns=state.metadata,
            **options,
        )
        return _score(verdict, answer)

    @metric(scores="unreduced")
    def accuracy_with_uncertain() -> Metric:
        def share(scores: list[SampleScore]) -> float:
            outcomes = [(one.score.metadata or {}).get("outcome") for one in scores]
            return fmean([outcome in (Outcome.CORRECT, Outcome.UNCERTAIN) for outcome in outcomes] or [0.0])

        return share

    @scorer(metrics=[accuracy(), accuracy_with_uncertain(), stderr()], name="judgeaudit")
    def recorded_in_the_log(judge: str, rubric: str | None) -> Scorer:
        return score

    return recorded_in_the_log(getattr(judge, "__name__", str(judge)), fspath(rubric) if rubric else None)


def _score(verdict: Verdict, answer: str) -> "Score":
    from inspect_ai.scorer import CORRECT, INCORRECT, NOANSWER, Score

    details = {"outcome": verdict.outcome.value}
    if verdict.outcome is Outcome.UNSCORED:
        return Score.unscored(reason="grader_failed", answer=answer, explanation=verdict.reason, metadata=details)
    value = {Outcome.CORRECT: CORRECT, Outcome.ABSTAINED: NOANSWER}.get(verdict.outcome, INCORRECT)
    return Score(value=value, answer=answer, explanation=verdict.reason, metadata=details)
