"""Multiple choice: the options in each form that benchmarks give them, and how a gold names the right one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats.columns import Columns, Row, plain_name
from judgeaudit.formats.files import Origin
from judgeaudit.formats.values import as_structure, as_text, as_texts, folded, like
from judgeaudit.records import Choice

CHOICES_NAMES = ("choices", "options", "target_scores", "mc1_targets", "question.choices")

Steps = tuple[str, ...]

_LETTER_COLUMNS = ("{}", "option_{}", "choice_{}", "option{}", "choice{}", "op{}")
LABEL, TEXT, FROM_0, FROM_1 = FORMS = ("label", "text", "index from 0", "index from 1")
MARKS = "marks"  # The options say which are right, and there is no column of golds.
FIRST_INDEX = {FROM_0: 0, FROM_1: 1}
FORM_COLUMN = "gold_form"  # This column settles a file that could be read in two ways.

_INDEX = re.compile(r"([0-9]{1,4})(?:\.0+)?")  # "2", or "2.0" from a column of floats
_LABELLED = re.compile(r"[(\[]?(\w+)(?:[)\].:]\s*|\s+|$)(.+)?", re.DOTALL)  # "B", "(b)", "B. Paris"
_MMLU_COLUMNS = {"subject", "choices", "answer"}


@dataclass(frozen=True, slots=True)
class Options:
    choices: tuple[Choice, ...] = ()
    marked: tuple[str, ...] | None = None  # These labels are right, where the options say so themselves.


def letter(position: int) -> str:
    """Return the label for a position from 0: A to Z, then AA."""
    before, last = divmod(position, len(ascii_uppercase))
    return (letter(before - 1) if before else "") + ascii_uppercase[last]


class OptionColumns:
    """Where a file has its options: all in one column, or in a column each."""

    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        self.lettered = [] if "choices" in columns else _letter_columns(columns)

    def of(self, row: Row) -> Options:
        if not self.lettered:
            return options_in(as_structure(self._columns.get(row, "choices")))
        texts = [as_text(row.cells.get(name)) for name in self.lettered]
        return Options(tuple(Choice(label=letter(at), text=text) for at, text in enumerate(texts) if text))

    def edits(self, row: Row, choices: Sequence[Choice], golds: Sequence[str]) -> dict[Steps, Any]:
        """Return the cells that give a row these options, in the form that it has. Marks are set from `golds`."""
        if self.lettered:
            changed = set(choices) - set(self.of(row).choices)
            names = {letter(at): name for at, name in enumerate(self.lettered)}
            return {(names[choice.label],): choice.text for choice in choices if choice in changed}
        cell = self._columns.get(row, "choices")
        old = as_structure(cell)
        new = _rewritten(old, choices, golds)
        if new == old:
            return {}
        return {tuple(self._columns.paths["choices"][0]): as_text(new) if isinstance(cell, str) else new}


def options_in(value: Any) -> Options:
    """Read the options in a value. One that is no set of options, such as a model's `choices`, has none."""
    labels: Any = None
    marks = None
    if isinstance(value, list) and all(isinstance(item, Mapping) and "text" in item for item in value):
        texts, labels = [item["text"] for item in value], [item.get("label") for item in value]
        if None in labels:
            return Options()
    elif isinstance(value, list):
        texts = [text[len(mark) :] if mark else text for text, mark in zip(value, _own_letters(value), strict=True)]
    elif not isinstance(value, Mapping):
        return Options()
    elif isinstance(value.get("text"), list):  # ARC
        texts, labels = value["text"], value.get("label")
    elif isinstance(value.get("choices"), list):  # TruthfulQA
        texts, marks = value["choices"], value.get("labels")
    elif _is_marked(value):  # BIG-bench
        texts, marks = list(_present(value)), list(_present(value).values())
    else:
        texts, labels = list(_present(value).values()), list(_present(value))
    labels = labels or [letter(at) for at in range(len(texts))]
    if len(texts) < 2 or len(labels) != len(texts) or any(isinstance(text, Mapping | list) for text in texts):
        return Options()
    choices = tuple(Choice(label=as_text(label), text=as_text(text)) for label, text in zip(labels, texts, strict=True))
    return Options(choices, marks and tuple(choice.label for choice, mark in zip(choices, marks, strict=False) if mark))


