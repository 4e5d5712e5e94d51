"""Whether texts are in English, which is the only language that the rules read."""

import re
import unicodedata
from collections.abc import Iterable

from judgeaudit.text.english import FUNCTION_WORDS, word_set
from judgeaudit.text.tokens import words

# These are common words of German, Dutch, Spanish, Polish and others too, so they show nothing.
_SHARED = word_set("a i s am an as do in is me no of on so to us was we he her also via per will been even had over")
_ONLY_ENGLISH = FUNCTION_WORDS - _SHARED
_WORD = r"[^\W\d_]{2,}"  # "Wien"
_PROSE = re.compile(rf"\b(?:{_WORD},? ){{2}}{_WORD} ?\?|\b(?:{_WORD},? ){{3}}{_WORD}")  # "Wo wohnt Anna?"
_CODE_OR_MATHS = re.compile(r"```.*?```|`[^`\n]*`|\$[^$\n]*\$|^.*[=;{}\\_].*$", re.MULTILINE)  # "`x += 1`", "$2x$"
_ENGLISH_PAIR = re.compile(r"\b(?:is|was|of|in|to|as) (?:an?|in|of|to)\b", re.IGNORECASE)  # "is a"
_READ_OF_A_TEXT = 500  # characters


def seems_english(texts: Iterable[str]) -> bool:
    """False only where much of the writing is plainly in another language.

    Maths, code, names and a few words without grammar belong to no language, and count for neither side.
    """
    openings = [text[:_READ_OF_A_TEXT] for text in texts]
    others = [text for text in openings if _ONLY_ENGLISH.isdisjoint(words(text)) and not _ENGLISH_PAIR.search(text)]
    foreign = sum(_is_in_another_script(text) or bool(_PROSE.search(_CODE_OR_MATHS.sub("", text))) for text in others)
    return foreign <= len(openings) - len(others) or foreign * 3 < len(openings)


def _is_in_another_script(text: str) -> bool:
    """Letters that stand alone, as π and θ do in a formula, are symbols."""
    letters = "".join(re.findall(_WORD, text))
    return sum(not unicodedata.name(letter, "").startswith("LATIN") for letter in letters) * 2 > len(letters)


def is_english(question: str) -> bool:
    """Whether one question may be read by the rules of English."""
    return seems_english([question])
