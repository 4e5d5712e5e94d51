"""One answer, judged with no run folder."""

from collections.abc import Mapping, Sequence
from os import PathLike
from string import ascii_uppercase
from typing import Any, Unpack

from judgeaudit.errors import InputError
from judgeaudit.formats.scales import StatedScale
from judgeaudit.formats.values import as_text, as_texts
from judgeaudit.judges import DEFAULT_JUDGE, AnyJudge, JudgeOptions, Ruling, ScaleOptions, judges_from, require_columns
from judgeaudit.judges.kinds import SecondOpinionOptions
from judgeaudit.llm import CallOptions, Models
from judgeaudit.llm.options import calls_in
from judgeaudit.llm.tasks import wait_for
from judgeaudit.records import UNANSWERABLE_GOLD, Answer, Case, Choice, Question, Verdict
from judgeaudit.scoring.grades import graded
from judgeaudit.signatures import refuse_unknown, with_options

Gold = str | float | Sequence[str]
Judges = AnyJudge | Sequence[AnyJudge]
RubricName = str | PathLike[str] | None


class CheckOptions(SecondOpinionOptions, ScaleOptions, CallOptions, total=False):
    """The case.

    Args:
        unanswerable: Whether the right answer is to decline.
        all_required: Whether the answer must give every gold, and not just one of them.
        choices: A multiple-choice question's options, as a list or by label. The gold is then a label or an option.
        columns: Further values that the rubric or the function names, such as `context`.
    """

    unanswerable: bool | None
    all_required: bool | None
    choices: Sequence[str] | Mapping[str, str] | None
    columns: Mapping[str, Any] | None


@with_options()
def check(
    question: str,
    gold: Gold,
    answer: str,
    judge: Judges = DEFAULT_JUDGE,
    rubric: RubricName = None,
    **options: Unpack[CheckOptions],
) -> Verdict:
    """Judge one answer. Nothing is written but a model's reply, to the cache. A judge of your own may call this.

    Args:
        question: What was asked.
        gold: The right answer, or a list of answers of which any one is right.
        answer: What the system said.
        judge: A judge's name, such as "local" or "openai:MODEL"; a function; or a `Judge`. Several form a panel.
        rubric: For a model judge, a built-in rubric's name or the file that holds a prompt.

    Returns:
        A `Verdict`, with an `outcome` and a `reason`. `correct` is true only where the judge accepted the answer.

    Example:
        judgeaudit.check("Where did Ines move?", "Lisbon", "To Lisbon, in May.").correct
    """
    if judge == DEFAULT_JUDGE and options.get("fallback") is None:  # an event loop would cost more than this verdict
        from judgeaudit.judges.local import local_verdict

        asked, given = _pair(question, gold, answer, options)
        return graded(asked, given, Ruling((local_verdict(asked, given.text),))).ruling.typical
    return wait_for(acheck(question, gold, answer, judge, rubric, **options))


async def acheck(
    question: str,
    gold: Gold,
    answer: str,
    judge: Judges = DEFAULT_JUDGE,
    rubric: RubricName = None,
    **options: Unpack[CheckOptions],
) -> Verdict:
    """Judge one answer without blocking the event loop. It takes the arguments of `check`, and gives its `Verdict`."""
    refuse_unknown(check, options)
    asked, given = _pair(question, gold, answer, options)
    case, scale = Case.of(asked, given), StatedScale(options.get("scale"), options.get("pass_mark"))
    named = JudgeOptions(judge=judge, rubric=rubric, fallback=options.get("fallback"), rule=options.get("rule"))
    async with Models(**calls_in(options)) as models:
        [chosen] = judges_from(named, models, scale)
        require_columns(chosen, [case])
        return graded(asked, given, Ruling((await chosen(case),))).ruling.typical


def _pair(question: str, gold: object, answer: str, options: CheckOptions) -> tuple[Question, Answer]:
    choices, unanswerable = options.get("choices"), bool(options.get("unanswerable"))
    if not isinstance(choices, Mapping):
        choices = dict(zip(ascii_uppercase, () if choices is None else choices, strict=False))
    offered = tuple(Choice(label=as_text(label), text=as_text(text)) for label, text in choices.items())
    golds = as_texts(list(gold) if isinstance(gold, tuple | set) else gold)
    if offered and not unanswerable:
        golds = tuple(_label_of(one, offered) for one in golds)
    asked = Question(
        id="1",
        text=as_text(question),
        golds=golds or (UNANSWERABLE_GOLD if unanswerable else "",),
        all_required=bool(options.get("all_required")),
        unanswerable=unanswerable,
        choices=offered,
    )
    return asked, Answer(text=as_text(answer), where="the answer", extra=dict(options.get("columns") or {}))


def _label_of(gold: str, offered: Sequence[Choice]) -> str:
    by_spelling = {choice.text: choice.label for choice in offered} | {choice.label: choice.label for choice in offered}
    if gold not in by_spelling:
        raise InputError(f"The gold {gold!r} is neither the label nor the text of an option.")
    return by_spelling[gold]
