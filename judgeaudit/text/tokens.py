"""The characters and words of a text, its stems, and its length in a model's tokens."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

from judgeaudit.text.english import FUNCTION_WORDS, KINDRED
from judgeaudit.text.inflection import base_form

UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Han and kana: each sign is a word
_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0970-\u0eff"  # vowel signs, which \w leaves out
_LETTER = rf"(?:[^\W\d_{UNSPACED}]|[{_MARKS}])"
# Letters or digits, never both, so that "9March" is two words. "C++" and "F#" keep their signs.
_WORD = re.compile(rf"[a-z](?:\+\+|[+#])(?!\w)|[a-z]++(?:'[a-z]+)?(?!{_LETTER})|\d+|[{UNSPACED}]|{_LETTER}+")
_ASCII_WORD = re.compile(r"[a-z](?:\+\+|[+#])(?!\w)|[a-z]+(?:'[a-z]+)?|[0-9]+")  # the same words, found sooner
_LATIN_ACCENT = re.compile(r"(?<=[A-Za-z])[\u0300-\u036f]+")
_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "ø": "o", "ł": "l", "æ": "ae", "ı": "i", "đ": "d"})
_CLITIC = re.compile(r"'(?:s|re|ve|ll|d|m)$")  # "she'll"
_OPERATOR = re.compile(r"[+*/^=<>%×÷−]|-(?= ?\d)")  # "2+3", "-3"


def plain(text: str) -> str:
    """The text with straight quotation marks, ordinary spaces and no accents on Latin letters."""
    if text.isascii():
        return text
    bare = _LATIN_ACCENT.sub("", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN)


def words(text: str) -> list[str]:
    """Every word, in lower case."""
    return _ASCII_WORD.findall(text.lower()) if text.isascii() else _WORD.findall(plain(text).casefold())


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """The stem of a lower-case word, irregular forms included; empty for a word that carries no content."""
    word = _CLITIC.sub("", word)
    if word in FUNCTION_WORDS:
        return ""
    # A stemmer is cheap to make and unsafe to share between threads.
    return str(Stemmer.Stemmer("english", 0).stemWord(KINDRED.get(word) or base_form(word)))


def stems(text: str) -> list[str]:
    """The stems of the content words, in order."""
    return [found for found in map(stem, words(text)) if found]


def wording(text: str) -> tuple[str, ...]:
    """The words and signs of a question, by which two are the same despite case, punctuation or possessives."""
    return *(word.removesuffix("'s") for word in words(text)), *_OPERATOR.findall(text)


def identical(a: str, b: str) -> bool:
    """Whether two texts differ only in case, spacing, accents, quotation marks or a full stop."""
    bare = {" ".join(plain(text).casefold().split()).strip("\"'").rstrip(".。") for text in (a, b)}
    return a == b or (len(bare) == 1 and "" not in bare)


# Controls, halves of surrogate pairs, and the overrides that make text read in another order than it is stored.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202d\u202e]")


def printable(text: str) -> str:
    """The text with a replacement character for each one that no report may hold."""
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text.replace("\r\n", "\n"))


_BYTES_A_TOKEN = 4


def byte_length(text: str) -> int:
    return len(text.encode(errors="replace"))


def estimate_tokens(text: str) -> int:
    """About how many tokens a text takes, with no tokenizer."""
    return -(-byte_length(text) // _BYTES_A_TOKEN)
