"""Terms are stems with synonyms, spellings and ways of writing a number brought together. Roots are looser still."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache

from judgeaudit.text.english import FILLERS, LIGHT_WORDS, ROMAN_NUMERALS, SYNONYMS, word_set
from judgeaudit.text.names import NATIONALITIES, TWO_WORD_REGIONS
from judgeaudit.text.numerals import CARDINAL_WORDS, ORDINAL_WORDS, number_value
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


_ROOT = 5  # letters that two terms must share to be taken as forms of one word
_SHORTEST_SLIP = 5  # letters: a shorter word with a slip in it is another word
_ALIKE = 0.85


def roots(text: str) -> set[str]:
    """The content words, cut short enough that "allergy" meets "allergic"."""
    return {term if term.isdigit() else term[:_ROOT] for term in terms(text)}


LIGHT_ROOTS = frozenset(roots(" ".join([*LIGHT_TERMS, "yes likely unlikely probably"])))


def is_misspelt_from(word: str, written: list[str], known: set[str]) -> bool:
    """Whether a slip of the pen or a lost space makes the word from those written, whose roots are `known`."""
    if len(word) < _SHORTEST_SLIP:
        return False
    return (
        any(roots(left) | roots(right) <= known for left, right in _halves(word))
        or word in "".join(written)
        or bool(get_close_matches(word, set(written), 1, _ALIKE))
    )


def _halves(word: str) -> Iterator[tuple[str, str]]:
    return ((word[:cut], word[cut:]) for cut in range(2, len(word) - 1))


_TOGETHER = word_set("and or with same next both together")
_MUTUAL = frozenset(
    terms("""
    marry meet date border equal resemble match next close near similar related opposite adjacent friend sibling
    brother sister cousin partner spouse neighbour colleague play tie draw divorce call name known
    """)
)


def is_mutual(link: Sequence[str]) -> bool:
    """Whether these words may hold either way round, as "married" and "with" do."""
    return not _TOGETHER.isdisjoint(link) or not _MUTUAL.isdisjoint(map(term, link))
