"""What a reviewer is shown of one answer, criterion or pair. It holds no system, no verdict and no stratum."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judgeaudit.crowd import Page, digest
from judgeaudit.errors import InputError
from judgeaudit.formats.columns import plain_name
from judgeaudit.formats.values import as_texts
from judgeaudit.records import Answer, Case, Question
from judgeaudit.runs.systems import System

# With no gold, an answer is judged against what the system was given. With one, that could give the system away.
_GIVEN = ("context", "contexts", "retrieved", "source", "document", "passage", "passages", "article", "evidence")
# A column with one of these in its name tells who answered, or what a judge or a person made of the answer.
_TELLING = (
    *("system", "model", "agent", "provider", "judge", "grade", "verdict", "score", "rating", "label", "correct"),
    *("reason", "rationale", "explanation", "critique", "feedback", "confidence", "decided", "eval"),
)
_VERDICTS = 2
_EMPTY = "(The answer is empty.)"


class Exhibit(NamedTuple):
    """What one page is about. Where that is a criterion, the question carries it."""

    question: Question
    answer: Answer
    rival: str | None = None  # In a pair, this answer is shown second.


def question_digest(question: Question) -> str:
    return digest(question.group, question.text_with_choices, question.golds, question.all_required)


def record_id(question: Question, answer: Answer | None, rival: str | None = None) -> str:
    """Name an answer by all that its label depends on, so that the label holds for as long as those do."""
    text = " ".join(answer.text.split()) if answer else ""
    given = "" if question.gold or not answer else _texts(question, answer, _GIVEN)
    required = ["all required"] if question.all_required else []
    beside = [] if rival is None else [rival.split()]
    return digest(question.group, question.text_with_choices, question.golds, text, given, *required, *beside)


def page_of(exhibit: Exhibit, cited: str | None, show: Sequence[str]) -> Page:
    """Write a page. `cited` is the evidence that the key gives, and `show` names further columns."""
    question, answer, rival = exhibit
    usual = ["evidence"] * (not cited) if question.gold else _GIVEN
    asked = f"(Asked on {question.asked_on}.) " if question.asked_on else ""
    unanswerable = "(The key calls this question unanswerable.) " * question.unanswerable
    gold = unanswerable + question.gold_with_choices if question.gold.strip() else ""
    text, evidence = answer.text or _EMPTY, [cited, _texts(question, answer, [*show, *usual])]
    if rival is not None:
        own, evidence = {"answer_a": text, "answer_b": rival or _EMPTY}, [gold and f"Gold: {gold}", *evidence]
    elif question.criterion:
        gold = _texts(question, answer, ["gold"])
        own, evidence = {"criterion": question.criterion.text, "answer": text}, [gold and f"Gold: {gold}", *evidence]
    else:
        own = {"gold": gold or "(There is no gold.)", "answer": text}
    return {
        "question": asked + (question.text_with_choices.strip() or "(The question is empty.)"),
        "evidence": "\n\n".join(filter(None, evidence)) or "(None.)",
        **own,
    }


def check_shown(system: System, show: Sequence[str]) -> None:
    """Refuse a column for --show that is not there, or that would tell reviewers the system or the verdict."""
    answered = [(item, _columns(item.question, item.answer)) for item in system.graded if item.answer and show]
    for name in show:
        cells = [(" ".join(as_texts(columns.get(plain_name(name)))), item) for item, columns in answered]
        values = {text for text, _ in cells}
        with_verdicts = {(text, item.ruling.outcome) for text, item in cells}
        # Whatever its name, a column of one value marks the system, and one of two may be the verdict again.
        is_a_mark = len(values) == 1 or len(values) == len(with_verdicts) == _VERDICTS
        gives_away = is_a_mark and any(values) and len(cells) > _VERDICTS and plain_name(name) not in _GIVEN
        if gives_away or any(word in plain_name(name) for word in _TELLING):
            raise InputError(
                f"--show {name} could tell reviewers the system or what a judge made of the answer, which would bias "
                "their labels. Leave it out. If it holds only what the system was given, rename it to `context`."
            )
        if not any(values):
            raise InputError(f"{system.results.path} has no column {name!r} for --show.")


def _columns(question: Question, answer: Answer) -> Mapping[str, object]:
    """Return a row's columns. People get a run's `evidence` as it was written for them, not as a prompt has it."""
    columns = Case.of(question, answer).columns | answer.extra
    return {plain_name(name): value for name, value in columns.items()}


def _texts(question: Question, answer: Answer, names: Sequence[str]) -> str:
    columns = _columns(question, answer) if names else {}
    texts = (text for name in names for text in as_texts(columns.get(plain_name(name))))
    return "\n\n".join(dict.fromkeys(texts))
