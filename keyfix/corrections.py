"""A file of corrections, which has one change to the key a line, and how it is read and written."""

from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, ValidationError, model_validator

from judgeaudit.errors import InputError
from judgeaudit.formats import Data, locate, read_rows, run_folders
from judgeaudit.formats.columns import Row, plain_name
from judgeaudit.formats.files import Origin
from judgeaudit.formats.stored import CORRECTIONS_FORMAT
from judgeaudit.formats.values import as_structure, as_text, as_texts, folded
from judgeaudit.records import Question, Record
from judgeaudit.text.dialogue import bare_answer

FILE = "corrections.jsonl"
# These are the fields of a `Question` that can be corrected, each with its name in a line of corrections.
FIELDS = {"text": "question", "golds": "gold"} | {name: name for name in ("evidence", "unanswerable", "choices")}

FoundBy = Literal["screen", "systems", "audit", "reports"]
Status = Literal["accepted", "rejected", "undecided"]

# Any other status, or a blank one, is undecided.
_STATUSES: dict[str, Status] = {
    **dict.fromkeys(("accepted", "accept", "approved", "approve", "confirmed", "applied", "fixed"), "accepted"),
    **dict.fromkeys(("yes", "true"), "accepted"),
    **dict.fromkeys(("rejected", "reject", "declined", "refused", "denied", "turned_down", "invalid"), "rejected"),
    **dict.fromkeys(("wontfix", "won't_fix", "no", "false"), "rejected"),
}
_OTHER_NAMES = {
    "question_id": "id",
    "reasoning": "reason",
    "correct_evidence": "evidence",
    "golden_answer": "was.gold",
    "cited_evidence": "was.evidence",
}
_AUDITORS_ANSWER = "correct_answer"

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
    choices: dict[str, Text] | None = None  # These are new words for options, by their labels.

    @property
    def golds(self) -> tuple[str, ...] | None:
        return None if self.gold is None else as_texts(self.gold) or ("",)

    def stated(self) -> dict[str, Any]:
        """Return the values that are given, under the names that a `Question` has for them."""
        values = {name: getattr(self, field) for name, field in FIELDS.items()} | {"golds": self.golds}
        return {name: value for name, value in values.items() if value is not None}

    @staticmethod
    def of(question: Question, names: Iterable[str]) -> dict[str, Any]:
        """Return these fields of a question as a line of corrections writes them."""
        golds = question.golds[0] if len(question.golds) == 1 else question.golds
        values = dict(question) | {"golds": golds, "choices": {one.label: one.text for one in question.choices}}
        return {FIELDS[name]: values[name] for name in names if name in FIELDS}


class ErrorReport(Record):
    """What one of a benchmark's users says is wrong with a question."""

    claim: Text | None = None
    gold: Text | None = None
    reporter: Text | None = None
    link: Text | None = None

    @property
    def statement(self) -> str:
        return " ".join(filter(None, [self.claim, self.gold and f"(Proposed: {self.gold})"]))


class Correction(Values):
    """One change to a question. It is applied only if its status is `accepted`."""

    id: Text
    status: Status = "accepted"
    drop: bool = False
    error_type: Text | None = None
    reason: Text | None = None
    decided_by: Text | tuple[Text, ...] | None = None
    was: Values | None = None  # These are the old values, which the key must still have.
    found_by: FoundBy | None = None
    reports: tuple[ErrorReport, ...] = ()
    reviewed: int | None = None  # The review looked at this many of the key's questions.

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.status == "accepted" and not self.drop and not self.stated():
            raise ValueError("it changes nothing: give gold, question, evidence, choices, unanswerable or drop")
        if self.golds == ("",) or self.question == "":
            raise ValueError("a gold or question cannot be empty")
        return self


def corrections_file(given: Data) -> Origin:
    """Find the corrections that an argument names. A review's folder stands for the file in it."""
    origin = locate(given, "corrections")
    return origin / FILE if isinstance(origin, Path) and origin.is_dir() else origin


def read_corrections(given: Data, warnings: list[str] | None = None) -> list[Correction]:
    """Read every line, whatever its status. Columns that mean nothing here are named in `warnings`."""
    origin = corrections_file(given)
    rows = read_rows(origin, expected=[*Correction.model_fields, *_OTHER_NAMES])
    # A review that found no error writes an empty file. Any other empty file is a failed export or the wrong one.
    if not rows and isinstance(origin, Path) and not (origin.name == FILE and is_run(origin.parent)):
        raise InputError(f"{origin} has no corrections. Give a file with one change a row, such as an id and a gold.")
    corrections, unused = [], dict[str, None]()
    for row in rows:
        fields = _fields(row)
        others = [name for name in fields if name not in Correction.model_fields]
        unused |= dict.fromkeys(others)
        try:
            corrections.append(Correction.model_validate({name: fields[name] for name in fields if name not in others}))
        except ValidationError as error:
            raise InputError(f"{row.where}: {_explained(error, others)}.") from error
    if unused and warnings is not None:
        warnings.append(
            f"These columns of {origin.name} are no part of a correction, and were not used: {', '.join(unused)}."
        )
    return corrections


