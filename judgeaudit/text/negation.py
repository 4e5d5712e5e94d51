"""What a sentence denies, and what it leaves standing."""

import re
from collections.abc import Iterator

from judgeaudit.text.terms import LIGHT_TERMS, terms

# "not", "never", "instead of"; but not "not only"
_NEGATOR = re.compile(
    r"\b(?:not(?! (?:only|just|until)\b)|no(?! (?:doubt|fewer|less|more|matter)\b)(?= )|never|neither|nor|none of"
    r"|cannot|\w{2,6}n't(?! (?:wait|just|only|until)\b)|without|any(?:thing|one|where) but"
    r"|(?P<exception>rather than|instead of|(?<!none )other than)|unlike|(?:false|untrue|wrong) (?:that|to say))\b",
    re.IGNORECASE,
)
# A negator reaches to the end of its clause. A comma inside a number or date ends none.
_CLAUSE_END = re.compile(
    r"[;:!?()—\n]|[,.](?! ?\d)(?= |$|\")| [-–] |\b(?:but|because|since|although|though|while|until|so|and|which)\b"
)
_REST_OF_LIST = re.compile(
    r"(?:, (?!(?:but|it|s?he|they|I)\b)[^,;.:]{1,40}?){1,12},? n?or [^,;.:]{1,40}"
)  # "not a, b or c"
_UNBROKEN = re.compile(r' "[^"]+"| between [^;]{1,40}? and ')  # no clause ends inside these
_REACH = 300  # characters
# In "the bridge that never sways was built by Holt" or "her pet other than Rex is Bo", it ends at the main verb.
_RELATIVE_PRONOUN = re.compile(r"\w \b(?:that|which|who) (?:(?:do|does|did|is|was|has|had|can|could) )?$")
_MAIN_VERB = re.compile(r"\b(?:is|was|are|were)\b")  # "was"
_TITLE = re.compile(r"(?:(?<=[\"'])|(?<=\w )|(?!Not|Neither))[A-Z][a-z']+ [A-Z]")  # "Never Let Me Go"
_AUXILIARY = re.compile(r"(?:\b(?:do|does|did|is|was|were|has|have|had) not|n't|\bnever)$")  # "did not"
# These deny a whole sentence, wherever its clauses end.
_RETRACTION = re.compile(
    r"\b(?:is|was|are|were|be|(?<=\w')s)"
    r"(?: (?:wrong|incorrect|false)|(?: not|n't) (?:it|right|correct|true|the (?:\w+ )?(?:answer|case)))"
    r"(?:\W{0,5}$| that\b)",
    re.IGNORECASE,
)
# A cheap look for a part of every negator.
_MAY_DENY = re.compile(r"no|n't|ne[vi]|without|than|instead|any|unlike|false|untrue|wrong|incorrect")
# "hardly", "unpaid", "sugar-free"
_NEGATIVE_WORD = re.compile(
    r"\b(?:lack|fail|avoid|refus|little|hardly|barely|nothing|nobody|none|stop|absen|non|dis|un)|(?:less|free)\b",
    re.IGNORECASE,
)


def affirmed(sentence: str, sparing: frozenset[str] = frozenset(), claim: frozenset[str] = frozenset()) -> str:
    """The sentence without what it denies. Denials of the terms in `sparing` are left in.

    Where it denies just the terms of `claim`, the subject goes too: asked who built it, "Holt did not build it".
    """
    if not _MAY_DENY.search(sentence.lower()):
        return sentence
    if (retraction := _RETRACTION.search(sentence)) and sparing.isdisjoint(terms(retraction[0])):
        return ""
    kept, position = [], 0
    for negator, end in _denials(sentence):
        denied = set(terms(sentence[negator.end() : end]))
        if negator.start() < position or not sparing.isdisjoint(denied):
            continue
        before = sentence[position : negator.start()]
        if denied and claim.issuperset(denied - LIGHT_TERMS or denied) and _AUXILIARY.search(before[-9:] + negator[0]):
            before = before[: max((found.end() for found in _CLAUSE_END.finditer(before)), default=0)]
        kept.append(before)
        position = end
    return ";".join([*kept, sentence[position:]])


def denied_terms(text: str) -> frozenset[str]:
    """The terms that stand under a negation."""
    if not _MAY_DENY.search(text.lower()):
        return frozenset()
    denied = [text[negator.end() : end] for negator, end in _denials(text)] + _RETRACTION.findall(text)
    return frozenset(terms(" ; ".join(denied)))


def negations(text: str) -> int:
    return sum(1 for _ in _denials(text))


def sounds_negative(text: str) -> bool:
    """Whether the text may deny something, if only by a word such as "lack" or "unable"."""
    return bool(_NEGATOR.search(text) or _NEGATIVE_WORD.search(text))


def _denials(text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each negator, and where its reach ends. One in a title, such as "Never Look Down", denies nothing."""
    for negator in _NEGATOR.finditer(text):
        if _TITLE.match(text, negator.start()):
            continue
        end = min(len(text), negator.end() + _REACH)
        start = unbroken.end() if (unbroken := _UNBROKEN.match(text, negator.end(), end)) else negator.end()
        in_relative_clause = _RELATIVE_PRONOUN.search(text, max(0, negator.start() - 16), negator.start())
        stops = [_CLAUSE_END, _MAIN_VERB] if in_relative_clause or negator["exception"] else [_CLAUSE_END]
        for stop in stops:
            end = found.start() if (found := stop.search(text, start, end)) else end
        if more := _REST_OF_LIST.match(text, end):
            end = more.end()
        yield negator, end
