"""From a judge's reply to its verdict. Where the reply leaves any doubt, there is none."""

import re
from collections.abc import Iterator
from typing import Any

from judgeaudit.judges.rubric.prose import MEANINGS, stated_verdicts
from judgeaudit.judges.rubric.quotations import GAP, own_words, squeeze
from judgeaudit.llm import Unreadable, without_thinking
from judgeaudit.records import Verdict

VERDICT_SCHEMA = {
    "type": "object",
    "properties": {"reason": {"type": "string"}, "verdict": {"type": "string", "enum": ["CORRECT", "WRONG"]}},
    "required": ["reason", "verdict"],
    "additionalProperties": False,
}

_VERDICT_FIELD = re.compile(r"(final)?(verdict|label)|(is)?(answer)?(is)?correct")
_POSSIBLE_FIELD = re.compile(
    r"(final)?(judge?ment|grade|result|decision|evaluation|assessment|correctness|score|rating|classification)"
    r"|pass(ed)?|accept(ed)?|(is)?(match|equivalent)"
)
_REASON_FIELD = re.compile(r"reason(ing)?|explanation|rationale|justification|analysis")
_LONGEST_REASON = 2000  # characters


def read_verdict(reply: str, answer: str) -> Verdict:
    """Raises `Unreadable` unless the reply, in its own words, gives one verdict."""
    objects, prose = own_words(reply, answer)
    verdicts = {verdict for found in objects for verdict in _fields(found, answer)}
    verdicts |= stated_verdicts(prose, answer, beside_json=bool(verdicts))
    if len(verdicts) != 1:
        raise Unreadable("it gives both verdicts" if verdicts else "it gives no verdict")
    return Verdict.of(verdicts.pop(), reason_of(reply, objects, answer))


def reason_of(reply: str, objects: list[dict[str, Any]], answer: str) -> str:
    """The reply's field for its reason, or else all of it."""
    reasons = (value for found in objects for name, value in found.items() if _REASON_FIELD.fullmatch(squeeze(name)))
    reason = next((value.replace(GAP, answer) for value in reasons if isinstance(value, str)), None)
    return (without_thinking(reply) if reason is None else reason).strip()[:_LONGEST_REASON]


def _fields(found: dict[str, Any], answer: str) -> Iterator[bool]:
    fields = [(squeeze(name), value) for name, value in found.items() if not _REASON_FIELD.fullmatch(squeeze(name))]
    for name, value in fields:
        meaning = _meaning(name, value)
        sure = _VERDICT_FIELD.fullmatch(name)
        sole_answer = name == "answer" and len(fields) == 1 and squeeze(str(value)) != squeeze(answer)
        if not (sure or sole_answer or _POSSIBLE_FIELD.fullmatch(name)):
            continue
        if meaning is not None:
            yield meaning
        elif isinstance(value, dict):
            yield from _fields(value, answer)
        elif sure:
            raise Unreadable(f"its {name} is neither correct nor wrong")


def _meaning(name: str, value: object) -> bool | None:
    if isinstance(value, bool):
        return value
    if name.endswith("correct") and value in (0, 1):  # elsewhere a 1 may be the foot of a scale
        return bool(value)
    return (
        MEANINGS.get(" ".join(value.lower().replace("_", " ").strip(" .!*\n").split()))
        if isinstance(value, str)
        else None
    )
