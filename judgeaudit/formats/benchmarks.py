"""What the module of a benchmark provides, and how it writes a corrected question back into its JSON."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from judgeaudit.formats.documents import Document
from judgeaudit.formats.values import like
from judgeaudit.records import Question, Source
from judgeaudit.text import fact_sets

Item = dict[str, Any]


def changed_fields(old: Question, new: Question, gold_field: str, cell: Any) -> Item:
    """Return the fields that a correction sets, except evidence, which each layout cites in its own way."""
    fields: Item = {}
    if new.text != old.text:
        fields |= {"question": new.text, "original_question": new.former_text}
    if new.golds != old.golds or new.unanswerable != old.unanswerable:
        fields[gold_field] = in_place_of(cell, new.golds)
    if new.all_required != old.all_required:
        fields["all_required"] = new.all_required
    if new.unanswerable != old.unanswerable or (new.unanswerable and gold_field in fields):
        fields["unanswerable"] = new.unanswerable
    return fields


def in_place_of(cell: Any, golds: Sequence[str]) -> Any:
    """Return golds in the type and shape of the cell that they replace."""
    if isinstance(cell, list):
        return [like(next(iter(cell), ""), gold) for gold in golds]
    return like(cell, golds[0]) if len(golds) == 1 else [like(cell, gold) for gold in golds]


class Revision:
    """The questions of a corrected key, to be looked up from those of the original."""

    def __init__(self, questions: Iterable[Question]) -> None:
        self._questions = {question.id: question for question in questions}

    def after(self, old: Question) -> Question | None:
        """Return what became of a question, or None if it was dropped."""
        return self._questions.get(old.id)

    def of_list(
        self, items: Sequence[Item], olds: Sequence[Question], evidence_field: str, gold_fields: Sequence[str] = ()
    ) -> list[Item]:
        """Correct a list whose ids are positions. The items after a dropped one are given the ids that they had."""
        kept: list[Item] = []
        for position, (item, old) in enumerate(zip(items, olds, strict=True)):
            if new := self.after(old):
                gold_field = next((field for field in gold_fields if field in item), "answer")
                fields = changed_fields(old, new, gold_field, item.get(gold_field))
                if new.evidence != old.evidence:
                    fields[evidence_field] = [int(id_) if id_.isdecimal() else id_ for id_ in new.evidence]
                if "rubric" in item and new.golds != old.golds:
                    fields["rubric"] = list(fact_sets(new)[0])
                if position != len(kept):
                    fields["question_id"] = item.get("question_id", old.id)
                kept.append(item | fields)
        return kept


@dataclass(frozen=True)
class Benchmark:
    """A key whose records hold whole sources. It is streamed, so each function takes one record and its position."""

    name: str
    recognises: Callable[[Document], bool]
    questions: Callable[[Item, int], list[Question]]
    source: Callable[[Item, int, Path], Source]  # The path is the key's, for a source that lies beside it.
    revised: Callable[[Item, int, Revision], Item | None]
