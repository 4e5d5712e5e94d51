"""What a reviewer is shown of one answer: no system, no verdict and no stratum."""

from collections.abc import Sequence

from judgeaudit.crowd.forms import Page, digest
from judgeaudit.formats.columns import plain_name
from judgeaudit.formats.values import as_texts
from judgeaudit.records import Case
from judgeaudit.scoring.grades import Graded

# With no gold, an answer is judged against what the system was given. With one, that could give the system away.
_GIVEN = ("context", "contexts", "retrieved", "source", "document", "passage", "passages", "article", "evidence")


def record_id(item: Graded) -> str:
    question, answer = item.question, item.answer.text if item.answer else ""
    given = "" if question.gold else _columns(item, _GIVEN)
    return digest(question.group, question.text_with_choices, question.golds, " ".join(answer.split()), given)


def page_of(item: Graded, cited: str | None, show: Sequence[str]) -> Page:
    """`cited` is the text of the passages that the key cites, and `show` names further columns."""
    question = item.question
    usual = ["evidence"] * (not cited) if question.gold else _GIVEN
    asked = f"(Asked on {question.asked_on}.) " if question.asked_on else ""
    unanswerable = "(The key calls this question unanswerable.) " * question.unanswerable
    return {
        "question": asked + (question.text_with_choices.strip() or "(The question is empty.)"),
        "gold": unanswerable + question.gold_with_choices if question.gold.strip() else "(There is no gold.)",
        "evidence": "\n\n".join(filter(None, [cited, _columns(item, [*show, *usual])])) or "(None.)",
        "answer": (item.answer and item.answer.text) or "(The answer is empty.)",
    }


def columns_of(item: Graded) -> dict[str, object]:
    columns = Case.of(item.question, item.answer).columns if item.answer else {}
    return {plain_name(name): value for name, value in columns.items()}


def _columns(item: Graded, names: Sequence[str]) -> str:
    columns = columns_of(item) if names else {}
    texts = (text for name in names for text in as_texts(columns.get(plain_name(name))))
    return "\n\n".join(dict.fromkeys(texts))