def _own_letters(options: Sequence[Any]) -> list[str]:
    """Return the letter that each option starts with, as in `(A)Neon`, or blanks unless all have their own."""
    found = [re.match(rf"\(?{letter(at)}[.):]\s*(?=\S)", str(option)) for at, option in enumerate(options)]
    return [mark[0] if mark and all(found) else "" for mark in found]


def _present(value: Mapping[str, Any]) -> dict[str, Any]:
    """Drop the nulls, which Parquet gives a row for the names that only other rows have."""
    return {name: inner for name, inner in value.items() if inner is not None}


def _is_marked(value: Mapping[str, Any]) -> bool:
    marks = _present(value)
    return all(mark in (0, 1) for mark in marks.values()) and list(marks) != list(map(letter, range(len(marks))))


def _rewritten(value: Any, choices: Sequence[Choice], golds: Sequence[str]) -> Any:
    def texts(olds: Sequence[Any]) -> list[Any]:
        return [
            old if as_text(old) == new.text else like(old, new.text) for old, new in zip(olds, choices, strict=True)
        ]

    def marks(olds: Sequence[Any]) -> list[Any]:
        return [type(old)(new.label in golds) for old, new in zip(olds, choices, strict=True)]

    if isinstance(value, list) and isinstance(value[0], Mapping):
        return [
            item | {"text": text} for item, text in zip(value, texts([item["text"] for item in value]), strict=True)
        ]
    if isinstance(value, list) and all(letters := _own_letters(value)):
        return [mark + new.text for mark, new in zip(letters, choices, strict=True)]
    if isinstance(value, list):
        return texts(value)
    if isinstance(value.get("text"), list):
        return value | {"text": texts(value["text"])}
    if isinstance(value.get("choices"), list):
        marked = {"labels": marks(value["labels"])} if value.get("labels") else {}
        return value | {"choices": texts(value["choices"])} | marked
    names, inner = list(_present(value)), list(_present(value).values())
    return dict(
        zip(texts(names), marks(inner), strict=True) if _is_marked(value) else zip(names, texts(inner), strict=True)
    )


def _letter_columns(columns: Columns) -> list[str]:
    read = set(columns.named().values())
    free = {plain_name(name): name for name in columns.names if name not in read}
    for pattern in _LETTER_COLUMNS:
        names: list[str] = []
        while (name := pattern.format(letter(len(names)).lower())) in free:
            names.append(free[name])
        if len(names) > 1:
            return names
    return []


def label_of(gold: str, choices: Sequence[Choice], form: str) -> str | None:
    """Return the label of the option that a gold of this form names, or None."""
    if form == TEXT:
        named = [one for one in choices if one.text == gold] or [
            one for one in choices if folded(one.text) == folded(gold)
        ]
    elif form in FIRST_INDEX:
        index = _INDEX.fullmatch(gold)
        named = [one for at, one in enumerate(choices, FIRST_INDEX[form]) if index and at == int(index[1])]
    elif said := _LABELLED.fullmatch(gold):
        named = [
            one for one in choices if folded(one.label) == folded(said[1]) and folded(said[2]) in ("", folded(one.text))
        ]
    else:
        named = []
    return named[0].label if named else None


def any_label_of(gold: str, choices: Sequence[Choice], form: str | None) -> str | None:
    """Return the label that a gold names in the file's form, or else as a label or as an option's text."""
    forms = [form or LABEL, LABEL, *([] if form in FIRST_INDEX and _INDEX.fullmatch(gold) else [TEXT])]
    return next(filter(None, (label_of(gold, choices, one) for one in forms)), None)


