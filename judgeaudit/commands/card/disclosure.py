"""What the publisher of a score declares, because no run can measure it."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, PositiveInt, model_validator

from judgeaudit.records import Record, Track

FORMAT = 1


_TOKENS = re.compile(r"(?P<number>\d[\d,_ ]*(?:\.\d+)?) *(?P<unit>[km]?)(?: *tokens)?")
_UNITS = {"": 1, "k": 1_000, "m": 1_000_000}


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
    """None is not declared. A field's title is its name on the card."""

    format: int = FORMAT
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
