"""Corrections: one change to the key a line, and what a key becomes under them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, ValidationError, model_validator

from judgeaudit.errors import InputError
from judgeaudit.formats import Data, locate, read_rows
from judgeaudit.formats.choices import FORM_COLUMN, LABEL, any_label_of, golds_in
from judgeaudit.formats.columns import Row
from judgeaudit.formats.files import Origin, json_lines
from judgeaudit.formats.keys import PLAIN
from judgeaudit.formats.questions import passage_id
from judgeaudit.formats.values import as_structure, as_text, as_texts
from judgeaudit.records import UNANSWERABLE_GOLD, Choice, Key, Question, Record

FORMAT = 1
FILE = "corrections.jsonl"

FoundBy = Literal["screen", "systems", "audit"]

Text = Annotated[
    str, BeforeValidator(lambda value: as_text(value) if isinstance(value, str | int | Decimal) else value)
]
Texts = Annotated[tuple[str, ...], BeforeValidator(as_texts)]


class Values(Record):
    """The parts of a question that a correction can change. None leaves one as it is."""

    gold: Text | tuple[Text, ...] | None = None
    question: Text | None = None
    evidence: Texts | None = None
    unanswerable: bool | None = None
    choices: dict[str, Text] | None = None  # new words for options, by their labels

    @property
    def golds(self) -> tuple[str, ...] | None:
        return None if self.gold is None else as_texts(self.gold) or ("",)

    def stated(self) -> dict[str, Any]:
        """The values that are given, under the names that a `Question` has for them."""
        values = {
            "golds": self.golds,
            "text": self.question,
            "evidence": self.evidence,
            "unanswerable": self.unanswerable,
            "choices": self.choices,
        }
        return {name: value for name, value in values.items() if value is not None}

    @staticmethod
    def of(question: Question, names: Iterable[str]) -> dict[str, Any]:
        """A question's present values for these of its fields, as a line of corrections writes them."""
        values = {
            "golds": ("gold", question.golds[0] if len(question.golds) == 1 else question.golds),
            "text": ("question", question.text),
            "evidence": ("evidence", question.evidence),
            "unanswerable": ("unanswerable", question.unanswerable),
            "choices": ("choices", {choice.label: choice.text for choice in question.choices}),
        }
        return dict(values[name] for name in names if name in values)


class Correction(Values):
    id: Text
    drop: bool = False
    error_type: Text | None = None
    reason: Text | None = None
    decided_by: Text | tuple[Text, ...] | None = None
    was: Values | None = None  # like a patch's context
    found_by: FoundBy | None = None
    reviewed: int | None = None  # how many of the key's questions the review looked at
    format: int = FORMAT

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.format > FORMAT:
            raise ValueError("its format is from a later judgeaudit: upgrade to read it")
        if not self.drop and not self.stated():
            raise ValueError("it changes nothing: give gold, question, evidence, choices, unanswerable or drop")
        if self.golds == ("",) or self.question == "":
            raise ValueError("a gold or question cannot be empty")
        return self


def read_corrections(given: Data, warnings: list[str] | None = None) -> list[Correction]:
    """From a file, rows in memory, or the folder of a review. Other columns are named in `warnings`."""
    origin = corrections_file(given)
    corrections, unused = [], dict[str, None]()
    for row in read_rows(origin, expected=Correction.model_fields):
        fields = _fields(row)
        others = [name for name in fields if name not in Correction.model_fields]
        unused |= dict.fromkeys(others)
        try:
            corrections.append(Correction.model_validate({name: fields[name] for name in fields if name not in others}))
        except ValidationError as error:
            fault = error.errors()[0]
            message = fault["msg"].removeprefix("Value error, ")
            if fault["type"] == "extra_forbidden":
                message = f"its fields are {', '.join(Values.model_fields)}"
            elif fault["type"] == "model_type":
                message = "it holds the old values by name; in a table, use columns such as was.gold"
            elif others and not fault["loc"]:
                message += f". There is no field {others[0]!r}"
            raise InputError(f"{row.where}: {''.join(f'{part}: ' for part in fault['loc'][:1])}{message}.") from error
    if unused and warnings is not None:
        warnings.append(
            f"These columns of {origin.name} are no part of a correction, and were not used: {', '.join(unused)}."
        )
    return corrections


