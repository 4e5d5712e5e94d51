"""How a file names the right option: by its label, its text or its index. One way holds for the whole file."""

import re
from collections.abc import Sequence
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats.choices import OptionColumns
from judgeaudit.formats.columns import Columns, Row
from judgeaudit.formats.files import Origin
from judgeaudit.formats.values import as_structure, as_text, as_texts, folded
from judgeaudit.records import Choice

LABEL, TEXT, FROM_0, FROM_1 = FORMS = ("label", "text", "index from 0", "index from 1")
MARKS = "marks"  # the options say which are right, and there is no column of golds
FIRST_INDEX = {FROM_0: 0, FROM_1: 1}
FORM_COLUMN = "gold_form"  # settles a file that could be read in two ways

_INDEX = re.compile(r"([0-9]{1,4})(?:\.0+)?")  # "2", or "2.0" from a column of floats
_LABELLED = re.compile(r"[(\[]?(\w+)[)\].:]?(?:\s+(.+))?", re.DOTALL)  # "B", "(b)", "B. Paris"
_MMLU_COLUMNS = {"subject", "choices", "answer"}


def label_of(gold: str, choices: Sequence[Choice], form: str) -> str | None:
    """The option that a gold of this form names, if any."""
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
    """The same, where a gold that is not of the file's form may still be a label or an option's text."""
    forms = [form or LABEL, LABEL, *([] if form in FIRST_INDEX and _INDEX.fullmatch(gold) else [TEXT])]
    return next(filter(None, (label_of(gold, choices, one) for one in forms)), None)


def spelled(label: str, choices: Sequence[Choice], form: str | None) -> str:
    """An option as a file of this form names it."""
    for at, choice in enumerate(choices):
        if choice.label == label:
            return str(at + FIRST_INDEX[form]) if form in FIRST_INDEX else choice.text if form == TEXT else label
    return label


def golds_in(cell: Any, choices: Sequence[Choice]) -> tuple[str, ...]:
    """With options, a cell such as `[0, 2]` is a list too, unless it is the text of one."""
    if not choices:
        return as_texts(cell)
    return (
        (as_text(cell),) if label_of(as_text(cell), choices, TEXT) and as_text(cell) else as_texts(as_structure(cell))
    )


class GoldReader:
    """Each row's golds and options. Where there are options, each gold is the label of one."""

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
        """What to add to the account of the columns that were read."""
        lettered = {"choices": ", ".join(self.options.lettered)} if self.options.lettered else {}
        return lettered | {FORM_COLUMN: self.form} if self.form else {}

    def _stated_form(self, row: Row) -> str | None:
        stated = folded(as_text(self._columns.get(row, FORM_COLUMN)))
        if stated and stated not in FORMS:
            raise InputError(f"{row.where}: {FORM_COLUMN} is {stated!r}. Write one of: {', '.join(FORMS)}.")
        return stated or None

    def _likeliest_form(self, asked: Sequence[tuple[str, Sequence[Choice]]], first: Row) -> str | None:
        """The form under which most golds name an option."""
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
