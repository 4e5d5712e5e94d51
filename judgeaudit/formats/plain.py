"""A key of any other layout: a table or a list of rows."""

import hashlib
import re
from collections.abc import Mapping, Sequence

from judgeaudit.errors import InputError
from judgeaudit.formats.choices import CHOICES_NAMES
from judgeaudit.formats.columns import Columns, Row, plain_name
from judgeaudit.formats.contents import read_contents, unused
from judgeaudit.formats.files import Origin
from judgeaudit.formats.gold_forms import FORM_COLUMN, MARKS, GoldReader
from judgeaudit.formats.longmemeval import UNANSWERABLE_SUFFIX
from judgeaudit.formats.values import as_text, as_texts, as_verdict
from judgeaudit.records import UNANSWERABLE_GOLD, UNCATEGORISED, Question

GOLD_NAMES = (
    "golds",
    "gold",
    "golden_answer",
    "gold_answer",
    "ground_truth",
    "gold_answers",
    "answerkey",
    "answer_key",
)
QUESTION_COLUMNS = {
    "id": ("question_id", "id"),
    "question": ("question.stem", "question"),
    "category": ("category", "question_type"),
    "group": ("group",),
    "unanswerable": ("unanswerable",),
    "choices": CHOICES_NAMES,
    FORM_COLUMN: (FORM_COLUMN,),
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
_IN_A_LOG = _USUAL | {"gold": ("gold",)}  # its `answer` is a system's


def is_unanswerable(columns: Columns, row: Row) -> bool:
    """A column that says so decides. Otherwise the category's name does, or LongMemEval's mark on the id."""
    said = as_text(columns.get(row, "unanswerable"))
    if not said:
        category, id_ = (as_text(columns.get(row, field)) for field in ("category", "id"))
        return category.casefold() in _UNANSWERABLE_CATEGORIES or id_.endswith(UNANSWERABLE_SUFFIX)
    if (flag := as_verdict(said)) is None:
        raise InputError(f"{row.where}: unanswerable is {said!r}. Write true or false.")
    return flag


def read_columns(
    origin: Origin, rows: Sequence[Row], mapping: Mapping[str, str], usual: Mapping[str, Sequence[str]]
) -> tuple[Columns, GoldReader]:
    """The columns, and the golds in them. Only beside options do `input` and `subject` have a sure meaning."""
    columns = Columns(origin, rows, mapping, usual)
    golds = GoldReader(origin, columns, rows)
    if golds.has_choices:
        wider = {
            "question": (*usual["question"], "input", "question_stem"),
            "category": (*usual["category"], "subject"),
        }
        return Columns(origin, rows, mapping, {**usual, **wider}), golds
    if "choices" in mapping:
        golds.warnings.append(f"--map choices={mapping['choices']} was not used: it holds no row's options.")
    mapping = {field: column for field, column in mapping.items() if field != "choices"}
    return Columns(origin, rows, mapping, {**usual, "choices": ()}), golds


def passage_id(evidence: str) -> str:
    """Evidence that is given as text is named by its content. A name stays as it is."""
    return evidence if _PASSAGE_ID.fullmatch(evidence) else f"text-{hashlib.sha256(evidence.encode()).hexdigest()[:10]}"


class PlainKey:
    def __init__(self, origin: Origin, mapping: Mapping[str, str]) -> None:
        self.contents = read_contents(origin, mapping, [name for names in _USUAL.values() for name in names])
        self.document, self.rows = self.contents.document, self.contents.rows
        self.columns, self.golds = read_columns(origin, self.rows, mapping, _IN_A_LOG if self.contents.log else _USUAL)
        self.columns.require("question", *([] if self.golds.form == MARKS else ["gold"]))
        self.warnings = [
            *self.contents.warnings,
            *self.golds.warnings,
            *unused(origin, mapping, [*_USUAL, "rows"], "a key"),
        ]
        if fault := self.columns.whole_object("gold"):
            raise InputError(fault)
        self._grouped = len({row.group for row in self.rows}) > 1
        self._categories: dict[str, str] = {}
        self.questions = [self._question(row, position) for position, row in enumerate(self.rows, 1)]

    def account(self) -> dict[str, str]:
        return self.contents.account(self.columns) | self.golds.described()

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
        golds, choices = self.golds.read[position - 1]
        facts = as_texts(self.columns.get(row, "facts"))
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
            choices=choices,
            extra=self.columns.others(row, without=self.golds.options.lettered if choices else ()),
        )