def corrections_file(given: Data) -> Origin:
    origin = locate(given, "corrections")
    return origin / FILE if isinstance(origin, Path) and origin.is_dir() else origin


def _fields(row: Row) -> dict[str, Any]:
    """A null or blank says nothing. A table spreads `was` and `choices` over columns, such as `was.gold`."""
    fields = {name: value for name, value in row.filled().items() if as_text(value)}
    return _gathered(_gathered(fields, "was"), "choices")


def _gathered(fields: dict[str, Any], whole: str) -> dict[str, Any]:
    parts = {name.removeprefix(f"{whole}."): fields.pop(name) for name in list(fields) if name.startswith(f"{whole}.")}
    value = parts or as_structure(fields.pop(whole, None))
    if isinstance(value, dict):  # Parquet gives each row the names of every row, with nulls
        value = {name: part for name, part in value.items() if part is not None} or None
    if whole == "was" and isinstance(value, dict):
        value = _gathered(value, "choices")
    return fields if value is None else fields | {whole: value}


def write_corrections(path: Path, corrections: Iterable[Correction]) -> None:
    lines = (
        {"format": FORMAT, "id": correction.id, **correction.model_dump(mode="json", exclude_defaults=True)}
        for correction in corrections
    )
    path.write_text("".join(json_lines(lines)), encoding="utf-8")


def merged(corrections: Iterable[Correction]) -> dict[str, Correction]:
    """One correction a question. Lines for one id may add to each other, but not disagree."""
    by_id: dict[str, Correction] = {}
    for correction in corrections:
        first = by_id.setdefault(correction.id, correction)
        earlier, later = first.stated(), correction.stated()
        if first.drop != correction.drop or any(earlier[name] != later[name] for name in earlier.keys() & later):
            raise InputError(f"Two corrections of {correction.id} conflict. Keep one.")
        if correction != first:
            reasons = dict.fromkeys(filter(None, (first.reason, correction.reason)))
            given = {name: value for name, value in first if value is not None}
            by_id[correction.id] = correction.model_copy(update=given | {"reason": " ".join(reasons) or None})
    return by_id


def corrected(key: Key, corrections: Sequence[Correction]) -> Key:
    """The key under these corrections, in memory. A correction that is already made changes nothing."""
    corrections = [_naming_evidence(correction, key.layout) for correction in corrections]
    questions = {question.id: question for question in key.questions}
    corrections = [_naming_options(one, questions.get(one.id), key.columns.get(FORM_COLUMN)) for one in corrections]
    changes = merged(corrections)
    gone = {question.id for question in key.dropped}
    for correction in corrections:
        if correction.id in questions:
            _check_context(questions[correction.id], correction, changes[correction.id])
        elif not (correction.drop and correction.id in gone):
            raise InputError(
                f"{key.name} has no question {correction.id!r} to correct. Its ids look like {key.questions[0].id!r}."
            )
    dropped = [question for id_, question in questions.items() if id_ in changes and changes[id_].drop]
    kept = [
        _changed(question, changes[id_]) if id_ in changes else question
        for id_, question in questions.items()
        if id_ not in changes or not changes[id_].drop
    ]
    return key.model_copy(update={"questions": tuple(kept), "dropped": (*key.dropped, *dropped)})


def changes_between(original: Key, fixed: Key) -> list[Correction]:
    """The corrections that lead from one key to the other, with their reasons where `apply` left them beside it."""
    beside = fixed.path.parent / FILE
    known = merged(read_corrections(beside)) if beside.is_file() else {}
    after = {question.id: question for question in fixed.questions}
    if added := after.keys() - {question.id for question in original.questions}:
        raise InputError(f"{fixed.path} is no correction of {original.path}, which has no question {min(added)!r}.")
    changes = []
    for old in original.questions:
        new = after.get(old.id)
        names = differences(old, new) if new else []
        if new is None or names:
            notes = known[old.id].model_dump(exclude={*Values.model_fields, "was"}) if old.id in known else {}
            change = {"id": old.id, "drop": new is None, "was": Values.of(old, names) or None}
            changes.append(Correction.model_validate(notes | Values.of(new or old, names) | change))
    return changes


