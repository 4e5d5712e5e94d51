"""Rows into answers."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats import locomo
from judgeaudit.formats.columns import Columns, Row, follow, plain_name
from judgeaudit.formats.plain import GOLD_NAMES, QUESTION_COLUMNS, is_unanswerable
from judgeaudit.formats.values import as_number, as_text, as_texts, as_verdict, shows_decimal_comma
from judgeaudit.records import UNANSWERABLE_GOLD, Answer, Expectation

PROBES_FORMAT = 1

# Where a row has one of the first names for the system's answer, its `answer` is the gold, as in Mem0's harness.
_USUAL = {
    **QUESTION_COLUMNS,
    "answer": ("generated_answer", "hypothesis", "response", "prediction", "answer"),
    "gold": (*GOLD_NAMES, "answer"),
    "verdict": ("verdict", "llm_judgments", "autoeval_label.label", "llm_score", "grade"),
    "latency_ms": ("latency_ms", "total_duration_ms"),
    **{name: (name,) for name in ("human", "tokens", "cost", "family", "expect", "made_by", "in_key")},
}
_WITH_A_GOLD_COLUMN = _USUAL | {"answer": ("answer", *_USUAL["answer"])}
EXPECTED_COLUMNS = [name for names in _USUAL.values() for name in names]

_MEASURES = ("latency_ms", "tokens", "cost")
_LOCOMO_GROUP = re.compile(r"locomo_\w*?(\d+)")
_LOCOMO_ID = re.compile(r"locomo_(\d+)_qa\d+")


def read_answers(path: Path, rows: Sequence[Row], mapping: Mapping[str, str]) -> tuple[list[Answer], list[str]]:
    """The answers, and warnings of what could not be read as it was meant."""
    has_gold = "gold" in Columns(path, rows, {}, {"gold": GOLD_NAMES}) or "gold" in mapping
    columns = Columns(path, rows, mapping, _WITH_A_GOLD_COLUMN if has_gold else _USUAL)
    if "verdict" not in columns:
        columns.require("answer")
    if "question" not in columns and "gold" not in columns:
        columns.require("id")
    if "made_by" in columns and rows[0].cells.get("format", PROBES_FORMAT) not in range(PROBES_FORMAT + 1):
        raise InputError(f"{path} is in a format from a later judgeaudit. Upgrade to read it.")
    reader = _AnswerReader(columns, rows)
    answers = [reader.answer(row) for row in rows]
    warnings = [fault for field in ("gold", "answer") if (fault := columns.whole_object(field))]
    if reader.unknown:
        spellings = ", ".join(f"{spelling[:30]!r} ({count:,})" for spelling, count in reader.unknown.most_common(5))
        warnings.append(f"{path.name} has verdicts of no known spelling, which count for nothing: {spellings}.")
    return answers, warnings


class _AnswerReader:
    def __init__(self, columns: Columns, rows: Sequence[Row]) -> None:
        self._columns = columns
        self._decimal_comma = any(shows_decimal_comma(columns.get(row, field)) for field in _MEASURES for row in rows)
        self._has_questions = any(self._text(row, "question") for row in rows)
        self._grouped = len({row.group for row in rows}) > 1
        self._is_locomo = all(map(self._looks_like_locomo, rows))
        self._categories: dict[str, str] = {}
        self.unknown: Counter[str] = Counter()

    def answer(self, row: Row) -> Answer:
        if self._has_questions and not any(self._text(row, field) for field in ("question", "gold", "answer")):
            raise InputError(f"{row.where}: it has no question, gold or answer. Remove it if it is a total or a note.")
        category = self._text(row, "category")
        if self._is_locomo:
            category = locomo.CATEGORIES.get(category, category)
        golds = as_texts(self._columns.get(row, "gold"))
        unanswerable = is_unanswerable(self._columns, row) or (category == "adversarial" and not golds)
        in_key = self._number(row, "in_key")
        return Answer(
            text=self._text(row, "answer"),
            where=row.where,
            id=self._text(row, "id") or None,
            question=self._text(row, "question") or None,
            golds=golds or ((UNANSWERABLE_GOLD,) if unanswerable and "gold" in self._columns else ()),
            category=self._categories.setdefault(plain_name(category), category) or None,
            group=self._group(row),
            unanswerable=unanswerable,
            recorded=self._recorded(row),
            human=self._verdict(self._columns.get(row, "human")),
            latency_ms=self._number(row, "latency_ms"),
            tokens=self._number(row, "tokens"),
            cost=self._number(row, "cost"),
            family=self._text(row, "family") or None,
            expect=self._expectation(row),
            made_by=self._text(row, "made_by") or None,
            in_key=None if in_key is None else int(in_key),
        )

    def _text(self, row: Row, field: str) -> str:
        return as_text(self._columns.get(row, field))

    def _number(self, row: Row, field: str) -> float | None:
        value = self._columns.get(row, field)
        return None if value is None else as_number(value, row.where, field, self._decimal_comma)

    def _looks_like_locomo(self, row: Row) -> bool:
        """Only then do the numbers 1 to 5 stand for LoCoMo's categories. Mem0's harness numbers its lists."""
        group = row.group or ""
        mem0 = group.isdecimal() and "response" in row.cells
        return bool(mem0 or _LOCOMO_GROUP.fullmatch(group) or _LOCOMO_ID.fullmatch(self._text(row, "id")))

    def _group(self, row: Row) -> str | None:
        if named := self._text(row, "group"):
            return named
        if match := _LOCOMO_ID.fullmatch(self._text(row, "id")) or _LOCOMO_GROUP.fullmatch(row.group or ""):
            return match[1]
        return row.group if self._grouped or self._is_locomo else None

    def _recorded(self, row: Row) -> tuple[bool | None, ...]:
        """A list or an object holds one verdict a run."""
        if "verdict" not in self._columns:
            return ()
        value, steps = self._columns.get(row, "verdict"), self._columns.paths["verdict"][0]
        if row.runs and steps != ["verdict"]:
            value = [follow(run, steps) for run in row.runs]
        if isinstance(value, dict):
            value = [value["label"]] if "label" in value else list(value.values())
        return tuple(map(self._verdict, value if isinstance(value, list) else [value]))

    def _verdict(self, value: Any) -> bool | None:
        verdict = as_verdict(value)
        if verdict is None and as_text(value):
            self.unknown[as_text(value)] += 1
        return verdict

    def _expectation(self, row: Row) -> Expectation | None:
        match self._text(row, "expect").casefold():
            case "accept":
                return "accept"
            case "reject":
                return "reject"
            case said if said and "family" in self._columns:
                raise InputError(f"{row.where}: expect is {said!r}. Write accept or reject.")
        return None
