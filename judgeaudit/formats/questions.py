"""Rows into questions: a key that is a table, a list in JSON or the log of a harness."""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence

from judgeaudit.errors import InputError
from judgeaudit.formats.choices import CHOICES_NAMES, FORM_COLUMN, MARKS, GoldReader
from judgeaudit.formats.columns import Columns, Row, plain_name, unused
from judgeaudit.formats.criteria import CRITERIA_NAMES, criteria_columns, has_weighted_criteria, row_criteria
from judgeaudit.formats.documents import Document
from judgeaudit.formats.files import Origin, origin_of
from judgeaudit.formats.longmemeval import UNANSWERABLE_SUFFIX
from judgeaudit.formats.readers import read_contents
from judgeaudit.formats.values import as_text, as_texts, as_verdict, some
from judgeaudit.records import UNANSWERABLE_GOLD, UNCATEGORISED, Key, Question
from judgeaudit.text.questions import read_question

GOLD_NAMES = (
    *("golds", "gold", "golden_answer", "gold_answer", "ground_truth", "gold_answers"),
    *("answerkey", "answer_key", "target"),
)
REPLY_NAMES = ("generated_answer", "hypothesis", "response", "prediction", "prediction_text")
QUESTION_COLUMNS = {
    "id": ("question_id", "id"),
    "question": ("question.stem", "question", "input"),
    "category": ("category", "question_type"),
    "group": ("group",),
    "unanswerable": ("unanswerable",),
    "all_required": ("all_required",),
    "choices": CHOICES_NAMES,
    "criteria": CRITERIA_NAMES,
    FORM_COLUMN: (FORM_COLUMN,),
}

_SERIAL_DAYS = range(10_000, 73_051)  # A spreadsheet counts the days of 1927 to 2099 so.
_PASSAGE_ID = re.compile(r"text-[0-9a-f]{10}")
_UNANSWERABLE_CATEGORIES = ("unanswerable", "abstention")
_USUAL = {
    **QUESTION_COLUMNS,
    "gold": (*GOLD_NAMES, "answer", "answers"),
    "evidence": ("evidence",),
    "facts": ("facts",),
    "original_question": ("original_question",),
}
KEY_COLUMNS = [name for names in _USUAL.values() for name in names]


def is_unanswerable(columns: Columns, row: Row) -> bool:
    """Tell from a row's `unanswerable` cell, or else from its category or LongMemEval's mark on its id."""
    if (said := read_flag(columns, row, "unanswerable")) is not None:
        return said
    category, id_ = (as_text(columns.get(row, field)) for field in ("category", "id"))
    return category.casefold() in _UNANSWERABLE_CATEGORIES or id_.endswith(UNANSWERABLE_SUFFIX)


def read_flag(columns: Columns, row: Row, field: str) -> bool | None:
    """Read a cell that says true or false. Return None if it is blank."""
    said = as_text(columns.get(row, field))
    if said and as_verdict(said) is None:
        raise InputError(f"{row.where}: {field} is {said!r}. Write true or false.")
    return as_verdict(said)


def read_columns(
    origin: Origin, rows: Sequence[Row], mapping: Mapping[str, str], usual: Mapping[str, Sequence[str]]
) -> tuple[Columns, GoldReader]:
    """Find the columns, and read the golds in them. Only beside options do `subject` and `label` have a meaning."""
    usual = {**usual, "criteria": criteria_columns(rows)}
    columns = Columns(origin, rows, mapping, usual)
    golds = GoldReader(origin, columns, rows)
    if golds.has_choices:
        wider = {"question": (*usual["question"], "question_stem"), "category": (*usual["category"], "subject")}
        labels = filter(None, (as_text(row.filled().get("label")) for row in rows))
        if any(as_verdict(label) is None for label in labels):  # Labels of only 0 and 1 may be verdicts.
            wider["gold"] = (*usual["gold"], "label")
        columns = Columns(origin, rows, mapping, {**usual, **wider})
        return columns, GoldReader(origin, columns, rows) if "gold" in wider and golds.form is None else golds
    if "choices" in mapping:
        golds.warnings.append(f"--map choices={mapping['choices']} was not used: it holds no row's options.")
    mapping = {field: column for field, column in mapping.items() if field != "choices"}
    return Columns(origin, rows, mapping, {**usual, "choices": ()}), golds


def passage_id(evidence: str) -> str:
    """Make an id from the text of a piece of evidence. What is already such an id stays as it is."""
    return evidence if _PASSAGE_ID.fullmatch(evidence) else f"text-{hashlib.sha256(evidence.encode()).hexdigest()[:10]}"


class PlainKey:
    """A key that is read from rows, with all that is needed to write corrections back into them."""

    def __init__(self, document: Document) -> None:
        origin, mapping = document.origin, document.mapping
        self.document, self.contents = document, read_contents(document)
        self.rows, usual = self.contents.rows, {**_USUAL, **self.contents.usual}
        if self.contents.is_log:  # Its `answer` is a system's, and it has a row for each run of each system.
            self.rows = list({as_text(row.cells.get("id")): row for row in self.rows}.values())
            usual["gold"] = ("gold",)
        elif has_weighted_criteria(self.rows):  # They stand in place of a gold, so an `answer` is a system's.
            usual["gold"] = GOLD_NAMES
        self.columns, self.golds = read_columns(origin, self.rows, mapping, usual)
        has_criteria = "criteria" in self.columns
        self.columns.require("question", *([] if self.golds.form == MARKS or has_criteria else ["gold"]))
        has_golds = any(golds for golds, _ in self.golds.read)
        if not has_golds and not has_criteria and (other := self.columns.suggest("gold")) != "COLUMN":
            raise InputError(f"{origin} has no golds in `{self.columns.named().get('gold')}`. Try --map gold={other}")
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

    @classmethod
    def of(cls, key: Key) -> "PlainKey":
        return cls(Document(origin_of(key), key.mapping, KEY_COLUMNS))

    def account(self) -> dict[str, str]:
        return self.contents.account(self.columns) | self.golds.described()

    def passages(self, row: Row) -> dict[str, str]:
        """Return the texts in a row's `evidence` by their ids. A table has no other source."""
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
        criteria = tuple(marked.criterion for marked in row_criteria(self.columns, row))
        return Question(
            id=id_,
            text=text("question"),
            golds=golds or (UNANSWERABLE_GOLD if unanswerable and not criteria else "",),
            all_required=bool(read_flag(self.columns, row, "all_required")),
            category=self._categories.setdefault(plain_name(category), category),
            group=text("group") or (row.group if self._grouped else None),
            evidence=tuple(self.passages(row)),
            unanswerable=unanswerable,
            facts=(facts,) * len(golds) if facts else (),
            former_text=text("original_question") or None,
            choices=choices,
            criteria=criteria,
            extra=self.columns.others(row, without=self.golds.options.lettered if choices else ()),
        )


def serial_dates(name: str, questions: Iterable[Question]) -> list[str]:
    """Warn of golds that a spreadsheet seems to have turned from dates into numbers."""
    ids = [
        question.id
        for question in questions
        if any(len(gold) == 5 and gold.isdecimal() and int(gold) in _SERIAL_DAYS for gold in question.golds)
        if read_question(question.text).wants_a_time
    ]
    if not ids:
        return []
    return [
        f"{name} has golds that look like dates saved as a spreadsheet's serial numbers: {some(ids)}. "
        "Format those cells as dates or as text, and save it again."
    ]
