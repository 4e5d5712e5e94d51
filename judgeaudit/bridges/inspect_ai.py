"""Any of our judges as a scorer for Inspect."""

from collections.abc import Sequence
from os import PathLike, fspath
from typing import TYPE_CHECKING, Unpack

from judgeaudit.errors import InputError
from judgeaudit.judges import DEFAULT_JUDGE, AnyJudge
from judgeaudit.judges.inspect_scorers import require_inspect
from judgeaudit.llm import CallOptions
from judgeaudit.records import Outcome, Verdict
from judgeaudit.scoring.check import acheck

if TYPE_CHECKING:
    from inspect_ai.scorer import Score, Scorer

_OF_A_WHOLE_RUN = ("max_cost", "batch", "dry_run", "cluster", "concurrency")


def inspect_scorer(
    judge: AnyJudge | Sequence[AnyJudge] = DEFAULT_JUDGE,
    rubric: str | PathLike[str] | None = None,
    *,
    scale: str | None = None,
    pass_mark: float | None = None,
    **calls: Unpack[CallOptions],
) -> "Scorer":
    """Score an Inspect evaluation with one of our judges.

    A sample's `target` is the gold, and its `metadata` fills a rubric's placeholders. A sample with
    `metadata={"unanswerable": True}` is right to decline.

    Args:
        judge: A judge's name, such as "local" or "openai:MODEL"; a function; or a `Judge`. Several form a panel.
        rubric: For a model judge, a built-in rubric's name or the file that holds a prompt.
        scale: The marks that the rubric asks for, such as "1-5" or "A=correct,B=wrong".
        pass_mark: The lowest mark that is correct, on a scale of numbers.
        **calls: How each call is made: `cache`, `no_cache`, `timeout`, `max_tokens` and `reasoning_effort`.

    Returns:
        A scorer that gives C, I or, for an abstention, N. An answer with no verdict is left out of the metrics.

    Example:
        Task(dataset=samples, scorer=judgeaudit.inspect_scorer("openai:gpt-5.4-mini", "strict"))
    """
    require_inspect()
    from inspect_ai.scorer import Score, Scorer, Target, accuracy, scorer, stderr
    from inspect_ai.solver import TaskState

    if option := next((name for name in _OF_A_WHOLE_RUN if calls.get(name) is not None), None):
        raise InputError(f"A scorer judges one answer at a time, so it takes no {option}. Use `grade` on the log.")

    async def score(state: TaskState, target: Target) -> Score:
        answer = state.output.completion
        verdict = await acheck(
            state.input_text,
            list(target),
            answer,
            judge,
            rubric,
            scale=scale,
            pass_mark=pass_mark,
            unanswerable=state.metadata.get("unanswerable") is True,
            choices=[choice.value for choice in sorted(state.choices, key=lambda choice: choice.original_position)],
            columns=state.metadata,
            **calls,
        )
        return _score(verdict, answer)

    @scorer(metrics=[accuracy(), stderr()], name="judgeaudit")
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
