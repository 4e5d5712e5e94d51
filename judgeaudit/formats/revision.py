"""How a corrected question is written into the JSON object that it was read from."""

from collections.abc import Iterable, Sequence
from typing import Any

from judgeaudit.formats.values import like
from judgeaudit.records import Question
from judgeaudit.text import fact_sets

Item = dict[str, Any]


def changed_fields(old: Question, new: Question, gold_field: str, cell: Any) -> Item:
    """The fields to set, evidence apart: each layout cites in its own way. A gold keeps the type of its `cell`."""
    fields: Item = {}
    if new.text != old.text:
        fields |= {"question": new.text, "original_question": new.former_text}
    if new.golds != old.golds or new.unanswerable != old.unanswerable:
        fields[gold_field] = in_place_of(cell, new.golds)
    if new.unanswerable != old.unanswerable or (new.unanswerable and gold_field in fields):
        fields["unanswerable"] = new.unanswerable
    return fields


def in_place_of(cell: Any, golds: Sequence[str]) -> Any:
    if isinstance(cell, list):
        return [like(next(iter(cell), ""), gold) for gold in golds]
    return like(cell, golds[0]) if len(golds) == 1 else [like(cell, gold) for gold in golds]


class Revision:
    """What became of each question of a key."""

    def __init__(self, questions: Iterable[Question]) -> None:
        self._questions = {question.id: question for question in questions}

    def after(self, old: Question) -> Question | None:
        return self._questions.get(old.id)

    def of_list(
        self, items: Sequence[Item], olds: Sequence[Question], evidence_field: str, gold_fields: Sequence[str] = ()
    ) -> list[Item]:
        """A list whose ids are positions: the items after a dropped one are given the ids that they had."""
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
