"""How a key writes its golds: their capitals, punctuation and order of parts."""

import re
from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher

_WORD = re.compile(r"[^\W\d_]+")
_PLAIN_WORDS = re.compile(r"a(?: a)+")
_DAY_OR_COUNT = re.compile(r"(?<!\d)\d{1,3}(?!\d)")


class Style:
    def __init__(self, golds: Iterable[str] = ()) -> None:
        self._shapes = Counter(map(_shape, golds))

    def fit(self, text: str, replaced: str) -> tuple[bool, int, float]:
        """Greater is better: the shape of the text that it replaces, else the key's commonest, else the nearest."""
        new, old = _shape(text), _shape(replaced)
        return new == old, self._shapes[new], SequenceMatcher(None, new, old).ratio()


def _shape(text: str) -> str:
    """As "0 A, 9999" is of "7 May, 2023"."""
    letters = _WORD.sub(lambda word: "A" if word[0][0].isupper() else "a", text.strip())
    return re.sub(r"\d{4,}", "9999", _DAY_OR_COUNT.sub("0", _PLAIN_WORDS.sub("a", letters)))
