"""Rows into answers."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats import locomo
from judgeaudit.formats.answer_columns import other_answer_columns, refuse_pairs, refuse_split_answers
from judgeaudit.formats.columns import VERDICT_NAMES, Columns, Row, follow, plain_name
from judgeaudit.formats.contents import Contents, unused
from judgeaudit.formats.files import Origin
from judgeaudit.formats.gold_forms import GoldReader
from judgeaudit.formats.plain import GOLD_NAMES, QUESTION_COLUMNS, is_unanswerable, read_columns
from judgeaudit.formats.scales import Scale
from judgeaudit.formats.values import BLANKS, as_number, as_text, folded, json_safe, shows_decimal_comma
from judgeaudit.formats.verdict_columns import VerdictColumn, runs_in
from judgeaudit.records import UNANSWERABLE_GOLD, Answer, Choice, Expectation

PROBES_FORMAT = 1

# Where a row has one of the first names for the system's answer, its `answer` is the gold, as in Mem0's harness.
_USUAL = {
    **QUESTION_COLUMNS,
    "answer": ("generated_answer", "hypothesis", "response", "prediction", "answer"),
    "gold": (*GOLD_NAMES, "answer"),
    "verdict": VERDICT_NAMES,
    "latency_ms": ("latency_ms", "total_duration_ms"),
    "retrieved": ("retrieved", "retrieved_context", "retrieved_contexts", "retrieval_context"),
    **{
        name: (name,)
        for name in ("human", "tokens", "cost", "tier", "draw_weight", "family", "expect", "made_by", "in_key")
    },
}
_WITH_A_GOLD_COLUMN = _USUAL | {"answer": ("answer", *_USUAL["answer"])}
EXPECTED_COLUMNS = [name for names in _USUAL.values() for name in names]

_MEASURES = ("latency_ms", "tokens", "cost", "draw_weight")
_MEM0_MEMORIES = ("speaker_1_memories", "speaker_2_memories")
_LOCOMO_GROUP = re.compile(r"locomo_\w*?(\d+)")
_LOCOMO_ID = re.compile(r"locomo_(\d+)_qa\d+")


@dataclass(frozen=True)
class AnswerFile:
    answers: list[Answer]
    columns: dict[str, str]  # where each field was read from
    warnings: list[str]  # of what could not be read as it was meant
    needs_scale: str | None
    other_answers: list[str]


def read_answers(path: Origin, contents: Contents, mapping: Mapping[str, str], scale: Scale | None) -> AnswerFile:
    rows = contents.rows
    has_gold = "gold" in Columns(path, rows, {}, {"gold": GOLD_NAMES}) or "gold" in mapping
    columns, golds = read_columns(path, rows, mapping, _WITH_A_GOLD_COLUMN if has_gold else _USUAL)
    if "answer" not in columns:
        refuse_pairs(path, columns)
    elif "answer" not in mapping:
        refuse_split_answers(path, columns, rows, _USUAL["answer"])
    if "verdict" not in columns:
        columns.require("answer")
    if "question" not in columns and "gold" not in columns:
        columns.require("id")
    if "made_by" in columns and rows[0].cells.get("format", PROBES_FORMAT) not in range(PROBES_FORMAT + 1):
        raise InputError(f"{path} is in a format from a later judgeaudit. Upgrade to read it.")
    reader = _AnswerReader(columns, golds, rows, scale)
    named = columns.named()
    if refusal := reader.labels.refusal(path, named.get("human", "")):
        raise InputError(refusal)
    answers = [reader.answer(row, *read) for row, read in zip(rows, golds.read, strict=True)]
    warnings = [*contents.warnings, *golds.warnings, *unused(path, mapping, [*_USUAL, "rows"], "answers")]
    warnings += [fault for field in ("gold", "answer") if (fault := columns.whole_object(field))]
    if unknown := reader.verdicts.unknown() + reader.labels.unknown():
        spellings = ", ".join(f"{spelling[:30]!r} ({count:,})" for spelling, count in unknown.most_common(5))
        warnings.append(f"{path.name} has verdicts of no known spelling, which count for nothing: {spellings}.")
    return AnswerFile(
        answers,
        contents.account(columns) | golds.described(),
        warnings,
        needs_scale=reader.verdicts.refusal(path, named.get("verdict", "")),
        other_answers=[] if "answer" in mapping or contents.log else other_answer_columns(columns, answers),
    )


class _AnswerReader:
    def __init__(self, columns: Columns, golds: GoldReader, rows: Sequence[Row], scale: Scale | None) -> None:
        self._columns = columns
        self._not_passed_on = [
            *(golds.options.lettered if golds.has_choices else ()),
            *(["format"] * ("made_by" in columns or "draw_weight" in columns)),
        ]
        self._decimal_comma = any(shows_decimal_comma(columns.get(row, field)) for field in _MEASURES for row in rows)
        self._has_questions = any(self._text(row, "question") for row in rows)
        self._grouped = len({row.group for row in rows}) > 1
        self._is_locomo = all(map(self._looks_like_locomo, rows))
        self._categories: dict[str, str] = {}
        self.verdicts = VerdictColumn([value for row in rows for value in self._runs(row)], scale)
        self.labels = VerdictColumn([columns.get(row, "human") for row in rows], scale, plain_first=True)

    def answer(self, row: Row, golds: tuple[str, ...], choices: tuple[Choice, ...]) -> Answer:
        if self._has_questions and not any(self._text(row, field) for field in ("question", "gold", "answer")):
            raise InputError(f"{row.where}: it has no question, gold or answer. Remove it if it is a total or a note.")
        category = self._text(row, "category")
        if self._is_locomo:
            category = locomo.CATEGORIES.get(category, category)
        unanswerable = is_unanswerable(self._columns, row) or (category == "adversarial" and not golds)
        in_key = self._number(row, "in_key")
        runs = [] if self.verdicts.has_marks_alone else list(map(self.verdicts.read, self._runs(row)))
        marked = runs if self.verdicts.scale else []
        label = self.labels.read(self._columns.get(row, "human"))
        return Answer(
            text=self._text(row, "answer"),
            where=row.where,
            id=self._text(row, "id") or None,
            question=self._text(row, "question") or None,
            golds=golds or ((UNANSWERABLE_GOLD,) if unanswerable and "gold" in self._columns else ()),
            category=self._categories.setdefault(plain_name(category), category) or None,
            group=self._group(row),
            unanswerable=unanswerable,
            choices=choices,
            recorded=tuple(run.accepted for run in runs),
            outcomes=tuple(run.outcome for run in marked),
            marks=tuple(run.mark for run in marked),
            human=label.accepted,
            human_mark=label.mark,
            human_unsure=label.accepted is None and folded(self._text(row, "human")) not in BLANKS,
            weight=self._number(row, "draw_weight"),
            latency_ms=self._number(row, "latency_ms"),
            tokens=self._number(row, "tokens"),
            cost=self._number(row, "cost"),
            family=self._text(row, "family") or None,
            expect=self._expectation(row),
            made_by=self._text(row, "made_by") or None,
            in_key=None if in_key is None else int(in_key),
            retrieved=json_safe(self._retrieved(row)),
            tier=self._text(row, "tier") or None,
            extra=self._columns.others(row, without=self._not_passed_on),
        )

    def _retrieved(self, row: Row) -> Any:
        """Mem0's harness keeps a list for each speaker."""
        lists = [row.cells[name] for name in _MEM0_MEMORIES if row.cells.get(name) is not None]
        if "retrieved" in self._columns or not lists:
            return self._columns.get(row, "retrieved")
        return [memory for memories in lists for memory in (memories if isinstance(memories, list) else [memories])]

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

    def _runs(self, row: Row) -> list[Any]:
        if "verdict" not in self._columns:
            return []
        steps = self._columns.paths["verdict"][0]
        if row.runs and steps != ["verdict"]:
            return [follow(run, steps) for run in row.runs]
        return runs_in(self._columns.get(row, "verdict"), row.where, ".".join(steps))

    def _expectation(self, row: Row) -> Expectation | None:
        match self._text(row, "expect").casefold():
            case "accept":
                return "accept"
            case "reject":
                return "reject"
            case said if said and "family" in self._columns:
                raise InputError(f"{row.where}: expect is {said!r}. Write accept or reject.")
        return None
