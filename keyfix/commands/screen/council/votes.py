"""A member's vote, and how its two replies are read."""

from typing import Any, Literal, get_args

from judgeaudit.llm import Unreadable, json_objects
from judgeaudit.records import Record
from keyfix.commands.screen.signals import ErrorType

Ruling = Literal["ok", "wrong", "ambiguous", "unanswerable", "citation"]

_NO_ERROR = "none"


class Opinion(Record):
    """One member's opinion of one gold."""

    member: str
    verdict: Ruling | None = None  # None where the member failed
    error_type: ErrorType | None = None
    proposed_gold: str | None = None
    quotation: str = ""
    reason: str = ""  # the member's, or the cause of the failure
    blind_answer: str | None = None  # given before it saw the gold
    void: bool = False  # its quotation is not in the source
    failed: bool = False

    @property
    def counts(self) -> bool:
        return not (self.void or self.failed)

    @property
    def objects(self) -> bool:
        return self.counts and self.verdict != "ok"


def _schema(**fields: tuple[str, ...]) -> dict[str, Any]:
    """Every field is a string: one of those listed, if any are."""
    properties = {
        name: {"type": "string"} | ({"enum": list(one_of)} if one_of else {}) for name, one_of in fields.items()
    }
    return {"type": "object", "properties": properties, "required": list(fields), "additionalProperties": False}


ANSWER_SCHEMA = _schema(reason=(), answer=())
RULING_SCHEMA = _schema(
    quotation=(), reason=(), verdict=get_args(Ruling), error_type=(_NO_ERROR, *get_args(ErrorType)), proposed_gold=()
)


def read_answer(reply: str) -> str:
    """The answer only informs the member's own ruling, so prose will do where a server ignores the schema."""
    answers = [found["answer"] for found in json_objects(reply) if "answer" in found]
    return _text(answers[-1]) if answers else reply.strip()


def read_vote(member: str, blind_answer: str, reply: str) -> Opinion:
    rulings = [found for found in json_objects(reply) if "verdict" in found]
    verdicts = {_text(ruling["verdict"]).lower() for ruling in rulings}
    if len(verdicts) != 1 or not verdicts <= set(get_args(Ruling)):
        raise Unreadable(f"it does not give one verdict of {', '.join(get_args(Ruling))}")
    [verdict], ruling = verdicts, rulings[-1]
    error_type = _text(ruling.get("error_type")).lower()
    if verdict == "citation" or (verdict == "ambiguous" and error_type not in get_args(ErrorType)):
        error_type = verdict
    return Opinion.model_validate(
        {
            "member": member,
            "verdict": verdict,
            "error_type": error_type if verdict != "ok" and error_type in get_args(ErrorType) else None,
            "proposed_gold": _text(ruling.get("proposed_gold")) or None if verdict != "ok" else None,
            "quotation": _text(ruling.get("quotation")),
            "reason": _text(ruling.get("reason")),
            "blind_answer": blind_answer,
        }
    )


def _text(value: object) -> str:
    if isinstance(value, list):
        return " … ".join(map(_text, value))
    return "" if value is None else str(value).strip()
