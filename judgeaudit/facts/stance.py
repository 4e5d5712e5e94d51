"""Whether an answer says yes, says no, or declines."""

import re

from judgeaudit.facts.tokens import plain

_YES_OR_NO = re.compile(
    r"\W*(?:(?:most |very )?(?:likely|probably|presumably|possibly|definitely),? )?"
    r"(?:(?P<yes>yes|yeah|yep)\b|(?:no|nope|not|unlikely)(?=\s*(?:$|[,.;:!(–—*-]|because|since)))",
    re.IGNORECASE,
)
_DECLINES = re.compile(
    r"\b(?:(?:do not|don't) (?:know|have)|not sure|no (?:information|mention|record)|unknown|cannot be determined"
    r"|(?:not|n't|never) (?:mention|specif|give this|provide|state|enough))",
    re.IGNORECASE,
)


def yes_or_no(text: str) -> bool | None:
    """True where the text opens with a yes ("Likely yes"), False with a no, and None otherwise."""
    match = _YES_OR_NO.match(text)
    return bool(match["yes"]) if match else None


def is_abstention(answer: str) -> bool:
    """Whether the answer declines, or says that the information is absent. A guess after that is an answer."""
    return bool(_DECLINES.search(plain(answer))) and not re.search(r"\b(?:but|probably|maybe)\b", answer)
