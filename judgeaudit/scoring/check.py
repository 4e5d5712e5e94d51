"""One answer, judged with no run folder."""

from collections.abc import Mapping, Sequence
from os import PathLike, fspath
from string import ascii_uppercase
from typing import Any, Unpack

from judgeaudit.errors import InputError
from judgeaudit.formats.scales import StatedScale
from judgeaudit.formats.values import as_text, as_texts
from judgeaudit.judges import DEFAULT_JUDGE, AnyJudge, Panel, Ruling, make_judges, require_columns
from judgeaudit.llm import CallOptions, Models
from judgeaudit.llm.loops import wait_for
from judgeaudit.records import UNANSWERABLE_GOLD, Answer, Case, Choice, Question, Verdict
from judgeaudit.scoring.grades import graded


def check(
    question: str,
    gold: str | float | Sequence[str],
    answer: str,
    judge: AnyJudge | Sequence[AnyJudge] = DEFAULT_JUDGE,
    rubric: str | PathLike[str] | None = None,
    *,
    scale: str | None = None,
    pass_mark: float | None = None,
    unanswerable: bool = False,
    choices: Sequence[str] | Mapping[str, str] = (),
    columns: Mapping[str, Any] | None = None,
    **calls: Unpack[CallOptions],
) -> Verdict:
    """Judge one answer. Nothing is written but a model's reply, to the cache. A judge of your own may call this.

    Args:
        question: What was asked.
        gold: The right answer, or a list of answers of which any one is right.
        answer: What the system said.
        judge: A judge's name, such as "local" or "openai:MODEL"; a function; or a `Judge`. Several form a panel.
        rubric: For a model judge, a built-in rubric's name or the file that holds a prompt.
        scale: The marks that the rubric asks for, such as "1-5" or "A=correct,B=wrong".
        pass_mark: The lowest mark that is correct, on a scale of numbers.
        unanswerable: Whether the right answer is to decline.
        choices: A multiple-choice question's options, as a list or by label. The gold is then a label or an option.
        columns: Further values that the rubric or the function names, such as `context`.
        **calls: How models are called, as in `grade`.

    Returns:
        A `Verdict`, with an `outcome` and a `reason`. `correct` is true only where the judge accepted the answer.

    Example:
        judgeaudit.check("Where did Ines move?", "Lisbon", "To Lisbon, in May.").correct
    """
    if judge == DEFAULT_JUDGE:  # it never waits, and an event loop would cost more than its verdict
        from judgeaudit.judges.local import local_verdict

        asked, given = _pair(question, gold, answer, unanswerable, choices, columns)
        return graded(asked, given, Ruling((local_verdict(asked, given.text),))).ruling.typical
    return wait_for(
        acheck(
            question,
            gold,
            answer,
            judge,
            rubric,
            scale=scale,
            pass_mark=pass_mark,
            unanswerable=unanswerable,
            choices=choices,
            columns=columns,
            **calls,
        )
    )


async def acheck(
    question: str,
    gold: str | float | Sequence[str],
    answer: str,
    judge: AnyJudge | Sequence[AnyJudge] = DEFAULT_JUDGE,
    rubric: str | PathLike[str] | None = None,
    *,
    scale: str | None = None,
    pass_mark: float | None = None,
    unanswerable: bool = False,
    choices: Sequence[str] | Mapping[str, str] = (),
    columns: Mapping[str, Any] | None = None,
    **calls: Unpack[CallOptions],
) -> Verdict:
    """Judge one answer without blocking the event loop: the awaitable twin of `check`.

    Args:
        question: What was asked.
        gold: The right answer, or a list of answers of which any one is right.
        answer: What the system said.
        judge: A judge's name, such as "local" or "openai:MODEL"; a function; or a `Judge`. Several form a panel.
        rubric: For a model judge, a built-in rubric's name or the file that holds a prompt.
        scale: The marks that the rubric asks for, such as "1-5" or "A=correct,B=wrong".
        pass_mark: The lowest mark that is correct, on a scale of numbers.
        unanswerable: Whether the right answer is to decline.
        choices: A multiple-choice question's options, as a list or by label. The gold is then a label or an option.
        columns: Further values that the rubric or the function names, such as `context`.
        **calls: How models are called, as in `grade`.

    Returns:
        A `Verdict`, with an `outcome` and a `reason`. `correct` is true only where the judge accepted the answer.

    Example:
        verdict = await judgeaudit.acheck("Where did Ines move?", "Lisbon", "Porto", judge="openai:gpt-5.4-mini")
    """
    asked, given = _pair(question, gold, answer, unanswerable, choices, columns)
    case = Case.of(asked, given)
    specs = judge if isinstance(judge, Sequence) and not isinstance(judge, str) else [judge]
    async with Models(**calls) as models:
        judges = make_judges(specs, [fspath(rubric)] if rubric else [], models, StatedScale(scale, pass_mark))
        chosen = judges[0] if len(judges) == 1 else Panel(judges)
        require_columns(chosen, [case])
        return graded(asked, given, Ruling((await chosen(case),))).ruling.typical


def _pair(
    question: str,
    gold: object,
    answer: str,
    unanswerable: bool,
    choices: Sequence[str] | Mapping[str, str],
    columns: Mapping[str, Any] | None,
) -> tuple[Question, Answer]:
    labelled = choices if isinstance(choices, Mapping) else dict(zip(ascii_uppercase, choices, strict=False))
    options = tuple(Choice(label=as_text(label), text=as_text(text)) for label, text in labelled.items())
    golds = as_texts(list(gold) if isinstance(gold, tuple | set) else gold)
    if options and not unanswerable:
        golds = tuple(_label_of(one, options) for one in golds)
    asked = Question(
        id="1",
        text=as_text(question),
        golds=golds or (UNANSWERABLE_GOLD if unanswerable else "",),
        unanswerable=unanswerable,
        choices=options,
    )
    return asked, Answer(text=as_text(answer), where="the answer", extra=dict(columns or {}))


def _label_of(gold: str, options: Sequence[Choice]) -> str:
    by_spelling = {option.text: option.label for option in options} | {option.label: option.label for option in options}
    if gold not in by_spelling:
        raise InputError(f"The gold {gold!r} is neither the label nor the text of an option.")
    return by_spelling[gold]
