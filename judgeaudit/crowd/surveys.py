"""What a command hands to the crowd: a form, the records to show on it, and the votes that it still wants."""

import hashlib
import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from importlib.resources import files

import yaml
from pydantic import Field

from judgeaudit.crowd.server import Place
from judgeaudit.errors import InputError
from judgeaudit.records import Record

Page = dict[str, str]  # This has a form's fields as plain text, and none of them is empty.


class FormQuestion(Record):
    """A choice among labels or, if it has none, a request for free text."""

    name: str
    title: str
    description: str | None = None
    required: bool = False
    labels: dict[str, str] = Field(default_factory=dict)  # Each value has the words on its button.
    spellings: dict[str, tuple[str, ...]] = Field(default_factory=dict)  # A sheet may say these for a value.

    def label(self, written: str) -> str | None:
        """Return the label that somebody meant, whatever its letter case and punctuation."""
        for value, title in self.labels.items():
            if _bare(written) in map(_bare, (value, title, *self.spellings.get(value, ()))):
                return value
        return None


class Form(Record):
    """What a YAML file in `annotations/` describes, with its guidelines."""

    name: str  # Messages call one use of the form this, such as "review".
    fields: dict[str, str]  # Each name has its title.
    questions: tuple[FormQuestion, ...]  # A vote needs an answer to the first.
    guidelines: str
    wide_fields: tuple[str, ...] = ()  # These get a wide column in a sheet.
    side_by_side: tuple[str, ...] = ()  # Argilla shows these as columns, below the other fields.
    background: tuple[str, ...] = ()  # A later push may change these, so they do not identify a record.
    part_starts: str | None = None  # Lines that match this pattern start the parts of a field, which fold one by one.

    def answers(self, filled: Mapping[str, str | None]) -> dict[str, str]:
        """Return the answers to this form's questions that hold more than spaces."""
        given = {question.name: (filled.get(question.name) or "").strip() for question in self.questions}
        return {name: answer for name, answer in given.items() if answer}


@dataclass(frozen=True)
class Survey:
    """Records that are put to people on one form."""

    form: Form
    pages: Mapping[str, Page]  # These are all the records that may be voted on, by id, in the order to show them.
    votes_needed: int
    place: Place | None  # Without one, people vote by sheet.
    sheet: str  # This is the stem of the blank sheet's name.
    for_experts: bool = False  # Experts share one dataset, in a workspace that reviewers cannot enter.


@dataclass(frozen=True)
class Want:
    """The further votes that a record needs. With 0, it is still offered to those who have not answered it."""

    votes: int = 1
    avoid: Collection[str] = ()  # These people get it only if nobody else can take it, or it has waited for days.
    again: Collection[str] = ()  # These people are asked to answer it anew.


class Sent(Record):
    """Where records went: to a dataset, or else to a sheet."""

    added: int
    dataset: str | None = None
    workspace: str | None = None
    url: str | None = None
    sheet: str | None = None


def kept_setting(flag: str, given: int | None, kept: int, what: str) -> int:
    """Return a setting of the first push, and refuse another value for it."""
    if given not in (None, kept):
        raise InputError(f"This {what} began with --{flag} {kept}, which cannot change. Leave the flag out.")
    return kept


def load_form(name: str, form_file: str, *guidelines_files: str) -> Form:
    """Read a form and its guidelines from `annotations/`."""
    guidelines = "\n".join(map(read_annotation, guidelines_files))
    return Form(name=name, guidelines=guidelines, **yaml.safe_load(read_annotation(form_file)))


def read_annotation(name: str) -> str:
    return files("judgeaudit.annotations").joinpath(name).read_text(encoding="utf-8")


def digest(*parts: object) -> str:
    """Return an opaque id. Sorting by it shuffles, in an order that does not depend on what else is being sorted."""
    hexadecimal = hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]
    return f"r{hexadecimal}"  # Without the letter, a spreadsheet would read 12e45 as a number.


def _bare(text: str) -> str:
    """Strip a label down, so that `Can't tell` is `cant_tell`, and a spreadsheet's `1.0` is `1`."""
    return re.sub(r"[.,]0+$|[\s_'’:.!]|(?<=\w)-", "", text.casefold()) or text
