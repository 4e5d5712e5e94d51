"""The items that the publisher declares, and whether what was written is an answer."""

import re

from judgeaudit.commands.card.disclosure import Disclosure
from judgeaudit.commands.card.summary import CardItem

_NOTHING = re.compile(r"none|no|nil|nothing|false|n ?a|(?:not|non) applicable|does not apply")  # None, N/A
_EVASION = re.compile(  # ?, TBD, not disclosed
    r"|x+|t ?b ?[acd]|to ?do|null|nan|unknown|private|secret|proprietary|confidential|withheld|redacted"
    r"|(?:not |un)(?:known|disclosed|specified|available|measured|recorded|reported|stated|given)"
)
_YES_OR_NO = ("tuned_on_questions", "rivals_tuned_equally")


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
    """What was measured beats what is declared."""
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
    """Every system was run by somebody and spends tokens, but one may store nothing, or store with no model."""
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
