"""What a sentence denies, and what it leaves standing."""

import re

from judgeaudit.facts.terms import terms

# A negator reaches to the end of its clause. A comma inside a number or date ends none.
_CLAUSE_END = (
    r"[;:!?()—\n]|[,.](?! ?\d)(?= |$|\")| [-–] |\b(?:but|because|since|although|though|while|until|so|and|which)\b"
)
_DENIAL = re.compile(
    r"\b(?:not(?! (?:only|just|until)\b)|no(?! (?:doubt|fewer|less|more|matter)\b)(?= )|never|neither|nor|none of|cannot"
    r"|(?<=\w)n't|\w{2,6}n't(?! (?:wait|just|only)\b)|without|rather than|instead of|(?:anything|anyone|anywhere) but"
    r"|other than|unlike|(?:false|untrue|wrong) (?:that|to say))\b"
    rf"(?P<denied>(?:(?!{_CLAUSE_END}).)*)",
    re.IGNORECASE,
)
# These deny a whole sentence, wherever its clauses end.
_RETRACTION = re.compile(
    r"\b(?:is|was|are|were|be)(?: (?:wrong|incorrect|false)|(?: not|n't) (?:it|right|correct|true|the (?:\w+ )?(?:answer|case)))"
    r"(?:\W*$| that\b)",
    re.IGNORECASE,
)
_MAY_DENY = re.compile(
    r"\bn[oe]|n't|cannot|without|than|instead|any|unlike|false|untrue|wrong|incorrect", re.IGNORECASE
)
_NEGATIVE_WORD = re.compile(
    r"\b(?:lack|fail|avoid|refus|unable|little|hardly|barely|nothing|nobody|none|stop|absen|non|dis|un)|(?:less|free)\b",
    re.IGNORECASE,
)


def affirmed(sentence: str, sparing: frozenset[str] = frozenset()) -> str:
    """The sentence without what it denies. Denials of the terms in `sparing` are left in."""
    if not _MAY_DENY.search(sentence):
        return sentence
    if not sparing and _RETRACTION.search(sentence):
        return ""
    return _DENIAL.sub(lambda match: ";" if sparing.isdisjoint(terms(match["denied"])) else match[0], sentence)


def denied_terms(text: str) -> frozenset[str]:
    """The terms that stand under a negation."""
    if not _MAY_DENY.search(text):
        return frozenset()
    return frozenset(term for match in _DENIAL.finditer(text) for term in terms(match["denied"]))


def negations(text: str) -> int:
    """How many times the text negates."""
    return sum(1 + negations(match["denied"][:200]) for match in _DENIAL.finditer(text)) + bool(
        _RETRACTION.search(text)
    )


def sounds_negative(text: str) -> bool:
    """Whether the text may deny something, if only by a word such as "lack" or "unable"."""
    return bool(_DENIAL.search(text) or _NEGATIVE_WORD.search(text))
