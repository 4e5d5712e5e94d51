"""A key of any other layout: a table or a list of rows."""

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path

from judgeaudit.errors import InputError
from judgeaudit.formats.columns import Columns, Row, plain_name
from judgeaudit.formats.longmemeval import UNANSWERABLE_SUFFIX
from judgeaudit.formats.rows import Document, read_document, rows_of
from judgeaudit.formats.values import as_text, as_texts, as_verdict
from judgeaudit.records import UNANSWERABLE_GOLD, UNCATEGORISED, Question

GOLD_NAMES = ("golds", "gold", "golden_answer", "gold_answer", "ground_truth")
QUESTION_COLUMNS = {
    "id": ("question_id", "id"),
    "question": ("question",),
    "category": ("category", "question_type"),
    "group": ("group",),
    "unanswerable": ("unanswerable",),
}

_PASSAGE_ID = re.compile(r"text-[0-9a-f]{10}")
_UNANSWERABLE_CATEGORIES = ("unanswerable", "abstention")
_USUAL = {
    **QUESTION_COLUMNS,
    "gold": (*GOLD_NAMES, "answer", "answers"),
    "evidence": ("evidence",),
    "facts": ("facts",),
    "original_question": ("original_question",),
}


def is_unanswerable(columns: Columns, row: Row) -> bool:
    """A column that says so decides. Otherwise the category's name does, or LongMemEval's mark on the id."""
    said = as_text(columns.get(row, "unanswerable"))
    if not said:
        category, id_ = (as_text(columns.get(row, field)) for field in ("category", "id"))
        return category.casefold() in _UNANSWERABLE_CATEGORIES or id_.endswith(UNANSWERABLE_SUFFIX)
    if (flag := as_verdict(said)) is None:
        raise InputError(f"{row.where}: unanswerable is {said!r}. Write true or false.")
    return flag


def passage_id(evidence: str) -> str:
    """Evidence that is given as text is named by its content. A name stays as it is."""
    return evidence if _PASSAGE_ID.fullmatch(evidence) else f"text-{hashlib.sha256(evidence.encode()).hexdigest()[:10]}"


class PlainKey:
    def __init__(self, path: Path, mapping: Mapping[str, str]) -> None:
        expected = [*mapping.values(), *(name for names in _USUAL.values() for name in names)]
        self.document: Document = read_document(path, expected)
        self.rows = rows_of(path, self.document, mapping.get("rows"))
        self.columns = Columns(path, self.rows, mapping, _USUAL)
        self.columns.require("question", "gold")
        if fault := self.columns.whole_object("gold"):
            raise InputError(fault)
        self._grouped = len({row.group for row in self.rows}) > 1
        self._categories: dict[str, str] = {}
        self.questions = [self._question(row, position) for position, row in enumerate(self.rows, 1)]

    def passages(self, row: Row) -> dict[str, str]:
        """The text in the `evidence` column is all the source that there is."""
        texts = as_texts(self.columns.get(row, "evidence"))
        return {passage_id(text): text for text in texts}

    def _question(self, row: Row, position: int) -> Question:
        def text(field: str) -> str:
            return as_text(self.columns.get(row, field))

        id_ = text("id") if "id" in self.columns else str(position)
        if not id_ or not text("question"):
            raise InputError(f"{row.where}: the {'question' if id_ else 'id'} is empty. Fill it in, or remove the row.")
        unanswerable = is_unanswerable(self.columns, row)
        category = text("category") or UNCATEGORISED
        golds, facts = (as_texts(self.columns.get(row, field)) for field in ("gold", "facts"))
        return Question(
            id=id_,
            text=text("question"),
            golds=golds or (UNANSWERABLE_GOLD if unanswerable else "",),
            category=self._categories.setdefault(plain_name(category), category),
            group=text("group") or (row.group if self._grouped else None),
            evidence=tuple(self.passages(row)),
            unanswerable=unanswerable,
            facts=(facts,) * len(golds) if facts else (),
            former_text=text("original_question") or None,
        )
