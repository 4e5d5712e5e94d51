"""Rows into a system's answers, with their verdicts and labels."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats import locomo
from judgeaudit.formats.choices import GoldReader
from judgeaudit.formats.columns import VERDICT_NAMES, Columns, Row, plain_name, unused
from judgeaudit.formats.criteria import row_criteria
from judgeaudit.formats.documents import Contents
from judgeaudit.formats.files import Origin
from judgeaudit.formats.questions import (
    GOLD_NAMES,
    QUESTION_COLUMNS,
    REPLY_NAMES,
    is_unanswerable,
    read_columns,
    read_flag,
)
from judgeaudit.formats.scales import Scale, VerdictColumn, runs_in
from judgeaudit.formats.stored import PROBES_FORMAT
from judgeaudit.formats.values import BLANKS, as_number, as_text, folded, json_safe, shows_decimal_comma, some
from judgeaudit.records import UNANSWERABLE_GOLD, Answer, Choice, Expectation

_BY_OWN_NAME = ("system", "human", "tokens", "cost", "tier", "draw_weight", "family", "expect", "made_by", "in_key")
# Where a row has one of the first names for the system's answer, its `answer` is the gold, as in Mem0's harness.
_USUAL = {
    **QUESTION_COLUMNS,
    "answer": (*REPLY_NAMES, "answer"),
    "gold": (*GOLD_NAMES, "answer"),
    "verdict": VERDICT_NAMES,
    "latency_ms": ("latency_ms", "total_duration_ms"),
    "retrieved": ("retrieved", "retrieved_context", "retrieved_contexts", "retrieval_context"),
    **{name: (name,) for name in _BY_OWN_NAME},
}
_WITH_A_GOLD_COLUMN = _USUAL | {"answer": ("answer", *_USUAL["answer"])}
EXPECTED_COLUMNS = [name for names in _USUAL.values() for name in names]

_MEASURES: dict[str, dict[str, float]] = {  # Each has the units that it may be written in.
    "latency_ms": {"ms": 1, "msec": 1, "milliseconds": 1, "s": 1000, "sec": 1000, "seconds": 1000, "min": 60_000},
    "tokens": {"tokens": 1, "k": 1000},
    "cost": {"usd": 1},
    "draw_weight": {},
}
_NO_NAME = re.compile(r".{100}|\n|\s.*[.!?:]$")  # A `system` column of sentences holds prompts.
_SHEET_ID = re.compile(r"r[0-9a-f]{16}", re.IGNORECASE)  # `label push` names its records so.
_MEM0_MEMORIES = ("speaker_1_memories", "speaker_2_memories")
_LOCOMO_GROUP = re.compile(r"locomo_\w*?(\d+)")
_LOCOMO_ID = re.compile(r"locomo_(\d+)_qa\d+")
_FIRST_OF_A_PAIR = re.compile(r"((?:model_)?(?:response|answer|output|completion|conversation|summary)_?)([a1])")
_SECOND = {"a": "b", "1": "2"}
_A_REPLY = re.compile(r"output|reply|completion|respon|pred|generat|hypothes|answer|guess|result")
_A_NOTE = re.compile(
    r"(?:.*_)?(?:id|name|model|system|provider|run|seed|date|time|timestamp|type|subject|topic|split|dataset|source|"
    r"lang|language|notes?|comments?|reason|reasoning|explanation|evidence|context|passage|prompt|url|version|level)"
    r"|adversarial_answer"
)


@dataclass(frozen=True)
class AnswerFile:
    answers: list[Answer]
    columns: dict[str, str]  # Each field has the column that it was read from.
    warnings: list[str]
    needs_scale: str | None
    other_answers: list[str]


def read_answers(path: Origin, contents: Contents, mapping: Mapping[str, str], scale: Scale | None) -> AnswerFile:
    """Read an answer from each row, by the usual names of columns or by the user's mapping."""
    rows = contents.rows
    has_gold = "gold" in Columns(path, rows, {}, {"gold": GOLD_NAMES, **contents.usual}) or "gold" in mapping
    usual = {**(_WITH_A_GOLD_COLUMN if has_gold else _USUAL), **contents.usual}
    columns, golds = read_columns(path, rows, mapping, usual)
    _refuse_unweighted_draw(path, columns, rows)
    if "answer" not in columns:
        _refuse_pairs(path, columns)
    elif "answer" not in mapping:
        _refuse_split_answers(path, columns, rows, _USUAL["answer"])
    if "verdict" not in columns and not any(one.outcomes for row in rows for one in row_criteria(columns, row)):
        columns.require("answer")
    if not any(field in columns for field in ("question", "gold", "criteria")):
        columns.require("id")
    if "made_by" in columns:
        PROBES_FORMAT.check(rows[0].filled().get("format", 1), path)
    reader = _AnswerReader(columns, golds, rows, scale)
    named = columns.named()
    if refusal := reader.labels.refusal(path, named.get("human", ""), "human" in mapping):
        raise InputError(refusal)
    answers = [reader.answer(row, *read) for row, read in zip(rows, golds.read, strict=True)]
    warnings = [*contents.warnings, *golds.warnings, *unused(path, mapping, [*_USUAL, "rows"], "answers")]
    warnings += [fault for field in ("gold", "answer") if (fault := columns.whole_object(field))]
    if unknown := reader.verdicts.unknown() + reader.labels.unknown():
        spellings = ", ".join(f"{spelling[:30]!r} ({count:,})" for spelling, count in unknown.most_common(5))
        warnings.append(
            f"{path.name} has verdicts of no known spelling, which count for nothing: {spellings}. "
            "If they mean right or wrong, say which with --scale, as in --scale good=correct,bad=wrong."
        )
    if reader.unread_numbers:
        warnings.append(f"Cells that are no numbers were left out of times and costs: {some(reader.unread_numbers)}.")
    return AnswerFile(
        answers,
        contents.account(columns) | golds.described(),
        warnings,
        needs_scale=reader.verdicts.refusal(path, named.get("verdict", ""), "verdict" in mapping),
        other_answers=[] if "answer" in mapping or contents.is_log else _other_answer_columns(columns, answers),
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
        self.unread_numbers: list[str] = []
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
        failure = self._failure(row)
        values = [] if self.verdicts.has_marks_alone else self._runs(row)
        runs = [self.verdicts.read(None if failure else value) for value in values]
        marked = runs if self.verdicts.scale else []
        label = self.labels.read(self._columns.get(row, "human"))
        return Answer(
            text=self._text(row, "answer"),
            where=row.where,
            failure=failure,
            system=self._system(row),
            all_required=bool(read_flag(self._columns, row, "all_required")),
            id=self._text(row, "id") or None,
            question=self._text(row, "question") or None,
            golds=golds or ((UNANSWERABLE_GOLD,) if unanswerable and "gold" in self._columns else ()),
            category=self._categories.setdefault(plain_name(category), category) or None,
            group=self._group(row),
            unanswerable=unanswerable,
            choices=choices,
            criteria=row_criteria(self._columns, row),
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
        """Return what was retrieved. Mem0's harness keeps a list for each speaker, and those are joined."""
        lists = [row.cells[name] for name in _MEM0_MEMORIES if row.cells.get(name) is not None]
        if "retrieved" in self._columns or not lists:
            return self._columns.get(row, "retrieved")
        return [memory for memories in lists for memory in (memories if isinstance(memories, list) else [memories])]

    def _text(self, row: Row, field: str) -> str:
        return as_text(self._columns.get(row, field))

    def _number(self, row: Row, field: str) -> float | None:
        """Read a number. An unreadable time, cost or count of tokens is left out, since no score depends on it."""
        value = self._columns.get(row, field)
        try:
            return None if value is None else as_number(value, self._decimal_comma, _MEASURES.get(field, {}))
        except ValueError:
            fault = f"{row.where}: {field} is {as_text(value)[:30]!r}"
        if not _MEASURES.get(field):
            raise InputError(f"{fault}. Write a plain number, or leave it empty.")
        self.unread_numbers.append(fault)
        return None

    def _failure(self, row: Row) -> str | None:
        """Return the error that a row has in place of an answer, which means that its harness failed on it."""
        if "answer" not in self._columns or self._text(row, "answer"):
            return None
        cells = row.filled()
        error = as_text(cells.get("error") or cells.get("failure"))
        return None if folded(error) in (*BLANKS, "false", "no", "0") else error

    def _system(self, row: Row) -> str | None:
        name = self._text(row, "system")
        return None if _NO_NAME.search(name) else name or None

    def _looks_like_locomo(self, row: Row) -> bool:
        """Tell whether a row is from LoCoMo, whose categories are the numbers 1 to 5. Mem0 numbers its lists."""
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
        return runs_in(self._columns.get(row, "verdict"), row.where, ".".join(self._columns.paths["verdict"][0]))

    def _expectation(self, row: Row) -> Expectation | None:
        match self._text(row, "expect").casefold():
            case "accept":
                return "accept"
            case "reject":
                return "reject"
            case said if said and "family" in self._columns:
                raise InputError(f"{row.where}: expect is {said!r}. Write accept or reject.")
        return None


def _refuse_unweighted_draw(path: Origin, columns: Columns, rows: Sequence[Row]) -> None:
    """Refuse the answers that `label push` drew, unless they have the weights that make them a fair sample."""
    is_pulled = "draw_weight" in columns and "labelled_by" in columns.names
    if is_pulled and not any(columns.get(row, "draw_weight") or row.cells.get("gold_is_wrong") for row in rows):
        raise InputError(
            f"{path} is a stratified draw with no finished labels. Fetch them with `judgeaudit label pull`."
        )
    if all(_SHEET_ID.fullmatch(as_text(columns.get(row, "id"))) for row in rows):
        raise InputError(
            f"{path} is a sheet of `label push`, whose answers are no random sample. Read it with "
            f"`judgeaudit label pull LABELS --sheet {path}`, and then give the folder LABELS."
        )


def _refuse_pairs(origin: Origin, columns: Columns) -> None:
    names = {plain_name(name): name for name in columns.names}
    firsts = filter(None, map(_FIRST_OF_A_PAIR.fullmatch, names))
    for first, second in [("chosen", "rejected"), *((found[0], found[1] + _SECOND[found[2]]) for found in firsts)]:
        if first in names and second in names:
            raise InputError(
                f"{origin} looks like pairwise preferences ({names[first]} against {names[second]}), which "
                f"`judgeaudit pairwise` takes. To grade one side by itself, give --map answer={names[first]}."
            )


def _refuse_split_answers(origin: Origin, columns: Columns, rows: Sequence[Row], usual: Sequence[str]) -> None:
    """Refuse rows that name the answer's field in two ways, since some would pass for blank."""
    read = columns.named()
    unread = [name for name in columns.names if plain_name(name) in usual and name not in read.values()]
    for name in unread:
        filled = [row for row in rows if as_text(row.cells.get(name))]
        if filled and not any(as_text(columns.get(row, "answer")) for row in filled):
            raise InputError(
                f"{filled[0].where}: its answer is in `{name}`, and that of other rows in `{read['answer']}`. "
                f"Give them one name, or choose with --map answer={read['answer']}."
            )


def _other_answer_columns(columns: Columns, answers: Sequence[Answer]) -> list[str]:
    """List the other columns that could hold the answers, if those were taken from `answer`."""
    if plain_name(columns.named().get("answer", "")) != "answer":
        return []
    free = [name for name in answers[0].extra if not _A_NOTE.fullmatch(plain_name(name))]
    named = [name for name in free if _A_REPLY.search(plain_name(name))]
    if named or "gold" in columns or "criteria" in columns:  # Beside these, `answer` is hardly the gold.
        return named
    return [name for name in free if any(_is_text(answer.extra.get(name)) for answer in answers)]


def _is_text(value: object) -> bool:
    return isinstance(value, str) and any(map(str.isalpha, value))
