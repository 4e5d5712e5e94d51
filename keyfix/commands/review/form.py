"""The review form and its guidelines, as `annotations/` has them, and a vote as one filled form."""

from collections.abc import Mapping
from importlib.resources import files
from typing import Literal

import yaml
from pydantic import Field

from judgeaudit.records import Record

GoldVerdict = Literal["ok", "wrong", "ambiguous", "unanswerable", "citation", "drop"]
GOLD_STANDS = frozenset({"ok", "citation"})  # the verdicts that change no score


class Vote(Record):
    """What one person submitted for one item."""

    item: str
    reviewer: str
    expert: bool = False
    verdict: GoldVerdict
    error_type: str | None = None
    corrected_gold: str | None = None
    corrected_question: str | None = None
    corrected_evidence: str | None = None
    note: str | None = None


class FormQuestion(Record):
    """A choice among labels or, with none, free text."""

    name: str
    title: str
    description: str | None = None
    required: bool = False
    labels: dict[str, str] = Field(default_factory=dict)


class Form(Record):
    fields: dict[str, str]  # name: title
    questions: tuple[FormQuestion, ...]
    guidelines: str

    def answers(self, filled: Mapping[str, str | None]) -> dict[str, str]:
        """The questions of this form that were answered with more than spaces."""
        given = {question.name: (filled.get(question.name) or "").strip() for question in self.questions}
        return {name: answer for name, answer in given.items() if answer}


def load_form(expert: bool = False) -> Form:
    """The crowd's form, or the experts', which also shows the votes and can drop a question."""
    form = yaml.safe_load(_read("form.yaml"))
    for question in form["questions"]:
        if (labels := question.pop("expert_labels", None)) and expert:
            question["labels"] |= labels
    return Form(
        fields=form["fields"] | (form["expert_fields"] if expert else {}),
        questions=form["questions"],
        guidelines=(_read("expert-guidelines.md") if expert else "") + _read("guidelines.md"),
    )


def _read(name: str) -> str:
    return files("judgeaudit.annotations").joinpath(name).read_text(encoding="utf-8")
