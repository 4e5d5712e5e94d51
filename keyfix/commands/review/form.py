"""The review form and its guidelines, as `annotations/` has them, and a vote as one filled form."""

from typing import Literal

import yaml

from judgeaudit.crowd.forms import Form, read_annotation
from judgeaudit.crowd.votes import Submission

GoldVerdict = Literal["ok", "wrong", "ambiguous", "unanswerable", "citation", "drop"]
GOLD_STANDS = frozenset({"ok", "citation"})  # the verdicts that change no score


class Vote(Submission):
    """What one person submitted for one item."""

    expert: bool = False
    verdict: GoldVerdict
    error_type: str | None = None
    corrected_gold: str | None = None
    corrected_question: str | None = None
    corrected_evidence: str | None = None
    note: str | None = None

    @property
    def seat(self) -> tuple[object, ...]:
        return *super().seat, self.expert


def load_form(expert: bool = False) -> Form:
    """The crowd's form, or the experts', which also shows the votes and can drop a question."""
    form = yaml.safe_load(read_annotation("form.yaml"))
    for question in form["questions"]:
        if (labels := question.pop("expert_labels", None)) and expert:
            question["labels"] |= labels
    return Form(
        name="review",
        fields=form["fields"] | (form["expert_fields"] if expert else {}),
        questions=form["questions"],
        guidelines=(read_annotation("expert-guidelines.md") if expert else "") + read_annotation("guidelines.md"),
        wide_fields=("evidence", "related"),
        part_starts=r"(?:▶ )?\[",
    )
