"""How people speak in a conversation or an audit: of themselves or the listener, of now or of plans, of the key."""

import re

_OF_SELF = re.compile(r"\b(?:I|[Mm]y|me|mine|myself|[Ww]e|[Oo]ur|us)\b")  # "my harp"
_OF_LISTENER = re.compile(r"\b(?:your?|yours|yourself)\b", re.IGNORECASE)  # "your harp"
# "I might move to 50 GB", "It used to be 10 GB", "Is it 50 GB?"
_NOT_SO_NOW = re.compile(
    r"\b(?:if|wish|might|could|would|will|want|hope|(?:going|planning) to|thinking|considering|used to|was|were|old)\b"
    r"|['’](?:ll|d)\b|\?$",
    re.IGNORECASE,
)
_TWO_NAMES = re.compile(r"(?=\b(\w+(?:['’]s)? (?:and|or|&) \w+))")  # "Ada's and Ben"
_ROLES = {"user", "assistant", "system", "human", "ai"}
_LOCATOR = re.compile(r"[\d_/#]|\w\.\w")  # "D1:3", "intro_a", a URL or "notes.md"
_LAST_ASIDE = re.compile(r"\s+\((?!but\b|or\b|if\b)[^()]*\)$", re.IGNORECASE)  # "Three (as she says in D2:4)"
# "The source does not say", "Ada, not Ben", "Five; see below", "It is fine. Ben said so"
_REMARK = re.compile(
    r"[();:?]|[.!] |n['’]t\b|\b(?:not|no|cannot|never|but|should|is|was|are|were|unknown|unclear|uncertain|ambiguous"
    r"|unanswerable|wrong|(?:in)?correct|same|n/a|none|question|answer|gold|citation|evidence|source|transcript)\b",
    re.IGNORECASE,
)
_LONGEST_ANSWER = 20  # words


def speaks_of_self(sentence: str) -> bool:
    return bool(_OF_SELF.search(sentence))


def speaks_of_listener(sentence: str) -> bool:
    return bool(_OF_LISTENER.search(sentence))


def holds_now(sentence: str) -> bool:
    """Tell a statement of how things are from a wish, a plan, a question or how things once were."""
    return not _NOT_SO_NOW.search(sentence)


def coupled_words(text: str) -> list[str]:
    """Return each two words that a conjunction joins, with the conjunction between them."""
    return _TWO_NAMES.findall(text)


def is_role(speaker: str) -> bool:
    """Tell a chat's role, such as "user", from a person's name."""
    return speaker.casefold() in _ROLES


def is_reference(evidence: str) -> bool:
    """Tell a pointer, such as "D1:3; D2:4" or "page 14", from a passage's own text."""
    parts = evidence.split()
    # A script that has no spaces would pass for one long id, so a pointer must be ASCII.
    return evidence.isascii() and sum(bool(_LOCATOR.search(part)) for part in parts) * 2 >= len(parts)


def bare_answer(note: str) -> str | None:
    """Return the answer that an auditor's note gives, without a last aside. Return None if it may be a comment."""
    answer = _LAST_ASIDE.sub("", note.strip().removesuffix("."))
    is_plain = answer.isascii() and 0 < len(answer.split()) <= _LONGEST_ANSWER and not _REMARK.search(answer)
    return answer if is_plain else None
