"""Roots: a loose match of words, for asking whether a source speaks of a thing at all."""

from collections.abc import Callable, Iterator
from difflib import get_close_matches

from judgeaudit.text.english import word_set
from judgeaudit.text.terms import LIGHT_TERMS, terms
from judgeaudit.text.tokens import stem, words

_ROOT = 5  # letters that two terms must share to be taken as forms of one word
_SHORTEST_SLIP = 5  # letters: a shorter word with a slip in it is another word
_ALIKE = 0.85
_SHORTEST_HALF = 4
# Unlike "in", "out" or "over", these begin no compound word.
_NO_PREFIXES = word_set("yes the and his her its our my your their from")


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


def lost_spaces(text: str, is_word: Callable[[str], bool]) -> dict[str, str]:
    """Words such as "hisclub" that are a small word and another run together, each with its repair."""
    return {
        word: f"{left} {right}"
        for word in words(text)
        for left, right in _halves(word)
        if left in _NO_PREFIXES and len(right) >= _SHORTEST_HALF and is_word(right)
        if stem(word) and not is_word(word)
    }


def _halves(word: str) -> Iterator[tuple[str, str]]:
    return ((word[:cut], word[cut:]) for cut in range(2, len(word) - 1))