def differences(old: Question, new: Question) -> list[str]:
    """The correctable fields in which two versions of a question differ."""
    return [
        name
        for name in ("text", "golds", "evidence", "unanswerable", "choices")
        if getattr(old, name) != getattr(new, name)
    ]


def _naming_evidence(correction: Correction, layout: str) -> Correction:
    """A table's evidence is text, which a correction may quote. A benchmark's is ids, perhaps several in one cell."""

    def ids(cited: str) -> list[str]:
        return [passage_id(cited)] if layout == PLAIN else list(as_texts(re.split("[,;]", cited)))

    def named(values: Values) -> dict[str, Any]:
        return {"evidence": values.evidence and tuple(id_ for cited in values.evidence for id_ in ids(cited))}

    was = correction.was and correction.was.model_copy(update=named(correction.was))
    return correction.model_copy(update=named(correction) | {"was": was})


def _naming_options(correction: Correction, question: Question | None, form: str | None) -> Correction:
    """A gold may be an option's label, its words, or its index as the key counts. It becomes the label."""
    if question is None or not (question.choices or correction.choices):
        return correction

    def named(values: Values) -> dict[str, Any]:
        mended = {_label(name, question, LABEL): text for name, text in (values.choices or {}).items()}
        if values.golds is None or values.unanswerable:
            return {"choices": mended or None}
        golds = [gold for written in values.golds for gold in golds_in(written, question.choices)]
        options = question.model_copy(update={"choices": _with_options(question, mended)})
        return {"choices": mended or None, "gold": tuple(dict.fromkeys(_label(gold, options, form) for gold in golds))}

    was = correction.was and correction.was.model_copy(update=named(correction.was))
    return correction.model_copy(update=named(correction) | {"was": was})


def _label(written: str, question: Question, form: str | None) -> str:
    if label := any_label_of(written, question.choices, form):
        return label
    labels = ", ".join(choice.label for choice in question.choices) or "none"
    raise InputError(f"The correction of {question.id} names {written!r}, which is not one of its options ({labels}).")


def _with_options(question: Question, texts: Mapping[str, str]) -> tuple[Choice, ...]:
    return tuple(Choice(label=one.label, text=texts.get(one.label, one.text)) for one in question.choices)


def _changed(question: Question, correction: Correction) -> Question:
    update = correction.stated()
    if correction.choices:
        update["choices"] = _with_options(question, correction.choices)
    if correction.unanswerable and not question.unanswerable:
        update.setdefault("golds", (UNANSWERABLE_GOLD,))
    elif correction.unanswerable is False and question.unanswerable and not correction.golds:
        raise InputError(f"The correction of {question.id} makes it answerable. Give its gold too.")
    elif update.get("golds", question.golds) != question.golds:
        update.setdefault("unanswerable", False)  # a new gold is an answer, unless the line says otherwise
    if update.get("golds", question.golds) != question.golds:
        update["facts"] = ()  # they were the old gold's
    if update.get("text", question.text) != question.text:
        update["former_text"] = question.former_text or question.text
    return question.model_copy(update=update)


def _check_context(question: Question, line: Correction, whole: Correction) -> None:
    """Refuse a line that was written for another version of the key, unless its change is already there."""
    if line.was is None or (not line.drop and not differences(question, _changed(question, whole))):
        return
    for name, old in line.was.stated().items():
        [(field, shown)] = Values.of(question, [name]).items()
        matches = old.items() <= shown.items() if name == "choices" else old == getattr(question, name)
        if not matches and not (name == "golds" and old == (question.gold,)):
            raise InputError(
                f"The correction of {question.id} is stale: its `was` does not match the key, whose {field} is "
                f"{shown!r}. Check it against the key as it stands."
            )
