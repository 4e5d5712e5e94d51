"""What a key becomes under corrections, in memory, and the corrections that it refuses."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats.choices import FORM_COLUMN, LABEL, any_label_of, golds_in
from judgeaudit.formats.keys import PLAIN
from judgeaudit.formats.questions import passage_id
from judgeaudit.formats.values import as_texts
from judgeaudit.records import UNANSWERABLE_GOLD, Choice, Key, Question
from judgeaudit.text import find_dates
from judgeaudit.text.questions import read_question
from keyfix.corrections import FIELDS, Correction, Values, accepted, merged

# Control characters other than a tab or a line's end, overrides of the writing direction, and the mark of a lost byte.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202d\u202e\ufffd]")
_SERIAL_DATE = re.compile(r"[1-7]\d{4}(?:[.,]\d+)?")  # 45821, which is 13 June 2025 to a spreadsheet
_NUMERIC_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}")  # 19.06.25
_CUT_NUMBER = re.compile(r"\d[.,]\d+E\+\d\d")  # 9.78031E+12
_CELL_ERROR = re.compile(r"#(?:NAME\?|VALUE!|REF!|DIV/0!|NUM!|NULL!|SPILL!|N/A|#{4,})")


def corrected(key: Key, corrections: Sequence[Correction]) -> Key:
    """Return the key under the accepted corrections. One that is already made changes nothing."""
    questions = {question.id: question for question in key.questions}
    corrections = [_in_keys_terms(line, key, questions.get(line.id)) for line in accepted(corrections)]
    changes = merged(corrections)
    gone = {question.id for question in key.dropped}
    for correction in corrections:
        if correction.id in questions:
            _check_context(questions[correction.id], correction, changes[correction.id])
            _check_undamaged(questions[correction.id], correction)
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


def differences(old: Question, new: Question) -> list[str]:
    """Name the correctable fields in which two versions of a question differ."""
    return [name for name in FIELDS if getattr(old, name) != getattr(new, name)]


def _in_keys_terms(line: Correction, key: Key, question: Question | None) -> Correction:
    """Rewrite a line's new and old values as the key holds them: evidence as passage ids, and options as labels."""

    def named(values: Values) -> dict[str, Any]:
        # A table's correction quotes the text of its evidence. A benchmark's may put several ids in one cell.
        ids = map(passage_id, values.evidence or ()) if key.layout == PLAIN else _split(values.evidence or ())
        labels = _labels(values, question, key) if question and (question.choices or line.choices) else {}
        return {"evidence": values.evidence and tuple(ids), **labels}

    was = line.was and line.was.model_copy(update=named(line.was))
    return line.model_copy(update=named(line) | {"was": was})


def _labels(values: Values, question: Question, key: Key) -> dict[str, Any]:
    """Name options by their labels. A gold may be written as the label, the words, or the key's own index."""
    mended = {_label(name, question, LABEL): text for name, text in (values.choices or {}).items()}
    if values.golds is None or values.unanswerable:
        return {"choices": mended or None}
    golds = [gold for written in values.golds for gold in golds_in(written, question.choices)]
    options = question.model_copy(update={"choices": _with_options(question, mended)})
    labels = (_label(gold, options, key.columns.get(FORM_COLUMN)) for gold in golds)
    return {"choices": mended or None, "gold": tuple(dict.fromkeys(labels))}


def _label(written: str, question: Question, form: str | None) -> str:
    if label := any_label_of(written, question.choices, form):
        return label
    labels = ", ".join(choice.label for choice in question.choices) or "none"
    raise InputError(
        f"The correction of {question.id} names {written!r}, which is not one of its options ({labels}). Name one, or "
        'several as a list such as ["A", "B"].'
    )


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
        update.setdefault("unanswerable", False)  # A new gold is an answer, unless the line says otherwise.
    if update.get("golds", question.golds) != question.golds:
        update["facts"] = ()  # They were the old gold's.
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
        matches = matches or (name == "evidence" and _split(old) == _split(question.evidence))
        if not matches and not (name == "golds" and old == (question.gold,)):
            raise InputError(
                f"The correction of {question.id} is stale: its `was` does not match the key, whose {field} is "
                f"{shown!r}. Check it against the key as it stands."
            )


def _split(evidence: Iterable[str]) -> list[str]:
    return [id_ for cited in evidence for id_ in as_texts(re.split("[,;]", cited))]


def _check_undamaged(question: Question, line: Correction) -> None:
    """Refuse text that a spreadsheet or a wrong encoding has spoilt on its way here."""
    texts = [*(line.golds or ()), line.question or "", *(line.choices or {}).values(), *(line.evidence or ())]
    for text in texts:
        if odd := _UNPRINTABLE.search(text):
            raise InputError(
                f"The correction of {question.id} holds the character U+{ord(odd[0]):04X}, which has no place in a "
                "key. Remove it, or save the corrections again as UTF-8."
            )
    for gold in line.golds or ():
        if damage := _spreadsheet_damage(question, gold):
            raise InputError(
                f"The new gold of {question.id} is {gold}: it seems that a spreadsheet has {damage}. Format that "
                "column as text, and type the gold again."
            )


def _spreadsheet_damage(question: Question, gold: str) -> str | None:
    def is_new(pattern: re.Pattern[str]) -> bool:
        return bool(pattern.fullmatch(gold)) and not any(map(pattern.fullmatch, question.golds))

    def wants_a_date() -> bool:
        is_dated = any(mention.precision != "year" for mention in find_dates(question.gold))
        return is_dated or bool(_NUMERIC_DATE.fullmatch(question.gold)) or read_question(question.text).wants_a_time

    if is_new(_SERIAL_DATE) and wants_a_date():
        return "turned a date into a number"
    if is_new(_CUT_NUMBER) and question.gold.isdecimal():
        return "cut the digits of a long number"
    return "put its own error in the cell" if is_new(_CELL_ERROR) and not question.gold.startswith("#") else None
