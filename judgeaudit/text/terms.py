"""Terms: stems with synonyms, spellings and ways of writing a number brought together."""

import re
from collections.abc import Callable
from functools import lru_cache

from judgeaudit.text.english import CONTRASTS, FILLERS, LIGHT_WORDS, NAME_TRIMMINGS, ROMAN_NUMERALS, SYNONYMS
from judgeaudit.text.numerals import CARDINAL_WORDS, ORDINAL_WORDS, number_value
from judgeaudit.text.places import NATIONALITIES, TWO_WORD_REGIONS
from judgeaudit.text.tokens import stem, words

_SAME = {stem(word): stem(head) for word, head in (SYNONYMS | NATIONALITIES).items()}
_NUMBER_WORD = re.compile(f"{CARDINAL_WORDS}|{ORDINAL_WORDS}")  # "twelve", "twelfth"
_BRITISH_ISE = re.compile(r"(?<=[a-z]{2}[lnrgmt][iy])s(?=(?:e|ed|es|ing|ations?)$)")  # "organised"
# Spellings that splitting into words would spoil, each with its repair.
_RESPELLINGS: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (re.compile(r"\b(?:[A-Za-z]\.){2,}"), lambda match: match[0].replace(".", "") + " "),  # U.S.A.
    (re.compile(r"(?<=\d)(?:st|nd|rd|th)\b"), ""),
    (re.compile(r"\b(?:US|(?i:united states(?: of america)?))\b"), "USA"),
    (re.compile(r"\b(?i:united kingdom)\b"), "UK"),
    (re.compile(r"(?<=[a-z] )A\b(?! [A-Z]|[+#])"), "ay"),  # in "vitamin A" it is no article
    (re.compile(r"(?<=[a-z] )[Ii](?=$|[,.;)]| (?:of|is)\b)|(?<=[a-z] )I(?= (?:was|in|and)\b)"), "1"),  # Elizabeth I
    # West Virginia is no kind of Virginia.
    (re.compile(f"(?i:{'|'.join(TWO_WORD_REGIONS)})"), lambda match: match[0].replace(" ", "")),
]
# A cheap look for a part of each of those.
_MAY_RESPELL = re.compile(r"\.[A-Za-z]\.|\d[snrt]|US|nited| [AIi]\b|ew |[ru]th |est |[A-Z]{3} [A-Z]")


@lru_cache(maxsize=65536)
def term(word: str) -> str:
    """The term for a lower-case word; empty for a word that carries no content."""
    if word in FILLERS:
        return ""
    if word in ROMAN_NUMERALS:
        return ROMAN_NUMERALS[word]
    if _NUMBER_WORD.fullmatch(word):
        return f"{number_value(word):.0f}"
    found = stem(_BRITISH_ISE.sub("z", word))
    return _SAME.get(found, found)


def spelled_out(text: str) -> list[str]:
    """The words of a text, with abbreviations kept whole."""
    if _MAY_RESPELL.search(text):
        for pattern, repair in _RESPELLINGS:
            text = pattern.sub(repair, text)
    return words(text)


@lru_cache(maxsize=8192)
def terms(text: str) -> tuple[str, ...]:
    """The terms of the content words, in order."""
    return tuple(filter(None, map(term, spelled_out(text))))


LIGHT_TERMS = frozenset(map(term, LIGHT_WORDS))
TRIMMING_TERMS = frozenset(map(term, NAME_TRIMMINGS))
RIVAL_TERMS = {term(word): frozenset(map(term, group - {word})) for group in CONTRASTS for word in group}