def spelled(label: str, choices: Sequence[Choice], form: str | None) -> str:
    """Spell an option as a file of this form names it."""
    for at, choice in enumerate(choices):
        if choice.label == label:
            return str(at + FIRST_INDEX[form]) if form in FIRST_INDEX else choice.text if form == TEXT else label
    return label


def golds_in(cell: Any, choices: Sequence[Choice]) -> tuple[str, ...]:
    """Read a cell's golds. Beside options, `[0, 2]` is a list of two, unless it is an option's text."""
    if not choices:
        return as_texts(cell)
    return (
        (as_text(cell),) if label_of(as_text(cell), choices, TEXT) and as_text(cell) else as_texts(as_structure(cell))
    )


class GoldReader:
    """Reads each row's golds and options. Where there are options, each gold is the label of one."""

    def __init__(self, origin: Origin, columns: Columns, rows: Sequence[Row]) -> None:
        self.options = OptionColumns(columns)
        self.warnings: list[str] = []
        self.form: str | None = None
        self._origin, self._columns = origin, columns
        options = [self.options.of(row) for row in rows]
        self.read = [
            (golds_in(columns.get(row, "gold"), own.choices), own.choices)
            for row, own in zip(rows, options, strict=True)
        ]
        if "gold" not in columns and any(own.marked for own in options):
            self.form, self.read = MARKS, [(own.marked or (), own.choices) for own in options]
        elif asked := [(gold, choices) for golds, choices in self.read if choices for gold in golds]:
            self.form = self._stated_form(rows[0]) or self._likeliest_form(asked, rows[0])
            self._name_by_label(rows)

    @property
    def has_choices(self) -> bool:
        return any(choices for _, choices in self.read)

    def described(self) -> dict[str, str]:
        """Say where the options were found and how the golds name them, for the account of columns."""
        lettered = {"choices": ", ".join(self.options.lettered)} if self.options.lettered else {}
        return lettered | {FORM_COLUMN: self.form} if self.form else {}

    def _stated_form(self, row: Row) -> str | None:
        stated = folded(as_text(self._columns.get(row, FORM_COLUMN)))
        if stated and stated not in FORMS:
            raise InputError(f"{row.where}: {FORM_COLUMN} is {stated!r}. Write one of: {', '.join(FORMS)}.")
        return stated or None

    def _likeliest_form(self, asked: Sequence[tuple[str, Sequence[Choice]]], first: Row) -> str | None:
        """Choose the form under which most golds name an option, and refuse a tie that would change them."""
        readings = {form: [label_of(gold, choices, form) for gold, choices in asked] for form in FORMS}
        misses = {form: labels.count(None) for form, labels in readings.items()}
        best, *tied = [form for form in FORMS if misses[form] == min(misses.values())]
        if misses[best] == len(asked):
            return None
        rivals = [form for form in tied if readings[form] != readings[best]]
        if best == LABEL or not rivals:
            return best
        ways = " or ".join(f"`{form}`" for form in (best, *rivals))
        doubt = f"The golds of {self._origin} can be read as {ways}, which name different options."
        remedy = f"Add a column {FORM_COLUMN} that says which, or write the golds as letters."
        if FROM_0 in (best, *rivals) and first.cells.keys() >= _MMLU_COLUMNS:
            self.warnings.append(f"{doubt} It has MMLU's columns, so they were counted from 0. {remedy}")
            return FROM_0
        raise InputError(f"{doubt} {remedy}")

    def _name_by_label(self, rows: Sequence[Row]) -> None:
        strays = []
        for at, (golds, choices) in enumerate(self.read):
            labels = [any_label_of(gold, choices, self.form) for gold in golds] if choices else []
            if None in labels:
                self.read[at] = golds, ()
                strays.append(f"{rows[at].where} ({golds[labels.index(None)][:30]!r})")
            elif labels:
                self.read[at] = tuple(dict.fromkeys(filter(None, labels))), choices
        if strays:
            self.warnings.append(
                f"Rows whose gold names none of their options are read as open questions: {len(strays):,}, "
                f"such as {strays[0]}."
            )
