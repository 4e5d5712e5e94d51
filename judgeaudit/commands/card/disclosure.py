"""What the publisher of a score declares because no run can measure it, and whether each line is a real answer."""

import re
import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, PositiveInt, ValidationError, model_validator

from judgeaudit.commands.card.summary import CardItem
from judgeaudit.errors import InputError
from judgeaudit.formats import read_text
from judgeaudit.formats.stored import DISCLOSURE_FORMAT
from judgeaudit.records import Record, Track

DEFAULT_FILE = Path("disclosure.toml")

_TOKENS = re.compile(r"(?P<number>\d[\d,_ ]*(?:\.\d+)?) *(?P<unit>[km]?)(?: *tokens)?")
_UNITS = {"": 1, "k": 1_000, "m": 1_000_000}
_NOTHING = re.compile(r"none|no|nil|nothing|false|n ?a|(?:not|non) applicable|does not apply")  # None, N/A
_EVASION = re.compile(  # ?, TBD, not disclosed
    r"|x+|t ?b ?[acd]|to ?do|null|nan|unknown|private|secret|proprietary|confidential|withheld|redacted"
    r"|(?:not |un)(?:known|disclosed|specified|available|measured|recorded|reported|stated|given)"
)
_YES_OR_NO = ("tuned_on_questions", "rivals_tuned_equally")


def _as_words(value: object) -> str:
    if isinstance(value, dict):
        raise ValueError("Input should be text, a number, true or false")
    if isinstance(value, list):
        return ", ".join(map(_as_words, value))
    return ("yes" if value else "no") if isinstance(value, bool) else str(value).strip()


def _as_tokens(value: object) -> object:
    if isinstance(value, int) and not isinstance(value, bool):
        return value
    if not (written := _TOKENS.fullmatch(str(value).strip().lower())):
        raise ValueError("Input should be a number of tokens, such as 128000")
    return round(float(re.sub(r"[,_ ]", "", written["number"])) * _UNITS[written["unit"]])


_Words = Annotated[str, BeforeValidator(_as_words)]
_Tokens = Annotated[PositiveInt, BeforeValidator(_as_tokens)]
_AnyCase = BeforeValidator(lambda value: _as_words(value).lower())


class Disclosure(Record):
    """What the publisher declares. A field that is None is not declared, and its title is its name on the card."""

    run_by: _Words | None = Field(None, title="Who ran it")
    track: Annotated[Track, _AnyCase] | None = Field(None, title="Track")
    answer_model: _Words | None = Field(None, title="Answer model")
    answer_prompt: _Words | None = Field(None, title="Answer prompt")
    ingestion_method: _Words | None = Field(None, title="Ingestion method")
    ingestion_model: _Words | None = Field(None, title="Ingestion model")
    ingestion_cost: _Words | None = Field(None, title="Ingestion cost")
    ingestion_time: _Words | None = Field(None, title="Ingestion time")
    embedding_model: _Words | None = Field(None, title="Embedding model")
    retrieval_depth: _Words | None = Field(None, title="Retrieval depth")
    never_saw_gold_evidence: Annotated[bool, _AnyCase] | None = Field(None, title="Never saw the gold evidence")
    tuned_on_questions: _Words | None = Field(None, title="Tuned on these questions")
    rivals_tuned_equally: _Words | None = Field(None, title="Rivals tuned equally")
    context_window: _Tokens | None = Field(None, title="Context window")
    source_tokens: _Tokens | None = Field(None, title="Size of the source")
    full_context_baseline: _Words | None = Field(None, title="Full-context baseline")
    tokens: _Words | None = Field(None, title="Tokens")
    latency: _Words | None = Field(None, title="Latency")
    cost: _Words | None = Field(None, title="Cost")

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in given.items() if value != [] and str(value).strip()}


def write_blank(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as blank:
            blank.write(files("judgeaudit.reports").joinpath("disclosure.toml").read_bytes())
    except FileExistsError:
        raise InputError(f"{path} exists, and is left as it is. Name a new file with --disclosure.") from None


def read_disclosure(path: Path) -> Disclosure:
    try:
        declared = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not TOML: {error}. Text needs straight quotation marks.") from error
    fields = {name.lower().replace("-", "_"): value for name, value in declared.items()}
    try:
        return Disclosure.model_validate(DISCLOSURE_FORMAT.upgraded(fields, path))
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["type"] == "extra_forbidden":
            known = ", ".join(Disclosure.model_fields)
            raise InputError(f"{path}: there is no item {fault['loc'][0]}. The items are {known}.") from error
        why = fault["msg"].removeprefix("Value error, ")
        raise InputError(f"{path}: {fault['loc'][0]} is {fault['input']!r}. {why}.") from error


def declared_item(disclosure: Disclosure, field: str, words: object = None) -> CardItem:
    name, value = Disclosure.model_fields[field].title or field, getattr(disclosure, field)
    fill = f"Set {field} in the disclosure (judgeaudit card --init)"
    if value is False:
        why = "The disclosure says that the system saw it."
        return CardItem(id=field, name=name, status="failed", value=why, fill="Run the system again without it.")
    if value is None:
        return CardItem.missing(field, name, "Not declared.", fill)
    if isinstance(value, str) and not _is_an_answer(disclosure, field):
        why = f"The disclosure says only: {value}"
        return CardItem(id=field, name=name, status="not disclosed", value=why, fill=fill)
    return CardItem(id=field, name=name, status="declared", value="yes" if value is True else str(words or value))


def measured_or_declared(
    disclosure: Disclosure, field: str, measured: object, command: str, words: object = None
) -> CardItem:
    """Make an item from what was measured, or else from what is declared."""
    item = declared_item(disclosure, field, words)
    if measured:
        return CardItem(id=field, name=item.name, status="measured", value=str(measured))
    if item.status == "declared":
        return item
    why = "Neither measured nor declared." if item.status == "missing" else item.value
    return item.model_copy(update={"value": why, "fill": f"judgeaudit {command}, or set {field} in the disclosure"})


def _is_an_answer(disclosure: Disclosure, field: str) -> bool:
    said = _bare(getattr(disclosure, field))
    if _EVASION.fullmatch(said) or (said == "yes" and field not in _YES_OR_NO):
        return False
    return not _NOTHING.fullmatch(said) or _may_be_none(disclosure, field)


def _may_be_none(disclosure: Disclosure, field: str) -> bool:
    """Say whether "none" is an answer. Every system spends tokens, but one may store nothing, or use no model."""
    needs = {
        "ingestion_cost": disclosure.ingestion_model,
        "ingestion_time": disclosure.ingestion_method,
        "retrieval_depth": disclosure.ingestion_method,
    }
    if field in needs:
        return bool(_NOTHING.fullmatch(_bare(needs[field] or "")))
    return field in (*_YES_OR_NO, "ingestion_method", "ingestion_model", "embedding_model")


def _bare(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))
