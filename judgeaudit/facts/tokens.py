"""Words, and the stems by which two texts are seen to speak of the same thing."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

from judgeaudit.facts.english import BASE_FORMS, FUNCTION_WORDS

# Letters or digits, never both, so that "24June" is two words. Han and kana have no spaces: each sign is a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[a-z]+(?:'[a-z]+)?(?![^\W\d_])|\d+|[{_UNSPACED}]|[^\W\d_{_UNSPACED}]+")
_LATIN_ACCENT = re.compile(r"(?<=[A-Za-z])[\u0300-\u036f]+")
_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "ø": "o", "ł": "l", "æ": "ae", "ı": "i", "đ": "d"})
_CLITIC = re.compile(r"'(?:s|re|ve|ll|d|m)$")


def plain(text: str) -> str:
    """The text with straight quotation marks, ordinary spaces and no accents on Latin letters."""
    if text.isascii():
        return text
    bare = _LATIN_ACCENT.sub("", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN)


def words(text: str) -> list[str]:
    """Every word, in lower case."""
    return _WORD.findall(plain(text).casefold())


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """The stem of a lower-case word, irregular forms included; empty for a word that carries no content."""
    word = _CLITIC.sub("", word)
    if word in FUNCTION_WORDS:
        return ""
    # A stemmer is cheap to make and unsafe to share between threads.
    return str(Stemmer.Stemmer("english", 0).stemWord(BASE_FORMS.get(word, word)))


def stems(text: str) -> list[str]:
    """The stems of the content words, in order."""
    return [found for found in map(stem, words(text)) if found]
