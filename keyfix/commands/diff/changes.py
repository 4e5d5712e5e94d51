"""The differences between two keys that can change a score. A citation cannot."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from judgeaudit.records import Key, Question
from keyfix.corrections import Correction

UNSPECIFIED = "unspecified"

Kind = Literal["fixed", "dropped", "reworded"]


@dataclass(frozen=True, slots=True)
class Change:
    kind: Kind
    original: Question
    corrected: Question  # the original again, where it was dropped
    error_type: str
    found_by: str

    @property
    def removes(self) -> bool:
        """An old answer does not answer a new question."""
        return self.kind != "fixed"


def score_changes(original: Key, corrected: Key, reasons: Mapping[str, Correction]) -> dict[str, Change]:
    """By the question's id. The keys say what changed, and the corrections why."""
    after = {question.id: question for question in corrected.questions}
    changes = {}
    for before in original.questions:
        if kind := _kind(before, after.get(before.id)):
            why = reasons.get(before.id)
            error_type, found_by = (why.error_type, why.found_by) if why else (None, None)
            changes[before.id] = Change(
                kind,
                before,
                after.get(before.id, before),
                (error_type or UNSPECIFIED).casefold(),
                found_by or UNSPECIFIED,
            )
    return changes


def _kind(before: Question, after: Question | None) -> Kind | None:
    if after is None:
        return "dropped"
    if before.text_with_choices.split() != after.text_with_choices.split():
        return "reworded"
    return None if _standard(before) == _standard(after) else "fixed"


def _standard(question: Question) -> tuple[object, ...]:
    """What an answer is held to."""
    return set(question.golds), question.unanswerable, set(question.facts)