def correction_line(correction: Correction) -> str:
    """Write a correction as a line of its file. The status is always there, since in a table a blank is undecided."""
    fields = correction.model_dump(mode="json", exclude_defaults=True)
    return CORRECTIONS_FORMAT.text({"id": correction.id, "status": correction.status, **fields})


def is_run(folder: Path) -> bool:
    return (folder / run_folders.SUMMARY).is_file()


def accepted(corrections: Iterable[Correction]) -> list[Correction]:
    return [correction for correction in corrections if correction.status == "accepted"]


def merged(corrections: Iterable[Correction]) -> dict[str, Correction]:
    """Join the lines for each question into one correction. They may add to each other, but not disagree."""
    by_id: dict[str, Correction] = {}
    for correction in corrections:
        first = by_id.setdefault(correction.id, correction)
        earlier, later = first.stated(), correction.stated()
        if first.drop != correction.drop or any(earlier[name] != later[name] for name in earlier.keys() & later):
            raise InputError(f"Two corrections of {correction.id} conflict. Keep one.")
        if correction != first:
            reasons = dict.fromkeys(filter(None, (first.reason, correction.reason)))
            given = {name: value for name, value in first if value is not None}
            reports = tuple(dict.fromkeys((*first.reports, *correction.reports)))
            notes = {"reason": " ".join(reasons) or None, "reports": reports}
            by_id[correction.id] = correction.model_copy(update=given | notes)
    return by_id


def _explained(error: ValidationError, unknown_columns: list[str]) -> str:
    fault = error.errors()[0]
    field, message = next(iter(fault["loc"]), None), fault["msg"].removeprefix("Value error, ")
    if field == "was" and fault["type"] == "extra_forbidden":
        message = f"its fields are {', '.join(Values.model_fields)}"
    elif field == "was" and fault["type"] == "model_type":
        message = "it holds the old values by name; in a table, use columns such as was.gold"
    elif unknown_columns and not field:
        message += f". There is no field {unknown_columns[0]!r}"
    return f"{field}: {message}" if field else message


def _fields(row: Row) -> dict[str, Any]:
    """Return a row's cells under the names of a `Correction`. A null or a blank says nothing."""
    fields = CORRECTIONS_FORMAT.upgraded(
        {name: cell for name, cell in row.filled().items() if as_text(cell)}, row.where
    )
    columns = set(map(plain_name, row.cells))
    fields = {
        _OTHER_NAMES[name] if _OTHER_NAMES.get(name, name) not in columns else name: fields[name] for name in fields
    }
    if "status" in columns:
        fields["status"] = _STATUSES.get(plain_name(as_text(fields.get("status"))), "undecided")
    if report := {name: fields.pop(name) for name in ("claim", "reporter", "link") if name in fields}:
        fields.setdefault("reports", [report])
    if _AUDITORS_ANSWER in columns and "gold" not in columns:
        fields = _from_an_audit(fields)
    return _gathered(_gathered(fields, "was"), "choices")


def _from_an_audit(fields: dict[str, Any]) -> dict[str, Any]:
    """Read a row of an audit's list of errors, whose `correct_answer` may be a comment and not an answer.

    Only a bare answer that differs from the old gold is taken. Any other row is left for a person to decide.
    """
    note = as_text(fields.pop(_AUDITORS_ANSWER, None))
    fields.pop("category", None)
    if "question" in fields:  # An audit quotes the question, and does not reword it.
        fields["was.question"] = fields.pop("question")
    if "citation" in as_text(fields.get("error_type")).casefold() and "evidence" in fields:
        return fields
    gold = bare_answer(note)
    if gold and folded(gold) != folded(as_text(fields.get("was.gold"))).removesuffix("."):
        return fields | {"gold": gold}
    reason = f"The audit's answer: {note}\n{as_text(fields.get('reason'))}".strip()
    return fields | {"status": "rejected" if fields.get("status") == "rejected" else "undecided", "reason": reason}


def _gathered(fields: dict[str, Any], whole: str) -> dict[str, Any]:
    """Put a field together again that a table has spread over columns, such as `was.gold`."""
    parts = {name.removeprefix(f"{whole}."): fields.pop(name) for name in list(fields) if name.startswith(f"{whole}.")}
    value = parts or as_structure(fields.pop(whole, None))
    if isinstance(value, dict):  # Parquet gives each row the names of every row, with nulls
        value = {name: part for name, part in value.items() if part is not None} or None
    if whole == "was" and isinstance(value, dict):
        value = _gathered(value, "choices")
    return fields if value is None else fields | {whole: value}
