"""The options of multiple-choice questions, in each form that benchmarks give them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from judgeaudit.formats.columns import Columns, Row, plain_name
from judgeaudit.formats.values import as_structure, as_text, like
from judgeaudit.records import Choice

CHOICES_NAMES = ("choices", "options", "target_scores", "mc1_targets", "question.choices")

Steps = tuple[str, ...]

_LETTER_COLUMNS = ("{}", "option_{}", "choice_{}", "option{}", "choice{}", "op{}")


@dataclass(frozen=True, slots=True)
class Options:
    choices: tuple[Choice, ...] = ()
    marked: tuple[str, ...] | None = None  # the labels of the right ones, where the options say so themselves


def letter(position: int) -> str:
    """A to Z, then AA."""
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
        """The cells that give a row these options, in the form that it has. Marks are set from `golds`."""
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
    """None at all for a value that is no set of options, such as the `choices` of a model's reply."""
    labels: Any = None
    marks = None
    if isinstance(value, list) and all(isinstance(item, Mapping) and "text" in item for item in value):
        texts, labels = [item["text"] for item in value], [item.get("label") for item in value]
        if None in labels:
            return Options()
    elif isinstance(value, list):
        texts = value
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


def _present(value: Mapping[str, Any]) -> dict[str, Any]:
    """Parquet gives each row the names of every row, with nulls."""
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
