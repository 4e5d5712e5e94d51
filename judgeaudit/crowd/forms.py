"""A form: the fields that people are shown, and the questions that they answer."""

import hashlib
import json
import re
from collections.abc import Mapping
from importlib.resources import files

from pydantic import Field

from judgeaudit.records import Record

Page = dict[str, str]  # a form's fields, as plain text, none of them empty


class FormQuestion(Record):
    """A choice among labels or, with none, free text."""

    name: str
    title: str
    description: str | None = None
    required: bool = False
    labels: dict[str, str] = Field(default_factory=dict)  # value: the words on its button
    spellings: dict[str, tuple[str, ...]] = Field(default_factory=dict)  # what else a sheet may say for a value

    def label(self, written: str) -> str | None:
        """The label that somebody meant, whatever its letter case and punctuation."""
        for value, title in self.labels.items():
            if _bare(written) in map(_bare, (value, title, *self.spellings.get(value, ()))):
                return value
        return None


class Form(Record):
    name: str  # what one use of it is called in messages, such as "review"
    fields: dict[str, str]  # name: title
    questions: tuple[FormQuestion, ...]  # a vote needs an answer to the first
    guidelines: str
    wide_fields: tuple[str, ...] = ()  # those that get a wide column in a sheet
    part_starts: str | None = None  # a pattern for the lines that start a field's parts, each of which folds alone

    def answers(self, filled: Mapping[str, str | None]) -> dict[str, str]:
        """The questions of this form that were answered with more than spaces."""
        given = {question.name: (filled.get(question.name) or "").strip() for question in self.questions}
        return {name: answer for name, answer in given.items() if answer}


def read_annotation(name: str) -> str:
    """A file of `annotations/`."""
    return files("judgeaudit.annotations").joinpath(name).read_text(encoding="utf-8")


def digest(*parts: object) -> str:
    """An opaque id. Sorting by it shuffles, and the order does not depend on what else is being sorted."""
    hexadecimal = hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]
    return f"r{hexadecimal}"  # a spreadsheet would read 12e45 as a number


def _bare(text: str) -> str:
    """So that `Can't tell` is `cant_tell`, and a spreadsheet's `1.0` is `1`."""
    return re.sub(r"[.,]0+$|[\s_'’:.!]|(?<=\w)-", "", text.casefold()) or text
